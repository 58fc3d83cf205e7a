// Code editors and terminals, as the parts of a page that a key catcher serves.
import { isEditorCatcher, surfaceOf } from "./key-catcher.js";
import { queryAll } from "./shadow-roots.js";
import { attribute, contains } from "./tree.js";

const LINE_NUMBERS = /gutter|line-?numb/i;

let surfaces: Element[] | undefined;

export function forgetEditors(): void {
  surfaces = undefined;
}

function editors(): Element[] {
  surfaces ??= queryAll("textarea:not([name]), [role=textbox]")
    .filter(isEditorCatcher)
    .map(surfaceOf)
    .filter((surface) => surface !== document.body);
  return surfaces;
}

export const isEditor = (element: Element): boolean => editors().includes(element);

export const holdsEditor = (element: Element): boolean => editors().some((surface) => contains(element, surface));

/** For an element that is hidden from screen readers. */
export const isGutter = (element: Element): boolean =>
  LINE_NUMBERS.test(attribute(element, "class") ?? "") && !/\p{L}/u.test(element.textContent ?? "");
