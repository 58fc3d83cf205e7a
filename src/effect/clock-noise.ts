// Whether a date or a time differs from the recorded one only because the clock has moved on.
import { DAY, HOUR, MINUTE, type Period, periodsOf, type TimeSpan, timeOfDay, timesIn } from "../language/clock.js";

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

/** Compares the times of a recording with those of a later run. Each period is from the run's start to the step. */
export class ClockNoise {
  private readonly elapsed: number;
  /** How many midnights lie between the runs. */
  private readonly days: number;
  private readonly typed: TimeSpan[];

  constructor(
    private readonly recorded: Period,
    private readonly now: Period,
    typed: string[],
  ) {
    this.elapsed = now.to - recorded.from;
    this.days = Math.floor(now.to / DAY) - Math.floor(recorded.to / DAY);
    this.typed = typed.flatMap((text) => (/\d/.test(text) ? timesIn(text) : []));
  }

  /** Whether a recorded time may read differently now. One that a step typed may not, in any spelling. */
  mayMove(span: TimeSpan): boolean {
    if (span.kind === "relative" || span.kind === "duration") return true;
    if (span.kind === "time")
      return (
        isClockDuring(span, this.recorded) &&
        !this.typed.some((one) => one.kind === "time" && timeOfDay(one) === timeOfDay(span))
      );
    const periods = periodsOf(span, this.recorded.to);
    const typed = this.typed.flatMap((one) => (one.kind === "date" ? periodsOf(one, this.recorded.to) : []));
    if (periods.some((period) => typed.some((other) => overlap(period, other)))) return false;
    return periods.some((period) => this.days > 0 || this.wasToday(period));
  }

  /** `actual` must be times and nothing else. A date may stand for a phrase such as "3 days ago", and the reverse. */
  explains(recorded: TimeSpan[], actual: string): boolean {
    const spans = timesIn(actual);
    const between = spans.reduce((rest, { text }) => rest.replace(text, ""), actual).replace(/[^\p{L}\d]/gu, "");
    if (spans.length === 0 || /\d|.{5}/.test(between)) return false;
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
