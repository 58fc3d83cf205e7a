// Ways to put an element out of sight that leave its box, its opacity and its visibility as they are.
import { nearest, parentOf, plain } from "./tree.js";

/** Text for screen readers is clipped too, but from a box of a pixel or two. */
const SPOKEN_ONLY_PX = 2;
/** A drawer is tall. Less than this share of the viewport's height may be a skip link or a heading for screen readers. */
const DRAWER_SHARE = 0.5;

export function isParked(element: Element, style: CSSStyleDeclaration, box: DOMRect): boolean {
  if (Math.min(box.width, box.height) <= SPOKEN_ONLY_PX) return false;
  return isClippedAway(style.clipPath) || isTurnedAway(element, style) || isShutDrawer(element, style, box);
}

/** An even inset, as in `inset(50%)`, is the idiom for screen readers, and does not count. */
function isClippedAway(clipPath: string): boolean {
  if (clipPath === "none") return false;
  if (/^(?:circle|ellipse)\(0(?:px|%)[ )]/.test(clipPath)) return true;
  const sides = /^inset\(([^()]+?)(?: round .*)?\)/.exec(clipPath)?.[1]?.split(" ") ?? [];
  const shares = sides.map((side) => (side.endsWith("%") ? Number.parseFloat(side) : 0));
  const [top = 0, right = top, bottom = top, left = right] = shares;
  return sides.length > 1 && Math.max(top + bottom, left + right) >= 100;
}

/** https://drafts.csswg.org/css-transforms-2/#backface-visibility-property */
function isTurnedAway(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.backfaceVisibility !== "hidden" || style.transformStyle !== "flat") return false;
  let matrix = new DOMMatrix(style.transform);
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) {
    const { transformStyle, transform, rotate } = getComputedStyle(outer);
    if (transformStyle === "flat") break;
    // `rotate` is no part of the computed transform, so with it the side that shows is unknown.
    if (rotate !== "none") return false;
    matrix = new DOMMatrix(transform).multiply(matrix);
  }
  return style.rotate === "none" && matrix.m33 < 0;
}

/** No scrolling reaches left of the page's start. What is put thousands of pixels away is meant for screen readers. */
function isShutDrawer(element: Element, style: CSSStyleDeclaration, { right, height }: DOMRect): boolean {
  if (right > 0 || right < -innerWidth || height < innerHeight * DRAWER_SHARE || style.direction === "rtl")
    return false;
  return nearest(element, (outer) => plain(outer).scrollLeft !== 0) === null;
}

/** Styles are cheaper to ask for than a rectangle. A typed transform is not worked out into a matrix. */
export const mayBeTuckedAway = (element: Element, style: CSSStyleDeclaration): boolean =>
  !(element.computedStyleMap().get("transform") instanceof CSSKeywordValue) ||
  style.scale !== "none" ||
  style.marginLeft.startsWith("-");

/** For a box in the flow: scaled to nothing, turned away, or pulled off the page by its own margin. */
export function isTuckedAway(element: HTMLElement, style: CSSStyleDeclaration): boolean {
  const view = plain(element);
  const { right, width, height } = view.getBoundingClientRect();
  if (width * height === 0) return view.offsetWidth * view.offsetHeight > 0;
  if (isTurnedAway(element, style)) return true;
  return right <= 0 && height >= innerHeight * DRAWER_SHARE && Number.parseFloat(style.marginLeft) <= -width;
}
