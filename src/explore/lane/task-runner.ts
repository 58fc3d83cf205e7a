import { type Control, type Outcome, PagedeltaError } from "../../index.js";
import { says } from "../../language/words.js";
import { MASK } from "../../model/element.js";
import type { Masker } from "../../secrets/masker.js";
import { controlText, goesBack, nameOf, saves } from "../graph/labels.js";
import { withoutAnchor } from "../graph/patterns.js";
import { type PlannedStep, pointOf } from "../protocol/plan.js";
import type { JobReport, TaskWork } from "../protocol/queue.js";
import { isReachable } from "../protocol/task.js";
import { asks } from "../safety/question.js";
import type { Safety } from "../safety/rules.js";
import type { CurrentJob } from "./current-job.js";
import { revealedBy } from "./revealed.js";
import { isRefusal, StateNavigator } from "./state-navigator.js";
import type { StateTracker } from "./state-tracker.js";
import { StepGuard } from "./step-guard.js";
import type { TabDriver } from "./tab/tab-driver.js";
import type { TimerPolicy } from "./timer-policy.js";

/** Of the controls that one action reveals or removes, this many are named. */
const CONTROLS_NAMED = 40;

export interface TaskParts {
  job: CurrentJob;
  driver: TabDriver;
  tracker: StateTracker;
  timers: TimerPolicy;
  safety: Safety;
  masker: Masker;
  otherUsers: string[];
  plainLinks: Set<string>;
}

/** Waits for content that the pace has held up, or that comes on a longer timer, unless such waits have proved vain. */
export async function awaitLateContent({
  job,
  driver,
  tracker,
  timers,
}: Pick<TaskParts, "job" | "driver" | "tracker" | "timers">): Promise<void> {
  const { unfinished } = driver;
  if (!unfinished || !(driver.isHeldUp || timers.isWorthIt(unfinished))) return;
  const outcome = await driver.linger();
  if (!outcome) return;
  timers.note(unfinished, outcome.loaded || revealedBy(outcome).length > 0);
  await tracker.follow(outcome);
  addDiff(job.report.effect, outcome);
}

/** Does one task: goes there, takes its steps, and writes down what they did. */
export class TaskRunner {
  private readonly steps: StepGuard;

  constructor(
    private readonly parts: TaskParts,
    private readonly work: TaskWork,
  ) {
    this.steps = new StepGuard(parts, new Map(work.sent));
  }

  async perform(): Promise<void> {
    const { job, driver, tracker, masker } = this.parts;
    const { queued, routesItself } = this.work;
    const { destination, task } = queued;
    // A token in an address may be another lane's, or masked by the journal, so the link itself has to be found.
    const hasToken = destination !== undefined && (destination.includes(MASK) || masker.wouldMask(destination));
    const mayLoad = task.steps.length === 0 || !(routesItself || hasToken || isReachable(queued, driver.tabState));
    const link = destination && task.steps.length > 0 ? pointOf(task).control : undefined;
    if (destination && link && mayLoad && !this.isPlain(link)) await this.clickLink(link, destination);
    else if (!(destination && mayLoad && (await this.load(destination)))) await this.goAndAct();
    if (tracker.isCurrent) await awaitLateContent(this.parts);
    // The page has had time to change while what it showed was described and pictured.
    if (tracker.isCurrent && job.report.observations.length > 0) await tracker.follow(await driver.catchUp());
  }

  /** A listener further up may ask "Are you sure?" before it follows a link, which loading the address would skip. */
  private isPlain(link: Control): boolean {
    return this.parts.safety.isDisposable || this.parts.plainLinks.has(kindOf(link));
  }

  private async clickLink(link: Control, destination: string): Promise<void> {
    const { job, driver, tracker, plainLinks } = this.parts;
    const { place } = this.work.queued;
    try {
      await this.goAndAct();
    } catch (error) {
      // Nothing on such a link says that a script knows it.
      if (isRefusal(error) && link.hooks === undefined) return void (await this.load(destination));
      throw error;
    }
    if (job.situation.dryRun) return;
    const opensTab = job.report.popups.length > 0;
    if (opensTab || (tracker.isCurrent && driver.view.page.url !== place.page.url)) plainLinks.add(kindOf(link));
    if (opensTab) await this.load(destination);
  }

  /** Tells whether that served: an app that routes in the browser may have no page at a link's address. */
  private async load(destination: string): Promise<boolean> {
    const { job, driver, tracker } = this.parts;
    const { route, task } = this.work.queued;
    if (destination.includes(MASK))
      throw new PagedeltaError("not-found", "Its address held a token, which was not kept.");
    job.cause = this.work.cause;
    const { change } = await driver.load(destination);
    if (driver.view.page.status === 404 && task.steps.length > 0) return false;
    job.report.effect.verdict = change.verdict;
    await tracker.arrive(
      task.steps.length > 0 ? { ...route, steps: [...route.steps, ...task.steps] } : undefined,
      "address",
      true,
    );
    return true;
  }

  private async goAndAct(): Promise<void> {
    const { job, driver, tracker } = this.parts;
    const { queued, cause, indirect } = this.work;
    const navigator = new StateNavigator(driver, queued, indirect, this.steps);
    for (const afresh of this.needsFreshPage ? [true] : [false, true]) {
      job.cause = { state: queued.state, description: "return to the state" };
      if (!(await navigator.reach(afresh))) throw new PagedeltaError("not-found", "Its control was not found again.");
      job.report.indirect = navigator.isIndirect;
      job.cause = cause;
      tracker.resume(queued);
      try {
        for (const step of queued.task.steps) await this.take(step);
        return;
      } catch (error) {
        // What earlier tasks left open may be in the way.
        if (afresh || !isRefusal(error) || (error.code !== "covered" && error.code !== "stale-ref")) throw error;
      }
    }
  }

  /** What earlier tasks did to a form is not to be sent with it, and by default would forfeit its permit. */
  private get needsFreshPage(): boolean {
    const { driver, safety } = this.parts;
    const { fields, view, trail } = driver;
    const { task } = this.work.queued;
    // Its report was lost on the way, and what it revealed would not be new a second time.
    if (trail.some(({ id }) => id !== undefined && id === pointOf(task).id)) return true;
    const isEdited = fields.editedIn(view.controls).length > 0;
    if (safety.isDisposable) return isEdited && mayStore(pointOf(task));
    return task.steps.length > 1 && (isEdited || fields.hasReplaced || fields.typed.size > 0);
  }

  private async take(step: PlannedStep, isSecond = false): Promise<void> {
    const { job, driver, tracker } = this.parts;
    const { report } = job;
    const { task, destination } = this.work.queued;
    const isPoint = step === pointOf(task);
    const control = step.control && driver.find(step.control);
    if ((!isPoint && step.control && !control?.enabled) || !this.steps.admit(step)) return;
    const before = withoutAnchor(driver.view.page.url);
    const outcome = await this.steps.take(step).catch(async (error: unknown) => {
      if (!isRefusal(error) || (isPoint && !isSecond && error.code !== "not-kept")) throw error;
      return driver.catchUp();
    });
    if (!isSecond || outcome.change.changed) report.effect.verdict = outcome.change.verdict;
    const moved = withoutAnchor(outcome.url) !== before;
    if (!moved) addDiff(report.effect, outcome);
    report.routesItself ||= moved && destination !== undefined && !outcome.loaded && !outcome.url.includes("#");
    await tracker.follow(outcome, step, pointOf(task));
    if (!isPoint || !control || moved || revealedBy(outcome).length > 0) return;
    // A switch that revealed nothing is put back, so that no later form saves it.
    if (control.checked !== undefined && !control.role.endsWith("radio"))
      await this.steps.take({ action: control.checked ? "check" : "uncheck", control });
    // So is a choice that has saved itself.
    else if (step.action === "select" && control.value && outcome.requests.length > 0 && driver.find(control))
      await this.steps.take({ action: "select", control, value: control.value });
    else if (!isSecond && step.action === "click" && mayBeArmed(control, outcome, driver.find(control)))
      await this.take(step, true);
  }
}

const kindOf = ({ shape, hooks = "" }: Control): string => `${shape} ${hooks}`;

const mayStore = ({ action, control }: PlannedStep): boolean =>
  control !== undefined && (action === "press" || control.submits === true || saves(control));

/** A plain button whose click sent nothing may act on the next. One that now has other words may be asking "Sure?". */
function mayBeArmed(
  before: Control,
  { requests, dialogs, tabs, diff, addedText }: Outcome,
  now: Control | undefined,
): boolean {
  const isPlain = [before.expanded, before.pressed, before.selected, before.checked].every(
    (state) => state === undefined,
  );
  const isQuiet = requests.length + dialogs.length + tabs.length + diff.removed.length === 0;
  const isAsking = addedText.some((text) => asks(text, before.language) || says("destroys", text, before.language));
  const isButton =
    /^(?:button|generic)$/.test(before.role) || (before.role === "link" && !before.href?.startsWith("http"));
  return (
    isPlain &&
    isQuiet &&
    isButton &&
    !isAsking &&
    !goesBack(before) &&
    now?.ref === before.ref &&
    nameOf(now) === nameOf(before)
  );
}

function addDiff(effect: JobReport["effect"], outcome: Outcome): void {
  effect.appeared = [...effect.appeared, ...revealedBy(outcome).map(controlText)].slice(0, CONTROLS_NAMED);
  effect.vanished = [...effect.vanished, ...outcome.diff.removed.map(controlText)].slice(0, CONTROLS_NAMED);
}
