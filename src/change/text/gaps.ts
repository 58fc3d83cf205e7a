// The parts that overviews have left out, each under a name that a reading takes as its scope.
import { PagedeltaError } from "../../model/errors.js";
import type { Line, Snapshot } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { elementsOf } from "../../snapshot/assemble.js";
import { forgetOldest } from "../../snapshot/forget.js";
import { groupBy } from "../../snapshot/group-by.js";
import { count, quote } from "../../snapshot/style.js";
import { recordsOf, wordsOf } from "../../snapshot/text/line-parts.js";
import { align, allEditsOf } from "../diff/align.js";
import { isSamePage } from "../told.js";
import { runText } from "./runs.js";

/** Each holds on to its snapshot. */
const GAPS_KEPT = 100;
const LIST_RECORDS = 3;
const NAMES_WRITTEN = 10;
const NAME_LENGTH = 24;

export const GAP_ADVICE =
  "… marks what is left out. find searches it all, and a read with a gap's @number as scope gives it.";

export const isGapName = (scope: string): boolean => /^@\d+$/.test(scope);

function summaryOf(lines: Line[], isTitled: boolean): string {
  const [list = []] = groupBy(recordsOf(lines), (record) => record.list).values();
  const listed = list.flatMap((record) => record.lines);
  if (list.length >= LIST_RECORDS && listed[0] === lines[0]) {
    const items = count(list.length, lines[0]?.kind === "row" ? "more row" : "more item");
    const rest = lines.slice(lines.indexOf(listed.at(-1) as Line) + 1);
    return `${items}${rest.length > 0 ? `, then ${summaryOf(rest, false)}` : ""}`;
  }
  const size = count(lines.length, "line");
  const titles = lines.filter(({ kind }) => kind === "heading").map(wordsOf);
  if (isTitled && titles.length <= 1) return size;
  // A label is a target, so a few of them tell the most for their tokens.
  const labels = elementsOf(lines).map(({ label }) => label);
  const names = [...new Set(titles.length > 1 ? titles : labels)].filter((name) => name.length > 1);
  if (names.length === 0) return lines.length === 1 ? size : runText(lines, "");
  const shown = names
    .filter((_, at) => at % Math.ceil(names.length / NAMES_WRITTEN) === 0)
    .map((one) => quote(shorten(one, NAME_LENGTH)));
  return `${size}, with ${shown.join(", ")}${names.length > shown.length ? ` and ${names.length - shown.length} more` : ""}`;
}

export class Gaps {
  private readonly named = new Map<string, { snapshot: Snapshot; lines: Line[] }>();
  private names = 0;

  /** `… @3 47 more rows`. Under a heading, `titles` are all the detail that it needs. */
  text(lines: Line[], snapshot: Snapshot, detail: "size" | "titles" | "all"): string {
    for (const [name, gap] of this.named) if (!isSamePage(gap.snapshot, snapshot)) this.named.delete(name);
    const name = `@${++this.names}`;
    this.named.set(name, { snapshot, lines });
    forgetOldest(this.named, GAPS_KEPT);
    return `… ${name} ${detail === "size" ? `${count(lines.length, "line")} left out` : summaryOf(lines, detail === "titles")}`;
  }

  /** What now stands in a gap: its lines that have stayed, and any that have come among them. */
  linesOf(name: string, now: Snapshot): Set<Line> {
    const gap = this.named.get(name);
    if (!gap || !isSamePage(gap.snapshot, now))
      throw new PagedeltaError("not-found", `The scope ${quote(name)} is no gap in an overview of this page.`);
    const own = new Set(gap.lines);
    const lines = new Set<Line>();
    let isInside = false;
    for (const edit of allEditsOf(align(gap.snapshot.lines, now.lines))) {
      if (edit.op === "same") isInside = own.has(edit.old);
      else if (edit.op === "removed") isInside ||= own.has(edit.line);
      if (isInside && edit.op !== "removed") lines.add(edit.line);
    }
    return lines;
  }
}
