// What a step did, as a flow stores it.
import type { Outcome, PageElement, PageItem } from "../../index.js";
import { MASK } from "../../model/element.js";
import type { Effect, ExpectedRequest, Shown } from "../format/format.js";
import { CELL, fit, TIME } from "../format/template.js";
import {
  type ControlItem,
  controlsFor,
  isControl,
  isInNavigation,
  itemsInRecord,
  nameOf,
  targetOf,
} from "../targets/targets.js";
import { isAllDialog } from "./modal-memory.js";
import { matchesOf } from "./page-text.js";

/** Beyond these an effect stops reading well. What the flow has to do with is kept first. */
const KEPT = { shows: 30, hides: 6, examined: 120, characters: 160 };
/** A list that is longer, or that tells when things happened, is other people's doing. */
const SUMMARY_ROWS = 5;
const STATES = ["value", "checked", "pressed", "expanded", "selected", "enabled"] as const;
const AMOUNT = /\p{Sc}|\d[.,]\d\d(?!\d)|\b(?:total|balance)\b/iu;
const IN_PROGRESS = /(?:…|\.\.\.)$|^\w+ing\b/;

/** All that was seen of one step. Its addresses are local to the flow's base. */
export interface Observed extends Pick<Outcome, "messages" | "errors" | "loaded"> {
  before: PageItem[];
  after: PageItem[];
  fromUrl: string;
  url: string;
  requests: ExpectedRequest[];
  dialogs: string[];
  tabs: string[];
  downloads: string[];
  closesTab: boolean;
}

export interface EffectContext {
  /** What the flow has typed and aimed at so far. */
  keywords: string[];
  /** The field whose value the step has checked itself. */
  ownRef?: string;
  /** The page before the modal that the step was taken in. */
  beneath?: PageItem[];
  /** The step only opened a page. */
  isArrival: boolean;
}

export const isAmount = (text: string): boolean => AMOUNT.test(text);

/** The items of a page that fit something expected. */
export function countOf(shown: Shown, items: PageItem[]): number {
  if (shown.role === undefined && shown.label === undefined) return matchesOf(shown.text ?? "", items).length;
  return controlsFor(shown, items).filter(({ control }) => STATES.every((key) => holds(shown[key], control[key])))
    .length;
}

const holds = (wanted: string | boolean | undefined, actual: string | boolean | undefined): boolean =>
  wanted === undefined ||
  (typeof wanted === "string" ? fit(wanted, String(actual ?? "")) !== undefined : wanted === (actual ?? false));

export function effectOf(seen: Observed, context: EffectContext): Effect {
  const isNewPage = seen.loaded || pathOf(seen.url) !== pathOf(seen.fromUrl);
  const brief = seen.messages
    .filter((text) => !IN_PROGRESS.test(text))
    .map((text): Shown => ({ text: cut(text), brief: true }));
  const isUncovered = context.beneath !== undefined && !isAllDialog(seen.after);
  const net = isUncovered ? { ...seen, before: context.beneath as PageItem[] } : seen;
  // A replay has only the modal to count from.
  const counts = ({ again }: Shown): boolean => !(again && isUncovered);
  const shows = seen.closesTab ? [] : [...brief, ...showsOf(net, isNewPage, context).filter(counts)];
  const isCovered = isAllDialog(seen.after) && !isAllDialog(seen.before);
  const hides =
    seen.loaded || seen.closesTab || isCovered
      ? []
      : [...hidesOf(net, shows.length === 0), ...(isUncovered ? hidesOf(seen, false).slice(-1) : [])];
  const effect: Effect = {
    url: !seen.closesTab && (seen.loaded || seen.url !== seen.fromUrl) ? seen.url : undefined,
    requests: [...new Map(seen.requests.map((one, index) => [one.method === "GET" ? one.url : index, one])).values()],
    shows,
    hides: hides.filter(counts),
    ...{ dialogs: seen.dialogs, tabs: seen.tabs, downloads: seen.downloads, errors: [...new Set(seen.errors)] },
    closesTab: seen.closesTab || undefined,
  };
  return withoutEmpties(effect);
}

export const withoutEmpties = (effect: Effect): Effect =>
  Object.fromEntries(
    Object.entries(effect).filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0)),
  );

const pathOf = (url: string): string => url.replace(/\?[^#]*|#(?![!/]).*/gs, "");

/** At a word's end, with no ellipsis, so that it still fits the start of the text. */
const cut = (text: string): string =>
  text.length <= KEPT.characters ? text : text.slice(0, KEPT.characters).replace(/\s\S*$/, "");

/** A line of text or a control, with a key that is the same while it reads the same. */
interface Unit {
  item: PageItem;
  key: string;
  text?: string;
}

const isWords = ({ text, control, isNoise }: PageItem): boolean =>
  text !== "" && !isNoise && (control?.role ?? "link") === "link";

function unitsOf(items: PageItem[]): Unit[] {
  const units: Unit[] = [];
  for (const [index, item] of items.entries()) {
    const { control, text, line } = item;
    const [last, previous] = [units.at(-1), items[index - 1]];
    if (item.isNoise) continue;
    if (control) {
      units.push({ item, key: JSON.stringify([nameOf(control), STATES.map((key) => control[key])]) });
      continue;
    }
    // A bare number means nothing without the words before it, which may be a stepper's button away.
    const isBare = /\d/.test(text) && !/\p{L}{2}/u.test(text);
    const lead = isBare
      ? items
          .slice(Math.max(0, index - 2), index)
          .findLast((one) => isWords(one) && String(one.frames) === String(item.frames))
      : undefined;
    const continues =
      last?.text !== undefined && !previous?.control && (last.item.line === line || (isBare && lead === previous));
    const whole = continues ? last.text + CELL + text : lead ? lead.text + CELL + text : text;
    if (continues) units.pop();
    units.push({ item, key: whole, text: whole });
  }
  return units;
}

/** The units of `now` that `old` lacks, or has fewer of. A control that kept its ref counts by itself. */
function newIn(now: PageItem[], old: PageItem[]): Unit[] {
  const keyOf = ({ item, key }: Unit): string => `${item.control?.ref} ${key}`;
  const counts = new Map<string, number>();
  for (const unit of unitsOf(old)) counts.set(keyOf(unit), (counts.get(keyOf(unit)) ?? 0) + 1);
  return unitsOf(now).filter((unit) => {
    const left = counts.get(keyOf(unit)) ?? 0;
    counts.set(keyOf(unit), left - 1);
    return left <= 0;
  });
}

function showsOf(
  { before, after }: Observed,
  isNewPage: boolean,
  { keywords, ownRef, isArrival }: EffectContext,
): Shown[] {
  const isRelated = (text: string): boolean => keywords.some((word) => word.length > 2 && text.includes(word));
  const earlier = new Map(before.filter(isControl).map(({ control }) => [control.ref, control]));
  const amounts = isNewPage ? unitsOf(after).filter(({ text }) => text && isAmount(text)) : [];
  const fresh = [...newIn(after, before), ...amounts].filter(
    ({ item }) => ownRef === undefined || item.control?.ref !== ownRef,
  );
  const rank = ({ item, text = item.text }: Unit): number =>
    item.isHeading || isAmount(text) || isRelated(text) || /^(?:alert|status|dialog)/.test(item.groups.at(-1) ?? "")
      ? 0
      : item.control?.role === "link"
        ? 2
        : 1;
  const belongs = isNewPage ? belongsToPage(after, isRelated, isArrival) : (): boolean => true;
  const best = new Set(
    fresh
      .filter(({ item, text = "" }) => belongs(item) && !(isNewPage && /^[\d |]+$/.test(text)))
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, KEPT.examined),
  );
  const shows = new Map<string, { shown: Shown; unit: Unit }>();
  for (const unit of best) {
    if (shows.size === KEPT.shows) break;
    const shown = shownOf(unit, after, isNewPage ? undefined : earlier);
    const [was, is] = shown ? [isNewPage ? 0 : countOf(shown, before), countOf(shown, after)] : [0, 0];
    if (shown && is > was) shows.set(JSON.stringify(shown), { shown: { ...shown, again: was > 0 || undefined }, unit });
  }
  return [...shows.values()].sort((a, b) => a.unit.item.line - b.unit.item.line).map(({ shown }) => shown);
}

/** On a new page: whether an item is its own content, and not its menus or a list that fills by itself. */
function belongsToPage(
  items: PageItem[],
  isRelated: (text: string) => boolean,
  isArrival: boolean,
): (item: PageItem) => boolean {
  const isDated = new RegExp(`${TIME}|\\bnow$`, "i");
  const lists = new Map<string | undefined, Set<string | undefined>>();
  for (const { list, records } of items) lists.set(list, (lists.get(list) ?? new Set()).add(records.at(-1)));
  const isShort = ({ list }: PageItem): boolean => (lists.get(list)?.size ?? 0) <= SUMMARY_ROWS;
  const isOwn = (record: string): boolean => {
    const members = itemsInRecord(items, record);
    if (members.some(({ text }) => isRelated(text) || /\b(?:total|balance)\b/i.test(text))) return true;
    // The rows of a form are built alike too.
    if (members.some(({ control }) => control && /^(?:textbox|combobox)$/.test(control.role))) return true;
    return !isArrival && members.every(isShort) && !members.some(({ text }) => isDated.test(text));
  };
  const verdicts = new Map<string, boolean>();
  return (item) => {
    const record = item.records.at(-1);
    if (isInNavigation(item) || item.groups.includes("complementary")) return false;
    const isOutline =
      item.isHeading ||
      isAmount(item.text) ||
      (item.control !== undefined && !/^(?:link|generic)$/.test(item.control.role));
    // What is on a page that was only opened is no step's doing, but its fields and headings say that it is the page.
    if (isArrival && !isOutline) return false;
    if (record === undefined || (item.isHeading && item.records.length === 1 && isShort(item))) return true;
    if (!verdicts.has(record)) verdicts.set(record, isOwn(record));
    return verdicts.get(record) as boolean;
  };
}

/** `earlier` has the controls as they were, by ref. Of one that has changed, only what changed is expected. */
function shownOf(
  { item, text }: Unit,
  items: PageItem[],
  earlier: Map<string, PageElement> | undefined,
): Shown | undefined {
  const frame = item.frames.length > 0 ? item.frames : undefined;
  if (!isControl(item)) return /[\p{L}\p{N}]/u.test(text ?? "") ? { text: cut(text as string), frame } : undefined;
  const { control } = item;
  const name = nameOf(control);
  if (Object.keys(name).length === 1 || name.hint !== undefined || name.id !== undefined || /^\d+$/.test(item.text))
    return undefined;
  const old = earlier?.get(control.ref);
  const isTold = (key: (typeof STATES)[number]): boolean =>
    old
      ? old[key] !== control[key]
      : key === "value"
        ? Boolean(control.value) && control.role !== "link"
        : key === "checked" && control.checked !== undefined;
  const states = STATES.filter(isTold).map((key) => [key, control[key] ?? (key === "value" ? "" : false)]);
  const isReadable = (control.value ?? "").length <= KEPT.characters && control.value !== MASK;
  return {
    ...(old ? placed(item, items) : { ...name, frame }),
    ...Object.fromEntries(states.filter(([key]) => key !== "value" || isReadable)),
  };
}

function placed(item: ControlItem, items: PageItem[]): Shown {
  const { nth: _, ...target } = targetOf(item, items);
  return target;
}

/** Plain text that went may be a message whose time was up, so it counts only if the step did nothing else. */
function hidesOf({ before, after }: Observed, isAll: boolean): Shown[] {
  const stayed = new Set(after.filter(isControl).map(({ control }) => control.ref));
  const gone = newIn(before, after).filter(({ item }) =>
    item.control
      ? !stayed.has(item.control.ref) && !/^(?:close|dismiss|[×✕x])$/i.test(item.text)
      : isAll || item.isHeading || (item.records.length > 0 && !/\d/.test(item.text)),
  );
  const hides = new Map<string, Shown>();
  for (const unit of gone.slice(0, KEPT.examined)) {
    const shown = isControl(unit.item) ? unit.item.text && placed(unit.item, before) : shownOf(unit, before, undefined);
    if (!shown || hides.size === KEPT.hides) continue;
    const left = countOf(shown, after);
    if (left < countOf(shown, before)) hides.set(JSON.stringify(shown), { ...shown, again: left > 0 || undefined });
  }
  return [...hides.values()];
}
