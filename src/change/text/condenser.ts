// Shortens a text: what the caller has been given before is folded, and what is beyond a budget is left out.
import type { Line, Snapshot } from "../../model/line.js";
import { count, type Style } from "../../snapshot/style.js";
import { layOut, standingAlone, type WrittenLine } from "../../snapshot/text/layout.js";
import { GAP_ADVICE, Gaps } from "./gaps.js";
import { GivenViews, type Recurrence } from "./given.js";
import { fitsWhole, LEAST_TOKENS, surplusOf } from "./overview.js";
import { foldAlike, runsOf, runText } from "./runs.js";

/** The budget of an overview. */
export interface Budget {
  tokens: number;
  /** Asked only if something must be left out. */
  onScreen(): Promise<ReadonlySet<Line> | undefined>;
}

/** So small a budget is for a reply that stands beside a search, and tells only what must not be missed. */
export const isBrief = (budget: Pick<Budget, "tokens"> | undefined): boolean =>
  budget !== undefined && budget.tokens < LEAST_TOKENS;

/** A page's lines, and the runs among them that can be folded. */
export interface FoldedPage {
  written: WrittenLine[];
  recurrences: Map<Line, Recurrence>;
  /** Fewer lines than this are written out, even if they have been given. */
  leastRun: number;
}

const linesOf = (some: Iterable<WrittenLine>): Line[] => [...some].flatMap(({ line }) => line ?? []);

export class Condenser {
  readonly given = new GivenViews();
  readonly gaps = new Gaps();

  recurring(lines: Line[], style: Style, leastRun: number): FoldedPage {
    const written = layOut(lines, style);
    const recurrences = this.given.recurrences(lines, style);
    const runs = runsOf(written, ({ line }) => line && recurrences.get(line)?.run);
    for (const { kind, items } of runs)
      if (kind && items.length < leastRun) for (const { line } of items) recurrences.delete(line as Line);
    return { written, recurrences, leastRun };
  }

  /** All of a page that is not known, or as much as the budget takes. */
  async page(page: FoldedPage, snapshot: Snapshot, style: Style, budget: Budget | undefined): Promise<string[]> {
    const { written, recurrences } = page;
    const isKnown = (line: Line): boolean => recurrences.get(line)?.run !== undefined;
    const wasLeftOut = (line: Line): boolean => recurrences.get(line)?.wasLeftOut ?? false;
    this.given.noteText();
    const isWhole = !budget || (fitsWhole(written, budget.tokens, isKnown) && !snapshot.lines.some(wasLeftOut));
    const surplus = isWhole
      ? new Set<WrittenLine>()
      : surplusOf(written, { tokens: budget.tokens, onScreen: await budget.onScreen(), isKnown, wasLeftOut });
    const write = (part: WrittenLine[]): string[] => folded({ ...page, written: part }, style);
    if (!isBrief(budget) || surplus.size === 0) return this.withGaps(written, surplus, snapshot, budget, write);
    this.given.noteText({ shown: [], leftOut: linesOf(surplus) });
    return write(written.filter((one) => !surplus.has(one)));
  }

  /** All of an outcome's changes, or as many as the budget takes. */
  changes(written: WrittenLine[], snapshot: Snapshot, budget: Budget | undefined): string[] {
    const surplus =
      !budget || fitsWhole(written, budget.tokens)
        ? new Set<WrittenLine>()
        : surplusOf(written, { tokens: budget.tokens });
    this.given.noteText({ shown: written.flatMap((one) => (surplus.has(one) ? [] : (one.line ?? []))) });
    return this.withGaps(written, surplus, snapshot, budget, (part) => part.map(({ text }) => text));
  }

  private withGaps(
    written: WrittenLine[],
    surplus: Set<WrittenLine>,
    snapshot: Snapshot,
    budget: Budget | undefined,
    write: (part: WrittenLine[]) => string[],
  ): string[] {
    if (surplus.size === 0) return write(written);
    const isBare = isBrief(budget);
    this.given.noteText({ shown: [], leftOut: linesOf(surplus) });
    const texts = runsOf(written, (one) => surplus.has(one)).flatMap(({ kind: isGap, items }, at, runs) => {
      if (!isGap) return write(items);
      const lines = linesOf(items);
      const others = items.length - lines.length;
      if (lines.length === 0) return `… ${count(others, "more change")}`;
      const isTitled = runs[at - 1]?.items.at(-1)?.line?.kind === "heading";
      const margin = /^ */.exec(items[0]?.text ?? "")?.[0];
      return `${margin}${this.gaps.text(lines, snapshot, isBare ? "size" : isTitled ? "titles" : "all")}${others > 0 ? `, and ${count(others, "other change")}` : ""}`;
    });
    return !isBare && this.given.advise() ? [...texts, GAP_ADVICE] : texts;
  }
}

export function folded({ written, recurrences, leastRun }: FoldedPage, style: Style): string[] {
  return runsOf(written, ({ line }) => line && recurrences.get(line)?.run).flatMap(({ kind, items }) => {
    if (!kind || items.length < leastRun) return foldAlike(standingAlone(items), style).map(({ text }) => text);
    return `= ${runText(linesOf(items), "as before")}`;
  });
}
