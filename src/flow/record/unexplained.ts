// Finds the changes of a page that no step explains, which may be the work of an input that was not recorded.
import type { PageItem } from "../../model/item.js";
import type { AssembledStep } from "./assemble.js";
import { itemsBeyond, newsBetween, type PageLook } from "./timeline.js";

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

const valuesOf = (page: PageItem[]): Map<string | undefined, string> =>
  new Map(page.map(({ control }) => [control?.ref, String([control?.checked, control?.value])]));

/**
 * What came between two looks and is still there at a `later` one, by which time a clock or a carousel has moved on.
 * `polled` are the latest texts that the page has fetched or been sent unasked.
 */
export function lastingChange(
  before: PageLook,
  after: PageLook,
  later: PageLook,
  polled: string[],
): PageItem | undefined {
  if (before.items === after.items) return undefined;
  const old = valuesOf(before.items);
  const now = valuesOf(after.items);
  const isSet = ({ control }: PageItem): boolean =>
    /^(?:input|select|textarea)$/.test(control?.tag ?? "") &&
    (old.get(control?.ref) ?? now.get(control?.ref)) !== now.get(control?.ref);
  const known = new Set(itemsBeyond(before.items, after.items).flatMap(({ text }) => wordsIn(text)));
  const brought = new Set(polled.flatMap(wordsIn));
  const isPolled = ({ text }: PageItem): boolean => {
    const fresh = wordsIn(text).filter((word) => !known.has(word));
    return fresh.length > 0 && fresh.every((word) => brought.has(word));
  };
  const came = newsBetween(before.items, after.items);
  // A row that a poll has brought comes with its own buttons.
  if (came.some(isPolled)) return undefined;
  const lasting = new Set(later.items.flatMap(({ text, isNoise }) => (isNoise ? [] : text)));
  return [...came, ...after.items.filter(isSet)].find(({ text }) => lasting.has(text));
}

/** A step in one tab may change another. */
export const isExplained = (look: PageLook, steps: AssembledStep[]): boolean =>
  steps.some(({ input, end }) => input.time <= look.end && look.start <= end);
