// Several steps as one text: a line for each, and then what they changed together.

import type { Line, Snapshot } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { count, quote } from "../../snapshot/style.js";
import { wordsBy, wordsOf } from "../../snapshot/text/line-parts.js";
import { align, keyOf, linesOf } from "../diff/align.js";
import { isSamePage } from "../told.js";

/** Enough for a title and a sentence or two. */
const SHOWN_LENGTH = 160;
/** A text that several steps show, such as the days of each month, says nothing of one of them. */
const MOST_STEPS = 2;
/** So few new lines are a step's answer, as of a status line, however often that comes back. */
const ANSWER_LINES = 2;

export interface BatchStep {
  /** What was done. A wait has none. */
  cause: string | undefined;
  /** The step's events, as a brief text or a full one writes them. */
  notesIn(isBrief: boolean): string[];
  isNothing: boolean;
  after: Snapshot;
}

/** A row that is a control is named by its cells. */
const shownWordsOf = wordsBy(({ role, label }) => (role === "row" ? "" : label));

/** For each step, the lines that it brought and that did not last to the end. */
function passingLines(before: Snapshot | undefined, steps: BatchStep[]): Line[][] {
  let lasting = new Set(steps.at(-1)?.after.lines.map(keyOf));
  const passing: Line[][] = [];
  for (const [index, { after }] of [...steps.entries()].reverse()) {
    lasting = new Set(after.lines.map(keyOf).filter((key) => lasting.has(key)));
    const added = linesOf(align((steps[index - 1]?.after ?? before)?.lines ?? [], after.lines).edits, "added");
    passing[index] = added.filter((line) => !lasting.has(keyOf(line)) && wordsOf(line));
  }
  return passing;
}

/** For each step: what was done, what it showed for a while, and its events. */
export function stepLines(before: Snapshot | undefined, steps: BatchStep[], isBrief = false): string[][] {
  const ends = new Set([...(before?.lines ?? []), ...(steps.at(-1)?.after.lines ?? [])].map(keyOf));
  const passing = passingLines(before, steps);
  const showings = new Map<string, number>();
  for (const lines of passing)
    for (const words of new Set(lines.map(wordsOf))) showings.set(words, (showings.get(words) ?? 0) + 1);
  const isOwn = (line: Line): boolean => !ends.has(keyOf(line)) && (showings.get(wordsOf(line)) ?? 0) <= MOST_STEPS;

  return steps.map(({ cause = "waited", notesIn, isNothing, after }, index) => {
    const all = passing[index] as Line[];
    const lines = all.length <= ANSWER_LINES ? all : all.filter(isOwn);
    const words = [...new Set(lines.map(shownWordsOf))].join(" · ");
    const from = steps[index - 1]?.after ?? before;
    const hasPassedBy = from && !isSamePage(from, after) && !isSamePage(after, (steps.at(-1) as BatchStep).after);
    const size = words.length > SHOWN_LENGTH ? ` (${count(lines.length, "line")})` : "";
    const results = [
      isNothing && "nothing changed",
      hasPassedBy && `opened ${quote(shorten(after.title, SHOWN_LENGTH))}`,
      // A step's few lines may be its answer, which no later search would find.
      words && !(isBrief && lines.length > ANSWER_LINES) && `showed ${quote(shorten(words, SHOWN_LENGTH))}${size}`,
    ].filter(Boolean);
    const head = `${index + 1}. ${cause}${results.length > 0 ? `: ${results.join(", ")}` : ""}`;
    return [head, ...notesIn(isBrief).map((note) => ` ${note}`)];
  });
}
