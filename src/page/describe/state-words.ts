// The states that a page writes in classes and data attributes, where ARIA has none or was not used.
import { queryAll } from "../dom/shadow-roots.js";
import { attribute } from "../dom/tree.js";

/** These mean a state wherever they stand in a class, as in `tab--active` or `isSelected`. */
const PLAIN = "active|selected|current|checked|pressed|starred|liked|highlighted|expanded|completed|unread|disabled";
/** These also name buttons and icons, as in `btn-open`, so they count only alone or as a modifier. */
const SHORT = "on|off|open|done|chosen|invalid|favou?rited|flipped";
const STATE_CLASS = new RegExp(
  `(?<!not?-|has-|un-)(?<=^|[-_])(${PLAIN})(?=$|__|_[a-z\\d]{5})|(?<=^|^is-|--|(?:switch|toggle|state)[-_])(${SHORT})$`,
);
const MIGHT_BE_STATE = new RegExp(`${PLAIN}|(?:^|[\\s_-])(?:${SHORT})(?:\\s|$)`, "i");
const STATE_VALUE = new RegExp(`^(?:${PLAIN}|${SHORT}|unchecked)$`);
const FLAGS = ["active", "selected", "checked"];

/** The state that one class stands for. A class with a colon is a variant, such as `active:underline`. */
export function stateOfClass(name: string): string | undefined {
  if (!MIGHT_BE_STATE.test(name) || name.includes(":")) return undefined;
  const match = STATE_CLASS.exec(name.replace(/(?<=[a-z])[A-Z]/g, "-$&").toLowerCase());
  return match?.[1] ?? match?.[2];
}

/** The elements that have a data attribute which may tell a state. Asking each would cost more. */
export const flaggedElements = (): ReadonlySet<Element> =>
  new Set(queryAll(["state", ...FLAGS].map((name) => `[data-${name}]`).join()));

export function stateWordsOf(element: Element, isFlagged: boolean): string[] {
  const classes = attribute(element, "class");
  const words =
    classes && MIGHT_BE_STATE.test(classes) ? classes.split(/\s+/).flatMap((name) => stateOfClass(name) ?? []) : [];
  if (!isFlagged) return words;
  const stated = attribute(element, "data-state");
  if (stated && STATE_VALUE.test(stated)) words.push(stated);
  for (const flag of FLAGS) if (/^(?:true|)$/.test(attribute(element, `data-${flag}`) ?? "no")) words.push(flag);
  return words;
}
