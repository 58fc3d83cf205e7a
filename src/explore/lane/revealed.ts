// Which controls a step has made worth trying.
import type { Control, Outcome, PageElement } from "../../index.js";
import { isNavigation } from "../coordinator/sampling.js";
import { goesBack, goesOn } from "../graph/labels.js";
import { isChoice, type TaskStep } from "../protocol/plan.js";

/** What a choice governs follows it closely. */
const GOVERNED_BUTTONS = 2;

/** The controls that appeared, were enabled, or now lead elsewhere. */
export function revealedBy({ diff }: Outcome): PageElement[] {
  const enabled = diff.stateChanged.filter(
    ({ before, element }) => element.enabled && (!before.enabled || element.href !== before.href),
  );
  return [...diff.added, ...enabled.map(({ element }) => element)];
}

export const goesFurther = ({ action, control }: TaskStep): boolean =>
  action === "click" && control !== undefined && control.expanded === undefined && goesOn(control);

/** The controls that look as before, but now stand in other content: a wizard's button, or an equal one in another tab. */
export function renewedBy(step: TaskStep, outcome: Outcome, controls: Control[]): Control[] {
  const { lines } = outcome;
  const at = controls.findIndex(({ ref }) => ref === step.control?.ref);
  const control = controls[at];
  if (!control) return [];
  if (goesFurther(step)) return lines.added.length > 0 ? [control] : [];
  const switchesView = isNavigation(control) && control.expanded === undefined && lines.removed.length > 0;
  if (!isChoice(step) && !(step.action === "click" && switchesView)) return [];
  const buttons = controls
    .slice(at + 1)
    .filter((other) => other.role === "button" && !goesBack(other) && (isChoice(step) || !isNavigation(other)));
  // A choice that shows nothing may still decide what the next button sends. One in a form is sent with its form.
  const silent = control.form === undefined ? 1 : 0;
  const governed =
    revealedBy(outcome).length > 0 && isChoice(step) ? 0 : lines.added.length > 0 ? GOVERNED_BUTTONS : silent;
  return buttons.filter(
    ({ landmarks }, index) => index < governed || (control.role === "tab" && landmarks.includes("tabpanel")),
  );
}
