import type { PageElement } from "../../model/element.js";
import type { ControlPiece } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { quote, type Style, targetText, word } from "../style.js";

/** Enough for the months of a year or the hours of a day. */
const OPTIONS_SHOWN = 25;
const VALUE_LENGTH = 2000;
/** Roles that say nothing of what can be done with the element. */
const PASSIVE_ROLES = new Set(
  "generic img heading listitem article cell columnheader region group paragraph".split(" "),
);
/** Types that the role already says. */
const PLAIN_TYPES = new Set("text button submit checkbox radio search range number image".split(" "));

/** The states that a reading shows and whose changes an outcome tells, with the words for their two sides. */
const STATE_WORDS = {
  enabled: ["disabled", "enabled"],
  checked: ["unchecked", "checked"],
  pressed: ["unpressed", "pressed"],
  expanded: ["collapsed", "expanded"],
  hasPopup: ["no popup", "has popup"],
  selected: ["unselected", "selected"],
  current: ["not current", "current"],
  required: ["optional", "required"],
  readonly: ["editable", "readonly"],
  invalid: ["valid", "invalid"],
  multiple: ["single", "multiple"],
  draggable: ["not draggable", "draggable"],
  dropTarget: ["no drop target", "drop target"],
} as const;

type StateKey = keyof typeof STATE_WORDS;

export const STATE_KEYS = Object.keys(STATE_WORDS) as StateKey[];

/** Undefined for a state that a reading leaves out. `expanded` and `collapsed` already say that there is a popup. */
export function stateOf(element: PageElement, key: StateKey): boolean | "mixed" | undefined {
  if (key !== "hasPopup") return element[key];
  return (element.hasPopup !== undefined && element.expanded === undefined) || undefined;
}

export const stateWord = (key: StateKey, state: boolean | "mixed" | undefined): string =>
  state === "mixed" ? state : STATE_WORDS[key][state ? 1 : 0];

export const isPassive = ({ role }: PageElement): boolean => PASSIVE_ROLES.has(role) || role === "row";

/** For a control with no label. The words beside a radio button may be those of its whole group, as with colours. */
export const isNamedByHint = ({ role, caption }: PageElement): boolean =>
  !caption || PASSIVE_ROLES.has(role) || role === "radio";

/** `button "Save"`: a control as a sentence names it. */
export function controlName(element: PageElement): string {
  const { role, label, hint, caption, size, tag } = element;
  const shownRole = size ? (tag === "svg" ? "drawing" : tag) : PASSIVE_ROLES.has(role) ? "clickable" : role;
  const name = label ? ` ${quote(label)}` : hint && isNamedByHint(element) ? ` hint=${quote(hint)}` : "";
  return `${shownRole}${name}${caption ? ` beside ${quote(caption)}` : ""}`;
}

/** How much of a control the text around it has said already: nothing, its record, also its column, or also its label. */
export type Said = "nothing" | "record" | "column" | "label";

/** The ref and the name, with what places the control. */
export function controlHead({ element, context, column }: ControlPiece, said: Said = "nothing"): string {
  const row = said === "nothing" && context && context !== element.caption ? ` for ${quote(context)}` : "";
  const name = said === "label" ? controlName({ ...element, label: "", hint: undefined }) : controlName(element);
  const isInRow = said === "column" || said === "label";
  return `[${element.ref}] ${name}${row}${!isInRow && column ? ` under ${quote(column)}` : ""}`;
}

export function controlText(control: ControlPiece, style: Style, said: Said): string {
  const { element } = control;
  const { type, value, placeholder, options, constraints, href, testId } = element;
  const isStable = style.profile === "stable";
  const id = isStable ? element.id : control.toldApartBy === "id" && (element.id ?? control.generatedId);
  const saysValue = !element.label && value !== undefined && element.hint === value;
  let text = controlHead(saysValue ? { ...control, element: { ...element, hint: undefined } } : control, said);
  if (type && !PLAIN_TYPES.has(type)) text += ` type=${type}`;
  if (element.tag === "textarea") text += " multiline";
  const html = shownHtmlOf(element);
  if (html) text += ` html=${quote(html)}`;
  else if (value) text += ` value=${valueText(value)}`;
  if (placeholder && placeholder !== element.label) text += ` placeholder=${quote(placeholder)}`;
  if (element.label && element.hint) text += ` hint=${quote(element.hint)}`;
  if (element.size) text += ` size=${element.size}`;
  if (element.state) text += ` state=${word(element.state)}`;
  if (element.level) text += ` level=${element.level}`;
  if (element.sort) text += ` sort=${element.sort}`;
  if (element.active) text += ` active=${quote(element.active)}`;
  for (const key of STATE_KEYS) {
    const state = stateOf(element, key);
    if (key === "enabled" ? !state : state !== undefined) text += ` ${stateWord(key, state)}`;
  }
  for (const [name, limit] of Object.entries(constraints ?? {})) text += ` ${name}=${word(limit)}`;
  if (options) text += ` options=${optionsText(options)}`;
  if (id) text += ` id=${word(id)}`;
  if (testId && (isStable || control.toldApartBy === "testId")) text += ` testid=${word(testId)}`;
  return href && style.urls ? `${text} ${targetText(href, style)}` : text;
}

/** HTML that would be cut gives way to the plain value, which says more in the same room. */
export const shownHtmlOf = ({ html }: PageElement): string | undefined =>
  html && html.length <= VALUE_LENGTH ? html : undefined;

export function valueText(value: string, length = VALUE_LENGTH): string {
  return value.length <= length ? quote(value) : `${quote(shorten(value, length))} (${value.length} characters)`;
}

export function optionsText(options: string[]): string {
  const more = options.length - OPTIONS_SHOWN;
  return `[${options.slice(0, OPTIONS_SHOWN).map(quote).join(",")}${more > 0 ? ` and ${more} more` : ""}]`;
}
