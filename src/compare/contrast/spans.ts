// The parts in which two texts differ. One part may be noise and the next a change, so each is judged by itself.
import { piecesOf } from "../../effect/learn.js";
import { withoutNumbers } from "../../effect/marks.js";
import type { Noise, TextKind } from "../../effect/noise.js";
import { commonEnds } from "../../model/common-ends.js";
import { fitsMasked } from "../../model/fit.js";
import { hasLetter, hasWord } from "../../model/words.js";

export interface TextSpan {
  before: string;
  after: string;
  /** The nearest word on each side of it. */
  context: string;
}

/** Many languages part the thousands with a space, as in `1 791,00`. */
const withoutAmounts = (text: string): string => withoutNumbers(text.replace(/(?<=\d)[\s'’](?=\d{3})/g, ""));

export const isNumeric = ({ before, after }: TextSpan): boolean =>
  before !== "" && after !== "" && withoutAmounts(before) === withoutAmounts(after);

/** Either side may have a mask where the other has a value. */
export const areAlike = (before: string, after: string, noise: Noise, kind?: TextKind): boolean =>
  noise.fits(before, after, kind) || fitsMasked(after, before);

export function spansOf(before: string, after: string, noise: Noise, kind?: TextKind): TextSpan[] {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  const isWord = (piece: string): boolean => hasLetter(piece) && !/\d/.test(piece);
  const spanOf = (from: number, oldEnd: number, newEnd: number): TextSpan => ({
    before: old.slice(from, oldEnd).join(""),
    after: now.slice(from, newEnd).join(""),
    context: `${old.slice(0, from).findLast(isWord) ?? ""}…${old.slice(oldEnd).find(isWord) ?? ""}`,
  });
  const [head, tail] = commonEnds(old, now);
  const isInStep = old.length === now.length && old.every((piece, at) => hasWord(piece) || piece === now[at]);
  const spans = isInStep
    ? old.flatMap((piece, at) => (piece === now[at] ? [] : spanOf(at, at + 1, at + 1)))
    : [spanOf(head, old.length - tail, now.length - tail)];
  return spans.filter((span) => !areAlike(span.before, span.after, noise, kind));
}

export const keysOf = ({ before, after, context }: TextSpan): { key: string; cause: string } => ({
  key: `${context} ${before} → ${after}`,
  cause: `${context} ${withoutNumbers(before)} → ${withoutNumbers(after)}`,
});
