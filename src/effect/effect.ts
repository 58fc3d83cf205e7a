// From what was seen of a step to its effect.
import { timesIn } from "../language/clock.js";
import { EFFECT_STATES, type Effect, type SentRequest, type Shown } from "../model/effect.js";
import { MASK, type PageElement } from "../model/element.js";
import { isControl, type PageItem } from "../model/item.js";
import { hasWord } from "../model/words.js";
import { groupBy } from "../snapshot/group-by.js";
import { nameOf } from "../snapshot/targets/describe.js";
import { withoutNumbers } from "./marks.js";
import type { Observation, SeenRequest } from "./observation.js";
import { isIn, keyOfRow, textOf, type Unit, type UnitChange, unitChangeOf, unitsOf } from "./units.js";

/** More rows and lines than a page that a person reads has. */
export const MOST_SHOWN = 2000;
/** A few of the things that went prove that a part of the page has gone. */
const MOST_HIDDEN = 30;
/** The rows around a change prove that the rest of the list has stayed, in its order. */
const MOST_KEPT = 100;

/** A message goes when its time is up, whichever step is being taken then. */
export const MESSAGE_GROUPS = /^(?:alert|status|log)$/;

/** `most` limits what `shows` lists. An effect that is cut there is `partial`. */
export function effectOf(seen: Observation, most = MOST_SHOWN): Effect {
  const { url, fromUrl, loaded, closesTab, dialogs, tabs, downloads, errors } = seen;
  const change = closesTab ? undefined : unitChangeOf(seen);
  const shows = change ? [...briefOf(seen.messages), ...showsOf(change, seen, most + 1)] : [];
  const caused = seen.requests.filter(({ isBackground }) => !isBackground);
  // Whether a read gets its reply before the page leaves is chance, and so is what other sites are asked.
  const isChance = ({ isForeign, method, status }: SeenRequest): boolean =>
    isForeign === true || (method === "GET" && status === undefined);
  const effect = withoutEmpties({
    url: !closesTab && (loaded || url !== fromUrl) ? url : undefined,
    requests: storedRequests(caused.filter((request) => !isChance(request))),
    shows: shows.slice(0, most),
    hides: change ? hidesOf(change, seen, shows.length === 0) : [],
    ...{ dialogs, tabs, downloads, errors },
    closesTab: closesTab || undefined,
    varies: storedRequests(caused.filter(({ isForeign }) => isForeign)),
    partial: shows.length > most || undefined,
  });
  const when = withoutEmpties({ time: new Date(seen.time).toISOString(), timezone: seen.timezone });
  return Object.keys(effect).length > 0 ? { ...when, ...effect } : effect;
}

export const withoutEmpties = (effect: Effect): Effect =>
  Object.fromEntries(
    Object.entries(effect).filter(([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0)),
  );

/** Each write is kept, and a read once. */
function storedRequests(requests: SeenRequest[]): SentRequest[] {
  const stored = requests.map(({ method, url, status, sent, errors }) => ({ method, url, status, sent, errors }));
  return [...new Map(stored.map((one, index) => [one.method === "GET" ? one.url : index, one])).values()];
}

/** A message that another replaced told of progress, as does one that trails off. The last tells the result. */
const briefOf = (messages: string[]): Shown[] =>
  messages.slice(-1).flatMap((text) => (/(?:…|\.\.\.)$/.test(text) ? [] : { text, brief: true }));

/** Gives each list a number, from 1. */
function listNumbers(): (unit: Unit) => number | undefined {
  const numbers = new Map<string, number>();
  return ({ list }) =>
    list === undefined ? undefined : numbers.set(list, numbers.get(list) ?? numbers.size + 1).get(list);
}

function showsOf(change: UnitChange, { after, address }: Observation, most: number): Shown[] {
  const { isNewPage, before, went } = change;
  const olds = new Map(isNewPage ? [] : unitsOf(before).map((unit) => [unit.text, unit]));
  const oldControls = new Map(isNewPage ? [] : before.filter(isControl).map(({ control }) => [control.ref, control]));
  const gone = groupBy(went, ({ text }) => withoutNumbers(text));
  const onlyTellsTime = ({ text }: Unit): boolean =>
    gone.get(withoutNumbers(text))?.length === 1 &&
    differOnlyInTime(gone.get(withoutNumbers(text))?.[0]?.text ?? "", text);
  const came = new Set(change.came.filter((unit) => !onlyTellsTime(unit)));
  const kept = keptRows(change, came, after);
  const numberOf = listNumbers();
  const shows: Shown[] = [];
  for (const unit of unitsOf(after)) {
    if (shows.length >= most) break;
    if (!came.has(unit) && !kept.has(unit)) continue;
    const shown = shownOf(unit, address, oldControls.get(unit.control?.ref ?? ""));
    if (!shown) continue;
    const [old, section] = [olds.get(unit.text), unit.items[0]?.section];
    const hasMoved = old && went.includes(old) && old.items[0]?.section !== section;
    const isNew = came.has(unit);
    const list = numberOf(unit);
    shows.push({ ...shown, ...(hasMoved && { section }), list, ...(isNew ? old && { again: true } : { kept: true }) });
    // A row's text has its links' labels, and not where they lead.
    if (isNew && list) shows.push(...linksIn(unit, address).map((link) => ({ ...link, list })));
  }
  return shows;
}

/** Whether two texts differ only in the time that they tell. */
function differOnlyInTime(old: string, now: string): boolean {
  const timeless = (text: string): string =>
    timesIn(text).reduce((rest, { kind, text: time }) => (kind === "date" ? rest : rest.replace(time, "")), text);
  return old !== now && timeless(old) === timeless(now);
}

/** The rows that stayed in a list which has gained rows, lost rows or been put in another order. */
function keptRows({ isNewPage, before, went, lost }: UnitChange, came: Set<Unit>, after: PageItem[]): Set<Unit> {
  if (isNewPage) return new Set();
  const [keys, texts] = [new Set(went.map(keyOfRow)), new Set(went.map(({ text }) => text))];
  const isEdit = (unit: Unit): boolean => keys.has(keyOfRow(unit)) && !texts.has(unit.text);
  const lists = new Set([...came].flatMap((unit) => (isEdit(unit) ? [] : (unit.list ?? []))));
  // A list that is drawn anew is another element, and is known by its rows.
  const shrunk = new Set(lost.map(({ list }) => list));
  const stayed = new Set(unitsOf(before).flatMap(({ list, text }) => (shrunk.has(list) ? text : [])));
  const rows = unitsOf(after).filter(({ list, text }) => list !== undefined && (lists.has(list) || stayed.has(text)));
  return new Set(rows.filter((row) => !came.has(row)).slice(0, MOST_KEPT));
}

const isDated = (text: string): boolean => timesIn(text).some(({ kind }) => kind === "relative" || kind === "date");

type Address = Observation["address"];

/** `old` is the control as it was. Of a control that was there before, only the states that changed are listed. */
export function shownOf({ items, control }: Unit, address: Address, old?: PageElement): Shown | undefined {
  // A line that changes by itself is left out, unless that is because it says how long ago something was.
  const dated = new Set(items.flatMap((item) => (item.isNoise && isDated(item.text) ? item.line : [])));
  const steady = items.filter(({ isNoise, line }) => !isNoise || dated.has(line));
  if (!control) return hasWord(textOf(steady)) ? { text: textOf(steady) } : undefined;
  const { role, label, beside, placeholder } = nameOf(control);
  const isTold = (key: (typeof EFFECT_STATES)[number]): boolean => {
    if (key === "value" && (role === "link" || control.value === MASK)) return false;
    if (old) return old[key] !== control[key];
    if (key === "enabled") return !control.enabled;
    // A new control that is unfolded shows that by the content that comes with it.
    return key === "checked" || key === "pressed"
      ? control[key] !== undefined
      : key !== "expanded" && Boolean(control[key]);
  };
  const states = EFFECT_STATES.filter(isTold).map((key) => [key, control[key] ?? (key === "value" ? "" : false)]);
  const url = control.href?.startsWith("http") ? address(control.href) : undefined;
  // An icon's name or an id does not outlast a restyle, so a control with no other name counts only for what it holds.
  if (steady.length === 0 || ((label ?? beside ?? placeholder ?? url) === undefined && states.length === 0))
    return undefined;
  const frames = items[0]?.frames ?? [];
  const place = frames.length > 0 && { frame: frames };
  return { role, label, beside, placeholder, url, ...place, ...Object.fromEntries(states) };
}

const linksIn = (row: Unit, address: Address): Shown[] => [
  ...new Map(
    row.items.flatMap((item) => {
      const link =
        item.control?.href?.startsWith("http") && shownOf({ ...row, items: [item], control: item.control }, address);
      return link ? [[link.url, link] as const] : [];
    }),
  ).values(),
];

/** Plain text that went may be a message whose time was up, so it counts only if the step showed nothing. */
function hidesOf({ isNewPage, before, went, lost }: UnitChange, seen: Observation, withText: boolean): Shown[] {
  if (isNewPage) return [];
  const { after, address } = seen;
  const left = groupBy(unitsOf(after), ({ text }) => text);
  const earlier = groupBy(unitsOf(before), ({ text }) => text);
  const refs = new Set(after.map(({ control }) => control?.ref));
  // A text that is still there with other numbers has been edited, or tells the time.
  const edited = new Set([...left.keys()].map(withoutNumbers));
  const counts = ({ control, list, items, text }: Unit): boolean =>
    control
      ? !refs.has(control.ref)
      : list === undefined &&
        (withText || items.some(({ isHeading }) => isHeading)) &&
        !edited.has(withoutNumbers(text));
  // The modal that has closed is no part of the page beneath it.
  const modal = before === seen.before ? [] : unitsOf(seen.before).slice(-1);
  const gone = [...lost, ...went.filter(counts), ...modal].filter(
    (unit) => !isIn(unit, MESSAGE_GROUPS) && (left.get(unit.text)?.length ?? 0) < (earlier.get(unit.text)?.length ?? 1),
  );
  const numberOf = listNumbers();
  return [...new Map(gone.map((unit) => [unit.text, unit])).values()].slice(0, MOST_HIDDEN).flatMap((unit) => {
    const { role, label, text, frame } = shownOf(unit, address) ?? {};
    return (label ?? text) === undefined ? [] : { role, label, text, frame, list: numberOf(unit) };
  });
}
