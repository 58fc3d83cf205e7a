import type { PaneMove, PanePlace, ScrollResult } from "../../model/actor.js";
import { middleOf } from "../../model/rect.js";
import type { Point, ScrollDirection } from "../../model/step.js";
import { isEditorInput, surfaceOf } from "../dom/editors.js";
import { imageOf } from "../dom/image-map.js";
import { FILLS_VIEWPORT, lookOf, UNSTEADY } from "../dom/look.js";
import { idOf } from "../dom/node-ids.js";
import { childrenOf, contains, elementAt, nearest, parentOf, plain } from "../dom/tree.js";
import {
  type Axis,
  boxOfPane,
  forgetOwnScrolls,
  noteAskedScroll,
  noteOwnScroll,
  overflowOf,
  overflowStyle,
  pageScroller,
} from "../view/scrolls.js";
import { type Box, boxesIn } from "../walk/box.js";
import { visiblePartOf } from "./points.js";

/** One step leaves a little of the last view in sight. */
const STEP = 0.9;
/** A pane that takes this share of the viewport is what the page is about, though the page can scroll too. */
const MAIN_PANE_SHARE = 0.4;
/** A page that overflows by less has only a margin to show. */
const SLACK_PX = 40;

const axisOf = (direction: ScrollDirection): Axis => (direction === "left" || direction === "right" ? "x" : "y");

function scrolls(element: Element, axis: Axis): boolean {
  if (overflowOf(element, axis) <= 0) return false;
  if (element !== pageScroller()) return /auto|scroll/.test(overflowStyle(element, axis));
  // The viewport takes its overflow from the root, or else from the body.
  const styles = [document.documentElement, document.body].map((one) => one && overflowStyle(one, axis));
  return !/hidden|clip/.test(styles.find((style) => style !== "visible") ?? "");
}

/** It has more than it shows, and only a script can move that. */
const clips = (element: Element, axis: Axis): boolean =>
  element !== document.body && overflowOf(element, axis) > SLACK_PX && overflowStyle(element, axis) === "hidden";

/** An element with `display: contents` has no box to scroll to, so the nearest that has one serves. */
export function scrollTo(target: Element, block: ScrollLogicalPosition): void {
  const hasBox = (node: Node): node is Element => node instanceof Element && plain(node).getClientRects().length > 0;
  const image = target instanceof HTMLAreaElement ? imageOf(target) : undefined;
  const boxed = image ?? [target, ...childrenOf(target)].find(hasBox) ?? nearest(target, hasBox);
  if (boxed) plain(boxed).scrollIntoView({ block, inline: "center", behavior: "instant" });
  noteOwnScroll(target);
}

/**
 * Scrolls what is around an element until its point that is now `here` is at that height in the viewport. It also
 * comes to the share `across` of its pane's width, if that is given or the point is out of sight.
 */
export function shiftBy(element: Element, here: Point, height: number, across?: number): void {
  const point = { ...here };
  for (let outer: Element | null = element; outer; outer = parentOf(outer)) {
    if (!scrolls(outer, "x") && !scrolls(outer, "y")) continue;
    const pane = plain(outer);
    const { scrollLeft, scrollTop } = pane;
    // A pane can show the point only inside its own box, and the rest is left to those around it.
    const box = boxOfPane(outer);
    const margin = box.height / 100;
    const y = Math.min(Math.max(height, box.top + margin), box.bottom - margin);
    const stays = across === undefined && point.x >= box.left && point.x < box.left + pane.clientWidth;
    const x = stays ? point.x : box.left + pane.clientWidth * (across ?? 0.5);
    pane.scrollBy({ left: point.x - x, top: point.y - y, behavior: "instant" });
    point.x -= pane.scrollLeft - scrollLeft;
    point.y -= pane.scrollTop - scrollTop;
  }
  noteOwnScroll(element);
}

/** Brings an element into view because the caller asked for that. */
export function scrollInto(element: Element): null {
  scrollTo(element, "center");
  forgetOwnScrolls();
  return null;
}

/** Scrolls the pane that an element is in, or that it wraps. */
export function scrollAround(element: Element, direction: ScrollDirection): ScrollResult {
  if (isEditorInput(element)) return { wheel: middleOf(visibleBoxOf(surfaceOf(element))) };
  const axis = axisOf(direction);
  const wrapped = [...plain(element).children].find((child) => scrolls(child, axis));
  const pane = wrapped ?? nearest(element, (one) => scrolls(one, axis) || clips(one, axis)) ?? pageScroller();
  return pane === pageScroller() || scrolls(pane, axis) ? move(pane, direction) : wheelOver(pane, axis);
}

/** A turn that is longer than the pane would skip rows. */
function wheelOver(pane: Element, axis: Axis): ScrollResult {
  return {
    wheel: middleOf(visibleBoxOf(pane)),
    most: plain(pane)[axis === "x" ? "clientWidth" : "clientHeight"] * STEP,
  };
}

/** A list that draws its own scroll bar hides its overflow, and still follows `scrollTop`. */
export function longPanes(top: Box | undefined, modal: Box | undefined): Element[] {
  const isPane = ({ element, shown, look, showing }: Box): boolean =>
    shown && showing > 1 && (look & UNSTEADY) !== 0 && (scrolls(element, "y") || clips(element, "y"));
  const panes = (top ? boxesIn(top, isPane) : [])
    .map(({ element }) => element)
    .filter((pane) => !modal || contains(modal.element, pane) || isInSight(pane))
    .sort((a, b) => overflowOf(b, "y") - overflowOf(a, "y"));
  return !modal && scrolls(pageScroller(), "y") ? [...panes, pageScroller()] : panes;
}

export function movePane(element: Element, to: PaneMove): PanePlace {
  const pane = plain(element);
  const { scrollTop, clientHeight, scrollHeight } = pane;
  const tops = {
    up: scrollTop - clientHeight * STEP,
    down: scrollTop + clientHeight * STEP,
    bottom: scrollHeight,
    nowhere: scrollTop,
  };
  pane.scrollTo({ top: typeof to === "number" ? to : tops[to], behavior: "instant" });
  const top = pane.scrollTop;
  return { top, isAtEnd: to === "up" ? top <= 0 : top >= overflowOf(element, "y") - 1 };
}

export function scrollList(option: Element, toStart: boolean): boolean {
  const list = nearest(option, (one) => scrolls(one, "y"));
  if (!list || list === pageScroller()) return false;
  const { scrollTop } = plain(list);
  const { top } = movePane(list, toStart ? 0 : "down");
  noteOwnScroll(list);
  return toStart || top > scrollTop;
}

/** Scrolls what a person would turn the wheel over: an open list or dialog, the main pane, the page, or any pane. */
export function scrollView(top: Box | undefined, modal: Box | undefined, direction: ScrollDirection): ScrollResult {
  const axis = axisOf(direction);
  const page = pageScroller();
  const panes = largestInSight(top, ({ element, meaning }) => meaning.frame !== undefined || scrolls(element, axis));
  const middle = { x: innerWidth / 2, y: innerHeight / 2 };
  // Whatever is in sight lies above a backdrop.
  const isVeiled = nearest(elementAt(middle.x, middle.y), (one) => (lookOf(one) & FILLS_VIEWPORT) !== 0) !== null;
  const inModal = ({ element }: Box): boolean =>
    modal !== undefined && (contains(element, modal.element) || contains(modal.element, element));
  const floating = panes.find(isOpenList) ?? panes.find(inModal);
  const pageScrolls = scrolls(page, axis) && overflowOf(page, axis) > SLACK_PX;
  const isMain = ({ element, meaning }: Box): boolean =>
    areaOf(element) >= innerWidth * innerHeight * MAIN_PANE_SHARE &&
    !meaning.frame &&
    overflowOf(element, axis) > overflowOf(page, axis);
  const pane = floating ?? (modal ? undefined : pageScrolls && !isVeiled ? panes.find(isMain) : panes[0]);
  if (pane) return pane.meaning.frame ? { frame: idOf(pane.element) } : move(pane.element, direction);
  if (modal && !scrolls(page, axis)) return { wheel: middleOf(visibleBoxOf(modal.element)) };
  if (scrolls(page, axis)) return move(page, direction);
  const [clipping] = largestInSight(top, ({ element }) => clips(element, axis));
  return clipping ? wheelOver(clipping.element, axis) : { wheel: middle };
}

function largestInSight(top: Box | undefined, test: (box: Box) => boolean): Box[] {
  const isPane = (box: Box): boolean =>
    box.shown && box.element !== pageScroller() && test(box) && isInSight(box.element);
  return (top ? boxesIn(top, isPane) : []).sort((a, b) => areaOf(b.element) - areaOf(a.element));
}

function isOpenList({ element }: Box): boolean {
  const holdsOptions = plain(element).querySelector(":scope > [role=option], :scope > * > [role=option]") !== null;
  const floats = (one: Element | null): boolean =>
    one !== null && /absolute|fixed/.test(getComputedStyle(one).position);
  return holdsOptions && (floats(element) || floats(parentOf(element)));
}

const visibleBoxOf = (element: Element): DOMRect => visiblePartOf(plain(element).getBoundingClientRect());

function areaOf(element: Element): number {
  const { width, height } = visibleBoxOf(element);
  return width * height;
}

function isInSight(element: Element): boolean {
  const { x, y } = middleOf(visibleBoxOf(element));
  return areaOf(element) > 0 && contains(element, elementAt(x, y));
}

function move(element: Element, direction: ScrollDirection): null {
  const pane = plain(element);
  const axis = axisOf(direction);
  const view = axis === "x" ? pane.clientWidth : pane.clientHeight;
  const distance = direction === "top" || direction === "bottom" ? pane.scrollHeight : view * STEP;
  const back = direction === "up" || direction === "left" || direction === "top";
  noteAskedScroll(element, axis);
  pane.scrollBy({ [axis === "x" ? "left" : "top"]: back ? -distance : distance, behavior: "instant" });
  return null;
}
