import type { Control, Outcome } from "../../index.js";
import { MASK } from "../../model/element.js";
import type { Masker } from "../../secrets/masker.js";
import { signatureOf } from "../graph/labels.js";
import { withoutAnchor } from "../graph/patterns.js";
import { isChoice, type TaskStep } from "../protocol/plan.js";
import type { Sighting } from "../protocol/queue.js";
import { keyOfPlace, type Place, type QueuedTask, type Route } from "../protocol/task.js";
import type { CurrentJob } from "./current-job.js";
import { goesFurther, renewedBy, revealedBy } from "./revealed.js";
import { LEGS_RETRACED } from "./state-navigator.js";
import type { TabDriver } from "./tab/tab-driver.js";
import type { TimerPolicy } from "./timer-policy.js";

/** More controls are a whole view, whose words are not all about one button. */
const QUESTION_CONTROLS = 6;

/** How a page was come to: by its address or a plain link to it, as the answer to a form's POST, or in any other way. */
type Means = "address" | "form" | "other";

/** Follows from each outcome where the tab stands and how it got there, and reports what may be new. */
export class StateTracker {
  private route!: Route;
  /** Where the last outcome that it followed left the tab. */
  private place: Place | undefined;
  /** The selectors of the gesture targets that have been reported, or that were there before the task. */
  private spots = new Set<string>();

  /** `pictured` has the keys of the places that need no picture. Without it, none does. */
  constructor(
    private readonly job: CurrentJob,
    private readonly masker: Masker,
    private readonly driver: TabDriver,
    private readonly timers: TimerPolicy,
    private readonly depth: number,
    private readonly pictured: Set<string> | undefined,
  ) {}

  get isCurrent(): boolean {
    return this.isOnSamePage && this.place?.dialog?.kind === this.driver.view.dialog?.kind;
  }

  /** After a return, whose own outcomes are old news. */
  resume({ route }: QueuedTask): void {
    this.route = route;
    this.place = this.driver.view;
    this.spots = new Set(this.driver.outline.gestureTargets.map(({ selector }) => selector));
  }

  /** `point` is the last step of the step's task. */
  async follow(outcome: Outcome, step?: TaskStep, point?: TaskStep): Promise<void> {
    const walked = step
      ? { ...this.route, steps: [...this.route.steps, this.driver.withTarget(step, outcome)] }
      : this.route;
    const means = meansOf(outcome, step);
    // A form that redirects to its own page has left that page as its address gives it.
    const isAnew = step !== undefined && outcome.loaded && means !== "form";
    if (!this.isOnSamePage || isAnew) return this.arrive(walked, means, step !== undefined);
    this.route = walked;
    if (!this.isCurrent) return this.reportArrival(false, step);
    if (outcome.change.changed) this.reportChange(outcome, step, point);
  }

  /** On another page. One that a plain link loaded needs nothing but its address, unless the journal will mask that. */
  async arrive(way: Route | undefined, means: Means, byLink: boolean): Promise<void> {
    const { url } = this.driver.view.page;
    const needsWay = means !== "address" || this.hasToken(url);
    const via = needsWay ? lastLegs(way, LEGS_RETRACED - 1) : undefined;
    this.route = { url, steps: [], via, isPosted: means === "form" || undefined };
    await this.reportArrival(byLink);
  }

  /**
   * Waits for content that the pace has held up, or that comes on a longer timer, unless such waits have proved vain.
   * `isDue`: a form has been sent with no request so far, as by an editor that saves a moment later.
   */
  async awaitLateContent(isDue = false): Promise<Outcome | undefined> {
    const { driver, timers } = this;
    const { unfinished } = driver;
    const isWorthIt = unfinished && (isDue || driver.isHeldUp || timers.isWorthIt(unfinished));
    const outcome = isWorthIt && (await driver.linger());
    if (!unfinished || !outcome) return undefined;
    timers.note(unfinished, outcome.loaded || revealedBy(outcome).length > 0);
    await this.follow(outcome);
    this.job.noteControls(outcome);
    return outcome;
  }

  /** Whether an address has a token, which may be another lane's or be masked by the journal. */
  hasToken(url: string): boolean {
    return url.includes(MASK) || this.masker.wouldMask(url);
  }

  private get isOnSamePage(): boolean {
    return this.place !== undefined && withoutAnchor(this.place.page.url) === withoutAnchor(this.driver.view.page.url);
  }

  private async reportArrival(byLink: boolean, opener?: TaskStep): Promise<void> {
    const { driver, pictured } = this;
    const { view } = driver;
    const own = driver.dialogs.top;
    this.place = view;
    const picture = pictured?.has(keyOfPlace(view)) === false ? (await driver.picture())?.jpeg : undefined;
    pictured?.add(keyOfPlace(view));
    const fresh = own ? view.controls.filter(({ ref }) => own.refs.includes(ref)) : view.controls;
    // One confirmation dialog may serve many buttons.
    const scope = own && opener ? scopeOf(opener) : "";
    const [question, scrolls] = [own?.text ?? "", await driver.scrolls()];
    this.report(fresh, { isArrival: true, byLink, added: [], delta: "", scope, question, scrolls, picture });
  }

  private reportChange(outcome: Outcome, step: TaskStep | undefined, point = step): void {
    const { controls } = this.driver.view;
    const renewed = step && step === point ? renewedBy(step, outcome, controls) : [];
    const refs = new Set([...revealedBy(outcome), ...renewed].map(({ ref }) => ref));
    const spots = this.driver.outline.gestureTargets.map(({ selector }) => selector);
    const hasNewSpots = spots.some((selector) => !this.spots.has(selector));
    if (refs.size === 0 && !hasNewSpots) return;
    // The button that a task's own steps have enabled is about to be pressed.
    if (step !== point) refs.delete(point?.control?.ref ?? "");
    const fresh = controls.filter(({ ref }) => refs.has(ref));
    const decides = step !== undefined && (step.action === "click" || isChoice(step));
    const asked = fresh.length <= QUESTION_CONTROLS ? outcome.addedText : [];
    this.report(fresh, {
      isArrival: false,
      added: outcome.diff.added.map(({ ref }) => ref),
      delta: outcome.text,
      scope: decides ? `${scopeOf(step)} ${goesFurther(step) ? this.route.steps.length : ""}` : "",
      question: asked.join(" "),
    });
  }

  private report(
    fresh: Control[],
    rest: Omit<Sighting, "route" | "depth" | "view" | "spots" | "fresh" | "reading" | "lines">,
  ): void {
    const { route, depth, driver } = this;
    const { view, spots } = driver.tabState;
    const refs = fresh.map(({ ref }) => ref);
    this.spots = new Set(spots.map(({ selector }) => selector));
    const page = { view, spots, reading: driver.text, lines: driver.outline.lines, dryRun: this.job.situation.dryRun };
    this.job.report.sightings.push({ ...rest, ...page, route, depth, fresh: refs });
  }
}

function meansOf({ loaded, url, requests }: Outcome, step: TaskStep | undefined): Means {
  if (!loaded) return "other";
  if (step?.control?.href === url) return "address";
  const own = requests.findLast((request) => request.type === "document" && request.url === withoutAnchor(url));
  return own?.method === "POST" ? "form" : "other";
}

const lastLegs = (route: Route | undefined, count: number): Route | undefined =>
  route && count > 0 ? { ...route, via: lastLegs(route.via, count - 1) } : undefined;

const scopeOf = ({ control, value, action }: TaskStep): string =>
  `${control && (control.landmarks.includes("row") ? signatureOf(control) : control.ref)} ${action === "select" ? value : ""}`;
