/** Bounds the memory of a page that asks for ever new addresses. */
const ADDRESSES_KEPT = 500;
/** A poll may come this many periods late and still be the same poll. */
const SLACK = 3;

/** Digits are left out, since a poll often carries the time or a counter. */
export const patternOf = (method: string, url: string): string => `${method} ${url.replace(/\d+/g, "0")}`;

/** Recognises polling by its rhythm, for loops that began before the timer hook, or where there is no hook. */
export class Polling {
  private readonly rhythms = new Map<string, { last: number; period: number }>();

  /** Notes a request, and tells whether it keeps the rhythm of earlier ones. Only those that no action caused set one. */
  note(pattern: string, at: number, acting: boolean): boolean {
    const known = this.rhythms.get(pattern);
    const gap = at - (known?.last ?? at);
    const keepsRhythm = known !== undefined && gap <= known.period * SLACK && gap * SLACK >= known.period && gap > 0;
    if (this.rhythms.size >= ADDRESSES_KEPT) this.rhythms.clear();
    if (keepsRhythm) known.last = at;
    else if (!acting) this.rhythms.set(pattern, { last: at, period: gap });
    return keepsRhythm;
  }
}
