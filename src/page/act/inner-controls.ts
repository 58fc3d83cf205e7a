// Controls inside a target, which would take a press that is meant for it.
import { isOffered } from "../dom/node-ids.js";
import { contains, nearest } from "../dom/tree.js";

/** Those that were not under the point until the pointer came. They may stay, so a later step must know them too. */
export const latecomers = new WeakSet<Element>();

/** The nearest element that passes the test, from `hit` up to the target and without it. */
export function between(hit: Element | null, target: Element, test: (element: Element) => boolean): Element | null {
  const found = nearest(hit, (element) => element === target || test(element));
  return found !== target && contains(target, found) ? found : null;
}

export function isOnLatecomer(hit: Element, target: Element): boolean {
  const control = between(hit, target, isOffered);
  return control !== null && latecomers.has(control);
}
