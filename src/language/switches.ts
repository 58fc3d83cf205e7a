// Tells a control that changes the language of an app, which would rename every control that is known.
import { primaryOf } from "./words.js";

const PARAMETER = /^(?:_?lang(?:uage)?|_?locale|hl|lng)$/i;

/** Whether an address asks for another language than that of the page, which declares `language` and is at `pageUrl`. */
export function switchesLanguage(url: string, pageUrl: string | undefined, language = ""): boolean {
  const asked = (address: string): string[] =>
    [...new URL(address).searchParams].flatMap(([name, value]) => (PARAMETER.test(name) ? primaryOf(value) : []));
  const present = ["", primaryOf(language), ...(pageUrl ? asked(pageUrl) : [])];
  return asked(url).some((tag) => !present.includes(tag));
}
