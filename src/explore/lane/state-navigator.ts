import { type ErrorCode, PagedeltaError } from "../../index.js";
import { MASK } from "../../model/element.js";
import { isChoice, pointOf, type TaskStep } from "../protocol/plan.js";
import { isAt, isReachable, offers, type QueuedTask, type Route } from "../protocol/task.js";
import type { StepGuard } from "./step-guard.js";
import type { TabDriver } from "./tab/tab-driver.js";

/** The page is well, and only this step cannot be taken. */
const REFUSALS: ErrorCode[] = [
  "bad-input",
  "unknown-ref",
  "stale-ref",
  "disabled",
  "read-only",
  "covered",
  "out-of-reach",
  "wrong-control",
  "bad-value",
  "not-kept",
  "not-found",
  "ambiguous",
];

/** Each longer way is tried from its start, so the cost grows with the square of this. */
export const LEGS_RETRACED = 5;

export const isRefusal = (error: unknown): error is PagedeltaError =>
  error instanceof PagedeltaError && REFUSALS.includes(error.code);

export function unlessRefusal(error: unknown): void {
  if (!isRefusal(error)) throw error;
}

/** Brings the tab to where a task waits, and verifies that it has arrived. */
export class StateNavigator {
  /** `isIndirect`: loading the task's address does not lead to its state. */
  constructor(
    private readonly driver: TabDriver,
    private readonly queued: QueuedTask,
    public isIndirect: boolean,
    private readonly steps: StepGuard,
  ) {}

  /** First from where the tab stands, unless `afresh`; then from the task's address; then the way that it was found. */
  async reach(afresh: boolean): Promise<boolean> {
    const { driver, queued } = this;
    const { route, place } = queued;
    if (!afresh && (isReachable(queued, driver.tabState) || (await this.dismiss()) || (await this.retrace())))
      return true;
    if (!(route.via && this.isIndirect) && (await this.travel([route]))) return true;
    // If the address leads to the state, at most the last step before it is missing; more would repeat old forms in vain.
    const most = isAt(driver.view, place) && !this.isIndirect ? 2 : LEGS_RETRACED;
    const legs = [route];
    for (let { via } = route; via; via = via.via) {
      legs.unshift(via);
      if (legs.length > most) break;
      if (!(await this.travel(legs))) continue;
      this.isIndirect = true;
      return true;
    }
    return false;
  }

  private get hasArrived(): boolean {
    const { view } = this.driver;
    return isAt(view, this.queued.place) && offers(view, this.queued.task);
  }

  /** A dialog in which nothing was entered is closed with Escape, which costs far less than a load. */
  private async dismiss(): Promise<boolean> {
    const { driver, queued } = this;
    const { view, fields } = driver;
    const isInTheWay = view.dialog !== undefined && view.page.url === queued.route.url && !isAt(view, queued.place);
    if (!isInTheWay || fields.typed.size > 0 || fields.hasReplaced) return false;
    await this.replay([{ action: "press", value: "Escape" }]);
    return isReachable(queued, driver.tabState);
  }

  /** A menu that has closed, or a tab that was left, needs only the steps from there again. */
  private async retrace(): Promise<boolean> {
    const { driver, queued } = this;
    const { steps, url } = queued.route;
    if (driver.view.page.url !== url) return false;
    const from = steps.findLastIndex(
      ({ control, action }) => action !== "fill" && (!control || driver.find(control)?.ref === control.ref),
    );
    if (from < 0) return false;
    await this.replay(steps.slice(from));
    return isReachable(queued, driver.tabState);
  }

  /** No way starts at the answer to a form, or at an address in which the journal has masked a token. */
  private async travel(legs: Route[]): Promise<boolean> {
    const { url, via, isPosted } = legs[0] as Route;
    if (via && (isPosted || url.includes(MASK))) return false;
    await this.driver.load(url);
    const steps = legs.flatMap((leg) => leg.steps);
    if (!this.showsWhatWasAdded(steps)) await this.replay(steps);
    if (!this.hasArrived) await this.driver.linger();
    return this.hasArrived;
  }

  /** The app has kept what a form added, so its control is there without sending that form again. */
  private showsWhatWasAdded(steps: TaskStep[]): boolean {
    const { control } = pointOf(this.queued.task);
    const endsInForm = steps.at(-2)?.action === "fill" && !isChoice(steps.at(-1) as TaskStep);
    return (
      endsInForm &&
      control !== undefined &&
      this.driver.find(control)?.ref === control.ref &&
      control.ref !== steps.at(-1)?.control?.ref &&
      this.hasArrived
    );
  }

  /** A step whose control is missing is passed over: the app may have kept what it did. */
  private async replay(steps: TaskStep[]): Promise<void> {
    for (const step of steps) {
      if (step.control && !this.driver.find(step.control)) await this.driver.linger();
      if ((step.control && !this.driver.find(step.control)) || !this.steps.admit(step)) continue;
      try {
        await this.steps.take(step, true);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        await this.driver.catchUp();
      }
    }
  }
}
