// The holes in the texts of a stored step. `{{name}}` is a parameter or a secret, and `{{~1042}}` is a mark: a value that
// was 1042 in the recording and varies from run to run.
import { literal } from "../model/fit.js";

export const MARK = /\{\{~([^{}]*)\}\}/g;
/** The part after `|` says how the value is spelt there. */
export const PLACEHOLDER = /\{\{([\w.-]+)(?:\|([\w+-]+))?\}\}/g;

export const mark = (text: string): string => `{{~${text}}}`;

export const marksIn = (template: string): string[] => [...template.matchAll(MARK)].map(([, text = ""]) => text);

/** The text with each mark replaced, by default with what it was when recorded. */
export const filled = (template: string, fill = (recorded: string): string => recorded): string =>
  template.replace(MARK, (_, recorded: string) => fill(recorded));

/** Changes the parts of a text that are in no hole. */
export const outsideHoles = (template: string, change: (text: string) => string): string =>
  template
    .split(/(\{\{[^{}]*\}\})/)
    .map((part, index) => (index % 2 === 0 ? change(part) : part))
    .join("");

/** A character that continues a word. Japanese and Chinese are left out, as they put no space between words. */
export const IN_WORD = String.raw`[\dA-Za-zÀ-ɏΑ-ӿ]`;

/** Finds a value where it stands as a whole word or a whole number. An escape such as `%2F` ends a word. */
export const wordPattern = (word: string): RegExp =>
  new RegExp(String.raw`(?:(?<=%[\dA-F]{2})|(?<!${IN_WORD}|\d[.,]))${literal(word)}(?!${IN_WORD}|[.,]\d)`, "g");

export const hasWholeWord = (text: string, word: string): boolean =>
  text.includes(word) && wordPattern(word).test(text);

export const replaceWord = (template: string, word: string, replacement: string): string =>
  template.includes(word)
    ? outsideHoles(template, (text) => text.replace(wordPattern(word), () => replacement))
    : template;

/** A hole, a token's digest, a number or an id, a word, or any other character. */
export const tokensOf = (template: string): string[] =>
  template.match(/\{\{[^{}]*\}\}|redacted_\w+|[\dA-Za-zÀ-ɏΑ-ӿ]+(?:[.,](?=\d)\d+)*|./gsu) ?? [];

/** The same for texts that differ only in their numbers and ids. */
export const withoutNumbers = (text: string): string =>
  filled(text).replace(/(?<![\w-])[a-z_-]*\d(?:[\w-]|[.,:](?=\d))*/gi, "0");

/** Fields whose values are pagedelta's own keywords, and so never a page's or a user's text. */
const OWN_FIELDS = /^(?:action|role|method|dialog|modifiers|markup|css|checked|pressed|time|timezone|key)$/;

/** The key with which the name of a request's field is changed. It may hold a secret too, as an address does in a map of users. */
export const FIELD_NAME = "field name";

/** A copy of a step or a part of one, with each text of the page or the user changed. `key` is the field that holds it. */
export function mapTexts<T>(part: T, change: (text: string, key: string) => string, key = ""): T {
  if (OWN_FIELDS.test(key)) return part;
  if (typeof part === "string") return change(part, key) as T;
  if (Array.isArray(part)) return part.map((one) => mapTexts(one, change, key)) as T;
  if (typeof part !== "object" || part === null) return part;
  const keyOf = (name: string): string => (key === "sent" ? `sent ${name}` : name);
  return Object.fromEntries(
    Object.entries(part).map(([name, value]) => [
      key === "sent" ? change(name, FIELD_NAME) : name,
      mapTexts(value, change, keyOf(name)),
    ]),
  ) as T;
}

export function allTexts(part: unknown): string[] {
  const texts: string[] = [];
  mapTexts(part, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}

export const isAddress = (key: string): boolean => key === "url" || key === "tabs";
