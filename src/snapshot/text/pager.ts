import { createHash } from "node:crypto";
import { PagedeltaError } from "../../model/errors.js";
import { cutPoint } from "../../model/words.js";
import { count } from "../style.js";
import { estimateTokens } from "./tokens.js";

/** Even the smallest budget gets this much of the text, so that a cursor always moves on. */
const LEAST_TOKENS = 8;
/** Tokens are estimated, so part of a budget is kept in reserve. */
const BUDGET_USED = 0.85;
/** Some clients count a token for this many bytes, whatever they are. */
const BYTES_PER_TOKEN = 4;
const CURSOR = /^([0-9a-f]{8})\.(\d+)(?:\.(\d+))?$/;

interface TextPosition {
  line: number;
  offset: number;
}

/** One part of a long text. */
interface TextPart {
  /** With its header, and a last line that gives the cursor. */
  text: string;
  /** The index of its first line, and what it has of each of its lines. */
  start: number;
  lines: string[];
  /** It has only a piece of its first or its last line. */
  isSplit: boolean;
  linesLeft: number;
  nextCursor?: string;
}

export const fingerprintOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** How much of a budget a text takes, with the reserve. */
export const costOf = (text: string): number =>
  Math.max(estimateTokens(text), Buffer.byteLength(text) / BYTES_PER_TOKEN) / BUDGET_USED;

/** A huge text is not measured. */
export const fitsIn = (text: string, tokens: number): boolean =>
  text.length <= tokens * BYTES_PER_TOKEN && costOf(text) <= tokens;

/** Hands over lines in parts that keep to a budget. A cursor works only for the text that gave it. */
export class Pager {
  private cachedId: string | undefined;

  /** `subject` tells apart texts with the same lines. */
  constructor(
    private readonly lines: string[],
    private readonly subject = "",
  ) {}

  get firstCursor(): string {
    return this.cursorAt({ line: 0, offset: 0 });
  }

  owns(cursor: string): boolean {
    return CURSOR.exec(cursor)?.[1] === this.id;
  }

  part(header: string[], maxTokens: number, cursor?: string): TextPart {
    const from = this.positionOf(cursor);
    const budget = maxTokens - costOf([...header, ""].join("\n"));
    let { lines, next } = this.take(from, budget);
    // The closing line needs room only if something is cut.
    if (next) ({ lines, next } = this.take(from, budget - costOf(this.footer(next)) - 2));
    return {
      text: [...header, ...lines, ...(next ? [this.footer(next)] : [])].join("\n"),
      start: from.line,
      lines,
      isSplit: from.offset > 0 || Boolean(next?.offset),
      linesLeft: next ? this.lines.length - next.line : 0,
      nextCursor: next && this.cursorAt(next),
    };
  }

  private get id(): string {
    this.cachedId ??= fingerprintOf([this.subject, ...this.lines].join("\n")).slice(0, 8);
    return this.cachedId;
  }

  private cursorAt({ line, offset }: TextPosition): string {
    return `${this.id}.${line}${offset > 0 ? `.${offset}` : ""}`;
  }

  private footer(next: TextPosition): string {
    return `${count(this.lines.length - next.line, "more line")}: read with cursor=${this.cursorAt(next)}`;
  }

  private positionOf(cursor: string | undefined): TextPosition {
    if (cursor === undefined) return { line: 0, offset: 0 };
    const [, , line, offset = 0] = CURSOR.exec(cursor) ?? [];
    if (this.owns(cursor) && Number(line) < this.lines.length) return { line: Number(line), offset: Number(offset) };
    const cause = line === undefined ? "is not one that a reading gave" : "belongs to a page that has changed since";
    throw new PagedeltaError("bad-input", `The cursor ${cause}. Read again without it.`);
  }

  private take(from: TextPosition, budget: number): { lines: string[]; next?: TextPosition } {
    const lines: string[] = [];
    let left = Math.max(budget, LEAST_TOKENS);
    for (let line = from.line; line < this.lines.length; line++) {
      const offset = line === from.line ? from.offset : 0;
      // The rest of a split line gets a mark of ours, so that the page's words never start a line.
      const mark = offset > 0 ? "…" : "";
      const rest = (this.lines[line] as string).slice(offset);
      const fits = fitsIn(`${mark}${rest}\n`, left);
      if (!fits && line > from.line) return { lines, next: { line, offset: 0 } };
      const length = fits ? rest.length : fittingLength(rest, left - 3);
      lines.push(mark + rest.slice(0, length));
      if (length < rest.length) return { lines, next: { line, offset: offset + length } };
      left -= costOf(`${mark}${rest}\n`);
    }
    return { lines };
  }
}

/** How much of a text fits in a budget, not ending inside a ref. */
function fittingLength(text: string, tokens: number): number {
  let length = Math.min(text.length, Math.floor(tokens * BYTES_PER_TOKEN));
  while (length > LEAST_TOKENS && !fitsIn(text.slice(0, length), tokens)) length = Math.floor(length * 0.9);
  const end = cutPoint(text, Math.max(length, LEAST_TOKENS));
  const open = text.lastIndexOf("[", end - 1);
  const close = text.indexOf("]", open);
  return open >= 0 && close >= end && close - open <= "[ab123".length ? close + 1 : Math.min(end, text.length);
}
