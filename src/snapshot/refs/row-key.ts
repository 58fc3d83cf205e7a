// Whether two identities of a row show the same record. A key is the row's first runs of text.
import { hasLetter, wordCount } from "../../model/words.js";

export type RowKey = readonly string[];

/** What is known of a change, apart from the two keys. */
interface RowEvidence {
  /** One of the row's own controls has just been used. */
  used?: "field" | "control";
  /** Some of its text changes by itself. */
  ticks: boolean;
  /** The list has other rows, so one that changes alone has been edited rather than replaced. */
  hasPeers: boolean;
  /** A number that only counts the rows, and may stand first in either key. */
  positions(): [before: string, now: string];
  /** No other row, before or now, has all these runs. */
  isUnique(runs: RowKey): boolean;
}

const LEAD_WORDS = 6;
const HAS_DIGIT = /\d/;
/** `1001`, `#17`, `INV-7` or a date, but no amount. */
const HOLDS_IDENTIFIER = /#\d|\b[A-Z]{1,6}-?\d|(?<![\d.,]|\p{Sc} ?)\d{4,}(?![\d.,]*\d|\s?\p{Sc})|\d[/.]\d\d?[/.]\d/u;
const IS_IDENTIFIER = /^(?:\p{L}* ?#\d+|[A-Z]{1,6}[-\d]*\d|(?!(?:19|20)\d\d$)\d{3,})$/u;
/** Nothing in it but words and whole numbers below a hundred. A range, as in "Seats 1–2", is no count. */
const HOLDS_ONLY_COUNTS = /^(?!.*(?:\p{Sc}|\d[.,:]\d|\d ?[-–—~～] ?\d|\d{3}))/u;

const withoutNumbers = (run: string): string => run.replace(/[\d.,]+/g, "").replace(/s\b/g, "");

export const titleOf = (row: RowKey): string => row.find(hasLetter) ?? "";

/** The first few words of a key, which are enough to name most rows. */
export function leadOf(row: RowKey): RowKey {
  let [words, runs] = [0, 0];
  while (runs < row.length && words < LEAD_WORDS) words += wordCount(row[runs++] as string);
  return row.slice(0, runs);
}

export const areEqual = (a: RowKey, b: RowKey): boolean =>
  a === b || (a.length === b.length && a.every((run, index) => run === b[index]));

/** The runs of `a` that `b` lacks, or has fewer of. */
export function without(a: RowKey, b: RowKey): string[] {
  const rest = [...b];
  return a.filter((run) => {
    const at = rest.indexOf(run);
    if (at >= 0) rest.splice(at, 1);
    return at < 0;
  });
}

/** Text was only added, or only taken away, as when a row unfolds. */
export const isPartOf = (a: RowKey, b: RowKey): boolean => without(a, b).length === 0;

export function isSameRecord(oldKey: RowKey, newKey: RowKey, evidence: RowEvidence): boolean {
  const { used, ticks, hasPeers, positions, isUnique } = evidence;
  const firsts = [oldKey[0] ?? "", newKey[0] ?? ""];
  const isCounted = hasPeers && firsts.every((run) => /^\d+$/.test(run)) && areEqual(firsts, positions());
  const [old, now] = isCounted ? [oldKey.slice(1), newKey.slice(1)] : [oldKey, newKey];
  const [gone, came] = [without(old, now), without(now, old)];
  if (gone.length === 0 || came.length === 0)
    return !isCounted || areEqual(oldKey, newKey) || isUnique(without(old, gone));
  if (used === "field") return true;
  if ([gone, came].every((runs) => runs.some((run) => HOLDS_IDENTIFIER.test(run)))) return false;
  const kept = without(old, gone);
  if (!used && !isUnique(kept)) return false;
  if (old[0] === now[0] && IS_IDENTIFIER.test(old[0] as string)) return true;

  // The title, and any number before it, name the record.
  const title = titleOf(old);
  const head = old.slice(0, title ? old.indexOf(title) + 1 : 1);
  const stems = came.map(withoutNumbers);
  let reworded = 0;
  for (const run of gone) {
    const isRenumbered = HAS_DIGIT.test(run) && stems.includes(withoutNumbers(run));
    if (head.includes(run)) {
      const isExcused = used ? HOLDS_ONLY_COUNTS.test(run) || /\p{Sc}/u.test(run) : ticks && /\d:\d\d/.test(run);
      if (!isRenumbered || !isExcused) return false;
    } else if (isRenumbered || (HAS_DIGIT.test(run) && came.some((other) => HAS_DIGIT.test(other)))) {
      if (!used && !ticks && !(hasPeers && HOLDS_ONLY_COUNTS.test(run))) return false;
    } else reworded++;
  }
  return used !== undefined || Math.min(reworded, came.length) <= (hasPeers ? 2 : 1);
}
