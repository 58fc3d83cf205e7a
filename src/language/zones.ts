// What a time zone does to the times that a page shows.
import { anyOf, LOCALES, MINUTE } from "./clock.js";

/** A day in each half of the year, for the names of summer and winter time. */
const SEASONS = [Date.UTC(2025, 0), Date.UTC(2025, 6)];

const nameAt = (format: Intl.DateTimeFormat, moment: number): string =>
  format.formatToParts(moment).find(({ type }) => type === "timeZoneName")?.value ?? "";

export function isTimezone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** How many ms a zone's clocks are ahead of UTC at a moment. */
export function offsetOf(timeZone: string, moment: number): number {
  const name = nameAt(new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }), moment);
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

const names = new Map<string, string>();

/** The source of a pattern for a zone's short names, such as `CEST`, `MESZ` and `GMT+2`. */
export function namesOf(timeZone: string): string {
  const known = names.get(timeZone);
  if (known) return known;
  const formats = [
    ...LOCALES.map((locale) => new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "short" })),
    new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
  ];
  const all = new Set(formats.flatMap((format) => SEASONS.map((moment) => nameAt(format, moment))));
  const source = anyOf(all);
  names.set(timeZone, source);
  return source;
}
