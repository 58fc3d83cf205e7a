// Tells the scrolling that an action asked for or caused from that which only brought its target into view.
import type { Point } from "../../model/step.js";
import type { ViewRecord } from "../../model/view.js";
import { shorten, tidy } from "../../model/words.js";
import { isTextField } from "../describe/value.js";
import { FIXED, lookOf } from "../dom/look.js";
import { contains, focusedElement, nearest, parentOf, plain } from "../dom/tree.js";
import { subjectOf } from "./subject.js";

export type Axis = "x" | "y";

/** Panes that scroll together, as a grid's header and body do, need not all be told. */
const PANES_TOLD = 2;
const WORDS_LENGTH = 40;
/** The first words in sight are looked for at these shares of a pane's height and width. */
const SIGHT = [0.03, 0.08, 0.15, 0.3, 0.5].flatMap((y) => [0.5, 0.3, 0.05].map((x) => ({ x, y })));

/** Where each pane was when it was last told, or brought there by us. One that is absent is at its start. */
const known = new WeakMap<Element, Record<Axis, number>>();
let own = new Map<Element, Record<Axis, number>>();
let scrolled = new Map<Element, Axis | undefined>();

export const pageScroller = (): Element => document.scrollingElement ?? document.documentElement;

export function overflowOf(element: Element, axis: Axis): number {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = plain(element);
  return axis === "x" ? scrollWidth - clientWidth : scrollHeight - clientHeight;
}

export const overflowStyle = (element: Element, axis: Axis): string =>
  getComputedStyle(element)[axis === "x" ? "overflowX" : "overflowY"];

/** The page's own pane is the viewport. */
export const boxOfPane = (pane: Element): DOMRect =>
  pane === pageScroller() ? new DOMRect(0, 0, innerWidth, innerHeight) : plain(pane).getBoundingClientRect();

const positionOf = (pane: Element): Record<Axis, number> => ({
  x: Math.round(plain(pane).scrollLeft),
  y: Math.round(plain(pane).scrollTop),
});

/** How far the page and the panes that carry an element along are scrolled, in all. A `pinned` position is not carried. */
export function scrolledBy(element: Element, pinned: RegExp): Point {
  const sum = { x: 0, y: 0 };
  for (let inner = element, outer = parentOf(inner); outer; inner = outer, outer = parentOf(outer)) {
    if (pinned.test(getComputedStyle(inner).position)) break;
    sum.x += plain(outer).scrollLeft;
    sum.y += plain(outer).scrollTop;
  }
  return sum;
}

export function forgetOwnScrolls(): void {
  own = new Map();
}

/** Starts a period. */
export function forgetScrolls(): void {
  for (const pane of [pageScroller(), ...scrolled.keys(), ...own.keys()])
    if (pane && plain(pane).isConnected) known.set(pane, positionOf(pane));
  scrolled = new Map();
  forgetOwnScrolls();
}

/** We have just scrolled an element into view. */
export function noteOwnScroll(element: Element): void {
  for (let outer: Element | null = element; outer; outer = parentOf(outer)) own.set(outer, positionOf(outer));
}

export function noteAskedScroll(pane: Element, axis: Axis): void {
  own.set(pane, positionOf(pane));
  scrolled.set(pane, axis);
}

export function noteScroll({ target }: Event): void {
  const pane = target instanceof Element ? target : pageScroller();
  if (!scrolled.has(pane)) scrolled.set(pane, undefined);
}

/** It has scrolled in this period, and not only to where we brought a target into view. */
export function hasScrolled(pane: Element): boolean {
  if (!scrolled.has(pane)) return false;
  const [put, now] = [own.get(pane), positionOf(pane)];
  return put?.x !== now.x || put.y !== now.y;
}

export function scrollRecords(): ViewRecord[] {
  const records = [...scrolled].flatMap(([pane, asked]): ViewRecord[] => {
    const [from, to] = [own.get(pane) ?? known.get(pane) ?? { x: 0, y: 0 }, positionOf(pane)];
    const moved = (["y", "x"] as const).find((axis) => from[axis] !== to[axis]);
    const axis = moved ?? asked;
    if (!axis || !plain(pane).isConnected) return [];
    // The browser takes a long value back to its start when its field loses the focus, whatever was clicked.
    if (!asked && pane instanceof HTMLInputElement && pane !== focusedElement()) return [];
    const end = overflowOf(pane, axis);
    // A reversed pane, as a chat has, counts back from its end.
    const { flexDirection, direction } = getComputedStyle(pane);
    const isReversed =
      axis === "y" ? flexDirection === "column-reverse" : (direction === "rtl") !== (flexDirection === "row-reverse");
    const position = to[axis] + (isReversed && to[axis] <= 0 ? end : 0);
    const subject = pane === pageScroller() ? undefined : subjectOf(pane);
    return [{ type: "scroll", subject, axis, position, end, shows: firstWordsIn(pane), stuck: !moved || undefined }];
  });
  // A pane with no words beside one that has some is its scroll bar.
  const worded = records.filter((record) => record.type === "scroll" && record.shows);
  return (worded.length > 0 ? worded : records).slice(0, PANES_TOLD);
}

function firstWordsIn(pane: Element): string {
  if (isTextField(pane)) return "";
  const box = boxOfPane(pane);
  const isPinned = (one: Element): boolean =>
    (lookOf(one) & FIXED) !== 0 || getComputedStyle(one).position === "sticky";
  for (const { x, y } of SIGHT) {
    const node = document.caretRangeFromPoint(box.x + box.width * x, box.y + box.height * y)?.startContainer;
    const holder = node instanceof Text ? parentOf(node) : null;
    const scrollsWithPane = contains(pane, holder) && nearest(holder, (one) => one === pane || isPinned(one)) === pane;
    const words = scrollsWithPane ? tidy(node?.nodeValue ?? "") : "";
    if (words) return shorten(words, WORDS_LENGTH);
  }
  return "";
}
