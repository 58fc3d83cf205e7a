// What the way in which text is set does to its words.
import { hasWord } from "../../model/words.js";
import { BLOCK, GONE, INLINE_BLOCK, lookOf, styleOf } from "./look.js";
import { isElement, tagOf } from "./tree.js";

/** The name of an icon, which its font draws as a picture. */
const LIGATURE = /^\s*[a-z][a-z\d_]*\s*$/;
const ICON_FONT = /^[^,]*(?:icon|material.?symbols|google.?symbols|awesome)/i;
/** As wide as a space is in small print. */
const GAP_PX = 3;

export const isIconFont = (style: CSSStyleDeclaration): boolean => ICON_FONT.test(style.fontFamily);

export const isLigature = (element: Element, text: string): boolean =>
  LIGATURE.test(text) && isIconFont(styleOf(element));

/** Whether a margin or a padding parts an inline element from what it touches, as it does a chip or a badge. */
function hasGap(node: Node, side: "Left" | "Right"): boolean {
  if (!isElement(node) || tagOf(node) === "mark") return false;
  const style = styleOf(node);
  return Number.parseFloat(style[`margin${side}`]) + Number.parseFloat(style[`padding${side}`]) >= GAP_PX;
}

/** `at` is the character at which a text touches its neighbour. Boxes are parted anyway. */
const runsOn = (node: Node, at: 0 | -1): boolean =>
  isElement(node)
    ? !(lookOf(node) & (BLOCK | INLINE_BLOCK | GONE)) && !isDrawing(node)
    : hasWord((node as Text).data.at(at) ?? "");

const isDrawing = (element: Element): boolean => element.namespaceURI !== "http://www.w3.org/1999/xhtml";

/** Whether two neighbours, each an element or a text, are drawn apart though the markup has no space between them. */
export const areApart = (before: Node | undefined, after: Node): boolean =>
  before !== undefined && runsOn(before, -1) && runsOn(after, 0) && (hasGap(before, "Right") || hasGap(after, "Left"));
