// A control as a flow stores it, and the way back from that to a control.
import type { PageElement, PageItem } from "../../index.js";
import { matchesOf } from "../effect/page-text.js";
import type { FlowTarget } from "../format/format.js";
import { fit, TIME } from "../format/template.js";

export type ControlItem = PageItem & { control: PageElement };

const NAVIGATION = /^(?:navigation|banner|contentinfo|menubar|menu|tablist|toolbar|listbox)$/;
const FIELD = /box$|^(?:spinbutton|slider|radio|switch)$/;
/** How far a row's words may be from its control, where a restyle has left nothing that reads as a row. */
const NEARBY = 6;
const HAS_TIME = new RegExp(TIME, "i");
const NAMES = {
  label: "label",
  beside: "caption",
  placeholder: "placeholder",
  hint: "hint",
  id: "id",
  testId: "testId",
} as const;

export const isControl = (item: PageItem): item is ControlItem => item.control !== undefined;

export const isInNavigation = ({ groups }: PageItem): boolean => groups.some((role) => NAVIGATION.test(role));

interface Index {
  controls: ControlItem[];
  byRecord: Map<string, PageItem[]>;
}

const indexes = new WeakMap<PageItem[], Index>();

function indexOf(items: PageItem[]): Index {
  let index = indexes.get(items);
  if (!index) {
    index = { controls: items.filter(isControl), byRecord: new Map() };
    for (const item of items)
      for (const record of item.records)
        (index.byRecord.get(record) ?? index.byRecord.set(record, []).get(record))?.push(item);
    indexes.set(items, index);
  }
  return index;
}

export const itemsInRecord = (items: PageItem[], record: string): PageItem[] =>
  indexOf(items).byRecord.get(record) ?? [];

/** The role, and the best name that the control has. */
export function nameOf(control: PageElement): FlowTarget {
  // A hint that tells a place or a colour does not outlast a restyle.
  const order = ["label", "beside", "placeholder", "testId", "id", "hint"] as const;
  const key = order.find((name) => control[NAMES[name]]);
  return { role: control.role, ...(key && { [key]: control[NAMES[key]] }) };
}

/** By what it is: its role and name, and as much of its place as tells it from others. */
export function targetOf(item: ControlItem, items: PageItem[]): FlowTarget {
  const target: FlowTarget = { ...nameOf(item.control), frame: item.frames.length > 0 ? item.frames : undefined };
  const count = (more: Partial<FlowTarget> = {}): number => controlsFor({ ...target, ...more }, items).length;
  const titles = titlesOf(item, items);
  // One that is alone in its list today has namesakes tomorrow.
  if (count() <= 1)
    return {
      ...target,
      row: FIELD.test(item.control.role) || isInNavigation(item) ? undefined : titleBefore(item, items),
    };
  for (const [key, options] of [
    ["row", titles],
    ["url", [pathOf(item.control)]],
    ["column", [item.column]],
    ["section", [item.section]],
  ] as const) {
    const counts = options.map((text) =>
      text ? count({ [key]: text }) || Number.POSITIVE_INFINITY : Number.POSITIVE_INFINITY,
    );
    if (Math.min(...counts) < count()) target[key] = options[counts.indexOf(Math.min(...counts))];
  }
  const equal = controlsFor(target, items);
  return equal.length > 1 && !areOneLink(equal) ? { ...target, nth: Math.max(0, equal.indexOf(item)) + 1 } : target;
}

const TITLES_TRIED = 6;

/** The texts of its records, from the innermost. Words come before bare numbers. */
function titlesOf(item: PageItem, items: PageItem[]): string[] {
  const others = item.records
    .toReversed()
    .flatMap((record) => itemsInRecord(items, record).filter((one) => one !== item && namesRecord(one)));
  const texts = [...new Set(others.map(({ text }) => text))];
  return [...texts.filter(hasLetter), ...texts.filter((text) => !hasLetter(text))].slice(0, TITLES_TRIED);
}

function titleBefore(item: PageItem, items: PageItem[]): string | undefined {
  const title = itemsInRecord(items, item.records.at(-1) ?? "").find(
    (one) => one === item || (namesRecord(one) && hasLetter(one.text)),
  );
  return title === item ? undefined : title?.text;
}

const pathOf = (control: PageElement | undefined): string | undefined => URL.parse(control?.href ?? "")?.pathname;

const hasLetter = (text: string): boolean => /\p{L}/u.test(text);

const namesRecord = ({ text, control, isNoise }: PageItem): boolean =>
  text !== "" &&
  !isNoise &&
  !HAS_TIME.test(text) &&
  (!control || /^(?:link|checkbox|radio|switch|generic)$/.test(control.role));

export const areOneLink = (found: ControlItem[]): boolean =>
  found.every(({ control: { href } }) => href?.startsWith("http") && href === found[0]?.control.href);

/** The controls that fit a target, whatever its `nth`. Those behind a modal count only if no other fits. */
export function controlsFor(target: FlowTarget, items: PageItem[]): ControlItem[] {
  const names = Object.entries(NAMES).flatMap(([key, field]) => {
    const wanted = target[key as keyof typeof NAMES];
    return wanted === undefined ? [] : { wanted, field };
  });
  const isNamed = (control: PageElement): boolean =>
    names.length > 0 ? names.every(({ wanted, field }) => fits(wanted, control[field])) : control.label === "";
  const found = indexOf(items).controls.filter(
    (item) =>
      (target.role ?? item.control.role) === item.control.role &&
      isNamed(item.control) &&
      isPlaced(item, target, items),
  );
  const best = (all: ControlItem[], test: (item: ControlItem) => boolean): ControlItem[] =>
    all.some(test) ? all.filter(test) : all;
  const lengthOf = ({ control }: ControlItem): number => pathOf(control)?.length ?? 0;
  const shortest =
    target.url === undefined
      ? undefined
      : found.reduce((least, item) => Math.min(least, lengthOf(item)), Number.POSITIVE_INFINITY);
  return best(
    best(found, ({ isCovered }) => !isCovered),
    (item) => lengthOf(item) === shortest,
  );
}

const fits = (template: string, text: string | undefined): boolean =>
  text !== undefined && (template === text || (/\{\{~|\*{8}/.test(template) && fit(template, text) !== undefined));

export function isPlaced(
  item: PageItem,
  { row, url, column, section, frame = [] }: FlowTarget,
  items: PageItem[],
): boolean {
  // A frame that is known by its position may have been given a neighbour.
  const isInFrame =
    frame.length === item.frames.length &&
    frame.every((name, at) => typeof name === "number" || fits(name, String(item.frames[at])));
  if (!isInFrame || (column && !fits(column, item.column)) || (section && !fits(section, item.section))) return false;
  // The app may be mounted below a path.
  if (url !== undefined && !fits(`{{~}}${url}`, pathOf(item.control))) return false;
  if (row === undefined) return true;
  if (item.records.length > 0) return isInRow(item, row, items);
  const at = items.indexOf(item);
  return items.slice(Math.max(0, at - NEARBY), at).some(({ text }) => fits(row, text));
}

/** An outer record counts only while it holds no other such control, which would be another row's. */
function isInRow(item: PageItem, row: string, items: PageItem[]): boolean {
  for (const record of item.records.toReversed()) {
    const members = itemsInRecord(items, record);
    const isShared = members.some(
      (one) =>
        one.text === item.text &&
        one.control?.role === item.control?.role &&
        one.records.at(-1) !== item.records.at(-1),
    );
    if (isShared && record !== item.records.at(-1)) return false;
    if (members.some(({ text }) => fits(row, text)) || isRewrapped(row, members)) return true;
  }
  return false;
}

/** A restyle may split a row's text or join more to it. More words after a name may make it another, as in "Kale seeds". */
function isRewrapped(row: string, members: PageItem[]): boolean {
  const texts = members.map(({ text }) => text);
  if (/\d\W*$/.test(row) && row.includes(" ")) return matchesOf(row, texts.join("\n")).length > 0;
  return texts.some(
    (text, at) => text.replace(/ \p{Sc}?\d+[.,]\d\d\b.*/u, "") === row || `${text} ${texts[at + 1]}` === row,
  );
}
