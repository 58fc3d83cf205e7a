// What can be dragged, and where to. One of each kind stands for its whole list.
import { listenerOf } from "../dom/listeners.js";
import { HANDLE } from "../dom/look.js";
import { attribute } from "../dom/tree.js";
import { type Box, forEachBox } from "../walk/box.js";
import { shapeOf } from "./surroundings.js";

/** A library that listens at the list marks its items, as jQuery UI, SortableJS and dnd-kit do. */
const LIBRARY_CLASS = /\b(?:sortable|drag)-(?:handle|item)\b|\bdraggable\b/;
const LIBRARY_ROLE = /^(?:sortable|draggable)$/;

function isDraggable({ element, look }: Box): boolean {
  const isMarked =
    LIBRARY_CLASS.test(attribute(element, "class") ?? "") ||
    LIBRARY_ROLE.test(attribute(element, "aria-roledescription") ?? "");
  return attribute(element, "draggable") === "true" || (look & HANDLE) !== 0 || isMarked;
}

/** Pairs the first of each kind with a place that takes drops, or else with the last of its kind. */
export function dragsIn(top: Box): [source: Box, destination: Box][] {
  const kinds = new Map<string, Box[]>();
  const zones: Box[] = [];
  forEachBox(top, (box) => {
    if (box.showing === 0) return;
    const { element } = box;
    if (listenerOf(element) === "drop") zones.push(box);
    const isInside = (): boolean => [...kinds.values()].some((all) => all.at(-1)?.element.contains(element));
    if (!isDraggable(box) || isInside()) return;
    const shape = shapeOf(element);
    kinds.set(shape, [...(kinds.get(shape) ?? []), box]);
  });
  return [...kinds.values()].flatMap(([source, ...others]): [Box, Box][] => {
    if (!source) return [];
    const isNative = attribute(source.element, "draggable") === "true";
    const zone = isNative ? zones.find(({ element }) => !element.contains(source.element)) : undefined;
    const destination = zone ?? others.at(-1);
    return destination ? [[source, destination]] : [];
  });
}
