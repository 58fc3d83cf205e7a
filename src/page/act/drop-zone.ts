import type { Aiming } from "../../model/actor.js";
import type { Refusal } from "../../model/probe.js";
import type { Point } from "../../model/step.js";
import { listenerOf } from "../dom/listeners.js";
import { isOffered } from "../dom/node-ids.js";
import { contains, elementAt, nearest, parentOf, plain } from "../dom/tree.js";
import { aim } from "./aim.js";
import type { Spot } from "./spots.js";

/** From a column's title up through its wrappers, and from its body down to its list. */
const LEVELS = 3;

/** How far past the middle a drag ends: this share of the destination's size, and no more than this many px. */
const OVERSHOOT = { share: 0.2, px: 8 };

export function aimDrop(named: Spot, aiming: Aiming): Point | Refusal {
  const spot = dropSpotOf(named);
  const point = aim(spot, aiming);
  const { from } = aiming;
  if ("refused" in point || !from) return point;
  const { width, height } = plain(spot.element).getBoundingClientRect();
  const past = (start: number, end: number, size: number): number =>
    Math.abs(end - start) < size / 2
      ? end
      : end + Math.sign(end - start) * Math.ceil(Math.min(size * OVERSHOOT.share, OVERSHOOT.px));
  const further = { x: past(from.x, point.x, width), y: past(from.y, point.y, height) };
  return contains(spot.element, elementAt(further.x, further.y)) ? further : point;
}

/** A drop on the title of a column is meant for the list under it. */
function dropSpotOf(spot: Spot): Spot {
  if (!spot.words || nearest(spot.element, isOffered)) return spot;
  let title: Element | null = spot.element;
  for (let up = 0; title && up < LEVELS; up++, title = parentOf(title)) {
    let list = plain(title).nextElementSibling;
    for (let down = 0; list && down < LEVELS; down++, list = plain(list).firstElementChild) {
      const isTall = plain(list).clientHeight > plain(title).clientHeight;
      if (listenerOf(list) && isTall) return { element: list };
    }
    if (plain(title).previousElementSibling) break;
    const body = plain(title).nextElementSibling;
    if (body && plain(body).clientHeight > plain(title).clientHeight && isColumn(parentOf(title)))
      return { element: body };
  }
  return spot;
}

/** It stands beside another like it. */
function isColumn(element: Element | null): boolean {
  if (!element) return false;
  const { className, previousElementSibling, nextElementSibling } = plain(element);
  const topOf = (one: Element): number => plain(one).getBoundingClientRect().top;
  return [previousElementSibling, nextElementSibling].some(
    (other) => other && plain(other).className === className && topOf(other) === topOf(element),
  );
}
