import type { Refusal } from "../../model/probe.js";
import { shorten, tidy } from "../../model/words.js";
import { isEditingHost } from "../describe/role.js";
import { optionLabel } from "../describe/value.js";
import { focusedElement, plain } from "../dom/tree.js";
import { contains } from "./aim.js";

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
const UNTYPED = new Set(["button", "checkbox", "file", "image", "radio", "reset", "submit"]);
const OPTIONS_LISTED = 8;

const badValue = (reason: string): Refusal => ({ refused: "bad-value", reason });

export function focus(element: Element): Refusal | null {
  plain(element as HTMLElement).focus();
  return contains(element, focusedElement())
    ? null
    : { refused: "wrong-control", reason: "does not take the keyboard focus" };
}

export function startFill(element: Element, value: string): "type" | "set" | Refusal {
  if (element instanceof HTMLInputElement && PICKER_FORMATS.has(element.type)) return setPicker(element, value);
  const isText =
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !UNTYPED.has(element.type));
  if (!isText && !isEditingHost(element)) {
    const advice = element instanceof HTMLSelectElement ? "; use select" : "";
    return { refused: "wrong-control", reason: `is not a text field${advice}` };
  }
  if (isText && element.type === "number" && !accepts(element as HTMLInputElement, value)) {
    return badValue(`takes a number, and ${JSON.stringify(value)} is none`);
  }
  if (isText && element.type !== "number" && element.maxLength >= 0 && value.length > element.maxLength) {
    return badValue(`takes at most ${element.maxLength} characters (maxlength), and the value has ${value.length}`);
  }
  // Selecting comes second, because an editor may move the caret when it gets the focus.
  const refusal = focus(element);
  if (refusal) return refusal;
  if (isText) element.select();
  else getSelection()?.selectAllChildren(element);
  return "type";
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

function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
