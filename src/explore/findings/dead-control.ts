import { isEmpty } from "../../effect/works.js";
import type { Control } from "../../index.js";
import { MAY_SHOW_NOTHING } from "../../language/hints.js";
import { wordsIn } from "../../language/words.js";
import { controlText, labelOf, signatureOf } from "../graph/labels.js";
import { type Fault, mustWork, placeOf, type TakenAction } from "./fault.js";

/** These promise an action. A plain element with a listener may only watch where clicks land. */
const ACTING_ROLES = /^(?:button|link|menuitem|tab)$/;

/** The control of an action's last step, if that was a plain click with the mouse. */
function clickedIn({ task, isInput, way }: TakenAction): Control | undefined {
  const { action, gesture, control } = task.task.steps.at(-1) ?? {};
  return isInput && action === "click" && way.at(-1)?.action === "click" && !gesture ? control : undefined;
}

/** Whether a control has a reason to do nothing that can be seen: the page says so, or it acts outside the page. */
function mayRest(control: Control, { mayIgnoreClick }: TakenAction): boolean {
  const { type, href = "#" } = control;
  // A link to an anchor does nothing where the page is already, and one such as `mailto:` starts another program.
  const isAnchorOrForeign = !/^javascript:|#!?$|^https?:[^#]*$/.test(href);
  return (
    mayIgnoreClick ||
    isAnchorOrForeign ||
    type === "reset" ||
    type === "file" ||
    MAY_SHOW_NOTHING.test(wordsIn(labelOf(control)))
  );
}

/** A control that has worked once in a state is not dead there: at other times it may have had nothing to do. */
export function deadControlsIn(all: TakenAction[]): Fault[] {
  const clicks = all.flatMap((taken) => {
    const control = clickedIn(taken);
    if (!control) return [];
    const isIdle = taken.isIdle && !taken.isHindered && isEmpty(taken.effect);
    return { taken, control, isIdle, key: `${taken.task.state} ${control.shape} ${signatureOf(control)}` };
  });
  const working = new Set(clicks.flatMap(({ isIdle, key }) => (isIdle ? [] : key)));
  return clicks
    .filter(
      ({ key, control, taken }) => !working.has(key) && ACTING_ROLES.test(control.role) && !mayRest(control, taken),
    )
    .filter(({ taken, control }) => control.href !== taken.task.place.page.url || control.href.endsWith("#"))
    .map(({ taken, control }) => ({
      kind: "dead-control",
      cause: `${control.shape} ${signatureOf(control)}`,
      summary: `${controlText(control)} does nothing`,
      evidence: [
        "A real click changed nothing on the page, scrolled nothing, and caused no request, dialog, tab or download.",
      ],
      place: { ...placeOf(taken), url: taken.task.place.page.url },
      steps: mustWork(taken.way),
    }));
}
