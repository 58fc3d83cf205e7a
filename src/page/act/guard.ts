import type { Guarded, Miss, Through } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import { CONTROL_ROLES, roleOf } from "../describe/role.js";
import { isTextField } from "../describe/value.js";
import { labelsOf } from "../dom/labels.js";
import { forgetLooks, lookOf, ON_HOVER } from "../dom/look.js";
import { idOf, isOffered } from "../dom/node-ids.js";
import { rootOf } from "../dom/shadow-roots.js";
import { contains, elementAt, focusedElement, nearest, parentOf, plain } from "../dom/tree.js";
import type { Scanner } from "../scanner.js";
import { isClear, reaches } from "./aim.js";
import { between, controlOverWords, isLatecomer, latecomers } from "./inner-controls.js";
import { coveredBy, missOf } from "./obstacle.js";
import { isHovered } from "./points.js";
import type { Spot } from "./spots.js";

const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "dblclick",
  "contextmenu",
  "auxclick",
] as const;

type LastScan = Pick<Scanner, "boxOf" | "mutated">;

const landsOn = (hit: Element | null, target: Element): boolean => reaches(hit, target) || contains(target, hit);

const targetOf = ({ element, receiver }: Spot): Element =>
  receiver && !contains(element, receiver) ? receiver : element;

const innerControlOf = (hit: Element | null, target: Element): Element | null =>
  reaches(hit, target) ? null : between(hit, target, isOffered);

/** The control inside a target that a press at this point would go to, unless it hides the words that are meant. */
export function innerControlAt(spot: Spot, { x, y }: Point): number | undefined {
  const hit = elementAt(x, y);
  const cover = controlOverWords(hit, spot);
  if (cover && plain(cover).checkVisibility({ opacityProperty: true }) && !isClear(cover, spot.element))
    return undefined;
  const control = innerControlOf(hit, targetOf(spot));
  return control ? idOf(control) : undefined;
}

/** The control that `hit` is part of. */
export function controlOf(hit: Element | null): number | undefined {
  const control = nearest(hit, isOffered);
  return control ? idOf(control) : undefined;
}

/** Why a press on `hit` is not one on the target. It notes an inner control that the aim did not go through. */
function missAt(hit: Element | null, target: Element, through: Through): Miss | null {
  if (!landsOn(hit, target)) return missOf(hit);
  const control = through === "any" ? null : innerControlOf(hit, target);
  if (!control || (idOf(control) === through && !isLatecomer(control, target))) return null;
  latecomers.add(control);
  return { ...coveredBy(control), isInner: true };
}

/** The parts of the target or its label, from `hit` up, that have appeared since the last scan. */
function unreadParts(hit: Element | null, target: Element, scan: LastScan): Element[] {
  const isUnread = (part: Element): boolean => {
    const box = scan.boxOf(part);
    if (!box) return scan.mutated;
    // A part that waited for the pointer counted as shown, but had no size by which to be judged.
    const wasHidden = !box.shown || (box.look & ON_HOVER) !== 0;
    return box.moved || (wasHidden && box.look !== lookOf(part));
  };
  const surface = [target, ...labelsOf(target)].find((one) => contains(one, hit));
  const parts: Element[] = [];
  for (let part = hit; surface && part && part !== surface; part = parentOf(part)) parts.push(part);
  return parts.filter((part) => part !== target && isUnread(part));
}

/** Repeats the hit test once the pointer has arrived. */
export function testPress(spot: Spot, { x, y }: Point, through: Through, scan: LastScan): Guarded | Miss {
  const [hit, target] = [elementAt(x, y), targetOf(spot)];
  if (!hit) return missOf(hit);
  const { mutated } = scan;
  const unread = through !== "any" && unreadParts(hit, target, scan).length > 0;
  return missAt(hit, target, through) ?? { hovered: isHovered(hit), mutated, unread };
}

/** No scan can be made during a press, so only a role tells of a control that has appeared at the last moment. */
function lateMissAt(hit: Element | null, target: Element, scan: LastScan): Miss | null {
  const control = unreadParts(hit, target, scan).find((part) => !isOffered(part) && CONTROL_ROLES.has(roleOf(part)));
  return control ? { ...coveredBy(control), isInner: true } : null;
}

const SLIPPED: Refusal = { refused: "out-of-reach", reason: "moves from under the pointer while it is pressed" };

/** A style such as `:hover` has moved or shrunk the target since the press, so the click goes to what is around it. */
function hasSlipped({ target: receiver, detail }: MouseEvent, target: Element): boolean {
  if (detail !== 1 || !(receiver instanceof Element) || rootOf(receiver) || landsOn(receiver, target)) return false;
  return contains(receiver, target);
}

/** The press has made a field lose the focus, and the page has closed up around it. A button acts only on the click. */
function hasShifted({ clientX, clientY }: MouseEvent, target: Element): boolean {
  if (!(target instanceof HTMLButtonElement) || !target.checkVisibility() || target.ariaHasPopup) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

/** The browser chose its target a moment ago. It differs only by the shadow roots that hide it, or if the page moved. */
function hitOf({ target, clientX, clientY }: MouseEvent): Element | null {
  return target instanceof Element && !rootOf(target) ? target : elementAt(clientX, clientY);
}

/**
 * The page may move between the hit test and the press. The guard repeats the test as the press
 * arrives and swallows one that would land elsewhere. It also swallows the second press of a double click, if
 * the first has brought something else under the pointer. It gives the function that ends it.
 */
export function guardPress(spot: Spot, through: Through, scan: LastScan): () => Miss | null {
  const target = targetOf(spot);
  const stop = new AbortController();
  const focused = focusedElement();
  const leavesField = focused !== null && isTextField(focused);
  let miss: Miss | null | undefined;
  let pressed: Element | null = null;
  const judge = (event: MouseEvent): void => {
    if (!event.isTrusted) return;
    if (miss === undefined) {
      forgetLooks();
      pressed = hitOf(event);
      miss = missAt(pressed, target, through) ?? (through === "any" ? null : lateMissAt(pressed, target, scan));
    } else if (!miss && event.type === "pointerdown" && through !== "any" && hitOf(event) !== pressed) {
      miss = { ...missOf(hitOf(event)), firstClick: { control: controlOf(pressed) } };
    } else if (!miss && event.type === "click" && hasSlipped(event, target)) {
      if (!scan.mutated || (leavesField && hasShifted(event, target))) miss = SLIPPED;
    }
    if (!miss) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, judge, { capture: true, signal: stop.signal });
  return () => {
    stop.abort();
    return miss ?? null;
  };
}
