// The states that a page writes in classes and data attributes, where ARIA has none or was not used.
import { queryAll } from "../dom/shadow-roots.js";
import { attribute, plain } from "../dom/tree.js";

/** These mean a state wherever they stand in a class, as in `tab--active` or `isSelected`. */
const PLAIN =
  "active selected current checked pressed starred liked highlighted expanded completed unread disabled".split(" ");
/** These also name buttons and icons, as in `btn-open`, so they count only alone or as a modifier. */
const SHORT = "on off open done chosen invalid favorited favourited flipped unchecked".split(" ");
const FLAGS = ["active", "selected", "checked"];
const WORDS = new Set([...PLAIN, ...SHORT]);
const NEGATIONS = new Set(["no", "not", "has", "un"]);
const MODIFIED = new Set(["is", "", "switch", "toggle", "state"]);
const CANDIDATES = [
  ...PLAIN.map((word) => `[class*=${word} i]`),
  ...SHORT.map((word) => `.${word},[class*="-${word} "],[class$="-${word}"]`),
  ...["state", ...FLAGS].map((name) => `[data-${name}]`),
].join();

/** The state that one class stands for. A class with a colon is a variant, such as `active:underline`. */
export function stateOfClass(name: string): string | undefined {
  if (WORDS.has(name)) return name;
  if (name.includes(":")) return undefined;
  // A CSS module adds a hash.
  const parts = name
    .replace(/__\w{5}$|^_(.*)_\w{5}_\d+$/, "$1")
    .replace(/[a-z](?=[A-Z])/g, "$&-")
    .toLowerCase()
    .split(/[-_]/);
  const [before = "is", word = ""] = [parts.at(-2), parts.at(-1)];
  const isState = PLAIN.includes(word) ? !NEGATIONS.has(before) : WORDS.has(word) && MODIFIED.has(before);
  return isState ? word : undefined;
}

/** Whether a class is nothing but a state. */
export const isStateWord = (name: string): boolean => WORDS.has(name.replace(/^is-/, ""));

/** The elements of the page that state something, with what. Asking each element would cost more. */
export function statedElements(): Map<Element, string[]> {
  const stated = new Map<Element, string[]>();
  for (const element of queryAll(CANDIDATES)) {
    const words = [...plain(element).classList].flatMap((name) => stateOfClass(name) ?? []);
    const state = attribute(element, "data-state") ?? "";
    if (WORDS.has(state)) words.push(state);
    for (const flag of FLAGS) if (/^(?:true|)$/.test(attribute(element, `data-${flag}`) ?? "no")) words.push(flag);
    if (words.length > 0) stated.set(element, words);
  }
  return stated;
}
