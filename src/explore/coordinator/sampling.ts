// Repeated things are sampled: tasks of one family are taken for as long as they keep finding something.
import type { Control } from "../../index.js";
import { goesOn, nameOf, signatureOf } from "../graph/labels.js";
import { type PlannedStep, pointOf, type Task } from "../protocol/plan.js";

/** The most that a task found. */
export type Finding = "endpoint" | "state" | "tasks" | "nothing-new" | "no-effect";

/** What each finding adds to a count of misses; undefined starts it again. */
type Weights = Record<Finding, number | undefined>;

/** A family is given up at this count. A task with no effect is cheap, and says little of its siblings. */
export const FAMILY = {
  limit: 12,
  weights: { endpoint: undefined, state: undefined, tasks: 1, "no-effect": 1, "nothing-new": 4 },
};
/** A kind of task is only put off, so it is judged sooner. */
export const KIND = {
  limit: 6,
  weights: { endpoint: undefined, state: 1, tasks: 1, "no-effect": 2, "nothing-new": 3 },
};

/** Fewer controls that look alike are a menu or a toolbar, each of which has its own job. */
const LIST_LENGTH = { inRows: 12, elsewhere: 30 };

/** Counts, for groups of tasks, how much they have missed since their last find. */
export class Misses {
  private readonly counts = new Map<string, number>();

  constructor(private readonly rule: { limit: number; weights: Weights }) {}

  note(groups: string[], finding: Finding): void {
    const weight = this.rule.weights[finding];
    for (const group of groups)
      this.counts.set(group, weight === undefined ? 0 : (this.counts.get(group) ?? 0) + weight);
  }

  giveUp(groups: string[]): void {
    for (const group of groups) this.counts.set(group, Number.POSITIVE_INFINITY);
  }

  hasTried(groups: string[]): boolean {
    return groups.some((group) => this.counts.has(group));
  }

  isStale(groups: string[]): boolean {
    return groups.some((group) => (this.counts.get(group) ?? 0) >= this.rule.limit);
  }
}

export const isNavigation = ({ landmarks }: Control): boolean =>
  landmarks.some((role) => /^(?:navigation|banner|contentinfo|tablist|menubar|toolbar)$/.test(role));

export const isInRow = ({ landmarks }: Control): boolean => landmarks.includes("row") || landmarks.includes("listitem");

/** Wider than a family: every hover, every search form, every menu that is built like this one. */
export function kindOf(task: Task): string {
  const { action, control } = pointOf(task);
  if (!control || action === "hover") return action;
  return control.submits || task.steps.length > 1 ? signatureOf(control) : `${control.role} ${control.shape}`;
}

/** Counts the controls of a page that are built alike. */
export class Lists {
  private readonly lengths = new Map<string, number>();

  constructor(controls: Control[]) {
    for (const { shape } of controls) this.lengths.set(shape, (this.lengths.get(shape) ?? 0) + 1);
  }

  lengthOf({ shape }: Control): number {
    return this.lengths.get(shape) ?? 0;
  }

  isLong(control: Control): boolean {
    const inRows = isInRow(control) || control.role === "option";
    return this.lengthOf(control) > LIST_LENGTH[inRows ? "inRows" : "elsewhere"] && !isNavigation(control);
  }

  /** The families of a task that stays in the state `stateId`, or, with no `stateId`, follows a link. */
  familiesOf(task: Task, stateId: string | undefined): string[] {
    const { action, control, spot } = pointOf(task);
    if (spot) return [`spot ${spot.shape} ${spot.inRow ? stateId : spot.label}`];
    if (!control) return [];
    const list = this.isLong(control) ? [`list ${stateId} ${control.shape}`] : [];
    if (stateId === undefined) return list;
    // One button, whatever came before it; but a wizard's is pressed on every page, and a form's with every choice.
    const own = action !== "click" || goesOn(control) || control.submits ? [] : [`again ${stateId} ${control.ref}`];
    // The same task in each row of a table, or in the header of each page.
    return [...list, ...own, `same ${control.shape} ${task.steps.map(likenessOf)}`];
  }
}

function likenessOf({ action, control, value }: PlannedStep): string {
  const name = control && (control.landmarks.includes("row") ? signatureOf(control) : nameOf(control));
  return `${action} ${name} ${action === "select" ? value : ""}`;
}
