import { expect, test } from "vitest";
import { namesLanguage } from "../../src/language/names.ts";
import { switchesLanguage } from "../../src/language/switches.ts";

test.for([
  "Deutsch",
  "German",
  "🇫🇷 Français",
  "English (US)",
  "English - United Kingdom",
  "British English",
  "Português do Brasil",
  "Español de México",
  "Deutsch / German",
  "简体中文",
  "中文（繁體）",
  "Bahasa Indonesia",
  "Norsk bokmål",
  "Русский язык",
  "ภาษาไทย",
  "TÜRKÇE",
  "Kiswahili",
  "Filipino",
  "ᏣᎳᎩ",
])("%j names a language", (label) => {
  expect(namesLanguage(label)).toBe(true);
});

test.for(["English muffins", "Learn English", "Polish it", "Deutsch lernen", "Indonesia", "Settings", "it", ""])(
  "%j names no language",
  (label) => {
    expect(namesLanguage(label)).toBe(false);
  },
);

test.for([
  ["/?lang=de", "/", "en", true],
  ["/?locale=pt_BR", "/", "pt", false],
  ["/orders?locale=de", "/?locale=de", "en", false],
  ["/?language_level=3", "/", "en", false],
])("a link to %s, at %s in %s, switches the language: %s", ([link, page, language, expected]) => {
  expect(switchesLanguage(`http://app.test${link}`, `http://app.test${page}`, language)).toBe(expected);
});
