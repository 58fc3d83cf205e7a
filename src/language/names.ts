// The names of languages as a menu lists them, from the data of `Intl`.
import { bareWordsIn } from "./words.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const TWO_LETTERS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
/** These have names of their own, as "British English" and "简体中文". */
const VARIANTS = "zh-Hans zh-Hant en-US en-GB en-AU en-CA pt-BR pt-PT es-419 fr-CA de-CH nl-BE".split(" ");
/** Common in menus, but not the spelling of `Intl`. */
const OTHER_NAMES = {
  zh: ["正體中文", "繁体中文", "中文简体", "中文繁體", "中文 简体", "中文 繁體", "简体", "繁體", "汉语", "漢語"],
  pt: ["português brasileiro"],
  es: ["castellano", "español latinoamérica"],
  en: ["us english", "uk english"],
  fa: ["farsi"],
  hi: ["हिंदी"],
};
/** The word for "language", where it is part of the name. */
const LANGUAGE = /^(?:bahasa |ภาษา|اللغة |زبان )| (?:язык|мова|език|jazyk|jezik|valoda|kalba|keel)$/;
/** As in "Português do Brasil". */
const OF = /^(?:d[aeou]|of) /;
/** No name with its region is longer, and a label's words are tried one by one. */
const LONGEST_NAME = 80;

/** Listing them takes a moment, which a run pays only when it first asks. */
let tagsByName: Map<string, string> | undefined;
const regionsByTag = new Map<string, Set<string>>();

/** Whether a label is the name of a language and nothing more, as "Deutsch", "German" or "Español de México". */
export function namesLanguage(label: string): boolean {
  if (label.length > LONGEST_NAME) return false;
  tagsByName ??= listLanguages();
  const names = tagsByName;
  const words = plainNameOf(label).split(" ");
  // "Indonesia" alone is the country.
  if (regionsIn("en").has(bareWordsIn(label))) return false;
  return words.some((_, last) => {
    const tag = names.get(words.slice(0, last + 1).join(" "));
    const rest = words.slice(last + 1).join(" ");
    return tag !== undefined && (rest === "" || names.has(rest) || isRegion(rest, tag));
  });
}

const plainNameOf = (name: string): string => bareWordsIn(name.replace(/[(（].*/s, "")).replace(LANGUAGE, "");

const isRegion = (words: string, tag: string): boolean =>
  /^(?:us|usa|uk|gb|br|pt|mx|cn|tw|hk)$/.test(words) ||
  [tag, "en"].some((one) => regionsIn(one).has(words.replace(OF, "")));

/** Each language by its own name and by its English one. */
function listLanguages(): Map<string, string> {
  const english = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const threeLetters = TWO_LETTERS.flatMap((start) => LETTERS.map((last) => start + last)).filter((tag) =>
    english.of(tag),
  );
  // Of the thousands of codes with three letters, only those with a locale: other names are as often plain words.
  const tags = [...TWO_LETTERS, ...Intl.DisplayNames.supportedLocalesOf(threeLetters), ...VARIANTS];
  const named = tags.flatMap((tag) => {
    const inEnglish = english.of(tag);
    if (!inEnglish) return [];
    const own = new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag) ?? inEnglish;
    return [inEnglish, own].map((name) => [plainNameOf(name), tag] as const);
  });
  const others = Object.entries(OTHER_NAMES).flatMap(([tag, names]) => names.map((name) => [name, tag] as const));
  return new Map([...named, ...others]);
}

function regionsIn(tag: string): Set<string> {
  let regions = regionsByTag.get(tag);
  if (!regions) {
    const names = new Intl.DisplayNames([tag, "en"], { type: "region", fallback: "none" });
    regions = new Set(TWO_LETTERS.flatMap((code) => names.of(code.toUpperCase()) ?? []).map(bareWordsIn));
    regionsByTag.set(tag, regions);
  }
  return regions;
}
