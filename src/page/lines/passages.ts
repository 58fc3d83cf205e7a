// A small block that has not changed is written as the same lines again, so they are kept with its box.
import type { LineRecord } from "../../model/line.js";
import type { Box, PlacedControl } from "../walk/box.js";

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

/** Adds a box's lines to `output`, and tells whether they were kept. */
export function repeatPassage(box: Box, setting: string, output: Written): boolean {
  const kept = passages.get(box);
  if (kept?.setting !== setting) return false;
  for (const line of kept.lines) output.lines.push(line);
  output.controls.push(...kept.controls);
  output.elements.push(...kept.elements);
  return true;
}

/** Gives a function that keeps, as a box's lines, all that `output` has gained by then. */
export function recordPassage(box: Box, setting: string, { lines, controls, elements }: Written): () => void {
  const from = { lines: lines.length, controls: controls.length, elements: elements.length };
  return () =>
    passages.set(box, {
      setting,
      lines: lines.slice(from.lines),
      controls: controls.slice(from.controls),
      elements: elements.slice(from.elements),
    });
}
