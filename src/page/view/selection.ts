import { MASK } from "../../model/element.js";
import type { ViewRecord } from "../../model/view.js";
import { shorten, tidy } from "../../model/words.js";
import { type Paint, paintChange, paintOf } from "../describe/paint.js";
import { isEditingHost } from "../describe/role.js";
import { isPassword, isTextField } from "../describe/value.js";
import { focusedElement, parentOf } from "../dom/tree.js";
import { subjectOf } from "./subject.js";

/** Enough of a text to find a secret in, of which a part is selected. */
const TEXT_LENGTH = 5000;
const WORDS_LENGTH = 40;

interface Selected {
  focused: Element | null;
  text: string;
  around: string;
  caret?: number;
  /** Of the selected words, which a toolbar may format. */
  paint?: Paint;
}

function selected(): Selected {
  const focused = focusedElement();
  if (focused && isTextField(focused) && focused.selectionStart !== null) {
    const { value, selectionStart, selectionEnd } = focused;
    const text = value.slice(selectionStart, selectionEnd ?? undefined);
    if (isPassword(focused)) return { focused, text: text && MASK, around: "" };
    return { focused, text, around: value, caret: selectionStart };
  }
  const selection = getSelection();
  const text = selection?.type === "Range" ? String(selection) : "";
  if (!selection || !text) return { focused, text, around: "" };
  const { startContainer, commonAncestorContainer } = selection.getRangeAt(0);
  const holder = startContainer instanceof Element ? startContainer : parentOf(startContainer);
  const around = commonAncestorContainer.textContent ?? "";
  return { focused, text, around, paint: holder ? paintOf(holder).slice(0, 1) : undefined };
}

/**
 * Returns a function that tells how the focus and the selection have changed since.
 * `byKey`: the focus is drawn on any element that a key has moved it to, and otherwise only in a field.
 */
export function watchSelection(): (byKey: boolean) => ViewRecord[] {
  const before = selected();
  return (byKey) => {
    const { focused, text, around, caret, paint } = selected();
    if (text !== before.text)
      return [{ type: "selection", text: text.slice(0, TEXT_LENGTH), around: around.slice(0, TEXT_LENGTH) }];
    const look = paint && before.paint ? paintChange(before.paint, paint) : "";
    if (look) return [{ type: "look", subject: { words: shorten(tidy(around), WORDS_LENGTH) }, look }];
    if (focused === before.focused)
      return caret !== undefined && caret !== before.caret ? [{ type: "caret", position: caret }] : [];
    const shows = focused && focused !== document.body && (byKey || isTextField(focused) || isEditingHost(focused));
    return shows ? [{ type: "focus", subject: subjectOf(focused) }] : [];
  };
}
