import { type Outcome, PagedeltaError } from "../../index.js";
import { MASK } from "../../internal.js";
import { standingOf } from "../brief.js";
import { isAtHand } from "../errand.js";
import { withoutAnchor } from "../patterns.js";
import { type PlannedStep, pointOf } from "../plan.js";
import type { ErrandWork, Report } from "../queue.js";
import { controlText, stepText } from "../wording.js";
import type { Driver } from "./driver.js";
import type { Kit } from "./kit.js";
import { revealedBy } from "./revealed.js";
import type { Scout } from "./scout.js";
import { isRefusal, Wayfinder } from "./wayfinder.js";

/** Of the controls that one action reveals or removes, this many are named. */
const CONTROLS_NAMED = 40;

/** Waits for content that the pace has held up, or that comes on a longer timer, unless such waits have proved vain. */
export async function awaitLateContent({ commons, report }: Kit, driver: Driver, scout: Scout): Promise<void> {
  const { unfinished } = driver;
  if (!unfinished || !(driver.isHeldUp || commons.patience.isWorthIt(unfinished))) return;
  const outcome = await driver.linger();
  if (!outcome) return;
  commons.patience.note(unfinished, outcome.loaded || revealedBy(outcome).length > 0);
  await scout.follow(outcome);
  addDiff(report.effect, outcome);
}

/** Does one errand: goes there, takes its steps, and writes down what they did. */
export class Performer {
  /** `isSignedOut` tells whether the page now looks as it does to one who is signed out. */
  constructor(
    private readonly kit: Kit,
    private readonly driver: Driver,
    private readonly scout: Scout,
    private readonly work: ErrandWork,
    private readonly isSignedOut: () => boolean,
  ) {}

  async perform(): Promise<void> {
    const { kit, driver, scout } = this;
    const { errand, routesItself } = this.work;
    const { destination, task } = errand;
    // A token in an address may be another lane's, or masked by the journal, so the link itself has to be found.
    const hasToken = destination !== undefined && (destination.includes(MASK) || kit.masker.wouldMask(destination));
    const mayLoad = task.steps.length === 0 || !(routesItself || hasToken || isAtHand(errand, driver.stance));
    if (!(destination && mayLoad && (await this.load(destination)))) await this.goAndAct();
    if (scout.isCurrent) await awaitLateContent(kit, driver, scout);
    // The page has had time to change while what it showed was described and pictured.
    if (scout.isCurrent && kit.report.sightings.length > 0) await scout.follow(await driver.catchUp());
  }

  /** Tells whether that served: an app that routes in the browser may have no page at a link's address. */
  private async load(destination: string): Promise<boolean> {
    const { kit, driver } = this;
    const { route, task } = this.work.errand;
    if (destination.includes(MASK))
      throw new PagedeltaError("not-found", "Its address held a token, which was not kept.");
    kit.traffic.cause = this.work.cause;
    const { url, change } = await driver.load(destination);
    if (driver.sight.page.status === 404 && task.steps.length > 0) return false;
    kit.report.effect.verdict = change.verdict;
    if (this.isSignedOut() && url !== destination) return true;
    await this.scout.arrive({ ...route, steps: [...route.steps, ...task.steps] }, "address", true);
    return true;
  }

  private async goAndAct(): Promise<void> {
    const { kit, driver, work } = this;
    const { errand, cause } = work;
    const wayfinder = new Wayfinder(driver, errand, work.indirect, (step) => this.mayTake(step));
    for (const afresh of [false, true]) {
      kit.traffic.cause = { state: errand.state, description: "return to the state" };
      if (!(await wayfinder.reach(afresh))) throw new PagedeltaError("not-found", "Its control was not found again.");
      kit.report.indirect = wayfinder.isIndirect;
      kit.traffic.cause = cause;
      this.scout.resume(errand);
      try {
        for (const step of errand.task.steps) await this.take(step);
        return;
      } catch (error) {
        // What earlier tasks left open may be in the way.
        if (afresh || !isRefusal(error) || (error.code !== "covered" && error.code !== "stale-ref")) throw error;
      }
    }
  }

  private async take(step: PlannedStep): Promise<void> {
    const { driver } = this;
    const { report } = this.kit;
    const { task, destination } = this.work.errand;
    const isPoint = step === pointOf(task);
    const control = step.control && driver.find(step.control);
    if ((!isPoint && step.control && !control?.enabled) || !this.mayTake(step)) return;
    const before = withoutAnchor(driver.sight.page.url);
    const outcome = await driver.take(step).catch(async (error: unknown) => {
      if (!isRefusal(error) || (isPoint && error.code !== "not-kept")) throw error;
      return driver.catchUp();
    });
    report.effect.verdict = outcome.change.verdict;
    const moved = withoutAnchor(outcome.url) !== before;
    if (moved && this.isSignedOut() && outcome.url !== destination) return;
    if (!moved) addDiff(report.effect, outcome);
    report.routesItself ||= moved && destination !== undefined && !outcome.loaded && !outcome.url.includes("#");
    await this.scout.follow(outcome, step, pointOf(task));
    // A switch that revealed nothing is put back, so that no later form saves it.
    const isSwitch = control?.checked !== undefined && !control.role.endsWith("radio");
    if (isPoint && isSwitch && !moved && revealedBy(outcome).length === 0)
      await driver.take({ action: control.checked ? "check" : "uncheck", control });
  }

  /** Judges a step again, by the control that it would now meet. */
  private mayTake(step: PlannedStep): boolean {
    const { driver, kit } = this;
    const real = { ...step, control: step.control && (driver.find(step.control) ?? step.control) };
    const dialog = driver.outline.dialogs.find(({ refs }) => refs.includes(real.control?.ref ?? ""));
    const reason = kit.safety.ofStep(real, {
      controls: driver.sight.controls,
      question: dialog?.text ?? "",
      lines: driver.outline.lines,
      ...standingOf(kit.brief, kit.role),
    });
    if (reason) kit.hold(stepText(real), reason);
    return reason === undefined;
  }
}

function addDiff(effect: Report["effect"], outcome: Outcome): void {
  effect.appeared = [...effect.appeared, ...revealedBy(outcome).map(controlText)].slice(0, CONTROLS_NAMED);
  effect.vanished = [...effect.vanished, ...outcome.diff.removed.map(controlText)].slice(0, CONTROLS_NAMED);
}
