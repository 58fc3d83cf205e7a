import { type Outcome, PagedeltaError } from "../index.js";
import type { Driver } from "./driver.js";
import type { Errand } from "./frontier.js";
import type { Mapper } from "./mapper.js";
import { Patience } from "./patience.js";
import { withoutAnchor } from "./patterns.js";
import { pointOf, type Step } from "./plan.js";
import type { ActionRecord } from "./result.js";
import { revealedBy } from "./revealed.js";
import type { Run } from "./run.js";
import { isRefusal, Wayfinder } from "./wayfinder.js";
import { controlText, stepText } from "./wording.js";

/** Of the controls that one action reveals or removes, this many are named. */
const CONTROLS_NAMED = 40;

/** One errand under way. */
export interface Attempt {
  errand: Errand;
  record: ActionRecord;
  /** The page now looks as it does to one who is signed out. */
  isSignedOut(): boolean;
}

/** Does one errand: goes there, takes its steps, and writes down what they did. */
export class Performer {
  readonly wayfinder: Wayfinder;
  private readonly patience = new Patience();
  /** A link has changed the address without a load, so loading an address may not be the same as clicking. */
  private routesItself = false;

  constructor(
    private readonly run: Run,
    private readonly driver: Driver,
    private readonly mapper: Mapper,
    private readonly signedIn: boolean,
  ) {
    this.wayfinder = new Wayfinder(run, driver, (step) => this.mayTake(step, ""));
  }

  async perform(attempt: Attempt): Promise<void> {
    const { errand, record } = attempt;
    const { destination, task } = errand;
    const mayLoad = task.steps.length === 0 || !(this.routesItself || this.wayfinder.isAtHand(errand));
    if (!(destination && mayLoad && (await this.load(destination, attempt)))) await this.goAndAct(attempt);
    if (this.mapper.isCurrent) await this.linger(record);
  }

  /** Waits for content that comes on a longer timer, unless such waits have proved vain. */
  async linger(record?: ActionRecord): Promise<void> {
    const { unfinished } = this.driver;
    if (!unfinished || !this.patience.isWorthIt(unfinished)) return;
    const outcome = await this.driver.linger();
    if (!outcome) return;
    this.patience.note(unfinished, outcome.loaded || revealedBy(outcome).length > 0);
    const state = await this.mapper.digest(outcome);
    if (record) Object.assign(record, diffOf(record, outcome), { to: state.id });
  }

  /** Tells whether that served: an app that routes in the browser may have no page at a link's address. */
  private async load(destination: string, { errand, record, isSignedOut }: Attempt): Promise<boolean> {
    const { driver, mapper } = this;
    const { state, task, depth } = errand;
    this.run.traffic.cause = causeOf(record);
    const { url, change } = await driver.load(destination);
    if (driver.sight.page.status === 404 && task.steps.length > 0) return false;
    record.verdict = change.verdict;
    if (isSignedOut() && url !== destination) return true;
    mapper.mergeIfRecord(errand);
    record.to = (await mapper.arrive({ url, steps: [] }, state, depth + 1)).id;
    return true;
  }

  private async goAndAct(attempt: Attempt): Promise<void> {
    const { errand, record } = attempt;
    const { traffic } = this.run;
    for (const afresh of [false, true]) {
      traffic.cause = { state: errand.state.id, description: "return to the state" };
      if (!(await this.wayfinder.reach(errand, afresh)))
        throw new PagedeltaError("not-found", "Its control was not found again.");
      traffic.cause = causeOf(record);
      this.mapper.resume(errand);
      try {
        for (const step of errand.task.steps) await this.take(step, attempt);
        return;
      } catch (error) {
        // What earlier tasks left open may be in the way.
        if (afresh || !isRefusal(error) || (error.code !== "covered" && error.code !== "stale-ref")) throw error;
      }
    }
  }

  private async take(step: Step, { errand, record, isSignedOut }: Attempt): Promise<void> {
    const { driver, mapper } = this;
    const isPoint = step === pointOf(errand.task);
    const control = step.control && driver.find(step.control);
    if ((!isPoint && step.control && !control?.enabled) || !this.mayTake(step, errand.question)) return;
    const before = withoutAnchor(driver.sight.page.url);
    const outcome = await driver.take(step).catch(async (error: unknown) => {
      if (!isRefusal(error) || (isPoint && error.code !== "not-kept")) throw error;
      return driver.catchUp();
    });
    record.verdict = outcome.change.verdict;
    const moved = withoutAnchor(outcome.url) !== before;
    if (moved && isSignedOut() && outcome.url !== errand.destination) return;
    if (moved) mapper.mergeIfRecord(errand);
    else Object.assign(record, diffOf(record, outcome));
    this.routesItself ||= moved && errand.destination !== undefined && !outcome.loaded && !outcome.url.includes("#");
    record.to = (await mapper.digest(outcome, step, pointOf(errand.task))).id;
    // A switch that revealed nothing is put back, so that no later form saves it.
    const isSwitch = control?.checked !== undefined && !control.role.endsWith("radio");
    if (isPoint && isSwitch && !moved && revealedBy(outcome).length === 0)
      await driver.take({ action: control.checked ? "check" : "uncheck", control });
  }

  /** Judges a step again, by the control that it would now meet. */
  private mayTake(step: Step, question: string): boolean {
    const { driver, run, signedIn } = this;
    const real = { ...step, control: step.control && (driver.find(step.control) ?? step.control) };
    const dialog = driver.outline.dialogs.find(({ refs }) => refs.includes(real.control?.ref ?? ""));
    const reason = run.safety.ofStep(real, {
      controls: driver.sight.controls,
      question: dialog?.text ?? question,
      reading: () => driver.text,
      signedIn,
      otherUsers: run.otherUsers,
    });
    if (reason) run.hold(stepText(real), reason);
    return reason === undefined;
  }
}

const causeOf = ({ id, from, description }: ActionRecord) => ({ action: id, state: from, description });

function diffOf({ appeared, vanished }: ActionRecord, outcome: Outcome): Pick<ActionRecord, "appeared" | "vanished"> {
  return {
    appeared: [...appeared, ...revealedBy(outcome).map(controlText)].slice(0, CONTROLS_NAMED),
    vanished: [...vanished, ...outcome.diff.removed.map(controlText)].slice(0, CONTROLS_NAMED),
  };
}
