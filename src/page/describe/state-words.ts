// The states that a page writes in classes and data attributes, where ARIA has none or was not used.

import { attribute } from "../dom/tree.js";
import { forEachStyleRule } from "../style/rules.js";
import { allSheets, ownRulesOf, readableSheets } from "../style/sheets.js";

/** These mean a state wherever they stand in a class, as in `tab--active` or `isSelected`. */
const PLAIN =
  "active selected current checked pressed starred liked highlighted expanded completed unread disabled indeterminate".split(
    " ",
  );
/** These also name buttons and icons, as in `btn-open`, so they count only alone or as a modifier. */
const SHORT = "on off open done chosen invalid favorited favourited flipped unchecked".split(" ");
const FLAGS = ["active", "selected", "checked", "indeterminate"];
const WORDS = new Set([...PLAIN, ...SHORT]);
const NEGATIONS = new Set(["no", "not", "has", "un"]);
const MODIFIED = new Set(["is", "", "switch", "toggle", "state"]);
/** Spares nearly every element a look at each of its classes. */
const MAY_STATE = new RegExp(`${PLAIN.join("|")}|(?:^|[\\s_-]|is)(?:${SHORT.join("|")})(?![a-z])`, "i");

const MODULE_HASH = /__[\w-]{5}$|^_(.*)_\w{5}_\d+$/;

/** A CSS module adds a hash to each class. One that looks like a word may be a part of the name. */
export const withoutModuleHash = (name: string): string =>
  name.replace(MODULE_HASH, (hash, own = "") => (/[\dA-Z]/.test(hash) ? own : hash));

/** The state that one class stands for. A class with a colon is a variant, such as `active:underline`. */
export function stateOfClass(name: string): string | undefined {
  if (WORDS.has(name)) return name;
  if (name.includes(":")) return undefined;
  const parts = withoutModuleHash(name)
    .replace(/[a-z](?=[A-Z])/g, "$&-")
    .toLowerCase()
    .split(/[-_]/);
  const [before = "is", word = ""] = [parts.at(-2), parts.at(-1)];
  const isState = PLAIN.includes(word) ? !NEGATIONS.has(before) : WORDS.has(word) && MODIFIED.has(before);
  return isState ? word : undefined;
}

/** Classes that follow the pointer and the focus, and are no state. */
const PASSING = /hover|focus|ripple|[-_]over\b/i;

export const withoutPassingClasses = (markup: string): string =>
  markup
    .split(/\s+/)
    .filter((word) => word !== "" && !PASSING.test(word))
    .join(" ");

/** Whether a class is nothing but a state. */
export const isStateWord = (name: string): boolean => WORDS.has(name.replace(/^is-/, ""));

const pressClasses = new Map<string, boolean>();

/** A class that the style sheets use only with `:active` says how its element looks under a press, and is always there. */
function onlyStylesPress(name: string): boolean {
  if (!/^\w+-active$/.test(name)) return false;
  const sheets = allSheets();
  const key = `${sheets.length} ${name}`;
  if (!pressClasses.has(key)) {
    const use = new RegExp(`\\.${name}(?![\\w-])(:active)?`, "g");
    const uses: boolean[] = [];
    const note = (selector: string): void => {
      for (const [, pressed] of selector.matchAll(use)) uses.push(pressed !== undefined);
    };
    for (const { rules } of readableSheets(sheets, ownRulesOf)) forEachStyleRule(rules, note);
    pressClasses.set(key, uses.length > 0 && uses.every(Boolean));
  }
  return pressClasses.get(key) === true;
}

export function statesOf(element: Element): string[] {
  const classes = attribute(element, "class") ?? "";
  const names = MAY_STATE.test(classes) ? classes.split(/\s+/).filter((name) => !onlyStylesPress(name)) : [];
  const words = names.flatMap((name) => stateOfClass(name) ?? []);
  const state = attribute(element, "data-state") ?? "";
  if (WORDS.has(state)) words.push(state);
  for (const flag of FLAGS) {
    const value = attribute(element, `data-${flag}`);
    if (value === "" || value === "true") words.push(flag);
  }
  return words;
}
