import type { Surroundings } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { wordsOf } from "../describe/name.js";
import { GROUP_ROLES, NAMED_GROUP_ROLES, roleOf } from "../describe/role.js";
import { listenerOf } from "../dom/listeners.js";
import { idOf } from "../dom/node-ids.js";
import { attribute, parentOf, plain, tagOf } from "../dom/tree.js";
import { menuBehind } from "./hidden-links.js";

/** From a button up to its table's body. */
const SHAPE_LEVELS = 4;
const ROW_LENGTH = 200;
/** Classes that tell a row's state or place, and not its kind. */
const PASSING_CLASS = /active|selected|current|open|odd|even|first|last|focus|hover/;
/** Libraries that listen at the root know their links by attributes such as these. */
const SCRIPT_ATTRIBUTE = /^(?:hx-|up-|data-(?:hx-|url|method|turbo-method|remote|action|modal|(?:bs-)?toggle|confirm))/;
/** Such as `row-menu` or `ui/Toolbar/bold`. A single word, or one with a digit, is more likely data. */
const CODE_NAME = /^(?=.{1,80}$)[$a-z]+(?:[:/_-]+[a-z]+)+$/i;

export function shapeOf(element: Element): string {
  const parts: string[] = [];
  for (let part: Element | null = element; part && parts.length < SHAPE_LEVELS; part = parentOf(part)) {
    const kind = [...plain(part).classList].find((name) => !PASSING_CLASS.test(name)) ?? "";
    parts.push(`${tagOf(part)}.${kind.replace(/\d+/g, "0")}`);
  }
  return parts.join(" ");
}

function aliasesOf(element: Element, attributes: string[]): string | undefined {
  const values = attributes.flatMap((name) => (name.startsWith("data-") && attribute(element, name)) || []);
  const icon = plain(element).firstElementChild;
  const classes = icon ? plain(icon).classList : [];
  return [...classes, ...values.filter((value) => CODE_NAME.test(value))].join(" ") || undefined;
}

/** The query of a form that is sent by GET is its fields. Those that are hidden and hold a word may choose the page. */
function addressOf(form: Element, sender: Element): string | undefined {
  const url = URL.parse(attribute(sender, "formaction") ?? attribute(form, "action") ?? "", sender.baseURI);
  if (!url || /^(?:post|dialog)$/i.test(attribute(form, "method") ?? "")) return url?.href;
  for (const { name, value } of plain(form).querySelectorAll<HTMLInputElement>("input[type=hidden][name]"))
    if (/^[a-z_-]+$/i.test(value)) url.searchParams.set(name, value);
  return url.href;
}

/** Gives a function, since the controls of one page share their ancestors. */
export function surveyor(): (element: Element) => Surroundings {
  const known = new Map<Element, string[]>();
  const landmarksOf = (element: Element | null): string[] => {
    if (!element) return [];
    let landmarks = known.get(element);
    if (!landmarks) {
      const outer = landmarksOf(parentOf(element));
      const role = roleOf(element);
      const counts = GROUP_ROLES.has(role) || NAMED_GROUP_ROLES.has(role) || role === "row" || role === "listitem";
      landmarks = counts && !outer.includes(role) ? [...outer, role] : outer;
      known.set(element, landmarks);
    }
    return landmarks;
  };
  const rows = new Map<Element, string>();
  const rowWordsOf = (row: Element | null): string | undefined => {
    if (!row) return undefined;
    if (!rows.has(row)) rows.set(row, shorten(wordsOf(row), ROW_LENGTH));
    return rows.get(row);
  };
  return (element) => {
    const { form, type } = element as HTMLInputElement;
    const owner = form instanceof HTMLFormElement ? form : plain(element).closest("form");
    const attributes = plain(element).getAttributeNames();
    const scripted = listenerOf(element) === "click" || attributes.some((name) => SCRIPT_ATTRIBUTE.test(name));
    const classes = [...plain(element).classList].filter((name) => !PASSING_CLASS.test(name));
    const hooks = [...classes, ...attributes.filter((name) => name.startsWith("data-"))].join(" ");
    const declaring = plain(element).closest("[lang]") ?? element.ownerDocument.documentElement;
    const submits = owner !== null && (type === "submit" || type === "image");
    return {
      shape: shapeOf(element),
      landmarks: landmarksOf(element),
      row: rowWordsOf(plain(element).closest("tr, [role=row]")),
      form: owner ? String(idOf(owner)) : undefined,
      submits: submits || undefined,
      sendsTo: owner && (submits || type === "text" || type === "search") ? addressOf(owner, element) : undefined,
      ...menuBehind(element),
      name: attribute(element, "name") ?? undefined,
      scripted: scripted || undefined,
      hooks: hooks || undefined,
      aliases: aliasesOf(element, attributes),
      autocomplete: attribute(element, "autocomplete")?.toLowerCase(),
      isUnset: (element instanceof HTMLSelectElement && element.value === "") || undefined,
      language: attribute(declaring, "lang") ?? undefined,
    };
  };
}
