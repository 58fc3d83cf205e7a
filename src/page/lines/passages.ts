// A small block that has not changed is written as the same lines again, so they are kept with its box.
import type { Box, Passage, PlacedControl, Written } from "../walk/box.js";
import { mayTakeCaption } from "./captions.js";
import { jsonOf } from "./patch.js";
import { areKnownByRowsIn } from "./rows.js";
import { takesStateFromWithin } from "./states.js";

/** Writing one anew must be cheap, and yet a page must have few. */
const SMALL = { characters: 2000, controls: 30 };

export const isSmall = (box: Box): boolean => box.characters <= SMALL.characters && box.controls <= SMALL.controls;

export function repeatPassage({ lines, controls, elements }: Passage, output: Written): void {
  for (const line of lines) output.lines.push(line);
  for (const control of controls) output.controls.push(control);
  for (const element of elements) output.elements.push(element);
}

/** Returns a function that copies all that `output` has gained by then. */
export function recordPassage({ lines, controls, elements }: Written): () => Written {
  const from = { lines: lines.length, controls: controls.length, elements: elements.length };
  return () => ({
    lines: lines.slice(from.lines),
    controls: controls.slice(from.controls),
    elements: elements.slice(from.elements),
  });
}

/**
 * For a new passage whose controls have their captions, rows and states. If nothing outside it bears on those, it is
 * final: while its box stands, no pass looks into it again.
 */
export function finishPassage(box: Box): void {
  const passage = box.passage as Passage;
  const { controls } = passage;
  const standsAlone = (control: PlacedControl): boolean =>
    !mayTakeCaption(control) && takesStateFromWithin(control, box);
  if (!areKnownByRowsIn(box, controls) || !controls.every(standsAlone)) return;
  for (const control of controls) control.isFinal = true;
  passage.lines = passage.lines.map(jsonOf);
}
