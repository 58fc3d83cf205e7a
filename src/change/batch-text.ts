// Several steps as one text: a line for each, and then what they changed together.
import type { Line, Snapshot } from "../model/line.js";
import { shorten } from "../model/words.js";
import { wordsOf } from "../snapshot/line-parts.js";
import { count, quote } from "../snapshot/style.js";
import { align, keyOf } from "./align.js";
import { isSamePage } from "./told.js";

/** Enough for a title and a sentence or two. */
const SHOWN_LENGTH = 160;
/** A text that several steps show, such as the days of each month, says nothing of one of them. */
const MOST_STEPS = 2;

export interface BatchStep {
  /** What was done. A wait has none. */
  cause: string | undefined;
  /** The step's events, as its outcome wrote them. */
  notes: string[];
  isNothing: boolean;
  after: Snapshot;
}

/** For each step: what was done, what it showed that the page no longer does, and its events. */
export function stepLines(before: Snapshot | undefined, steps: BatchStep[]): string[][] {
  const ends = new Set([...(before?.lines ?? []), ...(steps.at(-1)?.after.lines ?? [])].map(keyOf));
  const passing = steps.map(({ after }, index): Line[] => {
    const edits = align((steps[index - 1]?.after ?? before)?.lines ?? [], after.lines);
    return edits.flatMap(({ op, line }) => (op === "added" && !ends.has(keyOf(line)) && wordsOf(line) ? line : []));
  });
  const showings = new Map<string, number>();
  for (const lines of passing)
    for (const words of new Set(lines.map(wordsOf))) showings.set(words, (showings.get(words) ?? 0) + 1);

  return steps.map(({ cause = "waited", notes, isNothing, after }, index) => {
    const lines = passing[index] as Line[];
    const words = [...new Set(lines.map(wordsOf))].filter((one) => (showings.get(one) ?? 0) <= MOST_STEPS).join(" · ");
    const from = steps[index - 1]?.after ?? before;
    const hasPassedBy = from && !isSamePage(from, after) && !isSamePage(after, (steps.at(-1) as BatchStep).after);
    const size = words.length > SHOWN_LENGTH ? ` (${count(lines.length, "line")})` : "";
    const results = [
      isNothing && "nothing changed",
      hasPassedBy && `opened ${quote(shorten(after.title, SHOWN_LENGTH))}`,
      words && `showed ${quote(shorten(words, SHOWN_LENGTH))}${size}`,
    ].filter(Boolean);
    return [
      `${index + 1}. ${cause}${results.length > 0 ? `: ${results.join(", ")}` : ""}`,
      ...notes.map((note) => ` ${note}`),
    ];
  });
}
