// A small block that has not changed is written as the same lines again, so they are kept with its box.
import type { Box, Passage, PassageSetting, PlacedControl, Written } from "../walk/box.js";
import { mayTakeCaption } from "./captions.js";
import { jsonOf } from "./patch.js";
import { areKnownByRowsIn } from "./rows.js";
import { takesStateFromWithin } from "./states.js";

/** Writing one anew must be cheap, and yet a page must have few. */
const SMALL = { characters: 2000, controls: 30 };

export interface Output extends Written {
  /** The indexes of the controls that are in no final passage. */
  open: number[];
}

export const isSmall = (box: Box): boolean => box.characters <= SMALL.characters && box.controls <= SMALL.controls;

export const areWrittenAlike = (a: PassageSetting, b: PassageSetting): boolean =>
  a.depth === b.depth &&
  a.list === b.list &&
  a.scopeKey === b.scopeKey &&
  a.muted === b.muted &&
  a.preformatted === b.preformatted;

/** The passages of one writing of the page. */
export class Passages {
  /** The one that is being written. */
  private present: { isKept: boolean } | undefined;
  /** The boxes that have got a new one. */
  private readonly recorded: Box[] = [];

  constructor(private readonly output: Output) {}

  get isWriting(): boolean {
    return this.present !== undefined;
  }

  /** Writes kept lines again if they still hold, and tells whether it did. */
  repeat(passage: Passage | undefined, setting: PassageSetting): boolean {
    if (!passage || !areWrittenAlike(passage.setting, setting)) return false;
    const { lines, controls, open } = this.output;
    for (const line of passage.lines) lines.push(line);
    for (const control of passage.controls) {
      if (!passage.isFinal) open.push(controls.length);
      controls.push(control);
    }
    return true;
  }

  /** Returns a function that keeps with the box all that has been written by then. */
  record(box: Box, setting: PassageSetting): () => void {
    const { lines, controls } = this.output;
    const [firstLine, firstControl] = [lines.length, controls.length];
    const present = { isKept: true };
    this.present = present;
    return () => {
      this.present = undefined;
      if (!present.isKept) return;
      box.passage = { lines: lines.slice(firstLine), controls: controls.slice(firstControl), setting, isFinal: false };
      this.recorded.push(box);
    };
  }

  /** The present passage has met a frame, or something that depends on what is outside it, and so is not kept. */
  discard(): void {
    if (this.present) this.present.isKept = false;
  }

  /** Makes the new passages final where they can be. Call it once their controls have captions, rows and states. */
  finish(): void {
    this.recorded.forEach(finishPassage);
  }
}

function finishPassage(box: Box): void {
  const passage = box.passage as Passage;
  const { controls } = passage;
  const standsAlone = (control: PlacedControl): boolean =>
    !mayTakeCaption(control) && takesStateFromWithin(control, box);
  if (!areKnownByRowsIn(box, controls) || !controls.every(standsAlone)) return;
  passage.isFinal = true;
  passage.lines = passage.lines.map(jsonOf);
}
