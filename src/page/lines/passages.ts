// A small block that has not changed is written as the same lines again, so they are kept with its box.
import type { LineRecord } from "../../model/line.js";
import type { Box } from "../walk/box.js";
import type { PlacedControl } from "./placed-control.js";

/** Writing one anew must be cheap, and yet a page must have few. */
const MOST = { characters: 2000, controls: 30 };

export interface Written {
  lines: LineRecord[];
  controls: PlacedControl[];
  /** The controls and frames that the lines name. */
  elements: Element[];
}

interface Passage extends Written {
  /** All else on which the lines depend. */
  setting: string;
}

const passages = new WeakMap<Box, Passage>();

export const isSmall = (box: Box): boolean => box.characters <= MOST.characters && box.controls <= MOST.controls;

/** Adds a box's lines to `output`. If they are not kept, `write` does so, and tells whether they may be. */
export function writePassage(box: Box, setting: string, output: Written, write: () => boolean): void {
  const { lines, controls, elements } = output;
  const kept = passages.get(box);
  if (kept?.setting === setting) {
    for (const line of kept.lines) lines.push(line);
    controls.push(...kept.controls);
    elements.push(...kept.elements);
    return;
  }
  const from = { lines: lines.length, controls: controls.length, elements: elements.length };
  if (!write()) return;
  passages.set(box, {
    setting,
    lines: lines.slice(from.lines),
    controls: controls.slice(from.controls),
    elements: elements.slice(from.elements),
  });
}
