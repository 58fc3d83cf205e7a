// Code editors and terminals, as the parts of a page that a key catcher serves.
import { hasLetter } from "../../model/words.js";
import { isEditorCatcher, surfaceOf } from "./key-catcher.js";
import { queryAll } from "./shadow-roots.js";
import { attribute, contains, nearest, plain } from "./tree.js";

const LINE_NUMBERS = /gutter|line-?numb/i;
/** The rest of an editor is its gutter and its scroll bars. */
const TEXT_SHARE = 0.7;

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

/** The pane with an editor's text, as opposed to a list of suggestions or a button in it. */
export function fillsEditor(element: Element): boolean {
  const editor = nearest(element, isEditor);
  return editor !== null && areaOf(element) > areaOf(editor) * TEXT_SHARE;
}

const areaOf = (element: Element): number => plain(element).clientWidth * plain(element).clientHeight;

/** An editor's line numbers, which it hides from screen readers too. */
export function isGutter(element: Element): boolean {
  editors();
  if (!found?.any || !LINE_NUMBERS.test(attribute(element, "class") ?? "")) return false;
  return plain(element).closest("[aria-hidden=true]") !== null && !hasLetter(plain(element).textContent ?? "");
}
