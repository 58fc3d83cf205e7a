// A new control stands in for one that left only if it was put where that one was taken out.
import { idOf } from "../dom/node-ids.js";
import { attribute, plain } from "../dom/tree.js";
import { type Box, shapeOf } from "../walk/box.js";
import type { PlacedControl } from "./placed-control.js";

/** The element that stayed, and the kind of thing in it that came or went. */
function siteOf(start: Box, stayed: (box: Box) => boolean): string {
  let part = "";
  let box: Box | undefined = start;
  for (; box && !stayed(box); box = box.parent)
    part = box === start ? box.tag : `${shapeOf(box)} ${box.role} ${attribute(box.element, "aria-label")}`;
  return `${box ? idOf(box.element) : 0} ${part}`;
}

/** For the controls that came or went in walk number `walk`, by node. */
export function sitesOf(before: PlacedControl[], now: PlacedControl[], walk: number): [number, string][] {
  if (before.length === 0) return [];
  const shortest = Math.min(before.length, now.length);
  const isSameAt = (at: number): boolean => before.at(at)?.record.node === now.at(at)?.record.node;
  let [head, tail] = [0, 0];
  while (head < shortest && isSameAt(head)) head++;
  while (head + tail < shortest && isSameAt(-1 - tail)) tail++;
  const [olds, news] = [before.slice(head, before.length - tail), now.slice(head, now.length - tail)];
  const onlyIn = (one: PlacedControl[], other: PlacedControl[]): PlacedControl[] => {
    const nodes = new Set(other.map(({ record }) => record.node));
    return one.filter(({ record }) => !nodes.has(record.node));
  };
  return [
    ...onlyIn(olds, news).map(({ box, record }): [number, string] => [
      record.node,
      siteOf(box, ({ element }) => plain(element).isConnected),
    ]),
    ...onlyIn(news, olds).map(({ box, record }): [number, string] => [
      record.node,
      siteOf(box, ({ since }) => since < walk),
    ]),
  ];
}
