// What the caller has really been given, so that a view which comes again is not written again.
import { spliceOf } from "../../model/common-ends.js";
import type { Line } from "../../model/line.js";
import type { Style } from "../../snapshot/style.js";
import { lineText } from "../../snapshot/text/line-text.js";
import { allEditsOf, type LineAlignment } from "../diff/align.js";

/** Bounds the memory: the older half of a full history is dropped. */
const LINES_KEPT = 20_000;
/** A common line starts many runs, and only the latest few are tried. */
const STARTS_TRIED = 6;

/** A line that has left the page. Undefined ends a run. */
type GivenLine = { text: string; wasLeftOut: boolean } | undefined;

/** Lines that stood just so in one earlier view. */
export interface Recurrence {
  /** Shared by the lines of one run, all of which were written out then. */
  run?: object;
  wasLeftOut: boolean;
}

export class GivenViews {
  /** The lines of the page as it has been told that no text has shown. */
  private leftOut: ReadonlySet<Line> = new Set();
  private history: GivenLine[] = [];
  private starts = new Map<string, number[]>();
  private isAdvised = false;

  /** Gives a function that takes back all that is noted from now on. */
  checkpoint(): () => void {
    const { leftOut, history, starts, isAdvised } = this;
    const { length } = history;
    return () => {
      Object.assign(this, { leftOut, history, starts, isAdvised });
      history.length = Math.min(length, history.length);
    };
  }

  /** `shown` is now known, and `leftOut` not. With neither, the whole page is known. */
  noteText(part?: { shown: Line[] | ReadonlySet<Line>; leftOut?: Line[] }): void {
    if (part && !part.leftOut && ![...part.shown].some((line) => this.leftOut.has(line))) return;
    const lines = new Set(part ? [...this.leftOut, ...(part.leftOut ?? [])] : []);
    if (lines.size > 0) for (const line of part?.shown ?? []) lines.delete(line);
    this.leftOut = lines;
  }

  /** True only the first time, when the caller must be told what a gap is. */
  advise(): boolean {
    const isFirst = !this.isAdvised;
    this.isAdvised = true;
    return isFirst;
  }

  isLeftOut(line: Line): boolean {
    return this.leftOut.has(line);
  }

  /** Follows the lines that were left out into the next snapshot. */
  follow(alignment: LineAlignment): void {
    const { leftOut } = this;
    if (leftOut.size === 0 || !spliceOf(alignment.before, alignment.after).went.some((line) => leftOut.has(line)))
      return;
    const edits = allEditsOf(alignment);
    this.leftOut = new Set(edits.flatMap((edit) => (edit.op === "same" && leftOut.has(edit.old) ? edit.line : [])));
  }

  /** For lines that stood one after another, and leave the page. */
  remember(lines: Line[], style: Style): void {
    if (this.history.length > LINES_KEPT) {
      const kept = this.history.slice(-LINES_KEPT / 2);
      [this.history, this.starts] = [[], new Map()];
      for (const entry of kept) this.append(entry);
    }
    for (const line of lines.slice(0, LINES_KEPT))
      this.append({ text: lineText(line, style, false), wasLeftOut: this.leftOut.has(line) });
    this.append(undefined);
  }

  /** Splits lines, from the top, into the longest runs that an earlier view had. */
  recurrences(lines: Line[], style: Style): Map<Line, Recurrence> {
    const found = new Map<Line, Recurrence>();
    if (this.history.length === 0) return found;
    const texts = lines.map((line) => lineText(line, style, false));
    for (let at = 0; at < lines.length; ) {
      const { start, length } = this.longestRun(texts, at);
      let run = {};
      for (const [offset, entry] of this.history.slice(start, start + length).entries()) {
        const wasLeftOut = entry?.wasLeftOut ?? false;
        if (wasLeftOut) run = {};
        found.set(lines[at + offset] as Line, { run: wasLeftOut ? undefined : run, wasLeftOut });
      }
      at += Math.max(length, 1);
    }
    return found;
  }

  private longestRun(texts: string[], at: number): { start: number; length: number } {
    let best = { start: 0, length: 0 };
    for (const start of this.starts.get(texts[at] as string) ?? []) {
      let length = 0;
      while (at + length < texts.length && this.history[start + length]?.text === texts[at + length]) length++;
      if (length >= best.length) best = { start, length };
    }
    return best;
  }

  private append(entry: GivenLine): void {
    if (entry)
      this.starts.set(entry.text, [...(this.starts.get(entry.text) ?? []), this.history.length].slice(-STARTS_TRIED));
    this.history.push(entry);
  }
}
