import { expect, test } from "vitest";
import { DAY, periodsOf, timesIn } from "../../src/language/clock.ts";

const NOON = Date.UTC(2031, 2, 9, 12);
const holds = (span, moment) => periodsOf(span, NOON).some(({ from, to }) => from <= moment && moment < to);
const LOCALES = ["en", "en-GB", "de", "fr", "es", "pt", "pl", "ru", "cs", "fi", "hu", "tr", "ja", "ko", "zh"];

test.for(LOCALES)("each of Intl's spellings of a day in %s means that day, and not the next week", (locale) => {
  for (const dateStyle of ["full", "long", "medium", "short"]) {
    const text = new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" }).format(NOON).replace(/\s/g, " ");
    const [span] = timesIn(`(${text})`);
    expect([text, span && holds(span, NOON), span && holds(span, NOON + 7 * DAY)]).toEqual([text, true, false]);
  }
});

test.for(LOCALES)("three days ago in %s is then", (locale) => {
  const [span] = timesIn(new Intl.RelativeTimeFormat(locale).format(-3, "day"));
  expect([holds(span, NOON - 3 * DAY), holds(span, NOON)]).toEqual([true, false]);
});

test.for([
  ["Published 2031/03/09 at 10:21 am", ["date 2031/03/09", "time 10:21 am"]],
  ["2031-03-09T10:21:03.120Z", ["date 2031-03-09", "time 10:21:03.120Z"]],
  ["March 9th, 2031", ["date March 9th, 2031"]],
  ["vor einer Stunde von Ada", ["relative vor einer Stunde"]],
  ["公開済み2031年3月9日 10:21 AM", ["date 2031年3月9日", "time 10:21 AM"]],
  ["Page: 12ms", ["duration 12ms"]],
  ["Total 12.00 for order 1042, May I help?", []],
])("%s has the times %j", ([text, expected]) => {
  expect(timesIn(text).map((span) => `${span.kind} ${span.text}`)).toEqual(expected);
});
