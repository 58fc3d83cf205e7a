import { type ErrorCode, PagedeltaError } from "../index.js";
import type { Driver } from "./driver.js";
import type { Errand, Route } from "./frontier.js";
import type { State } from "./graph.js";
import { isChoice, pointOf, type Step } from "./plan.js";
import type { Run } from "./run.js";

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
const LEGS_RETRACED = 5;

export const isRefusal = (error: unknown): error is PagedeltaError =>
  error instanceof PagedeltaError && REFUSALS.includes(error.code);

/** Brings the tab to where an errand waits, and verifies that it has arrived. */
export class Wayfinder {
  /** States that loading their address does not lead to. */
  private readonly indirect = new Set<State>();

  constructor(
    private readonly run: Run,
    private readonly driver: Driver,
    private readonly mayTake: (step: Step) => boolean,
  ) {}

  /** The errand's control is there, and no later choice has replaced the one that revealed it. */
  isAtHand(errand: Errand): boolean {
    const { trail } = this.driver;
    if (!this.hasArrived(errand)) return false;
    // A spot is known only by its position, where another view has something else.
    const spot = errand.task.steps.at(-1)?.spot;
    if (spot && !this.driver.outline.hoverSpots.some(({ selector }) => selector === spot.selector)) return false;
    const choice = errand.route.steps.findLast(isChoice);
    if (errand.cause && !trail.includes(errand.cause)) return false;
    return choice === undefined || trail.findLast(isChoice) === choice;
  }

  /** First from where the tab stands, unless `afresh`; then from the errand's address; then the way that it was found. */
  async reach(errand: Errand, afresh: boolean): Promise<boolean> {
    const { route, state } = errand;
    if (!afresh && (this.isAtHand(errand) || (await this.retrace(errand)))) return true;
    if (!(route.via && this.indirect.has(state)) && (await this.travel(errand, [route]))) return true;
    // If the address leads to the state, at most the last step before it is missing; more would repeat old forms in vain.
    const most = this.isIn(state) && !this.indirect.has(state) ? 2 : LEGS_RETRACED;
    const legs = [route];
    for (let { via } = route; via; via = via.via) {
      legs.unshift(via);
      if (legs.length > most) break;
      if (!(await this.travel(errand, legs))) continue;
      this.indirect.add(state);
      return true;
    }
    return false;
  }

  private isIn(state: State): boolean {
    const { graph } = this.run;
    const { sight } = this.driver;
    return (
      graph.find(sight) === graph.find(state.sight) && (sight.page.status !== 404 || state.sight.page.status === 404)
    );
  }

  private hasArrived({ state, task }: Errand): boolean {
    const control = task.steps.length > 0 ? pointOf(task).control : undefined;
    if (!this.isIn(state)) return false;
    // Each page of a wizard has the same button, so a task that tries a choice needs that choice too.
    const choice = task.late && task.steps.length > 1 ? task.steps[0]?.control : undefined;
    if (choice && !this.driver.find(choice)) return false;
    const present = control && this.driver.find(control);
    return !control || (present !== undefined && (present.enabled || task.steps.length > 1));
  }

  /** A menu that has closed, or a tab that was left, needs only its last steps again. */
  private async retrace(errand: Errand): Promise<boolean> {
    const { driver } = this;
    const { steps, url } = errand.route;
    if (driver.sight.page.url !== url) return false;
    const from = steps.findLastIndex(
      ({ control, action }) => action !== "fill" && (!control || driver.find(control)?.ref === control.ref),
    );
    if (from < 0 || from < steps.length - 2) return false;
    await this.replay(steps.slice(from));
    return this.isAtHand(errand);
  }

  private async travel(errand: Errand, legs: Route[]): Promise<boolean> {
    await this.driver.load((legs[0] as Route).url);
    await this.replay(legs.flatMap(({ steps }) => steps));
    if (!this.hasArrived(errand)) await this.driver.linger();
    return this.hasArrived(errand);
  }

  /** A step whose control is missing is passed over: the app may have kept what it did. */
  private async replay(steps: Step[]): Promise<void> {
    for (const step of steps) {
      if (step.control && !this.driver.find(step.control)) await this.driver.linger();
      if ((step.control && !this.driver.find(step.control)) || !this.mayTake(step)) continue;
      try {
        await this.driver.take(step);
      } catch (error) {
        if (!isRefusal(error)) throw error;
        await this.driver.catchUp();
      }
    }
  }
}
