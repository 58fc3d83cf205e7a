// Which children of an element are drawn, and how, where that is not as the markup has them.
import { isIcon, UNREAD_TAGS } from "../describe/name.js";
import { hasUnreadableInk, SIGN_LENGTH } from "../dom/concealed.js";
import { ABSOLUTE, SHUT } from "../dom/look.js";
import { escapesFold, holdsPage, isElement, isText, plain, tagOf } from "../dom/tree.js";
import { isLigature } from "../dom/typeset.js";
import { type Box, isBox, shapeOf } from "./box.js";
import { IN_CONTROL } from "./context.js";

/** Their children are options, a default value or a fallback, and are not drawn as content. */
const LEAF_TAGS = new Set("select textarea iframe frame video audio progress meter img input".split(" "));

/** A box with no role is gone or inert, with all inside it. */
export function isEntered(box: Box): boolean {
  if (box.role === "" || box.look & SHUT || LEAF_TAGS.has(box.tag)) return false;
  if (box.tag === "object" && holdsPage(box.element)) return false;
  return !(box.outer & IN_CONTROL && isIcon(box.element));
}

export const isWalked = (node: Node, folded: boolean): node is Element =>
  isElement(node) && !UNREAD_TAGS.has(tagOf(node)) && (!folded || escapesFold(node));

/** In a button or a link, words that are not drawn are its name. */
const mayBeConcealed = ({ context }: Box, length: number): boolean => !(context & IN_CONTROL) || length <= SIGN_LENGTH;

/** Whether a box's own text is words that a person can read. If not, it notes why. */
export function readsOwnText(box: Box, nodes: Node[]): boolean {
  let text = "";
  for (const node of nodes) if (isText(node)) text += node.data;
  const { length } = text.trim();
  if (length === 0) return true;
  if (mayBeConcealed(box, length) && hasUnreadableInk(box.element, length)) box.concealed = length;
  else if (isLigature(box.element, text)) box.icon = text.trim();
  return box.concealed === 0 && box.icon === undefined;
}

/** Its text was read, and now cannot be. */
export function hasFaded(box: Box): boolean {
  const { element, ownCharacters, generated } = box;
  const length = ownCharacters - (generated?.before.trim().length ?? 0) - (generated?.after.trim().length ?? 0);
  return length > 0 && mayBeConcealed(box, length) && hasUnreadableInk(element, length);
}

/** Editors and grids reuse their lines, and place each by its style, whatever the order of the markup. */
export function sortAsDrawn(box: Box): void {
  const first = box.ownCharacters === 0 && box.characters > 0 ? box.children.find(isBox) : undefined;
  if (!first || !(first.look & ABSOLUTE)) return;
  const lines = box.children.filter(isBox);
  const isLine = (line: Box): boolean =>
    (line.look & ABSOLUTE) !== 0 &&
    // Things that are dragged about have no order.
    (line.role !== "generic" || !line.meaning.control) &&
    (line.role === "generic" ? shapeOf(line) === shapeOf(first) : line.role === first.role);
  if (lines.length < 2 || !lines.every(isLine)) return;
  const placed = lines.map((line) => ({ line, place: plain(line.element).getBoundingClientRect() }));
  box.children = placed.sort(({ place: a }, { place: b }) => a.top - b.top || a.left - b.left).map(({ line }) => line);
}
