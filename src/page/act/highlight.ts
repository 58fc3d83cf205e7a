import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import { isEditingHost } from "../describe/role.js";
import { isTextField } from "../describe/value.js";
import { isKeyCatcher, surfaceOf } from "../dom/editors.js";
import { isOffered } from "../dom/node-ids.js";
import { attribute, contains, focusedElement, nearest, plain } from "../dom/tree.js";
import { boxesOf, inViewport } from "./points.js";
import type { Spot } from "./spots.js";

function rangeOf({ element, words }: Spot): Range {
  if (words) return words.range;
  const range = new Range();
  range.selectNodeContents(element);
  return range;
}

/** An editor keeps selected text in its hidden field. If that is deselected, the editor takes it for typed text. */
function focusedCatcher(): Element | null {
  const focused = focusedElement();
  return focused && isKeyCatcher(focused) ? focused : null;
}

/** Toolbars and editors with a selection of their own follow the mouse, so it is used where that does no harm. */
export function startHighlight(spot: Spot): [Point, Point] | null {
  const control = nearest(spot.element, (one) => isOffered(one) || attribute(one, "draggable") === "true");
  if (control && !isEditingHost(control)) return null;
  const boxes = boxesOf(rangeOf(spot));
  const [first, last] = [boxes[0], boxes.at(-1)];
  if (!first || !last) return null;
  const ends: [Point, Point] = [
    { x: Math.ceil(first.left), y: first.top + first.height / 2 },
    { x: Math.floor(last.right) - 1, y: last.top + last.height / 2 },
  ];
  // A press on selected text would start to drag it.
  if (!focusedCatcher()) getSelection()?.removeAllRanges();
  return ends.every(inViewport) ? ends : null;
}

export function highlight(spot: Spot): Refusal | null {
  const { element, characters } = spot;
  if (isTextField(element)) {
    element.focus();
    if (characters && element.selectionStart !== null) element.setSelectionRange(...characters);
    else element.select();
    return null;
  }
  // An editor keeps a selection of its own, which the mouse has made.
  const catcher = focusedCatcher();
  if (catcher && contains(surfaceOf(catcher), element)) return null;
  const focused = focusedElement();
  const host = nearest(element, isEditingHost);
  if (host) plain(host as HTMLElement).focus();
  else if (focused && isTextField(focused)) focused.blur();
  const { startContainer, startOffset, endContainer, endOffset } = rangeOf(spot);
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  return String(getSelection()).trim()
    ? null
    : { refused: "wrong-control", reason: "has no text that can be selected" };
}
