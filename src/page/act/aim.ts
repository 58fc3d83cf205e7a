import type { AimedPoint, Aiming, Alignment } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import { TOGGLE_ROLES } from "../../model/roles.js";
import type { Point } from "../../model/step.js";
import { backgroundOf } from "../describe/colour.js";
import { roleOf } from "../describe/role.js";
import { isKeyCatcher, surfaceOf } from "../dom/editors.js";
import { labelsOf } from "../dom/labels.js";
import { listenerOf } from "../dom/listeners.js";
import { FILLS_VIEWPORT, lookOf, ON_HOVER } from "../dom/look.js";
import { isOffered } from "../dom/node-ids.js";
import { attribute, contains, elementAt, nearest, parentOf, plain } from "../dom/tree.js";
import { controlOverWords, isOnLatecomer } from "./inner-controls.js";
import { isFixed, missOf, OUT_OF_REACH } from "./obstacle.js";
import { boxesOf, inViewport, isHovered, pointsOn } from "./points.js";
import { scrollTo, shiftBy } from "./scroll.js";
import type { Spot } from "./spots.js";

/** The search for a gap between fixed bars tries this many heights in the viewport. */
const GAP_TRIES = 40;
const PARKED_PX = 5000;
/** From a control up to the widget that it is part of, which is no thicker than a line with its labels. */
const WIDGET_LEVELS = 4;
const WIDGET_PX = 72;

/** Whether a press on `hit` goes to `target`, and not to another control that lies inside it. */
export function reaches(hit: Element | null, target: Element): boolean {
  if (hit === null) return false;
  const own: Element[] = [target, ...labelsOf(target)];
  const receiver = nearest(hit, (element) => own.includes(element) || isOffered(element));
  if (receiver !== null && own.includes(receiver)) return true;
  if (isKeyCatcher(target) && contains(surfaceOf(target), hit) && inOneLayer(hit, target)) return true;
  if (isDeaf(target) && leavesPress(target, hit, receiver)) return true;
  return (receiver === null || contains(receiver, target)) && isOwnCover(hit, target);
}

const isDeaf = (element: Element): boolean => getComputedStyle(element).pointerEvents === "none";

/**
 * A part of a widget may only show the state, and leave the press to the widget: an hour under a clock's clear mask,
 * a box in an item of a menu, a dropdown's field.
 */
function leavesPress(part: Element, hit: Element, receiver: Element | null): boolean {
  const role = roleOf(part);
  if (role === "option") return widgetOf(hit, part) !== null && isClear(hit, part);
  if (receiver === null || !contains(receiver, part)) return false;
  if (TOGGLE_ROLES.has(role)) return /^(?:menuitem|option|treeitem|button)/.test(roleOf(receiver));
  return part instanceof HTMLInputElement && attribute(receiver, "role") === "combobox";
}

/**
 * A widget may lay its own parts over its control, and take the press for it: the drawing of a transparent checkbox, the
 * clear box that centres a dialog over its backdrop, a select's value over its field, a slider's marks over its thumb.
 */
function isOwnCover(hit: Element, target: Element): boolean {
  if (target instanceof HTMLInputElement && (target.type === "checkbox" || target.type === "radio"))
    return getComputedStyle(target).opacity === "0" && isPlaceholder(hit, target);
  if (lookOf(target) & FILLS_VIEWPORT && !target.hasChildNodes())
    return parentOf(hit) === parentOf(target) && isUnpainted(hit, target);
  const role = roleOf(target);
  const widget = (role === "combobox" || role === "slider") && widgetOf(hit, target);
  if (!widget) return false;
  const { width, height } = plain(widget).getBoundingClientRect();
  return Math.min(width, height) <= WIDGET_PX && (role === "slider" || isUnpainted(hit, target));
}

/** What holds both a control and its cover, if that is near. */
function widgetOf(cover: Element, target: Element): Element | null {
  if (contains(cover, target) || !inOneLayer(cover, target)) return null;
  let widget = parentOf(target);
  for (let level = 1; widget && level < WIDGET_LEVELS && !contains(widget, cover); level++) widget = parentOf(widget);
  return widget && contains(widget, cover) ? widget : null;
}

/** Nothing from `cover` up to what it shares with `covered` has a background. */
function isUnpainted(cover: Element, covered: Element): boolean {
  const painted = nearest(cover, (one) => contains(one, covered) || backgroundOf(one) !== undefined);
  return painted !== null && contains(painted, covered);
}

export const isClear = (cover: Element, covered: Element): boolean =>
  isUnpainted(cover, covered) && !plain(cover).textContent?.trim();

/** After scrolling to it if need be. */
export function holdOn(spot: Spot): Point | Refusal {
  let point = aim(spot, { alignment: null });
  if ("refused" in point) point = aim(spot, { alignment: "center" });
  const { x, y } = (spot.words?.range ?? plain(spot.element)).getBoundingClientRect();
  return "refused" in point
    ? point
    : { x: Math.max(0, Math.floor(point.x - x)), y: Math.max(0, Math.floor(point.y - y)) };
}

/** An empty element may be drawn by a pseudo-element alone, which is stretched over its card or floats in its parent. */
function stretchedOver(target: Element): Element | null {
  const styles = ["::before", "::after"].map((pseudo) => getComputedStyle(target, pseudo));
  if (styles.some(({ position }) => position === "absolute") && target instanceof HTMLElement)
    return plain(target).offsetParent;
  return styles.some(({ cssFloat, content }) => cssFloat !== "none" && content !== "none") ? parentOf(target) : null;
}

export function aim(spot: Spot, aiming: Aiming): AimedPoint | Refusal {
  const { alignment, at, typing = false } = aiming;
  const host = hoverHostOf(spot.element, typing);
  if (host) {
    const point = aim({ element: host }, { alignment });
    return "refused" in point ? point : { ...point, reveals: true };
  }
  const surfaces = spot.words ? [spot.words.range] : surfacesOf(spot.element, typing);
  const [first = spot.element] = surfaces;
  const test = (): Point | Refusal => {
    if (at) return exactPoint(spot, first, at);
    return spot.words ? pointOnWords(spot, surfaces) : pointOnControl(spot.element, surfaces, typing);
  };
  if (!alignment) return test();
  const anchor = first instanceof Element ? first : spot.element;
  scrollTo(anchor, alignment === "gap" ? "center" : alignment);
  // A skip link comes into view only when it has the focus.
  if (spot.element instanceof HTMLAnchorElement && !spot.words && pointsOn(surfaces).next().done) spot.element.focus();
  let result = test();
  // Words or a point may be far from the middle of their element.
  for (const { height, across } of "refused" in result ? placesFor(alignment, at !== undefined || !!spot.words) : []) {
    const [box] = boxesOf(first);
    if (!box) break;
    const here = { x: box.x + (at?.x ?? box.width / 2), y: box.y + (at?.y ?? box.height / 2) };
    shiftBy(anchor, here, height * innerHeight, across);
    result = test();
    if (!("refused" in result)) break;
  }
  return result;
}

/** As shares of the viewport's height, and of a pane's width, since columns may be sticky too. */
function placesFor(alignment: Alignment, isPart: boolean): { height: number; across?: number }[] {
  if (alignment !== "gap") return isPart ? [{ height: 0.5 }] : [];
  const heights = Array.from({ length: GAP_TRIES }, (_, index) => (index + 0.5) / GAP_TRIES);
  const betweenColumns = heights.map((across) => ({ height: 0.5, across }));
  return [
    ...[undefined, 0.9, 0.1].flatMap((across) => heights.map((height) => ({ height, across }))),
    ...betweenColumns,
  ];
}

/** For a control that is drawn only under the pointer, and is not yet: what to hover over. */
function hoverHostOf(target: Element, typing: boolean): Element | null {
  const isDrawn = (element: Element): boolean =>
    plain(element).checkVisibility({ visibilityProperty: true }) && !isDeaf(element);
  const hasArea = (element: Element): boolean => boxesOf(element).length > 0;
  // An icon has no size while no rule gives it a glyph.
  const awaitsPointer = isDrawn(target)
    ? (!plain(target).firstChild && !surfacesOf(target, typing).some(hasArea)) || (!typing && isParkedInRow(target))
    : nearest(target, (element) => (lookOf(element) & ON_HOVER) !== 0) !== null;
  const host = awaitsPointer
    ? nearest(target, (element) => isDrawn(element) && hasArea(element) && !isParked(element))
    : null;
  return host && !isHovered(host) ? host : null;
}

/** A style has put it thousands of pixels beside or above the page. */
function isParked(element: Element): boolean {
  const { left, right, bottom } = plain(element).getBoundingClientRect();
  return Math.max(-right - scrollX, -bottom - scrollY, left - document.documentElement.scrollWidth) > PARKED_PX;
}

/** A row's actions wait there for the pointer, so that a screen reader still has them. */
const isParkedInRow = (target: Element): boolean => isParked(target) && plain(target).closest("tr, li") !== null;

function surfacesOf(target: Element, typing: boolean): Element[] {
  if (isKeyCatcher(target)) return [surfaceOf(target)];
  const isDrawn = (surface: Element): boolean => boxesOf(surface).length > 0 && !(typing && clipperOf(surface));
  const surfaces = [...(typing ? [] : listeningPartOf(target)), target, ...labelsOf(target)].filter(isDrawn);
  if (surfaces.length > 0) return surfaces;
  // A field that a styled twin has shrunk or clipped away needs no pointer; it is enough that nothing covers its place.
  return [(typing ? standInOf(target) : stretchedOver(target)) ?? target];
}

/** An item of a tree may span its whole line, and listen only on its title. */
function listeningPartOf(target: Element): Element[] {
  if (listenerOf(target) || !/^(?:treeitem|option|tab|menuitem\w*)$/.test(attribute(target, "role") ?? "")) return [];
  const listens = (part: Element): boolean =>
    listenerOf(part) === "click" && !isOffered(part) && Boolean(part.textContent?.trim());
  return [...target.children].filter(listens).slice(0, 1);
}

/** What is drawn where an unseen field stands. */
const standInOf = (field: Element): Element | null => parentOf(clipperOf(field) ?? field);

/** An element or its wrapper, if that is clipped away. */
const clipperOf = (element: Element): Element | undefined =>
  [parentOf(element), element].find((one): one is Element => one !== null && isClippedOut(one));

/** The idiom that keeps an element for screen readers and the keyboard alone. */
function isClippedOut(element: Element): boolean {
  const { clip, clipPath } = getComputedStyle(element);
  return /^rect\((?:[01]px(?:, )?){4}\)$/.test(clip) || /^inset\((?:50|100)%\)$/.test(clipPath);
}

const inOneLayer = (a: Element, b: Element): boolean => nearest(a, isFixed) === nearest(b, isFixed);

function pointOnControl(target: Element, surfaces: (Element | Range)[], typing: boolean): Point | Refusal {
  const standIn = typing ? standInOf(target) : null;
  const wrapper = surfaces[0] === standIn ? standIn : null;
  let inside: Point | undefined;
  let onLatecomer: Point | undefined;
  let obstacle: Element | undefined;
  for (const point of pointsOn(surfaces)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (reaches(hit, target) || (typing && isPlaceholder(hit, target))) return point;
    if (wrapper && contains(wrapper, hit) && inOneLayer(hit, wrapper)) return point;
    if (isOnLatecomer(hit, target)) onLatecomer ??= point;
    else if (contains(target, hit)) inside ??= point;
    else obstacle ??= hit;
  }
  // A wrapper that other controls fill completely is clicked through one of them.
  if (inside) return inside;
  // It will do for a hover or a drop. The guard refuses a press there.
  if (onLatecomer) return onLatecomer;
  if (obstacle && !contains(obstacle, target)) return missOf(obstacle);
  if (!isDeaf(target)) return OUT_OF_REACH;
  return { refused: "out-of-reach", reason: "takes no pointer events (pointer-events: none)" };
}

/** A person aims at the words, and the press goes to whatever is there, as long as the words show through it. */
function pointOnWords(spot: Spot, surfaces: (Element | Range)[]): Point | Refusal {
  const { element } = spot;
  let onControl: Point | undefined;
  let obstacle: Element | undefined;
  for (const point of pointsOn(surfaces)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (isOnLatecomer(hit, element) || controlOverWords(hit, spot)) {
      onControl ??= point;
      continue;
    }
    // Words that their pane has scrolled out of sight have other things in their place.
    const isBeneath = isDeaf(element) || document.elementsFromPoint(point.x, point.y).includes(element);
    const showsThrough = contains(hit, element) || (isClear(hit, element) && inOneLayer(hit, element));
    if (contains(element, hit) || (isBeneath && showsThrough)) {
      spot.receiver = hit;
      return point;
    }
    if (!contains(hit, element)) obstacle ??= hit;
  }
  return onControl ?? missOf(obstacle);
}

function exactPoint({ element }: Spot, surface: Element | Range, at: Point): Point | Refusal {
  const box = (surface instanceof Element ? plain(surface) : surface).getBoundingClientRect();
  if (at.x < 0 || at.y < 0 || at.x > box.width || at.y > box.height) {
    const size = `${Math.round(box.width)}x${Math.round(box.height)}`;
    return { refused: "bad-value", reason: `is ${size} px, and the point ${at.x},${at.y} is outside it` };
  }
  // The far edge of a box belongs to its neighbour.
  const along = (start: number, size: number, offset: number): number =>
    Math.min(Math.ceil(start + offset), Math.ceil(start + size) - 1);
  const point = { x: along(box.x, box.width, at.x), y: along(box.y, box.height, at.y) };
  const hit = inViewport(point) ? elementAt(point.x, point.y) : null;
  if (contains(element, hit) || reaches(hit, element)) return point;
  return missOf(hit, element);
}

/** A point of a child frame in the coordinates of this one. */
export function fromFrame(frame: Element, point: Point): Point {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const { offsetWidth, offsetHeight } = frame as HTMLElement;
  return {
    x: left + ((frame.clientLeft + Number.parseFloat(paddingLeft) + point.x) * width) / offsetWidth,
    y: top + ((frame.clientTop + Number.parseFloat(paddingTop) + point.y) * height) / offsetHeight,
  };
}

export function passThrough(frame: Element, point: Point, mayScroll: boolean): Point | Refusal {
  const test = (): Point | Refusal => {
    const { x, y } = fromFrame(frame, point);
    const hit = elementAt(x, y);
    return hit === frame ? { x, y } : missOf(hit, frame);
  };
  let result = test();
  for (const { height, across } of mayScroll ? placesFor("gap", false) : []) {
    if (!("refused" in result)) break;
    shiftBy(frame, fromFrame(frame, point), height * innerHeight, across);
    result = test();
  }
  return result;
}

/** A floating label or a styled placeholder lies over its field, and stops nobody from typing. */
function isPlaceholder(hit: Element, field: Element): boolean {
  const wrapper = parentOf(field);
  const cover = nearest(hit, (element) => parentOf(element) === wrapper);
  if (!cover || isFixed(cover)) return false;
  return plain(cover).getBoundingClientRect().height <= 2 * plain(field).getBoundingClientRect().height;
}
