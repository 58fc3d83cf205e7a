import { tidy } from "../../model/words.js";
import { listenerOf } from "../dom/listeners.js";
import { POINTER } from "../dom/look.js";
import { attribute } from "../dom/tree.js";
import { type Box, forEachBox, ownText } from "./box.js";
import { IN_CONTROL, IN_LISTENING_LIST, LIST_ROLES, UNDER_POINTER } from "./context.js";

const NEVER_TAGS = new Set(["html", "body", "form", "iframe"]);
const NEVER_ROLES = new Set(["dialog", "alertdialog", "main"]);
/** Enough to tell a card from the label of a control inside it. */
const COMPARED_LENGTH = 200;

/** Whether an element with no control's role acts as one. Its children must have been walked. */
export function isClickable(box: Box): boolean {
  const { element, role } = box;
  if (NEVER_TAGS.has(box.tag) || NEVER_ROLES.has(role)) return false;
  const listener = listenerOf(element);
  if (listener === "drop") return true;
  if ((box.outer | box.context) & IN_CONTROL || LIST_ROLES.has(role)) return false;
  if (attribute(element, "draggable") === "true") return true;

  const pointer = (box.look & POINTER) !== 0 && !(box.outer & UNDER_POINTER);
  const focusable = Number(attribute(element, "tabindex") ?? -1) >= 0;
  // In a sweep the box is already counted among its own controls.
  if (box.controls === (box.meaning.control ? 1 : 0)) {
    const keyboardWidget = focusable && role === "generic" && box.tag !== "pre" && box.tag !== "code";
    // The arrow keys move the focus through a grid, so all its cells but one have a negative index.
    const gridWidget = (role === "gridcell" || role === "columnheader") && attribute(element, "tabindex") !== null;
    return pointer || listener === "click" || keyboardWidget || gridWidget || (box.outer & IN_LISTENING_LIST) !== 0;
  }
  // Around other controls a listener most often just serves them, so it takes more to be one as well.
  const opens = attribute(element, "aria-haspopup") !== null || attribute(element, "aria-expanded") !== null;
  if (pointer ? opens || focusable : opens && focusable) return true;
  return (pointer || (listener === "click" && role === "row")) && hasWordsOfItsOwn(box);
}

function hasWordsOfItsOwn(box: Box): boolean {
  const words = tidy(ownText(box, COMPARED_LENGTH));
  let isInnerLabel = false;
  forEachBox(box, (inner) => {
    isInnerLabel ||= inner !== box && (inner.meaning.control?.facts.label.startsWith(words) ?? false);
  });
  return words !== "" && !isInnerLabel;
}
