// Text that is in a drawn element, and that a person still cannot read, as on a card that lies face down.
import { backgroundOf, isClear } from "../describe/colour.js";
import {
  ABSOLUTE,
  BLOCK,
  FADED_OUT,
  GONE,
  INLINE_BLOCK,
  INVISIBLE,
  lookOf,
  POSITIONED,
  styleOf,
  TRANSPARENT,
} from "./look.js";
import { nearest, parentOf, plain } from "./tree.js";

/** What a card says. Longer text that is covered or transparent is on its way in, as a page is scrolled. */
const CARD_LENGTH = 20;
/** A figure or a sign, and no word. */
export const SIGN_LENGTH = 3;
/** A card's value, and its wrapper. */
const CARD_LEVELS = 2;
/** Lets a card's border show around its cover. */
const COVER_SHARE = 0.85;

const SAYS_LITTLE = new RegExp(`^\\s*(?:\\S\\s*){0,${CARD_LENGTH}}$`);

export const saysLittle = (element: Element): boolean => SAYS_LITTLE.test(plain(element).textContent ?? "");

/** For an element with text of its own: it has no size, no colour, or the colour of its background. */
export function hasUnreadableInk(element: Element, characters: number): boolean {
  const style = styleOf(element);
  if (style.fontSize === "0px") return true;
  if (!(element instanceof HTMLElement)) return false;
  const { color } = style;
  if (isClear(color)) return !isDrawnOtherwise(element, style);
  // A spoiler is inline, and a card says little.
  if (characters > CARD_LENGTH && lookOf(element) & (BLOCK | INLINE_BLOCK)) return false;
  let behind = style.backgroundColor;
  let holder: Element | null = element;
  for (let level = 0; characters <= SIGN_LENGTH && level < CARD_LEVELS && isClear(behind); level++) {
    holder = holder && parentOf(holder);
    if (holder) behind = styleOf(holder).backgroundColor;
  }
  return behind === color && holder !== null && styleOf(holder).backgroundImage === "none";
}

/** By a gradient or an outline; or it lies over a picture of itself, as in a PDF viewer. */
function isDrawnOtherwise(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.textShadow !== "none" || Number.parseFloat(style.webkitTextStrokeWidth) > 0) return true;
  if (style.cursor === "text" && lookOf(element) & ABSOLUTE) return true;
  return nearest(element, (outer) => styleOf(outer).backgroundClip === "text") !== null;
}

/** The child that lies, painted, over all else in a small element. */
export function coverOf(
  element: Element,
  nodes: Node[],
  isDrawn: (node: Node) => node is Element,
): Element | undefined {
  let cover: Element | undefined;
  for (const node of nodes)
    if (isDrawn(node) && (lookOf(node) & (ABSOLUTE | GONE | INVISIBLE | TRANSPARENT | FADED_OUT)) === ABSOLUTE)
      cover = node;
  if (!cover || !saysLittle(element) || !plain(element).textContent?.trim()) return undefined;
  if (!backgroundOf(cover)?.startsWith("rgb(") || styleOf(cover).opacity !== "1") return undefined;
  return coversAll(cover, element, nodes.filter(isDrawn)) ? cover : undefined;
}

function coversAll(cover: Element, element: Element, children: Element[]): boolean {
  const level = (one: Element): number => Number.parseInt(styleOf(one).zIndex, 10) || 0;
  const isAbove = (other: Element): boolean =>
    other !== cover &&
    (lookOf(other) & POSITIONED) !== 0 &&
    (level(other) - level(cover) || children.indexOf(other) - children.indexOf(cover)) > 0;
  if (level(cover) < 0 || children.some(isAbove)) return false;
  const [own, outer] = [cover, element].map((one) => plain(one).getBoundingClientRect()) as [DOMRect, DOMRect];
  const overlap = (start: "left" | "top", end: "right" | "bottom"): boolean =>
    Math.min(own[end], outer[end]) - Math.max(own[start], outer[start]) > (outer[end] - outer[start]) * COVER_SHARE;
  return overlap("left", "right") && overlap("top", "bottom");
}
