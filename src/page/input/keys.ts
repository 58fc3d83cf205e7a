// Reports keys and edits. An edit is read from the field a moment after its key, because a mask or a rich editor
// cancels the key and writes the text itself, with no `input` event of the browser's.
import type { PersonInput, SeenElement } from "../../model/person-input.js";
import { controlAround } from "../describe-element.js";
import { isKeyCatcher } from "../dom/editors.js";
import { type InputEvents, isField, isRich, modifiersOf } from "./events.js";
import { describeAmongNamesakes } from "./namesakes.js";

/** By then a page has drawn what a key did. */
const DRAWN_MS = 50;
const NO_KEYS = /^(?:Control|Alt|Meta|Shift|CapsLock|NumLock|AltGraph|Dead|Process|Unidentified)$/;
const TEXT_TYPES = /^(?:text|search|url|tel|email|password|number)$/;
const EDITING = /^(?:\w+\+)*(?:Backspace|Delete)$|^(?:Control|Meta)\+(?:Shift\+)?[vxyz]$/i;
const MOVES_CARET = /(?:Arrow\w+|Home|End|Page\w+)$|^(?:Control|Meta)\+[ac]$/i;
/** The browser acts on these, and reports the reload or the move in the history. */
const BROWSER_KEYS = /^(?:F5|F11|F12|Alt\+Arrow(?:Left|Right)|(?:Control|Meta)\+(?:Shift\+)?[rltw[\]])$/i;
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

/** A key or an edit whose result has not been read yet. */
interface PendingKey {
  field: Element;
  element: SeenElement | undefined;
  time: number;
  was: string;
  /** An `edit` is told by the value. A `minor` key is told unless it did nothing, and a `told` one has been. */
  kind: "edit" | "minor" | "told";
  key?: KeyboardEvent;
  typed?: string;
  /** The browser has changed the field itself. */
  isNative?: boolean;
}

const isCharacter = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  // AltGr, and Option on a Mac, write characters other than these.
  [...key].length === 1 && !metaKey && (altKey ? !/[a-z\d]/i.test(key) : !ctrlKey);

function chordOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key;
  return isCharacter(event) && !/^(?:[A-Z]|Space)$/.test(key) ? key : [...(modifiersOf(event) ?? []), key].join("+");
}

/** The hidden field of a terminal or a code editor only passes keys on. */
const takesText = (element: Element): boolean =>
  isField(element) &&
  !(element instanceof HTMLSelectElement) &&
  (!(element instanceof HTMLInputElement) || TEXT_TYPES.test(element.type)) &&
  !isKeyCatcher(element);

const textIn = (field: Element): string =>
  isRich(field)
    ? (field as HTMLElement).innerText.replace(/(?<!\n)\n+$/, "")
    : String((field as HTMLInputElement).value ?? "");

/** From the start of the selection. */
function textAfterCaret(field: Element): string {
  if (!isRich(field))
    return textIn(field).slice((field as HTMLInputElement).selectionStart ?? Number.POSITIVE_INFINITY);
  const selection = getSelection();
  const rest = document.createRange();
  rest.selectNodeContents(field);
  const caret = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (caret && field.contains(caret.startContainer)) rest.setStart(caret.startContainer, caret.startOffset);
  return rest.toString().replace(/[\s\u200b\ufeff]/g, "");
}

/** Whether the browser's own handling of a key is all that is to be expected. */
function isMinor(chord: string, field: Element): boolean {
  if (/^(?:Shift\+)?Tab$/.test(chord) || BROWSER_KEYS.test(chord)) return true;
  // In a rich editor, the selection decides what a later command formats.
  if (!isField(field) || isRich(field) || isKeyCatcher(field)) return false;
  if (!takesText(field)) return !/^(?:Enter|Escape|F\d+)$|^(?:Control|Meta)\+/.test(chord);
  // These go through the suggestions of a field with one line.
  return MOVES_CARET.test(chord) && !(/^Arrow(?:Up|Down)$/.test(chord) && field.matches("input:not([type=number])"));
}

function resultOf({ field, element, was, kind, key, typed, isNative }: PendingKey): Omit<PersonInput, "time">[] {
  const value = textIn(field);
  const press = { action: "press" as const, element, value: key && chordOf(key) };
  const fill = { action: "fill" as const, element, value, edit: { was } };
  if (kind !== "edit") {
    // Enter has broken a line in two, or an arrow has stepped a number.
    const hasEdited = isNative && !isRich(field) && value.trim() !== "" && value.trim() !== was.trim();
    return [...(kind === "minor" ? [{ ...press, isMinor: !key?.defaultPrevented }] : []), ...(hasEdited ? [fill] : [])];
  }
  const isTyped = key !== undefined && isCharacter(key);
  if (isRich(field) && (typed !== undefined || value !== was))
    return [{ ...fill, edit: { was, typed, needsKeys: true } }];
  // The page has taken the key, as when a comma makes a chip of the text or Backspace removes one.
  if (key && value === "" && (isTyped || was === "")) return [{ ...press, isMinor: !isTyped }];
  const needsKeys = isTyped && !isNative && !element?.isPassword;
  return value === was ? [] : [{ ...fill, edit: { was, typed, needsKeys } }];
}

/** Returns a function that reports the last edit at once. */
export function watchKeys({ on, report, now }: InputEvents): () => void {
  let pending: PendingKey | undefined;
  let lastEdited: Element | undefined;

  const flush = (): void => {
    const done = pending;
    pending = undefined;
    if (done) for (const input of resultOf(done)) report(input, done.time);
  };

  const begin = (field: Element, kind: PendingKey["kind"], key?: KeyboardEvent, text?: string): PendingKey => {
    flush();
    const rest = text === undefined ? undefined : textAfterCaret(field);
    // A mask may have put the rest of its template after the caret.
    const isAtEnd = rest === "" || (rest !== undefined && field === lastEdited && !ALPHANUMERIC.test(rest));
    if (kind === "edit") lastEdited = field;
    const element = field === document.body && !isRich(field) ? undefined : describeAmongNamesakes(field);
    const own = { field, element, time: now(), was: textIn(field), kind, key, typed: isAtEnd ? text : undefined };
    pending = own;
    setTimeout(() => pending === own && flush(), DRAWN_MS);
    return own;
  };

  const fieldOf = (element: Element): Element => (isRich(element) ? controlAround(element) : element);

  on("keydown", (event, element) => {
    if (event.isComposing || NO_KEYS.test(event.key)) return;
    const [field, chord] = [fieldOf(element), chordOf(event)];
    if (takesText(field) && isCharacter(event)) begin(field, "edit", event, event.key);
    else if (takesText(field) && EDITING.test(chord))
      begin(field, "edit", event, chord === "Backspace" ? "\b" : undefined);
    else if (isMinor(chord, field)) begin(field, "minor", event);
    // The key may make the page leave, so it is reported at once.
    else report({ action: "press", element: begin(field, "told", event).element, value: chord });
  });
  for (const type of ["beforeinput", "paste", "cut"] as const)
    on(type, (event, element) => {
      const field = fieldOf(element);
      const text = event instanceof InputEvent && event.inputType === "insertText" ? event.data : undefined;
      if (takesText(field) && (pending?.field !== field || pending.isNative))
        begin(field, "edit", undefined, text ?? undefined);
    });
  on("input", (_, element) => {
    const field = fieldOf(element);
    if (pending?.field === field && takesText(field)) pending.isNative = true;
    // Autofill, a picker or a slider. In a rich editor it is a command of the page's, whose button has been reported.
    else if (field.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])") && !isKeyCatcher(field)) {
      flush();
      report({ action: "fill", element: describeAmongNamesakes(field), value: textIn(field) });
    }
  });
  for (const type of ["pointerdown", "pagehide"] as const) on(type, flush);
  return flush;
}
