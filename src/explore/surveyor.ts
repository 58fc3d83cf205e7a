import type { Control, Outcome } from "../index.js";
import type { Driver } from "./driver.js";
import type { Errand, Frontier, Position } from "./frontier.js";
import type { State } from "./graph.js";
import { destinationOf, withoutAnchor } from "./patterns.js";
import { isChoice, pointOf, type Scene, type Step, type Task } from "./plan.js";
import { goesFurther, renewedBy, revealedBy } from "./revealed.js";
import type { Run } from "./run.js";
import { isNavigation, Lists } from "./sampling.js";
import { goesOn, signatureOf, stepText } from "./wording.js";

/** From this many alike links on, they may be a list of records. */
const LEAST_RECORDS = 3;
/** More controls are a whole view, whose words are not all about one button. */
const QUESTION_CONTROLS = 6;

/** What brought some controls about. */
interface Occasion {
  position: Position;
  /** Tells apart tasks on one control that may do different things, for what came before them. */
  scope: string;
  question: string;
}

/** Has what a page offers planned, and puts the tasks that are new and safe in the frontier. */
export class Surveyor {
  /** Some task lay beyond the depth budget. */
  cutByDepth = false;
  private readonly planned = new Set<State>();
  /** The refs that have been planned for, each with its state. */
  private readonly seen = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly driver: Driver,
    private readonly frontier: Frontier,
    private readonly signedIn: boolean,
  ) {}

  /** On coming to a page or a dialog. Gives the number of tasks that are of a new family. */
  async arrive(position: Position, opener?: Step): Promise<number> {
    const { driver, run } = this;
    const { controls, page } = driver.sight;
    const own = driver.dialogs.top;
    const fresh = own ? controls.filter(({ ref }) => own.refs.includes(ref)) : controls;
    const isFirst = !this.planned.has(position.state);
    this.planned.add(position.state);
    this.frontier.claim(withoutAnchor(page.url));
    this.frontier.visited.add(run.graph.patterns.page(page.url));
    if (isFirst) run.stats.tokensRead += page.estimatedTokens;
    const scene = this.sceneOf(position, fresh, isFirst ? driver.text : "");
    const tasks = await (isFirst
      ? run.planning.forState(scene, driver.signal)
      : run.planning.forDelta(scene, 0, driver.signal));
    // One confirmation dialog may serve many buttons.
    return this.enqueue(tasks, { position, scope: own && opener ? scopeOf(opener) : "", question: own?.text ?? "" });
  }

  /** After a step that stayed in its state, or a change that came by itself. `point` is the last step of its task. */
  async follow(position: Position, outcome: Outcome, step?: Step, point = step): Promise<number> {
    const { driver, run } = this;
    const { controls } = driver.sight;
    const renewed = step && step === point ? renewedBy(step, outcome, controls) : [];
    const refs = new Set([...revealedBy(outcome), ...renewed].map(({ ref }) => ref));
    // The button that a task's own steps have enabled is about to be pressed.
    if (step !== point) refs.delete(point?.control?.ref ?? "");
    const fresh = controls.filter(({ ref }) => refs.has(ref));
    if (fresh.length === 0) return 0;

    const appeared = outcome.diff.added.filter(({ ref }) => !this.seen.has(`${position.state.id} ${ref}`)).length;
    const tasks = await run.planning.forDelta(this.sceneOf(position, fresh, outcome.text), appeared, driver.signal);
    const decides = step !== undefined && (step.action === "click" || isChoice(step));
    const scope = decides ? `${scopeOf(step)} ${goesFurther(step) ? position.route.steps.length : ""}` : "";
    const asked = fresh.length <= QUESTION_CONTROLS ? outcome.lines.added : [];
    const question = asked.filter((line) => /^[|#]/.test(line)).join(" ");
    return this.enqueue(tasks, { position, scope, question });
  }

  /** For an address that was opened in a new tab, or that the user gave. */
  addAddress(url: string, position: Position): void {
    const destination = destinationOf(url, url);
    if (!destination || this.run.safety.ofLink(url) || !this.frontier.claim(destination)) return;
    this.frontier.add({ ...position, ...this.linkTo(destination), task: { steps: [] }, destination, question: "" });
  }

  private sceneOf({ state }: Position, fresh: Control[], text: string): Scene {
    const { sight, outline } = this.driver;
    for (const { ref } of fresh) this.seen.add(`${state.id} ${ref}`);
    return {
      controls: sight.controls,
      hoverSpots: outline.hoverSpots,
      fresh: new Set(fresh.map(({ ref }) => ref)),
      text,
    };
  }

  private linkTo(url: string): Pick<Errand, "page" | "families"> {
    const page = this.run.graph.patterns.page(url);
    return { page, families: [`${page} ${[...new URL(url).searchParams.keys()].sort()}`] };
  }

  private enqueue(tasks: Task[], occasion: Occasion): number {
    const { run, frontier } = this;
    const { controls } = this.driver.sight;
    const { position, question } = occasion;
    const lists = new Lists(controls);
    const reading = (): string => this.driver.text;
    let novel = 0;
    for (const task of tasks) {
      const point = pointOf(task);
      const reason = run.safety.ofStep(point, {
        controls,
        question,
        reading,
        signedIn: this.signedIn,
        otherUsers: run.otherUsers,
      });
      if (reason) {
        const href = point.control?.href;
        run.hold(`${stepText(point)}${href?.includes("//") ? ` to ${href}` : ""}`, reason, position.state.id);
        continue;
      }
      const { key, errand } = this.errandOf(task, occasion, lists);
      if (position.depth >= run.settings.maxDepth) this.cutByDepth ||= !frontier.knows(key);
      else if (frontier.claim(key)) {
        if (!frontier.families.hasTried(errand.families)) novel++;
        frontier.add(errand);
      }
    }
    return novel;
  }

  /** Tasks with one key are the same task. */
  private errandOf(task: Task, { position, scope, question }: Occasion, lists: Lists): { key: string; errand: Errand } {
    const { action, control, spot } = pointOf(task);
    const { state, route } = position;
    const follows = action === "click" && task.steps.length === 1;
    const leadsTo = follows ? destinationOf(control?.href, this.driver.sight.page.url) : undefined;
    if (!control || !leadsTo) {
      const cause = scope && !spot ? route.steps.at(-1) : undefined;
      const errand = { ...position, task, question, cause, families: lists.familiesOf(task, state.id) };
      return { key: `${state.id} ${cause ? scope : ""} ${task.late === true} ${task.steps.map(keyOf)}`, errand };
    }
    const { page, families } = this.linkTo(leadsTo);
    const mayBeRecord = !isNavigation(control) && (lists.lengthOf(control) >= LEAST_RECORDS || goesOn(control));
    if (!isNavigation(control) && this.run.graph.leadsToKin(state, leadsTo))
      families.push(`kin ${state.id} ${control.shape}`);
    const errand: Errand = {
      ...position,
      task,
      question,
      page,
      families: [...families, ...lists.familiesOf(task, undefined)],
      destination: control.scripted ? undefined : leadsTo,
      listed: lists.isLong(control) ? "long" : mayBeRecord ? "short" : undefined,
    };
    return { key: control.scripted ? `${control.ref} ${leadsTo}` : leadsTo, errand };
  }
}

const scopeOf = ({ control, value, action }: Step): string =>
  `${control && (control.landmarks.includes("row") ? signatureOf(control) : control.ref)} ${action === "select" ? value : ""}`;

/** Typed values differ from plan to plan, and do not make another task. */
const keyOf = ({ action, control, spot, value }: Step): string =>
  `${action} ${control?.ref ?? spot?.selector} ${action === "fill" ? "" : value}`;
