import type { Guarded, Miss, Through } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import { CONTROL_ROLES, roleOf } from "../describe/role.js";
import { isTextField } from "../describe/value.js";
import { labelsOf } from "../dom/labels.js";
import { forgetLooks, lookOf, ON_HOVER } from "../dom/look.js";
import { idOf, isOffered } from "../dom/node-ids.js";
import { rootOf } from "../dom/shadow-roots.js";
import { contains, elementAt, focusedElement, parentOf } from "../dom/tree.js";
import type { Scanner } from "../scanner.js";
import { reaches } from "./aim.js";
import { between, latecomers } from "./inner-controls.js";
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

/** The control inside a target that a press at this point would go to. */
export function innerControlAt(spot: Spot, { x, y }: Point): number | undefined {
  const control = innerControlOf(elementAt(x, y), targetOf(spot));
  return control ? idOf(control) : undefined;
}

/** Why a press on `hit` is not one on the target. It notes an inner control that the aim did not go through. */
function missAt(hit: Element | null, target: Element, through: Through): Miss | null {
  if (!landsOn(hit, target)) return missOf(hit);
  const control = through === "any" ? null : innerControlOf(hit, target);
  if (!control || (idOf(control) === through && !latecomers.has(control))) return null;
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

/**
 * The page may move between the hit test and the press. The guard repeats the test as the press
 * arrives and swallows one that would land elsewhere. It gives the function that ends it.
 */
export function guardPress(spot: Spot, through: Through, scan: LastScan): () => Miss | null {
  const target = targetOf(spot);
  const stop = new AbortController();
  const focused = focusedElement();
  const leavesField = focused !== null && isTextField(focused);
  let miss: Miss | null | undefined;
  const judge = (event: MouseEvent): void => {
    if (!event.isTrusted) return;
    if (miss === undefined) {
      forgetLooks();
      const there = elementAt(event.clientX, event.clientY);
      // The browser chose its target a moment ago. It differs only by the shadow roots that hide it, or if the page moved.
      const chosen = event.target instanceof Element ? event.target : there;
      const hit = chosen && rootOf(chosen) ? there : chosen;
      miss = missAt(hit, target, through) ?? (through === "any" ? null : lateMissAt(hit, target, scan));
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
