// How each kind of field takes a value, and what it then holds.

import type { Caret, FillMethod } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import { isTextBox } from "../../model/roles.js";
import { shorten, tidy } from "../../model/words.js";
import { isEditingHost, roleOf } from "../describe/role.js";
import { fieldValue, isTextField, optionLabel } from "../describe/value.js";
import { isKeyCatcher, isTerminal, surfaceOf } from "../dom/editors.js";
import { idOf, isOffered } from "../dom/node-ids.js";
import { attribute, contains, focusedElement, nearest, parentOf, plain } from "../dom/tree.js";
import { noteOwnScroll } from "../view/scrolls.js";
import { crossingOf, isInFieldsPicker } from "./sliders.js";

/** Fields with a picker, which take no typed text, and the form of their value. */
const PICKER_FORMATS = new Map(
  Object.entries({
    date: "2031-03-09",
    time: "17:45",
    "datetime-local": "2031-03-09T17:45",
    month: "2031-03",
    week: "2031-W10",
    color: "#1a2b3c",
    range: "a number on its scale",
  }),
);
/** A box of a code holds one character, and one of a card's or a telephone's number up to this many. */
const BOX_LENGTH = 4;
/** How far above a box its fellows are looked for. */
const BOX_LEVELS = 3;
const OPTIONS_LISTED = 8;

const badValue = (reason: string): Refusal => ({ refused: "bad-value", reason });

export function focus(element: Element, toEnd = false): Refusal | null {
  // A body that can be edited is the active element even while its frame lacks the focus.
  const isWholeFrame = element === document.body || element === document.documentElement;
  if (isWholeFrame) window.focus();
  const hadFocus = !isWholeFrame && contains(element, focusedElement());
  if (!hadFocus) plain(element as HTMLElement).focus();
  noteOwnScroll(element);
  if (!contains(element, focusedElement()))
    return { refused: "wrong-control", reason: "does not take the keyboard focus" };
  // This also moves the caret of an email or a number field, which has no `setSelectionRange`.
  if (toEnd && !hadFocus && !isKeyCatcher(element)) getSelection()?.modify("move", "forward", "documentboundary");
  return null;
}

export function blur(element: Element): null {
  const focused = focusedElement();
  if (focused instanceof HTMLElement && contains(element, focused)) plain(focused).blur();
  return null;
}

export function startFill(target: Element, value: string): FillMethod | Refusal {
  const element = fieldIn(target);
  const crossing = roleOf(element) === "slider" && crossingOf(element, Number(value.replace(",", ".")));
  if (crossing) return crossing;
  if (element instanceof HTMLInputElement && PICKER_FORMATS.has(element.type)) return setPicker(element, value);
  const method = methodOf(element, value);
  if (typeof method !== "string") return method;
  if (method === "slider" && roleOf(element) === "slider" && isInFieldsPicker(element)) return method;
  // Selecting comes second, because an editor may move the caret when it gets the focus.
  const refusal = focus(element);
  if (refusal && method !== "slider") return refusal;
  if (isTextField(element) && method !== "editor") element.select();
  else if (method === "rich") getSelection()?.selectAllChildren(element);
  return method;
}

/** A widget may put its role, or its listener, on the wrapper of its field. */
function fieldIn(target: Element): Element {
  if (isTextField(target) || isEditingHost(target)) return target;
  const inner = [...plain(target).querySelectorAll("input, textarea, [contenteditable]")].filter(
    (one) => (isTextField(one) || isEditingHost(one)) && one.checkVisibility(),
  );
  return inner.length === 1 ? (inner[0] as Element) : target;
}

function methodOf(element: Element, value: string): FillMethod | Refusal {
  const role = attribute(element, "role") ?? "";
  if (isKeyCatcher(element)) {
    if (isTerminal(element)) return "terminal";
    return element instanceof HTMLInputElement ? "keys" : "editor";
  }
  if (isEditingHost(element)) return role === "spinbutton" ? "keys" : "rich";
  if (!isTextField(element)) {
    if (/^(?:slider|spinbutton|separator)$/.test(role)) return "slider";
    if (isTextBox(role)) return "keys";
    const isList = element instanceof HTMLSelectElement || role === "combobox" || role === "listbox";
    const advice = isList ? "; use select" : role === "gridcell" ? "; a double click may open its editor" : "";
    return { refused: "wrong-control", reason: `is not a text field${advice}` };
  }
  if (element instanceof HTMLInputElement && element.type === "number" && !accepts(element, value))
    return badValue(`takes a number, and ${JSON.stringify(value)} is none`);
  if (element.maxLength < 0 || value.length <= element.maxLength) return "field";
  const rooms = boxesFrom(element).map(({ maxLength }) => maxLength);
  const room = rooms.every((one) => one > 0 && one <= BOX_LENGTH) ? rooms.reduce((sum, one) => sum + one) : 0;
  if (rooms.length > 1 && value.replace(/[\s-]/g, "").length <= room) return "boxes";
  if (element.type === "number") return "field";
  return badValue(`takes at most ${element.maxLength} characters (maxlength), and the value has ${value.length}`);
}

/** A field, and those that follow it in its group. */
function boxesFrom(first: HTMLInputElement | HTMLTextAreaElement): (HTMLInputElement | HTMLTextAreaElement)[] {
  let [group, boxes] = [parentOf(first), [first]];
  // The group grows for as long as it gains only more of the same, as where two halves stand around a dash.
  for (let level = 0; group && level < BOX_LEVELS; level++, group = parentOf(group)) {
    const fields = [...plain(group).querySelectorAll("input")].filter(
      (one) => isTextField(one) && one.checkVisibility(),
    );
    const following = fields.slice(fields.indexOf(first as HTMLInputElement));
    const unlike = following.findIndex(
      (one) => one.maxLength > BOX_LENGTH || one.maxLength < 0 !== first.maxLength < 0,
    );
    const alike = unlike < 0 ? following : following.slice(0, unlike);
    if (alike[0] === first) boxes = alike;
  }
  return boxes;
}

export function enterBox(first: Element, nth: number): number {
  const box = isTextField(first) ? boxesFrom(first)[nth] : undefined;
  box?.focus();
  box?.select();
  return box?.maxLength ?? 0;
}

export function heldText(target: Element, method: FillMethod): string {
  const element = fieldIn(target);
  const boxes = method === "boxes" && isTextField(element) && boxesFrom(element);
  if (boxes) return boxes.map(({ value }) => value).join("");
  if (method === "field" && isTextField(element) && hasSuggestedTail(element))
    return element.value.slice(0, element.selectionStart ?? undefined);
  const drawn = method === "editor" ? surfaceOf(element) : element;
  return fieldValue(drawn) ?? plain(drawn as HTMLElement).innerText;
}

/** A field that completes a text leaves its own part selected, so that the next key replaces it. */
const hasSuggestedTail = (field: HTMLInputElement | HTMLTextAreaElement): boolean =>
  field === focusedElement() && Boolean(field.selectionStart) && field.selectionEnd === field.value.length;

/** The event is synthetic, since a real key would add its character once more. */
export function keypress(target: Element, key: string): string {
  const code = key.codePointAt(0);
  const init = { key, charCode: code, keyCode: code, bubbles: true, cancelable: true, composed: true };
  fieldIn(target).dispatchEvent(new KeyboardEvent("keypress", init));
  return heldText(target, "field");
}

export function caret(): Caret | null {
  const field = document.hasFocus() ? focusedElement() : null;
  const control = field && nearest(field, isOffered);
  if (!field || !control || fieldIn(control) !== field) return null;
  const method = field instanceof HTMLInputElement && PICKER_FORMATS.has(field.type) ? "set" : methodOf(field, "");
  if (method !== "field" && method !== "rich") return null;
  // An email field and a number field do not tell where their caret is.
  const { selectionStart: start, selectionEnd: end } = field as Partial<HTMLInputElement>;
  const text = heldText(field, method);
  return { node: idOf(control), method, head: text.slice(0, start ?? undefined), tail: text.slice(end ?? text.length) };
}

/** The event is synthetic, since a real paste would need the user's clipboard. */
export function paste(text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return focusedElement()?.dispatchEvent(event) === false;
}

/** Tries a value on a field outside the page, since a bad one would empty the real one. */
function accepts(input: HTMLInputElement, value: string): boolean {
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  if (input.type === "range") return value !== "" && Number(trial.value) === Number(value);
  return input.type === "color" ? trial.value === value.toLowerCase() : value === "" || trial.value !== "";
}

function setPicker(input: HTMLInputElement, typed: string): "set" | Refusal {
  const value = typed.trim();
  if (!accepts(input, value)) {
    return badValue(
      `is a ${input.type} field and takes a value like ${PICKER_FORMATS.get(input.type)}, not ${JSON.stringify(typed)}`,
    );
  }
  input.focus();
  input.value = value;
  announce(input);
  return "set";
}

function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The list of a select is drawn outside the page, where no input event reaches. */
export function choose(select: HTMLSelectElement, labels: string[]): string[] | Refusal {
  if (labels.length !== 1 && !select.multiple) return badValue("takes exactly one option");
  const options = [...select.options].filter((option) => !option.hidden);
  const chosen = new Set<HTMLOptionElement>();
  for (const label of labels) {
    const option = findOption(options, tidy(label));
    if (!option) return badValue(`has no option ${JSON.stringify(label)}; ${listOptions(options)}`);
    if (option.matches(":disabled"))
      return { refused: "disabled", reason: `has the option ${JSON.stringify(label)} disabled` };
    chosen.add(option);
  }
  select.focus();
  if ([...select.options].some((option) => option.selected !== chosen.has(option))) {
    select.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
    announce(select);
  }
  return options.filter((option) => chosen.has(option)).map((option) => tidy(optionLabel(option)));
}

function findOption(options: HTMLOptionElement[], wanted: string): HTMLOptionElement | undefined {
  const lower = wanted.toLowerCase();
  return (
    options.find((option) => tidy(optionLabel(option)) === wanted) ??
    options.find((option) => tidy(optionLabel(option)).toLowerCase() === lower) ??
    options.find((option) => option.value === wanted)
  );
}

function listOptions(options: HTMLOptionElement[]): string {
  const listed = options
    .slice(0, OPTIONS_LISTED)
    .map((option) => JSON.stringify(shorten(tidy(optionLabel(option)), 40)));
  const more = options.length - listed.length;
  return `it has ${listed.join(", ") || "none"}${more > 0 ? ` and ${more} more` : ""}`;
}
