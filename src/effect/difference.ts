import type { Effect } from "../model/effect.js";
import { filled, tokensOf } from "./marks.js";

/** The fields of an effect that are compared. */
export type EffectKey = keyof Pick<Effect, "url" | "requests" | "shows" | "hides" | "dialogs" | "tabs" | "downloads">;

/** One way in which a step has not done as its effect says. */
export interface Difference {
  expected: string;
  actual: string;
  /** The part of the effect that did not recur. Without one, something has happened that the effect lacks. */
  part?: { key: EffectKey; index: number };
  /** That part as it is now, if it is only changed. */
  successor?: unknown;
  /** For something that is missing from the page: the unexpected lines in its place. */
  instead?: string[];
  /** Waiting will not mend it. */
  isFinal?: boolean;
  /** A request or a script has failed. */
  isFailure?: boolean;
}

export function failure(expected: string, actual: string): Difference {
  return { expected, actual, isFinal: true, isFailure: true };
}

/** From 0 to 1, by the words and numbers that two texts share. */
export function likeness(expected: string, actual: string): number {
  const wordsOf = (text: string): string[] => tokensOf(text).filter((token) => /[\p{L}\d]/u.test(token));
  const [old, now] = [wordsOf(filled(expected)), wordsOf(actual)];
  const isNumber = (token: string | undefined): boolean => /\d/.test(token ?? "");
  const words = new Set(now);
  // Another number in the same place is half a likeness.
  const shared = old.reduce(
    (sum, word, at) => sum + (words.has(word) ? 1 : isNumber(word) && isNumber(now[at]) ? 0.5 : 0),
    0,
  );
  return shared / Math.max(old.length, now.length, 1);
}

/** The candidate that is most like an expected text, if it shares enough to be its successor. */
export function likeliest<T>(
  expected: string,
  candidates: T[],
  textOf: (one: T) => string,
  least = 0.4,
): T | undefined {
  let best: { one: T; score: number } | undefined;
  for (const one of candidates) {
    const score = likeness(expected, textOf(one));
    if (score >= least && score > (best?.score ?? -1)) best = { one, score };
  }
  return best?.one;
}
