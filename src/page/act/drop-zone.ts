import { listenerOf } from "../dom/listeners.js";
import { isOffered } from "../dom/node-ids.js";
import { nearest, parentOf, plain } from "../dom/tree.js";
import type { Spot } from "./spots.js";

/** From a column's title up through its wrappers, and from its body down to its list. */
const LEVELS = 3;

/** A drop on the title of a column is meant for the list under it, where only that takes drops. */
export function dropSpotOf(spot: Spot): Spot {
  if (!spot.words || nearest(spot.element, isOffered)) return spot;
  let title: Element | null = spot.element;
  for (let up = 0; title && up < LEVELS; up++, title = parentOf(title)) {
    let list = plain(title).nextElementSibling;
    for (let down = 0; list && down < LEVELS; down++, list = plain(list).firstElementChild) {
      const isTall = plain(list).clientHeight > plain(title).clientHeight;
      if (listenerOf(list) && isTall) return { element: list };
    }
    if (plain(title).previousElementSibling) break;
  }
  return spot;
}
