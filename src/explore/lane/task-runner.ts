import { loadError } from "../../browser/navigation/load-error.js";
import { type Control, type Outcome, type Outline, PagedeltaError } from "../../index.js";
import { says } from "../../language/words.js";
import { MASK } from "../../model/element.js";
import { HoverCoverError } from "../../model/errors.js";
import { actsAsButton } from "../graph/forms.js";
import { goesBack, labelOf } from "../graph/labels.js";
import { samplesIn, withoutAnchor } from "../graph/patterns.js";
import { pointOf, type Task, type TaskStep } from "../protocol/plan.js";
import type { TaskWork } from "../protocol/queue.js";
import { isReachable } from "../protocol/task.js";
import { asks } from "../safety/question.js";
import type { CurrentJob } from "./current-job.js";
import type { EffectKeeper } from "./effect-keeper.js";
import { revealedBy } from "./revealed.js";
import { isRefusal, StateNavigator } from "./state-navigator.js";
import type { StateTracker } from "./state-tracker.js";
import type { StepGuard } from "./step-guard.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** Does one task: goes there, takes its steps, and writes down what they did. */
export class TaskRunner {
  constructor(
    private readonly job: CurrentJob,
    private readonly driver: TabDriver,
    private readonly tracker: StateTracker,
    private readonly steps: StepGuard,
    private readonly effects: EffectKeeper,
    private readonly work: TaskWork,
  ) {}

  async perform(): Promise<void> {
    const { job, driver, tracker } = this;
    const { queued, routesItself } = this.work;
    const { destination, task } = queued;
    // A link with a token has to be found on its page.
    const hasToken = destination !== undefined && tracker.hasToken(destination);
    const needsClick = routesItself || hasToken;
    // A listener further up may take a link over, or ask "Are you sure?" first. Loading the address would skip that.
    const mayLoad =
      task.steps.length === 0 || (queued.isPlainLink && !needsClick && !isReachable(queued, driver.tabState));
    if (!(destination && mayLoad && (await this.load(destination))))
      await (destination && !needsClick && !mayLoad ? this.clickLink(destination) : this.goAndAct());
    const isSaveDue = task.steps.some(({ edits }) => edits) && driver.unfinished?.requests.length === 0;
    const late = tracker.isCurrent && (await tracker.awaitLateContent(isSaveDue));
    if (late) await this.effects.add(late);
    // The page has had time to change while what it showed was described and pictured.
    if (tracker.isCurrent && job.report.sightings.length > 0) await tracker.follow(await driver.catchUp());
  }

  private async clickLink(destination: string): Promise<void> {
    const { job } = this;
    try {
      await this.goAndAct();
    } catch (error) {
      // Nothing on such a link says that a script knows it.
      const hasHooks = pointOf(this.work.queued.task).control?.hooks !== undefined;
      if (isRefusal(error) && !hasHooks) return void (await this.load(destination));
      throw error;
    }
    if (!job.situation.dryRun && job.report.popups.length > 0) await this.load(destination);
  }

  /** Tells whether that served: an app that routes in the browser may have no page at a link's address. */
  private async load(destination: string): Promise<boolean> {
    const { job, driver, tracker } = this;
    const { route, task } = this.work.queued;
    if (destination.includes(MASK))
      throw new PagedeltaError("not-found", "Its address held a token, which was not kept.");
    job.cause = this.work.cause;
    this.effects.begin();
    const outcome = await driver.load(destination);
    if (driver.view.page.status === 404 && task.steps.length > 0) return false;
    job.report.action.verdict = outcome.change.verdict;
    await this.effects.note(outcome);
    const way = task.steps.length > 0 ? { ...route, steps: [...route.steps, ...task.steps] } : undefined;
    await tracker.arrive(way, "address", true);
    return true;
  }

  private async goAndAct(): Promise<void> {
    const { job, driver, tracker } = this;
    const { queued, cause, indirect, retry } = this.work;
    const navigator = new StateNavigator(driver, queued, indirect, this.steps);
    // A retry's way becomes a flow, so it begins with a load even where a sign-in has just led.
    for (const afresh of retry || this.steps.needsFreshPage(queued) ? [true] : [false, true]) {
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
        if (afresh || !(mayBeUncovered(error) || (isRefusal(error) && error.code === "stale-ref"))) throw error;
      }
    }
  }

  /** What an earlier step has left in the way may go with the pointer, as a tooltip does, with Escape, or with its button. */
  private async takeUncovered(step: TaskStep, beginsEffect: boolean, isRetry = false): Promise<Outcome> {
    const { driver } = this;
    if (beginsEffect) this.effects.begin();
    try {
      return await this.steps.take(step);
    } catch (error) {
      if (isRetry || !mayBeUncovered(error) || driver.trail.length === 0) throw error;
      const opener = driver.trail.findLast(({ action }) => action === "click");
      let outcome = await driver.take({ action: "hover", at: { x: 0, y: 0 } });
      const isInDialog = driver.view.dialog !== undefined || driver.fields.typed.size > 0;
      if (!outcome.change.changed && !isInDialog) outcome = await driver.take({ action: "press", value: "Escape" });
      if (
        !outcome.change.changed &&
        opener?.control &&
        driver.find(opener.control)?.expanded &&
        this.steps.admit(opener)
      )
        outcome = await this.steps.take(opener, true);
      if (!outcome.change.changed) throw error;
      return this.takeUncovered(step, beginsEffect, true);
    }
  }

  private async take(step: TaskStep, isSecond = false): Promise<void> {
    const { job, driver, tracker } = this;
    const { report } = job;
    const { task, destination } = this.work.queued;
    const isPoint = step === pointOf(task);
    const control = step.control && driver.find(step.control, step.target);
    if ((!isPoint && step.control && !control?.enabled) || !this.steps.admit(step)) return;
    const fromUrl = driver.view.page.url;
    const outcome = await this.takeUncovered(step, isPoint && !isSecond).catch(async (error: unknown) => {
      if (!isRefusal(error) || (isPoint && !isSecond && error.code !== "not-kept")) throw error;
      return driver.catchUp();
    });
    const counts = !isSecond || outcome.change.changed;
    if (counts) report.action.verdict = outcome.change.verdict;
    if (counts && isPoint) await this.effects.note(outcome);
    if (isPoint && !isSecond) {
      if (destination) assertAnswered(outcome, destination);
      if (destination) report.isPlainLink = !job.situation.dryRun && onlyLoads(outcome, report.popups);
      report.isGivenBack = !job.situation.dryRun && isGivenBack(task, outcome, driver.outline);
    }
    const moved = withoutAnchor(outcome.url) !== withoutAnchor(fromUrl);
    if (!moved) job.noteControls(outcome);
    report.routesItself ||= moved && destination !== undefined && !outcome.loaded && !outcome.url.includes("#");
    await tracker.follow(outcome, step, pointOf(task));
    // A picker or a list of suggestions would cover the rest of the form. It closes when the focus moves on.
    const staysInField = task.steps[task.steps.indexOf(step) + 1]?.control?.ref === step.control?.ref;
    if (!isPoint && step.action === "fill" && !staysInField && outcome.diff.added.length > 0)
      await this.take({ id: step.id, action: "press", value: "Tab" });
    if (!isPoint || !control || moved || report.opensChooser || revealedBy(outcome).length > 0) return;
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

/** What the pointer itself brings over a control would come again. */
const mayBeUncovered = (error: unknown): boolean =>
  isRefusal(error) && error.code === "covered" && !(error instanceof HoverCoverError);

/** A link whose page did not come has failed, as the load of its address would have. */
function assertAnswered({ loaded, requests }: Outcome, destination: string): void {
  const { failure, status } = requests.findLast(({ type }) => type === "document") ?? {};
  if (loaded && failure && status === undefined) throw loadError(new Error(failure), destination, 0);
}

const onlyLoads = ({ loaded, dialogs }: Outcome, popups: string[]): boolean =>
  (loaded || popups.length > 0) && dialogs.length === 0;

/** A plain button whose click sent nothing may act on the next. One that now has other words may be asking "Sure?". */
function mayBeArmed(before: Control, outcome: Outcome, now: Control | undefined): boolean {
  const { requests, dialogs, tabs, diff, addedText } = outcome;
  const isToggle = (before.expanded ?? before.pressed ?? before.selected ?? before.checked) !== undefined;
  const isQuiet = requests.length + dialogs.length + tabs.length + diff.removed.length === 0;
  const isAsking = addedText.some((text) => asks(text, before.language) || says("destroys", text, before.language));
  const isSame = now?.ref === before.ref && labelOf(now) === labelOf(before);
  return actsAsButton(before) && !isToggle && isQuiet && !isAsking && !goesBack(before) && isSame;
}

/**
 * Whether the app has refused a form that has optional steps. What was typed is then still in its fields and nowhere else,
 * and the page marks a field, says something new, or has sent nothing.
 */
function isGivenBack({ steps }: Task, outcome: Outcome, { controls, lines }: Outline): boolean {
  if (!steps.some(({ optional }) => optional)) return false;
  const typed = steps.flatMap(({ action, value }) => (action === "fill" && value) || []);
  const fields = controls.filter(({ value = "" }) => typed.includes(value));
  const samples = typed.flatMap(samplesIn);
  const isShown = lines.some(
    ({ words, refs }) =>
      !fields.some(({ ref }) => refs.includes(ref)) && samplesIn(words).some((sample) => samples.includes(sample)),
  );
  const { addedText, requests, loaded } = outcome;
  const documents = requests.filter(({ type }) => type === "document");
  // The results of a search, and settings that have been loaded anew, show what was typed in their fields.
  const showsAnswer =
    loaded &&
    documents.at(-1)?.method === "GET" &&
    (documents[0]?.method === "GET" || steps.some(({ edits }) => edits));
  const objects =
    controls.some(({ invalid }) => invalid) || (addedText.length > 0 && !showsAnswer) || requests.length === 0;
  return fields.length > 0 && !isShown && objects;
}
