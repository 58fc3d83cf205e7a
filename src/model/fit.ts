// How well the words that a caller gave fit words of the page. The probe and the formatter must agree on it.
import { MASK } from "./element.js";
import { hasWord, tidy } from "./words.js";

/** From the best to the worst. `inside` a word is no match, and is only offered as a candidate. */
export const FITS = ["exact", "caseless", "part", "inside"] as const;

export type Fit = (typeof FITS)[number];

/** Thai, Lao, Khmer, kana and Han are written without spaces, so a word may begin anywhere in them. */
const UNSPACED = /[\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/;

/** Decimals that are all zero add nothing. */
const MORE_DIGITS = /^(?:\d|[.,](?!00?(?!\d))\d)/;

function startsWord(text: string, index: number): boolean {
  const before = text.charAt(index - 1);
  return !hasWord(before) || UNSPACED.test(before);
}

/** A part begins where a word does, and ends in no number: "Invoice 104" is not "Invoice 1042". */
export const isPart = (text: string, start: number, end: number): boolean =>
  startsWord(text, start) && !(/\d/.test(text.charAt(end - 1)) && MORE_DIGITS.test(text.slice(end, end + 4)));

/** For two tidy texts. */
export function fitOf(text: string, wanted: string): Fit | undefined {
  if (wanted === "") return undefined;
  if (text === wanted) return "exact";
  const [whole, part] = [text.toLowerCase(), wanted.toLowerCase()];
  if (whole === part) return "caseless";
  let fit: Fit | undefined;
  for (let at = whole.indexOf(part); at >= 0 && fit !== "part"; at = whole.indexOf(part, at + 1))
    fit = isPart(whole, at, at + part.length) ? "part" : "inside";
  return fit;
}

/** The source of a pattern that matches just this text. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Whether a text is the wanted one, in which each mask stands for any characters. */
export const fitsMasked = (wanted: string, actual: string): boolean =>
  wanted === actual ||
  (wanted.includes(MASK) && new RegExp(`^${wanted.split(MASK).map(literal).join(".*")}$`, "s").test(actual));

export function mentions(text: string, words: string): boolean {
  const fit = fitOf(text, tidy(words));
  return fit !== undefined && fit !== "inside";
}
