// Asks the tables what a label, a question or a path says.
import { sourceOf } from "./phrases.js";
import type { WordMeaning, WordTable } from "./table.js";
import { en } from "./tables/en.js";
import { TABLES } from "./tables.js";

/** Soft hyphens, marks of direction, the dot that "İ" leaves in lower case, and Hebrew's and Arabic's optional marks. */
const SILENT =
  /(?!\u200c|\u200b)\p{Default_Ignorable_Code_Point}|\u0307|\u0640|[\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]/gu;
/** A word, or a sign that may be all that a button shows. */
const TOKEN = /[\p{L}\p{M}\p{N}]+|[\p{So}×←→‹›«»<>]/gu;
const WORD = /[\p{L}\p{N}]/u;

const tokensIn = (text: string): string[] =>
  text
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(SILENT, "")
    .match(TOKEN) ?? [];

/** `deleteAccount`, `sign_out` and `/log-out` as plain words. */
export const wordsIn = (text: string): string => tokensIn(text).join(" ");

/** The same without signs such as arrows, flags and icons. */
export const bareWordsIn = (text: string): string =>
  tokensIn(text)
    .filter((token) => WORD.test(token))
    .join(" ");

/** The primary subtag of a language's tag, as `pt` of `pt-BR` or `pt_BR`. */
export const primaryOf = (tag: string): string => tag.trim().toLowerCase().split(/[-_]/)[0] as string;

/** `language` is the one that the page declares. English is asked too, as paths and untranslated labels are in it. */
export function says(meaning: WordMeaning, text: string, language = ""): boolean {
  const own = TABLES.find(({ tags }) => tags.includes(primaryOf(language))) ?? en;
  // Templates declare English whatever they hold, so such a page may be in any language, like one that declares none.
  const tables = own === en ? TABLES : [own, en];
  const patterns = tables.map((one) => patternOf(one, meaning, one === own));
  // A phrase that must be a whole label is also found beside an icon, and as a segment of a path.
  const readings = new Set([wordsIn(text), ...text.split("/").map(bareWordsIn)]);
  return [...readings].some((words) => patterns.some((pattern) => pattern.test(words)));
}

/** By the table, the meaning, and whether the table's phrases for its own pages are in it. */
const compiled = new Map<string, RegExp>();

function patternOf(table: WordTable, meaning: WordMeaning, isOwnPage: boolean): RegExp {
  const extra = isOwnPage ? table.onOwnPages?.[meaning] : undefined;
  const key = `${table.tags[0]} ${meaning} ${extra !== undefined}`;
  const pattern =
    compiled.get(key) ?? new RegExp(sourceOf([...table[meaning], ...(extra ?? [])], table.isUnspaced), "u");
  compiled.set(key, pattern);
  return pattern;
}
