import { type Outcome, PagedeltaError } from "../../index.js";
import { MASK } from "../../internal.js";
import { controlText, stepText } from "../graph/labels.js";
import { withoutAnchor } from "../graph/patterns.js";
import { type PlannedStep, pointOf } from "../protocol/plan.js";
import type { JobReport, TaskWork } from "../protocol/queue.js";
import { identityOf } from "../protocol/run-config.js";
import { isReachable } from "../protocol/task.js";
import type { Kit } from "./kit.js";
import { revealedBy } from "./revealed.js";
import { isRefusal, StateNavigator } from "./state-navigator.js";
import type { StateTracker } from "./state-tracker.js";
import type { TabDriver } from "./tab-driver.js";

/** Of the controls that one action reveals or removes, this many are named. */
const CONTROLS_NAMED = 40;

/** Waits for content that the pace has held up, or that comes on a longer timer, unless such waits have proved vain. */
export async function awaitLateContent(
  { commons, report }: Kit,
  driver: TabDriver,
  tracker: StateTracker,
): Promise<void> {
  const { unfinished } = driver;
  if (!unfinished || !(driver.isHeldUp || commons.timers.isWorthIt(unfinished))) return;
  const outcome = await driver.linger();
  if (!outcome) return;
  commons.timers.note(unfinished, outcome.loaded || revealedBy(outcome).length > 0);
  await tracker.follow(outcome);
  addDiff(report.effect, outcome);
}

/** Does one task: goes there, takes its steps, and writes down what they did. */
export class TaskRunner {
  /** `isSignedOut` tells whether the page now looks as it does to one who is signed out. */
  constructor(
    private readonly kit: Kit,
    private readonly driver: TabDriver,
    private readonly tracker: StateTracker,
    private readonly work: TaskWork,
    private readonly isSignedOut: () => boolean,
  ) {}

  async perform(): Promise<void> {
    const { kit, driver, tracker } = this;
    const { queued, routesItself } = this.work;
    const { destination, task } = queued;
    // A token in an address may be another lane's, or masked by the journal, so the link itself has to be found.
    const hasToken = destination !== undefined && (destination.includes(MASK) || kit.masker.wouldMask(destination));
    const mayLoad = task.steps.length === 0 || !(routesItself || hasToken || isReachable(queued, driver.tabState));
    if (!(destination && mayLoad && (await this.load(destination)))) await this.goAndAct();
    if (tracker.isCurrent) await awaitLateContent(kit, driver, tracker);
    // The page has had time to change while what it showed was described and pictured.
    if (tracker.isCurrent && kit.report.observations.length > 0) await tracker.follow(await driver.catchUp());
  }

  /** Tells whether that served: an app that routes in the browser may have no page at a link's address. */
  private async load(destination: string): Promise<boolean> {
    const { kit, driver } = this;
    const { route, task } = this.work.queued;
    if (destination.includes(MASK))
      throw new PagedeltaError("not-found", "Its address held a token, which was not kept.");
    kit.traffic.cause = this.work.cause;
    const { url, change } = await driver.load(destination);
    if (driver.view.page.status === 404 && task.steps.length > 0) return false;
    kit.report.effect.verdict = change.verdict;
    if (this.isSignedOut() && url !== destination) return true;
    await this.tracker.arrive({ ...route, steps: [...route.steps, ...task.steps] }, "address", true);
    return true;
  }

  private async goAndAct(): Promise<void> {
    const { kit, driver, work } = this;
    const { queued, cause } = work;
    const navigator = new StateNavigator(driver, queued, work.indirect, (step) => this.mayTake(step));
    for (const afresh of [false, true]) {
      kit.traffic.cause = { state: queued.state, description: "return to the state" };
      if (!(await navigator.reach(afresh))) throw new PagedeltaError("not-found", "Its control was not found again.");
      kit.report.indirect = navigator.isIndirect;
      kit.traffic.cause = cause;
      this.tracker.resume(queued);
      try {
        for (const step of queued.task.steps) await this.take(step);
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
    const { task, destination } = this.work.queued;
    const isPoint = step === pointOf(task);
    const control = step.control && driver.find(step.control);
    if ((!isPoint && step.control && !control?.enabled) || !this.mayTake(step)) return;
    const before = withoutAnchor(driver.view.page.url);
    const outcome = await driver.take(step).catch(async (error: unknown) => {
      if (!isRefusal(error) || (isPoint && error.code !== "not-kept")) throw error;
      return driver.catchUp();
    });
    report.effect.verdict = outcome.change.verdict;
    const moved = withoutAnchor(outcome.url) !== before;
    if (moved && this.isSignedOut() && outcome.url !== destination) return;
    if (!moved) addDiff(report.effect, outcome);
    report.routesItself ||= moved && destination !== undefined && !outcome.loaded && !outcome.url.includes("#");
    await this.tracker.follow(outcome, step, pointOf(task));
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
      controls: driver.view.controls,
      question: dialog?.text ?? "",
      lines: driver.outline.lines,
      ...identityOf(kit.config, kit.role),
    });
    if (reason) kit.hold(stepText(real), reason);
    return reason === undefined;
  }
}

function addDiff(effect: JobReport["effect"], outcome: Outcome): void {
  effect.appeared = [...effect.appeared, ...revealedBy(outcome).map(controlText)].slice(0, CONTROLS_NAMED);
  effect.vanished = [...effect.vanished, ...outcome.diff.removed.map(controlText)].slice(0, CONTROLS_NAMED);
}
