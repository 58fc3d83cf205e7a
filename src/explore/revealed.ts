// Which controls a step has made worth trying.
import type { Control, Outcome, PageElement } from "../index.js";
import { isChoice, type Step } from "./plan.js";
import { isNavigation } from "./sampling.js";
import { goesOn } from "./wording.js";

/** What a choice governs follows it closely. */
const GOVERNED_BUTTONS = 3;

/** The controls that appeared or were enabled. */
export function revealedBy({ diff }: Outcome): PageElement[] {
  const enabled = diff.stateChanged.filter(({ changes }) => changes.includes("disabled→enabled"));
  return [...diff.added, ...enabled.map(({ element }) => element)];
}

export const goesFurther = ({ action, control }: Step): boolean =>
  action === "click" && control !== undefined && control.expanded === undefined && goesOn(control);

/** The controls that look as before, but now stand in other content: a wizard's button, or an equal one in another tab. */
export function renewedBy(step: Step | undefined, { lines }: Outcome, controls: Control[]): Control[] {
  const at = controls.findIndex(({ ref }) => ref === step?.control?.ref);
  const control = controls[at];
  // Two tabs may hold the very same words.
  if (!step || !control || (lines.added.length === 0 && control.role !== "tab")) return [];
  if (goesFurther(step)) return controls.slice(at, at + 1);
  const switchesView = isNavigation(control) && control.expanded === undefined && lines.removed.length > 0;
  if (!isChoice(step) && !(step.action === "click" && switchesView)) return [];
  const buttons = controls
    .slice(at + 1)
    .filter((other) => other.role === "button" && (isChoice(step) || !isNavigation(other)));
  const governed = lines.added.length > 0 ? GOVERNED_BUTTONS : 1;
  return buttons.filter(({ landmarks }, index) => index < governed || landmarks.includes("tabpanel"));
}
