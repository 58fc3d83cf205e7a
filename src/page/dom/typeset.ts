// What the way in which text is set does to its words.
import { styleOf } from "./look.js";
import { tagOf } from "./tree.js";

/** The name of an icon, which its font draws as a picture. */
const LIGATURE = /^\s*[a-z][a-z\d_]*\s*$/;
const ICON_FONT = /^[^,]*(?:icon|material.?symbols|google.?symbols|awesome)/i;
/** As wide as a space is in small print. */
const GAP_PX = 3;

export const isIconFont = (style: CSSStyleDeclaration): boolean => ICON_FONT.test(style.fontFamily);

export const isLigature = (element: Element, text: string): boolean =>
  LIGATURE.test(text) && isIconFont(styleOf(element));

/** Whether a margin or a padding parts an inline element from what it touches, as it does a chip or a badge. */
export function hasGap(node: Node | undefined, side: "Left" | "Right"): boolean {
  if (!(node instanceof HTMLElement) || tagOf(node) === "mark") return false;
  const style = styleOf(node);
  if (style.display !== "inline") return false;
  return Number.parseFloat(style[`margin${side}`]) + Number.parseFloat(style[`padding${side}`]) >= GAP_PX;
}

/** Whether two neighbours are drawn apart though the markup has no space between them. */
export function areApart(before: Node | undefined, after: Node): boolean {
  const endsInWord = before instanceof Element || (before instanceof Text && /[\p{L}\p{N}]$/u.test(before.data));
  const startsWord = after instanceof Element || (after instanceof Text && /^[\p{L}\p{N}]/u.test(after.data));
  return endsInWord && startsWord && (hasGap(before, "Right") || hasGap(after, "Left"));
}
