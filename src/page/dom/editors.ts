// Code editors and terminals, as the parts of a page that a key catcher serves.
import { hasLetter } from "../../model/words.js";
import { isEditorCatcher, surfaceOf } from "./key-catcher.js";
import { queryAll } from "./shadow-roots.js";
import { attribute, contains, plain } from "./tree.js";

const LINE_NUMBERS = /gutter|line-?numb/i;

/** `any`: the page has something to type in that may be an editor. */
let found: { surfaces: Element[]; any: boolean } | undefined;

export function forgetEditors(): void {
  found = undefined;
}

function editors(): Element[] {
  if (!found) {
    const fields = queryAll("textarea:not([name]), [role=textbox]");
    const surfaces = fields.filter(isEditorCatcher).map(surfaceOf);
    found = { surfaces: surfaces.filter((surface) => surface !== document.body), any: fields.length > 0 };
  }
  return found.surfaces;
}

export const isEditor = (element: Element): boolean => editors().includes(element);

export const holdsEditor = (element: Element): boolean => editors().some((surface) => contains(element, surface));

/** An editor's line numbers, which it hides from screen readers too. */
export function isGutter(element: Element): boolean {
  editors();
  if (!found?.any || !LINE_NUMBERS.test(attribute(element, "class") ?? "")) return false;
  return plain(element).closest("[aria-hidden=true]") !== null && !hasLetter(plain(element).textContent ?? "");
}
