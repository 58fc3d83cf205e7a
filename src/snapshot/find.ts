import type { ActionName } from "../model/action.js";
import type { PageElement } from "../model/element.js";
import { PagedeltaError } from "../model/errors.js";
import type { Control } from "../model/line.js";
import { tidy } from "../model/words.js";
import { controlHead } from "./control-text.js";
import { quote } from "./style.js";

const CANDIDATES_LISTED = 10;

export interface FindOptions {
  role?: string;
  /** Among equal matches, prefer the controls that can take this action. */
  action?: ActionName;
}

const TEXT_ROLES = new Set(["textbox", "searchbox", "combobox", "spinbutton", "slider"]);
const isCheckable = (element: PageElement): boolean => element.checked !== undefined;
const SUITS: Partial<Record<ActionName, (element: PageElement) => boolean>> = {
  fill: ({ role, tag }) => TEXT_ROLES.has(role) && tag !== "select",
  press: ({ role }) => TEXT_ROLES.has(role),
  select: ({ role }) => role === "combobox" || role === "listbox",
  check: isCheckable,
  uncheck: isCheckable,
  upload: ({ type }) => type === "file",
};

/** The control that a ref or a label names. An exact label wins; then a unique substring, in any letter case. */
export function findControl(controls: Control[], query: string, { role, action }: FindOptions): PageElement {
  const wanted = tidy(query);
  const lower = wanted.toLowerCase();
  const nameOf = ({ label, hint }: PageElement): string => label || hint || "";
  const tests: ((element: PageElement) => boolean)[] = [
    ({ ref }) => wanted === ref || wanted === `[${ref}]`,
    (element) => nameOf(element) === wanted,
    (element) => nameOf(element).toLowerCase() === lower,
    (element) => lower !== "" && nameOf(element).toLowerCase().includes(lower),
  ];
  const hasRole = ({ element }: Control): boolean =>
    role === undefined || element.role === role || (role === "clickable" && element.role === "generic");
  const pool = controls.filter(hasRole);
  for (const test of tests) {
    const matches = pool.filter(({ element }) => test(element));
    const suited = matches.filter(({ element }) => action && SUITS[action]?.(element));
    if (matches.length > 0) return theOnly(suited.length > 0 ? suited : matches, wanted);
  }
  throw new PagedeltaError("not-found", `No ${role ?? "control"} on the page is labelled ${quote(wanted)}.`);
}

function theOnly(matches: Control[], query: string): PageElement {
  const [{ element: first }] = matches as [Control];
  const isSameLink = ({ element }: Control): boolean =>
    element.label === first.label && element.href === first.href && first.href?.startsWith("http") === true;
  if (matches.length === 1 || matches.every(isSameLink)) return first;
  const listed = matches.slice(0, CANDIDATES_LISTED).map((control) => controlHead(control));
  const more = matches.length > listed.length ? `, and ${matches.length - listed.length} more` : "";
  throw new PagedeltaError(
    "ambiguous",
    `${quote(query)} matches ${matches.length} controls; name one by its ref: ${listed.join(", ")}${more}.`,
  );
}
