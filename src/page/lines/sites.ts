// A new control stands in for one that left only if it was put where that one was taken out.
import type { Splice } from "../../model/common-ends.js";
import { idOf } from "../dom/node-ids.js";
import { attribute, plain } from "../dom/tree.js";
import type { PlacedControl } from "../walk/box.js";
import { type Box, shapeOf } from "../walk/box.js";

/** The element that stayed, and the kind of thing in it that came or went. */
function siteOf(start: Box, stayed: (box: Box) => boolean): string {
  let part = "";
  let box: Box | undefined = start;
  for (; box && !stayed(box); box = box.parent)
    part = box === start ? box.tag : `${shapeOf(box)} ${box.role} ${attribute(box.element, "aria-label")}`;
  return `${box ? idOf(box.element) : 0} ${part}`;
}

/** For the controls that came or went in walk number `walk`, by node. */
export function sitesOf({ went, came }: Splice<PlacedControl>, walk: number): [number, string][] {
  const onlyIn = (one: PlacedControl[], other: PlacedControl[], stayed: (box: Box) => boolean): [number, string][] => {
    const nodes = new Set(other.map(({ record }) => record.node));
    return one
      .filter(({ record }) => !nodes.has(record.node))
      .map(({ box, record }) => [record.node, siteOf(box, stayed)]);
  };
  return [
    ...onlyIn(went, came, ({ element }) => plain(element).isConnected),
    ...onlyIn(came, went, ({ since }) => since < walk),
  ];
}
