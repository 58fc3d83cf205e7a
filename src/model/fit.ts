// How well the words that a caller gave fit words of the page. The probe and the formatter must agree on it.

/** From the best to the worst. `inside` a word is no match, and is only offered as a candidate. */
export const FITS = ["exact", "caseless", "part", "inside"] as const;

export type Fit = (typeof FITS)[number];

/** A letter or a digit, but not of a script that is written without spaces, where a word may begin anywhere. */
const ENDS_IN_WORD =
  /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー])[\p{L}\p{N}\p{M}]$/u;

export const startsWord = (text: string, index: number): boolean =>
  !ENDS_IN_WORD.test(text.slice(Math.max(0, index - 2), index));

/** For two tidy texts. */
export function fitOf(text: string, wanted: string): Fit | undefined {
  if (wanted === "") return undefined;
  if (text === wanted) return "exact";
  const [whole, part] = [text.toLowerCase(), wanted.toLowerCase()];
  if (whole === part) return "caseless";
  let fit: Fit | undefined;
  for (let at = whole.indexOf(part); at >= 0 && fit !== "part"; at = whole.indexOf(part, at + 1))
    fit = startsWord(whole, at) ? "part" : "inside";
  return fit;
}

/** The source of a pattern that matches just this text. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
