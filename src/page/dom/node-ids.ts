// Numbers by which the outside names the controls and frames of this document.
import type { Refusal } from "../../model/probe.js";

export const NO_LONGER_THERE: Refusal = { refused: "stale-ref", reason: "is no longer on the page" };

const ids = new WeakMap<Element, number>();
const offered = new Map<number, Element>();
let nextId = 1;

export function idOf(element: Element): number {
  let id = ids.get(element);
  if (id === undefined) {
    id = nextId++;
    ids.set(element, id);
  }
  return id;
}

/** Only the elements of the latest lines can be named, so that no removed node is kept alive. */
export function offerElements(went: Element[], came: Element[]): void {
  for (const element of went) offered.delete(idOf(element));
  for (const element of came) offered.set(idOf(element), element);
}

export const elementOf = (id: number): Element | undefined => offered.get(id);

export const isOffered = (element: Element): boolean => offered.has(ids.get(element) ?? 0);
