// The one matcher: which controls of a page a target names.

import { MASK, type PageElement } from "../../model/element.js";
import { fitsMasked, mentions } from "../../model/fit.js";
import { type ControlItem, isControl, type PageItem } from "../../model/item.js";
import type { ActionName } from "../../model/step.js";
import { TARGET_NAMES, type Target, type TargetName } from "../../model/target.js";
import { groupBy } from "../group-by.js";
import { pieceBehind } from "../items.js";
import { withoutCount } from "../refs/label-count.js";
import { bestCalled, type Match } from "./query.js";

/** How far a row's words may be from its control, where a restyle has left nothing that reads as a row. */
const NEARBY = 6;

export interface MatchOptions {
  /** For a `query`: prefer the controls that can take this action. */
  action?: ActionName;
  /** Only the controls that pass this test count. */
  among?(item: ControlItem): boolean;
  /** Whether a text of the page is the one that the target has. By default it must be equal, apart from masks. */
  fits?(wanted: string, actual: string): boolean;
}

interface PageIndex {
  controls: ControlItem[];
  byLabel: Map<string, ControlItem[]>;
  byRecord: Map<string, PageItem[]>;
}

const indexes = new WeakMap<PageItem[], PageIndex>();

function indexOf(page: PageItem[]): PageIndex {
  const known = indexes.get(page);
  if (known) return known;
  const controls = page.filter(isControl);
  const index = { controls, byLabel: groupBy(controls, ({ text }) => text), byRecord: new Map<string, PageItem[]>() };
  for (const item of page)
    for (const record of item.records)
      (index.byRecord.get(record) ?? index.byRecord.set(record, []).get(record))?.push(item);
  indexes.set(page, index);
  return index;
}

export const itemsInRecord = (page: PageItem[], record: string): PageItem[] => indexOf(page).byRecord.get(record) ?? [];

/** It ignores the target's `nth`. Controls behind a modal count only if no other fits. */
export function matchTarget(target: Target, page: PageItem[], options: MatchOptions = {}): Match | undefined {
  const { action, among = () => true, fits = fitsMasked } = options;
  const { controls, byLabel } = indexOf(page);
  const { label, url, query } = target;
  const isExact = label !== undefined && url === undefined && !options.fits && !label.includes(MASK);
  const pool = (isExact ? (byLabel.get(label) ?? []) : controls).filter(
    (item) => among(item) && isNamed(item.control, target, fits) && isPlaced(item, target, page, fits),
  );
  if (query !== undefined) {
    const match = bestCalled(query, pool, page, action);
    const isJustThere = (item: ControlItem): boolean => placesOf(item, page).some((name) => name === target.in);
    return match && target.in !== undefined ? { ...match, controls: preferring(match.controls, isJustThere) } : match;
  }
  const shown = preferring(pool, ({ isCovered }) => !isCovered);
  // The app may be mounted below a path, so an address fits by its end. The shortest is the one that was meant.
  const shortest = url === undefined ? 0 : Math.min(...shown.map(({ control }) => addressOf(control).length));
  const best = preferring(shown, ({ control }) => url === undefined || addressOf(control).length === shortest);
  return best[0] && { fit: "exact", controls: best, covered: best[0].isCovered, suited: true };
}

export const controlsFor = (target: Target, page: PageItem[], options?: MatchOptions): ControlItem[] =>
  matchTarget(target, page, options)?.controls ?? [];

/** Those that pass a test, or all if none does. */
export const preferring = <T>(all: T[], test: (one: T) => boolean): T[] => (all.some(test) ? all.filter(test) : all);

/** A link's address without its origin. */
export const addressOf = ({ href = "" }: PageElement): string => href.replace(/^\w+:\/\/[^/]*/, "");

type Fits = NonNullable<MatchOptions["fits"]>;

function isNamed(control: PageElement, target: Target, fits: Fits): boolean {
  const { role = control.role, url, query } = target;
  if (role !== control.role && !(role === "clickable" && control.role === "generic")) return false;
  const names = (Object.keys(TARGET_NAMES) as TargetName[]).filter((name) => target[name] !== undefined);
  if (names.length === 0) return query !== undefined || control.label === "";
  // A count in a label, as in "Issues 12", changes. The link's whole address shows that it is still the same link.
  const mayCount = url !== undefined && addressOf(control).endsWith(url);
  return names.every((name) => {
    const [wanted, actual] = [target[name] as string, control[TARGET_NAMES[name]]];
    return actual !== undefined && (fits(wanted, actual) || (mayCount && wanted === withoutCount(actual)));
  });
}

/** Whether an item stands where a target says, whatever its name. */
export function isPlaced(item: PageItem, target: Target, page: PageItem[], fits: Fits = fitsMasked): boolean {
  const { row, url, column, section, frame, query } = target;
  const has = (wanted: string | undefined, actual: string | undefined): boolean =>
    wanted === undefined || (actual !== undefined && fits(wanted, actual));
  // A frame that is known by its position may have been given a neighbour. Words are sought in every frame.
  const isInFrame =
    (frame === undefined && query !== undefined) ||
    ((frame?.length ?? 0) === item.frames.length &&
      (frame ?? []).every((name, at) => typeof name === "number" || fits(name, String(item.frames[at]))));
  if (!isInFrame || !has(column, item.column) || !has(section, item.section)) return false;
  if (url !== undefined) {
    const address = item.control ? addressOf(item.control) : "";
    if (!fits(MASK + url, /[?#]/.test(url) ? address : address.replace(/[?#].*/s, ""))) return false;
  }
  const { in: words } = target;
  if (words !== undefined && !isWithin(item, words, page)) return false;
  if (row === undefined) return true;
  if (item.records.length > 0) return isInRow(item, page, (members) => holdsText(members, row, fits));
  const at = page.indexOf(item);
  // Another row begins at a namesake, or at a title that differs only in its numbers.
  const bare = (text: string): string => text.replace(/\d+/g, "");
  const nearest = page
    .slice(Math.max(0, at - NEARBY), at)
    .findLast(({ text }) => text === item.text || fits(row, text) || bare(text) === bare(row));
  return nearest !== undefined && fits(row, nearest.text);
}

/** Whatever a reading prints to tell a control from its namesakes says where it is. */
function placesOf(item: PageItem, page: PageItem[]): string[] {
  const printed = isControl(item) ? [item.column, item.control.caption, pieceBehind(page, item)?.context] : [];
  return [...item.sections, ...printed].filter((name) => name !== undefined);
}

const isWithin = (item: PageItem, words: string, page: PageItem[]): boolean =>
  placesOf(item, page).some((name) => mentions(name, words)) ||
  isInRow(item, page, (members) => mentions(members.map(({ text }) => text).join(" "), words));

/** An outer record counts only while it holds no other such control, which would be another row's. */
function isInRow(item: PageItem, page: PageItem[], isMeant: (members: PageItem[]) => boolean): boolean {
  const own = item.records.at(-1);
  const isNamesake = (one: PageItem): boolean =>
    one.text === item.text && one.control?.role === item.control?.role && one.records.at(-1) !== own;
  for (const record of item.records.toReversed()) {
    const members = itemsInRecord(page, record);
    if (record !== own && members.some(isNamesake)) return false;
    if (isMeant(members)) return true;
  }
  return false;
}

/**
 * A restyle may split a row's text, or join a price to it. More words after a name may make it another, as in
 * "Kale seeds" or "Phone 15 Pro".
 */
function holdsText(members: PageItem[], row: string, fits: Fits): boolean {
  return members.some(
    ({ text }, at) =>
      fits(row, text) ||
      `${text} ${members[at + 1]?.text}` === row ||
      (text.startsWith(`${row} `) && /^(?:\p{Sc} ?\d|\d+[.,]\d\d\b|[^\p{L}\d])/u.test(text.slice(row.length + 1))),
  );
}

/** Several links with one address are as good as one. */
export const areOneLink = (found: ControlItem[]): boolean =>
  found.every(({ control: { href } }) => href?.startsWith("http") && href === found[0]?.control.href);
