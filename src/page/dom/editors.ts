// Code editors and terminals draw their own text, and keep a field out of sight that only catches the keys.

import { hasLetter } from "../../model/words.js";
import { allStructuralMatches } from "./structure.js";
import { attribute, contains, nearest, parentOf, plain } from "./tree.js";

/** A caret's width, or the wrapper that clips a field to about that. */
const UNSEEN_PX = 4;
/** The least that a person would take for a place to type. */
const SURFACE = { width: 40, height: 14 };
const TYPED = new Set(["text", "search", "textarea"]);

const hasRoom = (element: Element): boolean => {
  const { width, height } = plain(element).getBoundingClientRect();
  return width >= SURFACE.width && height >= SURFACE.height;
};

/** A field with a name is sent with its form, so its value is what counts. */
const mayCatch = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  (element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement) &&
  TYPED.has(element.type) &&
  !attribute(element, "name");

/** Alone in a wrapper that clips it to a speck. */
export function isClippedCatcher(element: Element): boolean {
  const wrapper = element instanceof HTMLTextAreaElement && mayCatch(element) ? parentOf(element) : null;
  if (!wrapper || plain(wrapper).childElementCount > 1) return false;
  const { clientWidth, clientHeight } = plain(wrapper);
  return clientWidth > 0 && Math.max(clientWidth, clientHeight) <= UNSEEN_PX;
}

/** https://w3c.github.io/edit-context/ */
export const hasEditContext = (element: Element): boolean =>
  element instanceof HTMLElement && Boolean((plain(element) as { editContext?: unknown }).editContext);

/** Of a code editor or a terminal. A field that is only transparent holds its text itself. */
export function isEditorInput(element: Element): boolean {
  if (hasEditContext(element)) return true;
  if (!(element instanceof HTMLTextAreaElement) || !mayCatch(element) || !element.checkVisibility()) return false;
  return isClippedCatcher(element) || !hasRoom(element);
}

export function isKeyCatcher(element: Element): boolean {
  if (hasEditContext(element)) return true;
  if (!mayCatch(element)) return false;
  const { width, height, right } = element.getBoundingClientRect();
  const isUnseen = Math.min(width, height) <= UNSEEN_PX || right + scrollX < 0;
  return isUnseen || getComputedStyle(element).opacity === "0" || isEditorInput(element);
}

/** The part of the page in which a catcher's text is drawn. */
export function surfaceOf(catcher: Element): Element {
  const drawsItself = hasEditContext(catcher) && (catcher.hasChildNodes() || catcher instanceof HTMLCanvasElement);
  if (drawsItself && hasRoom(catcher)) return catcher;
  const isAround = (element: Element): boolean => hasRoom(element) && getComputedStyle(element).display !== "inline";
  return nearest(parentOf(catcher), isAround) ?? catcher;
}

const TERMINAL = /\bterminal\b|\bconsole\b|\bshell\b|\btty\b/i;

/** For a catcher. Select-all is a character to a shell, and what a terminal has shown cannot be replaced. */
export function isTerminal(catcher: Element): boolean {
  const names = [catcher, surfaceOf(catcher)].flatMap((one) =>
    ["aria-label", "class", "id"].map((name) => attribute(one, name)),
  );
  return TERMINAL.test(names.join(" ").replaceAll("_", " "));
}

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
    const fields = allStructuralMatches("textarea:not([name]), [role=textbox]");
    const surfaces = fields.filter(isEditorInput).map(surfaceOf);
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
