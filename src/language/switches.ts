// Tells a control that changes the language of an app, which would rename every control that is known.
import { TABLES } from "./tables.js";
import { primaryOf } from "./words.js";

const PARAMETER = /^(?:_?lang(?:uage)?|_?locale|hl|lng)$/i;

/** Each language as it names itself. */
const NAMES = TABLES.flatMap(({ tags }) => tags).map((tag) =>
  String(new Intl.DisplayNames(tag, { type: "language" }).of(tag)).toLowerCase(),
);

/** Whether a label is the name of a language and nothing more, as "Deutsch" or "English (UK)". */
export const namesLanguage = (label: string): boolean => NAMES.includes(label.toLowerCase().replace(/\s*\(.*/, ""));

/** Whether an address asks for another language than that of the page, which declares `language` and is at `pageUrl`. */
export function switchesLanguage(url: string, pageUrl: string | undefined, language = ""): boolean {
  const asked = (address: string): string[] =>
    [...new URL(address).searchParams].flatMap(([name, value]) => (PARAMETER.test(name) ? primaryOf(value) : []));
  const present = ["", primaryOf(language), ...(pageUrl ? asked(pageUrl) : [])];
  return asked(url).some((tag) => !present.includes(tag));
}
