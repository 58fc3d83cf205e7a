// Where two versions of a page's markup, or of a script, differ. It is meant for texts that are nearly the same.
import { commonEnds } from "../../model/common-ends.js";

/** How many pieces of each side of a hunk are kept as its context. */
const CONTEXT_PIECES = 12;

export interface SourceHunk {
  went: string[];
  came: string[];
  before: string[];
  after: string[];
}

/** Tokens, ports and moments differ in any case. */
const withoutTokens = (text: string): string =>
  text.replace(/(?<!\\)\b\w{8,}|:\d{4,5}\b|%3A\d{4,5}/g, (word) => (/\d/.test(word) ? "" : word));

/** Markup by its tags, and a script by its statements. Code that is embedded as a string has these signs escaped. */
const piecesOf = (text: string): string[] =>
  withoutTokens(text)
    .split(/[<;{}\n]|\\n|\\u003c/i)
    .filter((piece) => piece.trim() !== "");

/** The index of each piece, or -1 for one that occurs twice. */
function placesOf(pieces: string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [at, piece] of pieces.entries()) places.set(piece, places.has(piece) ? -1 : at);
  return places;
}

/** After a difference, the two sides are taken up again at the next piece that each has just once. */
export function hunksBetween(oldText: string, newText: string): SourceHunk[] {
  if (oldText === newText) return [];
  const [old, now] = [piecesOf(oldText), piecesOf(newText)];
  const [oldPlaces, newPlaces] = [placesOf(old), placesOf(now)];
  const hunks: SourceHunk[] = [];
  let [oldStart, newStart] = [0, 0];
  for (let oldEnd = 0; oldEnd <= old.length; oldEnd++) {
    const piece = old[oldEnd];
    const newEnd = piece === undefined ? now.length : oldPlaces.get(piece) === oldEnd ? newPlaces.get(piece) : -1;
    if (newEnd === undefined || newEnd < newStart) continue;
    const [left, right] = [old.slice(oldStart, oldEnd), now.slice(newStart, newEnd)];
    const [head, tail] = commonEnds(left, right);
    const [from, to] = [oldStart + head, oldEnd - tail];
    if (head + tail < Math.max(left.length, right.length))
      hunks.push({
        went: old.slice(from, to),
        came: right.slice(head, right.length - tail),
        before: old.slice(Math.max(0, from - CONTEXT_PIECES), from),
        after: old.slice(to, to + CONTEXT_PIECES),
      });
    [oldStart, newStart] = [oldEnd + 1, newEnd + 1];
  }
  return hunks;
}
