// Whether a date or a time differs from the recorded one only because the clock has moved on, or the time zone is another.
import { DAY, HOUR, MINUTE, type Period, periodsOf, type TimeSpan, timeOfDay, timesIn } from "../language/clock.js";
import { namesOf, offsetOf } from "../language/zones.js";

/** The app's time zone is unknown, and none is further from UTC. */
const FURTHEST_ZONE = 14 * HOUR;
/** Nearly all zones differ from UTC by a multiple of this. */
const ZONE_STEP = 30 * MINUTE;
/** For clocks that are not quite right, and for times that are cut to the minute. */
const SLACK = 2 * MINUTE;

const widened = ({ from, to }: Period, by: number): Period => ({ from: from - by, to: to + by });
const overlap = (a: Period, b: Period): boolean => a.from < b.to && b.from < a.to;
const modulo = (value: number, by: number): number => ((value % by) + by) % by;

/** Whether some time zone had this time of day within a period. */
const isClockDuring = (span: TimeSpan, period: Period): boolean =>
  modulo(timeOfDay(span) - period.from + SLACK, ZONE_STEP) <= period.to - period.from + 2 * SLACK;

/** From a run's start to the step, with the browser's time zone if that is known. */
type RunPeriod = Period & { zone?: string };

/** Compares the times of a recording with those of a later run. */
export class ClockNoise {
  private readonly elapsed: number;
  /** How many midnights lie between the runs. */
  private readonly days: number;
  private readonly typed: TimeSpan[];

  constructor(
    private readonly recorded: RunPeriod,
    private readonly now: RunPeriod,
    typed: string[],
  ) {
    this.elapsed = now.to - recorded.from;
    this.days = Math.floor(now.to / DAY) - Math.floor(recorded.to / DAY);
    this.typed = typed.flatMap((text) => (/\d/.test(text) ? timesIn(text) : []));
  }

  /** Whether a recorded time may read differently now. One that a step typed may not, in any spelling. */
  mayDiffer(span: TimeSpan): boolean {
    return this.mayMove(span) || (this.zones !== undefined && span.kind !== "stamp" && !this.isTyped(span));
  }

  /** The name of the recording's zone with the space before it, if a text begins so. */
  zoneLeading(text: string): string {
    const { zone } = this.recorded;
    return (zone && text.startsWith(" ") && new RegExp(`^ ${namesOf(zone)}(?![\\w+−:-])`).exec(text)?.[0]) || "";
  }

  /** `actual` must be times and nothing else. A date may stand for a phrase such as "3 days ago", and the reverse. */
  explains(recorded: TimeSpan[], actual: string): boolean {
    const zoneless = this.now.zone ? actual.replace(new RegExp(` ${namesOf(this.now.zone)}$`), "") : actual;
    const spans = timesIn(zoneless);
    const between = spans.reduce((rest, { text }) => rest.replace(text, ""), zoneless).replace(/[^\p{L}\d]/gu, "");
    if (spans.length === 0 || /\d|.{5}/.test(between)) return false;
    if (this.isSameMoment(recorded, spans)) return true;
    const fixed = recorded.filter((span) => !this.mayMove(span));
    const rest = spans.filter((span) => !fixed.some(({ text }) => text === span.text));
    const moving = recorded.filter((span) => !fixed.includes(span));
    return spans.length - rest.length === fixed.length && this.hasMovedOn(moving, rest);
  }

  /** The zones of the recording and of this run, if they are known to differ. */
  private get zones(): [string, string] | undefined {
    const [was, is] = [this.recorded.zone, this.now.zone];
    return was && is && was !== is ? [was, is] : undefined;
  }

  private isTyped(span: TimeSpan): boolean {
    if (span.kind === "time")
      return this.typed.some((one) => one.kind === "time" && timeOfDay(one) === timeOfDay(span));
    const typed = this.typed.flatMap((one) => (one.kind === "date" ? periodsOf(one, this.recorded.to) : []));
    return periodsOf(span, this.recorded.to).some((period) => typed.some((other) => overlap(period, other)));
  }

  private mayMove(span: TimeSpan): boolean {
    if (span.kind === "relative" || span.kind === "duration") return true;
    if (this.isTyped(span)) return false;
    if (span.kind === "time") return isClockDuring(span, this.recorded);
    return periodsOf(span, this.recorded.to).some((period) => this.days > 0 || this.wasToday(period));
  }

  /** Whether two readings are of one moment, each in its run's zone. A date alone names no moment. */
  private isSameMoment(recorded: TimeSpan[], actual: TimeSpan[]): boolean {
    if (!this.zones || String(recorded.map(({ kind }) => kind)) !== String(actual.map(({ kind }) => kind)))
      return false;
    const momentsOf = (spans: TimeSpan[], zone: string): number[] => {
      const [date, time] = ["date", "time"].map((wanted) => spans.find(({ kind }) => kind === wanted));
      if (!time) return [];
      const today = this.recorded.to - modulo(this.recorded.to, DAY);
      const days = date ? periodsOf(date, this.recorded.to).map(({ from }) => from) : [today - DAY, today, today + DAY];
      return days.map((day) => {
        const local = day + timeOfDay(time);
        return local - offsetOf(zone, local - offsetOf(zone, local));
      });
    };
    const [was, is] = [momentsOf(recorded, this.zones[0]), momentsOf(actual, this.zones[1])];
    return was.some((moment) => is.includes(moment));
  }

  private hasMovedOn(recorded: TimeSpan[], spans: TimeSpan[]): boolean {
    const [wasOfDay, isOfDay] = [recorded, spans].map((all) => all.find(({ kind }) => kind === "time"));
    const [was, is] = [recorded, spans].map((all) => all.find(({ kind }) => kind !== "time"));
    if (wasOfDay && isOfDay && !this.followsInDay(wasOfDay, isOfDay, was !== undefined)) return false;
    return was && is ? this.follows(was, is) : Boolean(wasOfDay && isOfDay) && !was;
  }

  /**
   * For a form that sends the present time in several fields: whether two values are the same part of the clock.
   * `others` are the recorded form's values, among which the year must be.
   */
  explainsPart(recorded: string, actual: string, others: string[]): boolean {
    const partsDuring = (period: Period, part: (date: Date) => number): number[] =>
      [-FURTHEST_ZONE, 0, FURTHEST_ZONE].map((zone) => part(new Date(period.to + zone)));
    const isPart = (part: (date: Date) => number): boolean =>
      partsDuring(this.recorded, part).includes(Number(recorded)) &&
      partsDuring(this.now, part).includes(Number(actual));
    const year = (date: Date): number => date.getUTCFullYear();
    const hasYear = partsDuring(this.recorded, year).some((one) => others.includes(String(one)));
    if (!hasYear || ![recorded, actual].every((value) => /^(?:\d\d){1,2}$/.test(value))) return false;
    const minute = (value: string): TimeSpan => ({ kind: "time", text: `0:${value}`, start: 0 });
    const hours = Math.floor(this.now.to / HOUR) - Math.floor(this.recorded.from / HOUR);
    return (
      [year, (date: Date) => date.getUTCMonth() + 1, (date: Date) => date.getUTCDate()].some(isPart) ||
      (isClockDuring(minute(recorded), this.recorded) && isClockDuring(minute(actual), this.now)) ||
      (hours > 0 &&
        Math.max(Number(recorded), Number(actual)) < 24 &&
        modulo(hours - (Number(actual) - Number(recorded)), 24) <= 1)
    );
  }

  private wasToday(period: Period): boolean {
    return overlap(period, widened(this.recorded, FURTHEST_ZONE));
  }

  /** It is the present, or some moment since the recording, such as that of the last run. */
  private followsInDay(was: TimeSpan, is: TimeSpan, hasDate: boolean): boolean {
    // After some hours any time would pass for that, so a time with no date must then be the present.
    if (!hasDate && this.elapsed > 2 * ZONE_STEP) return isClockDuring(is, this.now);
    return isClockDuring(is, this.now) || modulo(timeOfDay(is) - timeOfDay(was), DAY) <= this.elapsed + SLACK;
  }

  private follows(was: TimeSpan, is: TimeSpan): boolean {
    if (was.kind === "duration" || is.kind === "duration") return was.kind === is.kind;
    const margin = was.kind === "relative" && is.kind === "relative" ? SLACK : FURTHEST_ZONE;
    const fits = (old: Period, now: Period): boolean => {
      if (was.kind === "relative") return overlap(now, widened({ from: old.from, to: old.to + this.elapsed }, margin));
      if (this.wasToday(old))
        return overlap(now, widened({ from: Math.min(old.to, this.recorded.from), to: this.now.to }, margin));
      // A date such as "a week from today" moves by as many days as have passed, give or take a time zone.
      return Math.abs((now.from - old.from) / DAY - this.days) <= (this.days > 2 ? 1 : 0.01);
    };
    return periodsOf(was, this.recorded.to).some((old) => periodsOf(is, this.now.to).some((now) => fits(old, now)));
  }
}
