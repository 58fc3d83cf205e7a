// The part of a page that some plain words are the title of, where no heading or landmark says so.
import { attribute, childrenOf, isText, nearest, parentOf, plain, tagOf } from "../dom/tree.js";

/** A title's bar may hold a count, a badge or a line of explanation too. */
const BAR_CHARACTERS = 200;
const ROW = "tr, li, [role=row], [role=listitem]";

const fontOf = (element: Element): string => `${getComputedStyle(element).font} ${getComputedStyle(element).color}`;

const hasOwnWords = (element: Element): boolean =>
  childrenOf(element).some((node) => isText(node) && node.data.trim() !== "");

/** Two titles are set in one font, and two parts have the same first class. Either may differ in a modifier. */
function areAlike(a: Element, b: Element): boolean {
  if (tagOf(a) !== tagOf(b)) return false;
  if (hasOwnWords(a)) return hasOwnWords(b) && fontOf(a) === fontOf(b);
  const kindOf = (one: Element): string | null => plain(one).classList[0] ?? attribute(one, "style");
  return kindOf(a) === kindOf(b);
}

const textOf = (element: Element): string => plain(element).textContent?.trim() ?? "";

/** Gives a test of whether a candidate stands in the part of the page of any of some titles. */
export function ruledBy(titles: Element[], candidates: Element[]): (candidate: Element) => boolean {
  const holders = new Set<Element>();
  for (const candidate of candidates)
    for (let one: Element | null = candidate; one && !holders.has(one); one = parentOf(one)) holders.add(one);
  const parts = new Set(titles.flatMap((title) => partsUnder(title, holders)));
  return (candidate) => nearest(candidate, (one) => parts.has(one)) !== null;
}

/** A title's row; or what follows it up to the next title like it, once that has one of the `holders`. */
function partsUnder(title: Element, holders: ReadonlySet<Element>): Element[] {
  const row = plain(title).closest(ROW);
  if (row) return [row];
  const words = textOf(title);
  const bars: Element[] = [];
  const endsPart = (next: Element): boolean => bars.some((one) => areAlike(one, next));
  for (let bar: Element | null = title; bar && bar !== document.body; bar = parentOf(bar)) {
    if (!textOf(bar).startsWith(words) || textOf(bar).length > BAR_CHARACTERS) break;
    bars.push(bar);
    const parts = [bar];
    let next = plain(bar).nextElementSibling;
    for (; next && !endsPart(next); next = plain(next).nextElementSibling) parts.push(next);
    if (next || parts.some((part) => holders.has(part))) return parts;
  }
  return [];
}
