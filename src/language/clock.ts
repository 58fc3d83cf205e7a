// Finds dates and times in a text, and tells when they were. The words come from `Intl`, for many locales at once.
import { literal } from "../model/fit.js";

// biome-ignore format: a list of codes reads best in a block.
export const LOCALES = [
  "ar", "bg", "ca", "cs", "da", "de", "de-AT", "el", "en", "en-GB", "es", "et", "fa", "fi", "fr", "he", "hi", "hr", "hu", "id",
  "it", "ja", "ko", "lt", "lv", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sr", "sv", "th", "tr", "uk", "vi", "zh", "zh-TW",
];

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
const UNITS = {
  second: 1000,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: 7 * DAY,
  month: 30 * DAY,
  year: 365 * DAY,
};
/** Between them these counts take every plural form. */
const COUNTS = [0, 1, 2, 3, 5, 11, 21];
/** Apps write these where `Intl` says "now". */
const JUST_NOW = ["just now", "a few seconds ago", "seconds ago", "moments ago", "less than a minute ago"];

/** In ms since 1970. */
export interface Period {
  from: number;
  to: number;
}

/** A date, a time of day, a phrase such as "3 days ago", a timestamp in digits alone, or a duration in ms. */
type TimeKind = "date" | "time" | "relative" | "stamp" | "duration";

export interface TimeSpan {
  kind: TimeKind;
  text: string;
  start: number;
}

interface Lexicon {
  /** Each name, with the months from 0 that it is in some locale. */
  months: Map<string, Set<number>>;
  /** Each phrase, with `0` for its count. Its distance from now is `count × step + offset`, give or take a `unit`. */
  phrases: Map<string, { unit: number; step: number; offset: number }>;
  morning: RegExp;
  afternoon: RegExp;
  pattern: RegExp;
}

export const anyOf = (words: Iterable<string>): string =>
  `(?:${[...words]
    .sort((a, b) => b.length - a.length)
    .map(literal)
    .join("|")})`;

let lexicon: Lexicon | undefined;

function lexiconOf(): Lexicon {
  const months: Lexicon["months"] = new Map();
  const phrases: Lexicon["phrases"] = new Map(JUST_NOW.map((text) => [text, { unit: MINUTE, step: 0, offset: 0 }]));
  const [weekdays, mornings, afternoons] = [new Set<string>(), new Set(["a.m."]), new Set(["p.m."])];
  const plain = (text: string): string => text.toLowerCase().replace(/\s/g, " ");
  for (const locale of LOCALES) {
    const system = { numberingSystem: "latn", calendar: "gregory", timeZone: "UTC" };
    for (const style of ["long", "short"] as const) {
      // Many languages decline a month's name after a day.
      for (const parts of [{ day: "numeric", weekday: style, hour: "numeric", hour12: true } as const, {}]) {
        const format = new Intl.DateTimeFormat(locale, { ...system, ...parts, month: style });
        for (let month = 0; month < 12; month++)
          for (const { type, value } of format.formatToParts(Date.UTC(2001, month, 1, 2 * month))) {
            const word = plain(value).replace(/\.$/, "");
            if (type === "month" && !/\d/.test(word)) months.set(word, (months.get(word) ?? new Set()).add(month));
            if (type === "weekday") weekdays.add(word);
            if (type === "dayPeriod") (month < 6 ? mornings : afternoons).add(plain(value));
          }
      }
    }
    for (const options of [{ numeric: "auto" }, {}, { style: "short" }, { style: "narrow" }] as const) {
      const format = new Intl.RelativeTimeFormat(`${locale}-u-nu-latn`, options);
      for (const [name, unit] of Object.entries(UNITS))
        for (const count of COUNTS.flatMap((one) => [-one, one])) {
          const text = plain(format.format(count, name as keyof typeof UNITS)).replace(/\d+/, "0");
          const sign = count < 0 || Object.is(count, -0) ? -1 : 1;
          const meaning = text.includes("0") ? { step: sign * unit, offset: 0 } : { step: 0, offset: count * unit };
          if (!/^[-+−]/.test(text) && !phrases.has(text)) phrases.set(text, { unit, ...meaning });
        }
    }
  }
  const pattern = patternOf(anyOf(months.keys()), anyOf(weekdays), anyOf([...mornings, ...afternoons]), phrases);
  const [morning, afternoon] = [new RegExp(anyOf(mornings), "i"), new RegExp(anyOf(afternoons), "i")];
  return { months, phrases, morning, afternoon, pattern };
}

/** A count in digits, or an article as in "an hour ago" and "vor einer Stunde". */
const COUNT = String.raw`(?:\d+|an?|un[aeo]?|uma?|ein(?:e[mr])?)`;

function patternOf(month: string, weekday: string, dayPeriod: string, phrases: Lexicon["phrases"]): RegExp {
  const endings = new Map<string, string[]>();
  for (const [lead = "", ending] of [...phrases.keys()].map((phrase) => phrase.split("0")))
    if (ending !== undefined) endings.set(lead, [...(endings.get(lead) ?? []), ending]);
  const [day, year] = [String.raw`\d\d?(?![\d:])(?:st|nd|rd|th|er|\.)?`, String.raw`,?[ -](?:de )?\d{4}`];
  const dates = [
    String.raw`\d{4}[-/.] ?\d\d?[-/.] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d|\d\.)|20\d\d(?:[-/]?[01]\d[0-3]\d|[-/][01]\d)`,
    String.raw`(?:\d{4} ?[年년] ?)?\d\d? ?[月월](?: ?\d\d? ?[日일])?|\d\d?/\d\d?|\d\d\.\d\d\.(?!\d)`,
    String.raw`${day}[ -](?:de |of )?${month}\.?(?:${year})?|(?:\d{4}\. )?${month}\.?(?: ${day}(?:${year})?|${year})`,
  ];
  const kinds: Record<TimeKind, string> = {
    relative: [
      ...[...endings].map(([lead, all]) => literal(lead) + COUNT + anyOf(all)),
      anyOf([...phrases.keys()].filter((phrase) => !phrase.includes("0"))),
    ].join("|"),
    date: String.raw`(?:${weekday}\.?,? )?(?:${dates.join("|")})(?:,? ?\(?${weekday}\)?)?`,
    time: String.raw`(?:${dayPeriod} ?)?(?:\d\d?:\d\d(?::\d\d(?:\.\d+)?)?|\d\d?時\d\d?分(?:\d\d?秒)?)(?: ?${dayPeriod}|Z)?`,
    stamp: String.raw`(?:\d{10}|20\d{12})(?:\d{3})?`,
    duration: String.raw`\d+(?:\.\d+)? ?ms`,
  };
  const any = Object.entries(kinds).map(([kind, source]) => `(?<${kind}>${source})`);
  // In ISO 8601 a "T" joins the date to the time.
  return new RegExp(String.raw`(?<![\dа-яa-zà-ÿ](?<!\dT))(?:${any.join("|")})(?!(?!T\d)[\dа-яa-zà-ÿ])`, "gi");
}

export function timesIn(text: string): TimeSpan[] {
  lexicon ??= lexiconOf();
  return [...text.matchAll(lexicon.pattern)].map(({ 0: found, index, groups = {} }) => ({
    kind: Object.keys(groups).find((kind) => groups[kind] !== undefined) as TimeKind,
    text: found,
    start: index,
  }));
}

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

/** For a time of day: the ms since midnight. */
export function timeOfDay({ text }: TimeSpan): number {
  const [hour = 0, minute = 0] = numbersIn(text);
  const isAfternoon = lexicon?.afternoon.test(text);
  const isOfTwelve = isAfternoon || lexicon?.morning.test(text);
  return (((isOfTwelve ? hour % 12 : hour) + (isAfternoon ? 12 : 0)) * 60 + minute) * MINUTE;
}

/** The periods that a span may mean if it is shown at some moment. `03/04` has two. Dates are taken as UTC. */
export function periodsOf({ kind, text }: TimeSpan, shownAt: number): Period[] {
  if (kind === "date") return periodsOfDate(text.toLowerCase(), shownAt);
  if (kind === "stamp") {
    // It counts from 1970, or has the date and the time in a row.
    const iso = text.replace(/^(....)(..)(..)(..)(..)(..).*/, "$1-$2-$3T$4:$5:$6Z");
    const at = text.length > 13 ? Date.parse(iso) : Number(text.padEnd(13, "0"));
    return [{ from: at, to: at + 1000 }];
  }
  const lower = text.toLowerCase();
  const [count = 1] = numbersIn(text);
  const phrase =
    lexicon?.phrases.get(lower) ??
    lexicon?.phrases.get(
      lower.replace(/\d/.test(lower) ? /\d+/ : new RegExp(`\\b${COUNT}\\b(?!.*\\b${COUNT}\\b)`), "0"),
    );
  if (!phrase) return [];
  const middle = shownAt + count * phrase.step + phrase.offset;
  // Apps round in different ways, and call the whole first minute "now".
  const margin = Math.max(phrase.unit, MINUTE);
  return [{ from: middle - margin, to: middle + margin }];
}

function periodsOfDate(text: string, shownAt: number): Period[] {
  const numbers = numbersIn(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"));
  const named = (text.match(/[\p{L}\p{M}]+/gu) ?? []).flatMap((word) => [...(lexicon?.months.get(word) ?? [])]);
  const small = numbers.filter((number) => number < 100);
  const fullYear = numbers.find((number) => number >= 100);
  const [first = 0, second, third] = small;
  const readings: [year: number | undefined, month: number, day?: number][] = [];
  const year = fullYear ?? (third === undefined ? undefined : 2000 + third);
  if (small.length < 2) for (const month of named) readings.push([year, month, small[0]]);
  if (readings.length === 0) readings.push([year, first - 1, second]);
  if (second !== undefined && numbers[0] !== fullYear) readings.push([year, second - 1, first]);
  if (second !== undefined && third !== undefined) readings.push([2000 + first, second - 1, third]);
  return readings
    .filter(([, month, day = 1]) => month >= 0 && month < 12 && day >= 1 && day <= 31)
    .map(([given, month, day]) => {
      // A date with no year is the nearest such date, so "Jan 1" may be tomorrow.
      const thisYear = new Date(shownAt).getUTCFullYear();
      const inYear = given ?? thisYear + Math.round((shownAt - Date.UTC(thisYear, month, day ?? 1)) / UNITS.year);
      return {
        from: Date.UTC(inYear, month, day ?? 1),
        to: day === undefined ? Date.UTC(inYear, month + 1) : Date.UTC(inYear, month, day + 1),
      };
    });
}
