// Controls inside a target, which would take a press that is meant for it.
import { ON_HOVER, pastLooksOf } from "../dom/look.js";
import { isOffered } from "../dom/node-ids.js";
import { contains, nearest } from "../dom/tree.js";
import type { Spot } from "./spots.js";

/** Those that were not under the point until the pointer came. They may stay, so a later step must know them too. */
export const latecomers = new WeakSet<Element>();

/** The nearest element that passes the test, from `hit` up to the target and without it. */
export function between(hit: Element | null, target: Element, test: (element: Element) => boolean): Element | null {
  const found = nearest(hit, (element) => element === target || test(element));
  return found !== target && contains(target, found) ? found : null;
}

/** A reading offers a control that waits for the pointer, so it may seem to have been there all along. */
export const isLatecomer = (control: Element, target: Element): boolean =>
  latecomers.has(control) || between(control, target, (one) => (pastLooksOf(one) & ON_HOVER) !== 0) !== null;

export function isOnLatecomer(hit: Element, target: Element): boolean {
  const control = between(hit, target, isOffered);
  return control !== null && isLatecomer(control, target);
}

/** The control at `hit` inside the element of some words, if it holds none of them. */
export function controlOverWords(hit: Element | null, { element, words }: Spot): Element | null {
  const control = words ? between(hit, element, isOffered) : null;
  return control && !words?.range.intersectsNode(control) ? control : null;
}
