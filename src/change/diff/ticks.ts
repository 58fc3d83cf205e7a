import type { Line } from "../../model/line.js";
import { groupBy } from "../../snapshot/group-by.js";
import { type Edit, keyOf } from "./align.js";

const withoutNumbers = (line: Line): string =>
  keyOf(line).replace(/^text .*/gm, (text) => text.replace(/[-+]?[\d.,:]+/g, "0"));

/** Sets apart the lines in which a clock or a ticker only changed its numbers, so that they drown nothing. */
export function withoutTicks(edits: Edit[]): { edits: Edit[]; ticks: Line[] } {
  const ticking = edits.filter(({ op, line }) => op === "added" && line.ticking);
  if (ticking.length === 0) return { edits, ticks: [] };
  const removed = groupBy(edits.filter(({ op }) => op === "removed").reverse(), ({ line }) => withoutNumbers(line));
  const replaced = new Map<Edit, Edit>();
  for (const edit of ticking) {
    const old = removed.get(withoutNumbers(edit.line))?.pop();
    if (old) replaced.set(edit, old);
  }
  const olds = new Set(replaced.values());
  return {
    edits: edits.flatMap((edit): Edit[] => {
      const old = replaced.get(edit);
      if (old) return [{ op: "same", line: edit.line, old: old.line }];
      return olds.has(edit) ? [] : [edit];
    }),
    ticks: [...replaced.keys()].map(({ line }) => line),
  };
}
