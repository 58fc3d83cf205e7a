// What is logged while a person is recorded: their inputs, and looks at each tab. Times are those of `performance.now()`.
import { withoutNumbers } from "../../effect/marks.js";
import type { PageItem } from "../../model/item.js";
import type { Outcome } from "../../model/outcome.js";
import type { PersonInput } from "../../model/person-input.js";

/** What comes later than this after an input, with no request of its own open, is not its effect. */
export const EFFECT_MS = 1500;

export interface LoggedInput extends PersonInput {
  tab: number;
  /** The position of each frame around its element among its parent's frames. */
  frame?: number[];
  /** When its last part was made, if it has several, as a text has keys. */
  end?: number;
}

/** One reading of a tab. It shows all of an input that ended before `start`, and nothing of one that began after `end`. */
export interface PageLook {
  tab: number;
  start: number;
  end: number;
  items: PageItem[];
  outcome: Outcome;
  /** When each request began that has no reply yet. */
  open: number[];
}

/** What the looks show of one input. */
export interface Span {
  before?: PageLook;
  looks: PageLook[];
  /** Until then, what the page did was its effect. */
  end: number;
  /** A look began after its last part. */
  isSeen: boolean;
}

export const endOf = ({ time, end = time }: LoggedInput): number => end;

export const awaitsReply = (input: LoggedInput, look: PageLook | undefined): boolean =>
  look?.open.some((start) => start >= input.time && start <= endOf(input) + EFFECT_MS) ?? false;

/** `next` is the time of the next input. */
export function spanOf(input: LoggedInput, next: number | undefined, all: PageLook[]): Span {
  const until = next ?? Number.POSITIVE_INFINITY;
  const span: Span = { looks: [], end: endOf(input) + EFFECT_MS, isSeen: false };
  for (const look of all) {
    if (look.tab !== input.tab) continue;
    if (look.end <= input.time) span.before = look;
    else if (look.end > until || look.start > span.end) break;
    else {
      span.looks.push(look);
      span.isSeen ||= look.start >= endOf(input);
      const { loaded, dialogs } = look.outcome;
      if (awaitsReply(input, look) || loaded || dialogs.length > 0) span.end = Math.max(span.end, look.end + EFFECT_MS);
    }
  }
  return { ...span, end: Math.min(span.end, until) };
}

/** The items whose words the other page has less often. */
export function itemsBeyond(page: PageItem[], other: PageItem[]): PageItem[] {
  if (page === other) return [];
  const counts = new Map<string, number>();
  for (const { text } of other) counts.set(text, (counts.get(text) ?? 0) + 1);
  return page.filter(({ text }) => (counts.set(text, (counts.get(text) ?? 0) - 1).get(text) as number) < 0);
}

/** What has come, apart from texts in which only a number has changed, as in a clock. */
export function newsBetween(before: PageItem[], after: PageItem[]): PageItem[] {
  const went = new Set(itemsBeyond(before, after).map(({ text }) => withoutNumbers(text)));
  return itemsBeyond(after, before).filter(({ text }) => !went.has(withoutNumbers(text)));
}
