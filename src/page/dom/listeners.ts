// What elements listen for. Only the browser knows, so it is told from outside.
import type { Gesture } from "../../model/outline.js";
import type { ListenerKind } from "../../model/probe.js";

const kinds = new WeakMap<Element, ListenerKind>();
const byBrowserId = new Map<number, Element>();

const gestures = new WeakMap<Element, Gesture[]>();

export const gesturesOf = (element: Element): Gesture[] => gestures.get(element) ?? [];

export const noteGestures = (element: Element, listened: Gesture[]): void => void gestures.set(element, listened);

export const listenerOf = (element: Element): ListenerKind | undefined => kinds.get(element);

export function noteListener(id: number, element: Element, kind: ListenerKind): void {
  kinds.set(element, kind);
  byBrowserId.set(id, element);
}

export function forgetListener(id: number): Element | undefined {
  const element = byBrowserId.get(id);
  byBrowserId.delete(id);
  if (element) kinds.delete(element);
  return element;
}
