// Asks the tables what a label, a question or a path says.
import type { Meaning, Table } from "./table.js";
import { en } from "./tables/en.js";
import { TABLES } from "./tables.js";

/** `deleteAccount`, `sign_out` and `/log-out` as plain words. */
export const wordsIn = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[\s_\-/.,!?=&#:*'’+[\]()]+/g, " ")
    .trim();

/** The primary subtag of a language's tag, as `pt` of `pt-BR` or `pt_BR`. */
export const primaryOf = (tag: string): string => tag.trim().toLowerCase().split(/[-_]/)[0] as string;

/** `language` is the one that the page declares. English is asked too, as paths and untranslated labels are in it. */
export function says(meaning: Meaning, text: string, language = ""): boolean {
  const words = wordsIn(text);
  return words !== "" && tablesFor(language).some((table) => patternOf(table, meaning).test(words));
}

/** Templates declare English whatever they hold, so such a page may be in any language, like one that declares none. */
function tablesFor(language: string): Table[] {
  const own = TABLES.find(({ tags }) => tags.includes(primaryOf(language)));
  return own && own !== en ? [own, en] : TABLES;
}

const patterns = new Map<string[], RegExp>();

function patternOf(table: Table, meaning: Meaning): RegExp {
  const phrases = table[meaning];
  const known = patterns.get(phrases);
  if (known) return known;
  const any = phrases
    .join("|")
    .replaceAll(" … ", " (?:\\S+ ){0,2}")
    .replace(/(?<![.\]])\*/g, "\\S*");
  const pattern = new RegExp(table.isUnspaced ? any : `(?<![\\p{L}\\p{M}\\d])(?:${any})(?![\\p{L}\\p{M}\\d])`, "u");
  patterns.set(phrases, pattern);
  return pattern;
}
