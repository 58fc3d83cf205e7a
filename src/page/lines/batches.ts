// The unchanged rows of a long list are repeated a batch at a time. Each row then costs only a comparison by identity.
import { commonEnds } from "../../model/common-ends.js";
import { type Box, isBox, type Passage } from "../walk/box.js";
import { breaksLine } from "./breaks.js";
import { areWrittenAlike } from "./passages.js";
import { isRecordByRole } from "./scopes.js";

/** In children of the list. */
export const BATCH_LENGTH = 100;

interface RowBatch {
  items: Box["children"];
  /** The list's own look, on which it rests whether an item breaks the line. */
  look: number;
  passage: Passage;
}

/** Those of the latest writing, by their first records. */
let latest = new Map<Box, RowBatch>();

/** The batches of one writing of the page. Those that it does not ask for are let go. */
export class RowBatches {
  private readonly earlier = latest;

  constructor() {
    latest = new Map();
  }

  /** One passage for the batch of a list's children that begins at `start`, if there is such a batch. */
  at({ children, role, look }: Box, start: number): Passage | undefined {
    if (start % BATCH_LENGTH !== 0 || start + BATCH_LENGTH > children.length || role === "row") return undefined;
    const items = children.slice(start, start + BATCH_LENGTH);
    const first = items.find(isBox);
    if (!first?.passage) return undefined;
    const known = this.earlier.get(first);
    const stands =
      known?.look === look &&
      areWrittenAlike(known.passage.setting, first.passage.setting) &&
      commonEnds(known.items, items)[0] === BATCH_LENGTH;
    const passage = stands ? known.passage : joined(items.filter(isBox), first.passage);
    if (passage) latest.set(first, { items, look, passage });
    return passage;
  }
}

/** Undefined unless each box is a record whatever its neighbours are, and has a final passage like `first`. */
function joined(boxes: Box[], first: Passage): Passage | undefined {
  const fits = (box: Box): boolean =>
    box.passage?.isFinal === true &&
    areWrittenAlike(box.passage.setting, first.setting) &&
    isRecordByRole(box) &&
    breaksLine(box);
  if (!boxes.every(fits)) return undefined;
  const passages = boxes.map(({ passage }) => passage as Passage);
  return {
    ...first,
    lines: passages.flatMap(({ lines }) => lines),
    controls: passages.flatMap(({ controls }) => controls),
  };
}
