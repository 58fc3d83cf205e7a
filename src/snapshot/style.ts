import { withoutSession } from "../model/generated.js";
import type { PlanningProfile } from "../model/reading.js";
import { shorten, tidy } from "../model/words.js";

/** How lines are written. */
export interface Style {
  profile: PlanningProfile;
  urls: boolean;
  /** The page's address, against which others are shortened. */
  base: string;
}

const URL_LENGTH = 300;
/** What JSON leaves alone, but a terminal or a splitter of lines would act on. */
const UNSAFE_IN_QUOTES = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** The page's words, in quotes that they cannot break out of. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(
    UNSAFE_IN_QUOTES,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Quotes only what could be misread without. */
export const word = (text: string): string => (/^[\w./:#?=&%*+@~-]+$/.test(text) ? text : quote(text));

export function urlText(url: string, { profile }: Pick<Style, "profile">): string {
  if (url.startsWith("data:")) return "data:";
  const shown = shorten(tidy(profile === "stable" ? withoutSession(url) : url), URL_LENGTH);
  return /[\s"|[]/.test(shown) ? quote(shown) : shown;
}

/** A URL of the same origin as `base` is written as its path. */
export function relativeTo(base: string, url: string): string {
  const origin = /^https?:\/\/[^/]+(?=\/)/.exec(base)?.[0];
  const isLocal = origin && url.startsWith(`${origin}/`) && !url.startsWith(`${origin}//`);
  return isLocal ? url.slice(origin.length) : url;
}

export const targetText = (url: string, style: Style): string => urlText(relativeTo(style.base, url), style);

/** A ref is often copied with its brackets. */
export const withoutBrackets = (ref: string): string => ref.replace(/^\[(.*)\]$/, "$1");

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
