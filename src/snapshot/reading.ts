import { createHash } from "node:crypto";
import { PagedeltaError } from "../model/errors.js";
import type { Line, Snapshot } from "../model/line.js";
import type { PlanningProfile, Reading } from "../model/reading.js";
import { cutPoint } from "../model/words.js";
import { controlsOf, elementsOf } from "./assemble.js";
import { interactiveLines, layOut, type WrittenLine } from "./layout.js";
import { NOTICE, pageText } from "./line-text.js";
import { linesIn } from "./stable.js";
import { count, type Style } from "./style.js";
import { estimateTokens } from "./tokens.js";

/** Even the smallest budget gets this much of the page, so that a cursor always moves on. */
const LEAST_TOKENS = 8;
/** Tokens are estimated, so part of a budget is kept in reserve. */
const BUDGET_USED = 0.9;
const CURSOR = /^([0-9a-f]{8})\.(\d+)(?:\.(\d+))?$/;

export interface View {
  profile: PlanningProfile;
  urls: boolean;
  interactive: boolean;
  /** The lines in scope, when there is one. */
  scope?: ReadonlySet<Line>;
}

/** A reading, and the lines of the snapshot that it told. */
export interface Part {
  reading: Reading;
  shown: ReadonlySet<Line>;
}

interface Position {
  line: number;
  offset: number;
}

const fingerprintOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

const joined = (lines: WrittenLine[]): string => lines.map(({ text }) => text).join("\n");

/** A snapshot written out in one view, to be handed over whole or in parts. */
export class Transcript {
  private readonly header: string;
  private readonly lines: Line[];
  private readonly written: WrittenLine[];
  private readonly savings = { omitted: 0, savedBytes: 0, savedTokens: 0 };
  private cachedId: string | undefined;

  constructor(
    readonly snapshot: Snapshot,
    private readonly view: View,
  ) {
    const style: Style = { profile: view.profile, urls: view.urls, base: snapshot.url };
    const narrow = (lines: Line[]): Line[] => {
      const scoped = view.scope ? lines.filter((line) => view.scope?.has(line)) : lines;
      return view.interactive ? interactiveLines(scoped) : scoped;
    };
    this.header = `${pageText(snapshot, style)} profile=${view.profile}\n${NOTICE}`;
    this.lines = narrow(linesIn(view.profile, snapshot.lines));
    this.written = layOut(this.lines, style);
    if (view.profile === "default") return;
    const all = narrow(snapshot.lines);
    const [plain, own] = [joined(layOut(all, { ...style, profile: "default" })), joined(this.written)];
    this.savings = {
      omitted: all.length - this.lines.length + controlsOf(all).filter(({ generatedId }) => generatedId).length,
      savedBytes: Buffer.byteLength(plain) - Buffer.byteLength(own),
      savedTokens: estimateTokens(plain) - estimateTokens(own),
    };
  }

  get text(): string {
    return joined([{ text: this.header }, ...this.written]);
  }

  owns(cursor: string): boolean {
    return CURSOR.exec(cursor)?.[1] === this.id;
  }

  part(maxTokens: number | undefined, cursor: string | undefined): Part {
    if (maxTokens === undefined && cursor === undefined) return this.wrap(this.text, this.lines, 0);
    const from = this.positionOf(cursor);
    const header = cursor === undefined ? this.header : `continued, profile=${this.view.profile}. ${NOTICE}`;
    const budget = (maxTokens ?? Number.POSITIVE_INFINITY) * BUDGET_USED - estimateTokens(`${header}\n`);
    let { taken, next } = this.take(from, budget);
    // The closing line needs room only if something is cut.
    if (next) ({ taken, next } = this.take(from, budget - estimateTokens(this.footer(next)) - 2));
    const text = joined([{ text: header }, ...taken, ...(next ? [{ text: this.footer(next) }] : [])]);
    const touched = new Set(taken.map(({ line }) => line));
    const lines = this.lines.filter((line) => touched.has(line));
    const part = this.wrap(text, lines, next ? this.written.length - next.line : 0);
    if (next) part.reading.meta.nextCursor = this.cursorAt(next);
    // Of a line that was split, only the controls whose ref is in this part belong to it.
    if (from.offset > 0 || next?.offset) {
      part.reading.elements = part.reading.elements.filter(({ ref }) => text.includes(`[${ref}]`));
    }
    return part;
  }

  private get id(): string {
    this.cachedId ??= fingerprintOf(this.text).slice(0, 8);
    return this.cachedId;
  }

  private cursorAt({ line, offset }: Position): string {
    return `${this.id}.${line}${offset > 0 ? `.${offset}` : ""}`;
  }

  private footer(next: Position): string {
    return `${count(this.written.length - next.line, "more line")}: read with cursor=${this.cursorAt(next)}`;
  }

  private positionOf(cursor: string | undefined): Position {
    if (cursor === undefined) return { line: 0, offset: 0 };
    const [, , line, offset = 0] = CURSOR.exec(cursor) ?? [];
    if (this.owns(cursor) && Number(line) < this.written.length) return { line: Number(line), offset: Number(offset) };
    const cause = line === undefined ? "is not one that a reading gave" : "belongs to a page that has changed since";
    throw new PagedeltaError("bad-input", `The cursor ${cause}. Read again without it.`);
  }

  private take(from: Position, budget: number): { taken: WrittenLine[]; next?: Position } {
    const taken: WrittenLine[] = [];
    let left = Math.max(budget, LEAST_TOKENS);
    for (const [index, { text, line }] of this.written.slice(from.line).entries()) {
      const offset = index === 0 ? from.offset : 0;
      // The rest of a split line gets a mark of ours, so that the page's words never start a line.
      const mark = offset > 0 ? "…" : "";
      const rest = text.slice(offset);
      const cost = estimateTokens(`${mark}${rest}\n`);
      if (cost > left && index > 0) return { taken, next: { line: from.line + index, offset: 0 } };
      const length = cost > left ? fittingLength(rest, left - 2) : rest.length;
      taken.push({ text: mark + rest.slice(0, length), line });
      if (length < rest.length) return { taken, next: { line: from.line, offset: offset + length } };
      left -= cost;
    }
    return { taken };
  }

  private wrap(text: string, lines: Line[], cut: number): Part {
    const { url, title, status } = this.snapshot;
    const meta = {
      url,
      title,
      ...(status > 0 && { status }),
      planningProfile: this.view.profile,
      bytes: Buffer.byteLength(text),
      estimatedTokens: estimateTokens(text),
      fingerprint: fingerprintOf(text),
      ...this.savings,
      omitted: this.savings.omitted + cut,
    };
    return { reading: { text, elements: elementsOf(lines), meta }, shown: new Set(lines) };
  }
}

/** How much of a text fits in a budget, not ending inside a ref. */
function fittingLength(text: string, tokens: number): number {
  let length = text.length;
  while (length > LEAST_TOKENS && estimateTokens(text.slice(0, length)) > tokens) length = Math.floor(length * 0.8);
  const end = cutPoint(text, Math.max(length, LEAST_TOKENS));
  const open = text.lastIndexOf("[", end - 1);
  const close = text.indexOf("]", open);
  return open >= 0 && close >= end && close - open <= "[ab123".length ? close + 1 : Math.min(end, text.length);
}
