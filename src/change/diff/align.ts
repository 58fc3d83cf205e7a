// Lines up two versions of a page by patience diff: lines that occur once in both anchor the rest.
// It takes O(n log n) even when everything changed, where the usual algorithm takes O(n²).
import { type Splice, spliceOf } from "../../model/common-ends.js";
import type { Line, Piece } from "../../model/line.js";
import { hasLetter } from "../../model/words.js";
import { groupBy } from "../../snapshot/group-by.js";

export type Edit = { op: "same"; line: Line; old: Line } | { op: "added"; line: Line } | { op: "removed"; line: Line };

export const linesOf = (edits: Edit[], op: Edit["op"]): Line[] =>
  edits.filter((edit) => edit.op === op).map(({ line }) => line);

export const isChange = ({ op }: Edit): boolean => op !== "same";

/** How two lists of lines differ. Outside its edits they are the same, line for line. */
export interface LineAlignment {
  before: Line[];
  after: Line[];
  /** How many lines come before the edits. */
  start: number;
  /** From the first line that came or went to the last. */
  edits: Edit[];
}

/** The edits, and one for each line around them. */
export function allEditsOf({ before, after, start, edits }: LineAlignment): Edit[] {
  const end = start + edits.filter(({ op }) => op !== "removed").length;
  const shift = before.length - after.length;
  return [
    ...after.slice(0, start).map((line, at) => same(before[at], line)),
    ...edits,
    ...after.slice(end).map((line, at) => same(before[end + shift + at], line)),
  ];
}

const same = (old: Line | undefined, line: Line | undefined): Edit => ({
  op: "same",
  line: line as Line,
  old: old as Line,
});

const keys = new WeakMap<Line, string>();

/** What makes two lines the same line. The states of its controls are not part of it. */
export function keyOf(line: Line): string {
  let key = keys.get(line);
  if (key === undefined) {
    key = [shapeKey(line), ...line.pieces.map(pieceKey)].join("\n");
    keys.set(line, key);
  }
  return key;
}

function shapeKey(line: Line): string {
  switch (line.kind) {
    case "flow":
      return line.transparent ? "transparent" : "flow";
    case "heading":
      return `heading ${line.level}`;
    case "row":
      return "row";
    case "group":
      return `group ${line.role} ${line.modal} ${line.label}`;
    case "frame":
      return `frame ${line.tiny} ${line.unread} ${line.label || line.url}`;
  }
}

function pieceKey(piece: Piece): string {
  switch (piece.type) {
    case "text":
      return `text ${piece.text}`;
    case "image":
      return `image ${piece.medium} ${piece.label || piece.file}`;
    case "cell":
      return "cell";
    case "control":
      return piece.element.ref;
  }
}

/** Each round of anchors reads its lines again, so their number is bounded to keep the whole near linear. */
const ROUNDS = 8;
/** Among so few lines it costs little to take the controls for what has moved, and the text for what has stayed. */
const FEW_LINES = 12;

/** The lines in `unmatched` are added or removed, even if the other side has their like. */
export function align(before: Line[], after: Line[], unmatched: ReadonlySet<Line> = new Set()): LineAlignment {
  const { start, went, came } = differenceOf(before, after, unmatched);
  const edits: Edit[] = [];
  alignInto(edits, went, came, unmatched, ROUNDS);
  return { before, after, start, edits };
}

function differenceOf(before: Line[], after: Line[], unmatched: ReadonlySet<Line>): Splice<Line> {
  const isAlike = (old: Line, line: Line): boolean => Object.is(old, line) || keyOf(old) === keyOf(line);
  const mayMatch = (old: Line, line: Line): boolean =>
    isAlike(old, line) && !unmatched.has(old) && !unmatched.has(line);
  return spliceOf(before, after, unmatched.size > 0 ? mayMatch : isAlike);
}

/** For lines that differ at both ends. */
function alignInto(edits: Edit[], olds: Line[], news: Line[], unmatched: ReadonlySet<Line>, rounds: number): void {
  const anchors = rounds > 0 ? longestRising(sharedLines(olds, news, unmatched)) : [];
  if (anchors.length === 0) {
    for (const line of olds) edits.push({ op: "removed", line });
    for (const line of news) edits.push({ op: "added", line });
    return;
  }
  const alignBetween = (before: Line[], after: Line[]): void => {
    const { start, went, came } = differenceOf(before, after, unmatched);
    for (let at = 0; at < start; at++) edits.push(same(before[at], after[at]));
    alignInto(edits, went, came, unmatched, rounds - 1);
    for (let at = start + came.length - after.length; at < 0; at++) edits.push(same(before.at(at), after.at(at)));
  };
  let from = { old: 0, now: 0 };
  for (const { old, now } of anchors) {
    alignBetween(olds.slice(from.old, old), news.slice(from.now, now));
    edits.push(same(olds[old], news[now]));
    from = { old: old + 1, now: now + 1 };
  }
  alignBetween(olds.slice(from.old), news.slice(from.now));
}

interface IndexPair {
  old: number;
  now: number;
  previous?: IndexPair;
}

/**
 * The lines that occur once on each side; or, if there are none, repeated lines paired in their order. Of the former,
 * titles that have kept their order come first: when a card passes a column's heading, it is the card that has moved.
 * Figures come last.
 */
function sharedLines(olds: Line[], news: Line[], unmatched: ReadonlySet<Line>): IndexPair[] {
  const placesIn = (lines: Line[]): Map<string, number[]> =>
    groupBy(
      [...lines.keys()].filter((index) => !unmatched.has(lines[index] as Line)),
      (index) => keyOf(lines[index] as Line),
    );
  const oldPlaces = placesIn(olds);
  const unique: IndexPair[] = [];
  const repeated: IndexPair[] = [];
  for (const [key, places] of placesIn(news)) {
    const partners = oldPlaces.get(key) ?? [];
    const matches = places.length === 1 && partners.length === 1 ? unique : repeated;
    for (const [nth, old] of partners.slice(0, places.length).entries())
      matches.push({ old, now: places[nth] as number });
  }
  const those = (test: (line: Line) => boolean): IndexPair[] => unique.filter(({ now }) => test(news[now] as Line));
  const inOrder = (matches: IndexPair[]): IndexPair[] =>
    matches.every(({ old }, index) => old > (matches[index - 1]?.old ?? -1)) ? matches : [];
  const choices = [
    inOrder(those(({ kind }) => kind === "heading" || kind === "group")),
    news.length <= FEW_LINES ? inOrder(those((line) => isPlainText(line) && !isFigure(line))) : [],
    those((line) => !isFigure(line)),
    unique,
  ];
  return (choices.find(({ length }) => length > 0) ?? repeated).sort((a, b) => a.now - b.now);
}

const isPlainText = ({ pieces }: Line): boolean => pieces.every(({ type }) => type === "text");

/** A number on a line of its own is the value of what stands before it. */
export const isFigure = (line: Line): boolean =>
  line.kind === "flow" && line.pieces.every((piece) => piece.type === "text" && !hasLetter(piece.text));

/** The longest run of matches that is in order on both sides. */
function longestRising(matches: IndexPair[]): IndexPair[] {
  const tops: IndexPair[] = [];
  for (const match of matches) {
    let [low, high] = [0, tops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tops[middle] as IndexPair).old < match.old) low = middle + 1;
      else high = middle;
    }
    match.previous = tops[low - 1];
    tops[low] = match;
  }
  const run: IndexPair[] = [];
  for (let match = tops.at(-1); match; match = match.previous) run.push(match);
  return run.reverse();
}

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
