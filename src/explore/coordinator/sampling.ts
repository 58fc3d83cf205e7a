// Repeated things are sampled: tasks of one family are taken for as long as they keep finding something.
import type { Control } from "../../index.js";
import { goesOn, labelOf, signatureOf } from "../graph/labels.js";
import { pointOf, type Task, type TaskStep } from "../protocol/plan.js";

/**
 * The most that a task found. A link may find a page that is `alike` others, or only a `variant` of them.
 * One that lengthens its address may find a `copy` or a `near-copy` of a page on the way there.
 */
export type Finding =
  "endpoint" | "state" | "tasks" | "variant" | "alike" | "near-copy" | "copy" | "nothing-new" | "no-effect";

/** What each finding adds to a count of misses. Any other starts it again. */
type Weights = Partial<Record<Finding, number>>;

/** A family is given up at this count. A task with no effect is cheap, and says little of its siblings. */
export const FAMILY = {
  limit: 48,
  weights: { variant: 1, tasks: 4, "no-effect": 4, alike: 10, "near-copy": 10, copy: 10, "nothing-new": 16 },
};
/** A kind of task is only put off, so it is judged sooner. */
export const KIND = {
  limit: 6,
  weights: { state: 1, variant: 1, tasks: 1, "no-effect": 2, alike: 3, "nothing-new": 3 },
};
/** Links that add the same to an address are given up after 2 copies in a row, or 10 pages that may be copies. */
export const GROWTH = { limit: 10, weights: { copy: 5, "near-copy": 1 } };
/** A group that has come to this part of its limit, a third, gives way to others. */
const WANING = 3;
/** Up to this many links of one family are all opened, however alike their pages are. */
export const SHORT_LIST = 12;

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

  isGivenUp(groups: string[]): boolean {
    return groups.some((group) => this.counts.get(group) === Number.POSITIVE_INFINITY);
  }

  hasTried(groups: string[]): boolean {
    return groups.some((group) => this.counts.has(group));
  }

  /** The last few of a group have found nothing of their own. */
  isWaning(groups: string[]): boolean {
    return groups.some((group) => (this.counts.get(group) ?? 0) * WANING >= this.rule.limit);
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
  const { action, control, gesture } = pointOf(task);
  if (!control || action === "hover") return gesture ?? action;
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

  /** The families of a task that is no link. */
  familiesOf(task: Task, stateId: string): string[] {
    const { action, control, spot, gesture = "", value = "" } = pointOf(task);
    if (spot) return [`spot ${spot.shape} ${spot.inRow ? stateId : spot.label}${gesture}${value}`];
    if (!control) return [];
    const list = this.isLong(control) ? [`list ${stateId} ${control.shape}`] : [];
    // One button, whatever came before it; but a wizard's is pressed on every page, and a form's with every choice.
    const own = action !== "click" || goesOn(control) || control.submits ? [] : [`again ${stateId} ${control.ref}`];
    // The same task in each row of a table, or in the header of each page.
    return [...list, ...own, `same ${control.shape} ${task.steps.map(stepKindOf)}`];
  }
}

function stepKindOf({ action, control, value }: TaskStep): string {
  const name = control && (control.landmarks.includes("row") ? signatureOf(control) : labelOf(control));
  return `${action} ${name} ${action === "select" ? value : ""}`;
}
