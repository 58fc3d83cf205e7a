import type { Alignment, Point, Refusal } from "../../model/probe.js";
import { boxesOfArea, imageOf } from "../dom/image-map.js";
import { labelsOf } from "../dom/labels.js";
import { isOffered } from "../dom/node-ids.js";
import { childrenOf, elementAt, nearest, parentOf, plain } from "../dom/tree.js";
import { coveredBy, isFixed, OUT_OF_REACH } from "./obstacle.js";

/** Where in a box to try, as shares of its width and height: the middle first, since part may be covered. */
const SPOTS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.1, 0.9].map((x) => ({ x, y })));
/** A link that wraps has a box for each line. */
const BOXES_TRIED = 6;
/** An input kept for screen readers is 1 px wide. */
const SMALLEST_PX = 2;

/** Whether a press on `hit` goes to `target`, and not to another control that lies inside it. */
export function reaches(hit: Element | null, target: Element): boolean {
  const labels: Element[] = labelsOf(target);
  const receiver = nearest(hit, (element) => element === target || labels.includes(element) || isOffered(element));
  if (receiver === target || (receiver !== null && labels.includes(receiver))) return true;
  return hit !== null && isDrawnBy(hit, target) && (receiver === null || contains(receiver, target));
}

/** A styled checkbox may be a transparent input under a sibling that draws it and passes the press on. */
function isDrawnBy(hit: Element, target: Element): boolean {
  const checkable = target instanceof HTMLInputElement && (target.type === "checkbox" || target.type === "radio");
  return checkable && getComputedStyle(target).opacity === "0" && isPlaceholder(hit, target);
}

/** An empty link may stretch a pseudo-element over the card that it is in. */
function stretchedOver(target: Element): Element | null {
  const stretches = ["::before", "::after"].some((pseudo) => getComputedStyle(target, pseudo).position === "absolute");
  return stretches && target instanceof HTMLElement ? plain(target).offsetParent : null;
}

export function aim(target: Element, alignment: Alignment | null, typing: boolean): Point | Refusal {
  const surfaces = [target, ...labelsOf(target)].filter((surface) => boxesOf(surface).length > 0);
  // A field that a styled twin has shrunk to a pixel needs no pointer; it is enough that nothing covers its place.
  const wrapper = typing && surfaces.length === 0 ? parentOf(target) : null;
  const standIn = surfaces.length === 0 ? (wrapper ?? stretchedOver(target)) : null;
  if (standIn) surfaces.push(standIn);
  if (alignment) scrollTo(surfaces[0] ?? target, alignment);
  // A skip link comes into view only when it has the focus.
  if (alignment && target instanceof HTMLAnchorElement && boxesOf(target).flatMap(pointsIn).length === 0)
    target.focus();
  let inside: Point | undefined;
  let obstacle: Element | undefined;
  for (const point of surfaces.flatMap(boxesOf).slice(0, BOXES_TRIED).flatMap(pointsIn)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (reaches(hit, target) || (typing && isPlaceholder(hit, target))) return point;
    if (wrapper && contains(wrapper, hit) && nearest(hit, isFixed) === nearest(wrapper, isFixed)) return point;
    if (contains(target, hit)) inside ??= point;
    else obstacle ??= hit;
  }
  // A wrapper that other controls fill completely is clicked through one of them.
  if (inside) return inside;
  if (obstacle && !contains(obstacle, target)) return coveredBy(obstacle);
  if (getComputedStyle(target).pointerEvents !== "none") return OUT_OF_REACH;
  return { refused: "out-of-reach", reason: "takes no pointer events (pointer-events: none)" };
}

export const contains = (outer: Element, inner: Element | null): boolean =>
  nearest(inner, (element) => element === outer) !== null;

export function passThrough(frame: Element, point: Point): Point | Refusal {
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / (frame as HTMLElement).offsetWidth;
  const x = left + (frame.clientLeft + Number.parseFloat(paddingLeft) + point.x) * scale;
  const y = top + (frame.clientTop + Number.parseFloat(paddingTop) + point.y) * scale;
  const hit = elementAt(x, y);
  if (hit === frame) return { x, y };
  return hit && !contains(hit, frame) ? coveredBy(hit) : OUT_OF_REACH;
}

/** An element with `display: contents` has no box to scroll to, so the nearest that has one serves. */
export function scrollTo(target: Element, block: Alignment): void {
  const hasBox = (node: Node): node is Element => node instanceof Element && plain(node).getClientRects().length > 0;
  const image = target instanceof HTMLAreaElement ? imageOf(target) : undefined;
  const boxed = image ?? [target, ...childrenOf(target)].find(hasBox) ?? nearest(target, hasBox);
  if (boxed) plain(boxed).scrollIntoView({ block, inline: "center", behavior: "instant" });
}

/** An element's own boxes; or, if it has none with an area, those of what it holds. */
function boxesOf(node: Node): DOMRect[] {
  if (node instanceof HTMLAreaElement) return boxesOfArea(node);
  let boxes: DOMRectList;
  if (node instanceof Element) boxes = plain(node).getClientRects();
  else {
    const range = new Range();
    range.selectNode(node);
    boxes = range.getClientRects();
  }
  const own = [...boxes].filter(({ width, height }) => Math.min(width, height) >= SMALLEST_PX);
  return own.length > 0 || !(node instanceof Element) ? own : childrenOf(node).flatMap(boxesOf);
}

function pointsIn(box: DOMRect): Point[] {
  const left = Math.max(box.left, 0);
  const top = Math.max(box.top, 0);
  const width = Math.min(box.right, innerWidth) - left;
  const height = Math.min(box.bottom, innerHeight) - top;
  if (Math.min(width, height) < SMALLEST_PX) return [];
  return SPOTS.map(({ x, y }) => ({ x: Math.floor(left + width * x), y: Math.floor(top + height * y) }));
}

/** A floating label or a styled placeholder lies over its field, and stops nobody from typing. */
function isPlaceholder(hit: Element, field: Element): boolean {
  const wrapper = parentOf(field);
  const cover = nearest(hit, (element) => parentOf(element) === wrapper);
  if (!cover || isFixed(cover)) return false;
  return plain(cover).getBoundingClientRect().height <= 2 * plain(field).getBoundingClientRect().height;
}
