// Marks in an effect what differs between two runs on the unchanged app. What both runs agree on is never noise.
import { timesIn } from "../language/clock.js";
import { says } from "../language/words.js";
import type { Effect, SentRequest, Shown } from "../model/effect.js";
import { namesControl } from "../model/target.js";
import { groupBy } from "../snapshot/group-by.js";
import { preferring } from "../snapshot/targets/match.js";
import type { Comparison } from "./compare.js";
import { isWrite } from "./compare-requests.js";
import type { Difference, EffectKey } from "./difference.js";
import { withoutEmpties } from "./effect.js";
import { allTexts, filled, hasWholeWord, isAddress, mark, tokensOf, withoutNumbers } from "./marks.js";
import { asRecorded } from "./text.js";

/** A few rows show the reader which list it is that varies. */
const ROWS_NAMED = 2;

/** How one run differs from the effect. Its texts have the flow's placeholders in the place of its own values. */
export type Trial = Pick<Comparison, "differences" | "rowsOf">;

type Both<T> = [T, T];
/** How each run differs in one part of the effect, if it does. */
type Faults = Both<Difference | undefined>;

/** `own` are the values that the flow typed or made. A row with one is checked, even in a list that varies. */
export function withVariationMarked(effect: Effect, trials: Both<Trial>, own: string[]): Effect {
  const varies = [...(effect.varies ?? []), ...intermittentSurprises(trials)];
  const differencesAt = (key: EffectKey, index: number): Faults =>
    trials.map(({ differences }) =>
      differences.find(({ part }) => part?.key === key && part.index === index),
    ) as Faults;
  const marked = <T>(key: EffectKey, part: T, index: number): T | undefined => {
    const faults = differencesAt(key, index);
    if (!faults.some(Boolean)) return part;
    if (faults.some(tellsOfFailure)) return undefined;
    const now = faults.map((fault) => (fault ? fault.successor : asRecorded(part)));
    if (now.includes(undefined)) return undefined;
    const learnt = markedPart(part, now[0], now[1], key) as T;
    return JSON.stringify(learnt) === JSON.stringify(part) ? undefined : learnt;
  };
  /** Marks each part, or sets it aside, or leaves it to fail. */
  const learn = <T>(
    key: EffectKey,
    parts: (T | undefined)[] = [],
    mayVary = (_part: T, _faults: Faults): boolean => false,
  ): T[] =>
    parts.flatMap((part, index) => {
      if (part === undefined) return [];
      const learnt = marked(key, part, index);
      if (learnt !== undefined || !mayVary(part, differencesAt(key, index))) return learnt ?? part;
      varies.push(part as Shown | SentRequest);
      return [];
    });

  const lists = new Set(effect.shows?.flatMap(({ list }) => list ?? []));
  const rowsIn = ({ rowsOf }: Trial, list: number): string => String(rowsOf(list).map(withoutNumbers));
  const unsteady = [...lists].filter((list) => rowsIn(trials[0], list) !== rowsIn(trials[1], list));
  const others = new Set(unsteady.flatMap((list) => othersRows(effect.shows ?? [], list, own)));
  const isOthers = (shown: Shown): boolean => others.has(shown);
  const missing = groupBy(
    trials[0].differences.filter(({ instead }) => instead),
    ({ instead }) => String(instead),
  );
  const ownShows = effect.shows?.map((shown) => (isOthers(shown) ? undefined : shown));
  const shows = learn("shows", ownShows, (shown, [a, b]) => {
    // A field or a button that comes only at times is a fault of the app's.
    if (namesControl(shown) && shown.role !== "link") return false;
    if (tellsOfFailure(a) || tellsOfFailure(b)) return false;
    if (!a || !b) {
      // It may be absent at times, or take turns with its like. An amount that gives way to words is a fault.
      const { successor, instead = [] } = (a ?? b) as Difference;
      const hasNumber = (texts: string[]): boolean => texts.some((text) => /\d/.test(text));
      const replacements = successor ? allTexts(successor) : instead;
      return namesControl(shown)
        ? !successor
        : replacements.length === 0 || hasNumber(replacements) || !hasNumber(allTexts(shown));
    }
    // Other rows have pushed it out of its list.
    if (shown.list !== undefined) return String(a.instead) !== String(b.instead);
    return (missing.get(String(a.instead))?.length ?? 1) <= unlike(a.instead ?? [], b.instead ?? []);
  });
  for (const list of unsteady) {
    const rows = effect.shows?.filter((shown) => shown.list === list && shown.text !== undefined) ?? [];
    varies.push(...preferring(rows, isOthers).slice(0, ROWS_NAMED));
  }

  const isIntermittent = (_: unknown, [a, b]: Faults): boolean => !a !== !b && !(a ?? b)?.isFailure;
  const isOptional = (request: SentRequest, faults: Faults): boolean =>
    (!isWrite(request) || request.method === "WS") && isIntermittent(request, faults);
  return withoutEmpties({
    ...effect,
    url: learn("url", effect.url === undefined ? [] : [effect.url])[0],
    requests: learn("requests", effect.requests, isOptional),
    shows,
    hides: learn("hides", effect.hides, isIntermittent),
    dialogs: learn("dialogs", effect.dialogs),
    tabs: learn("tabs", effect.tabs),
    downloads: learn("downloads", effect.downloads),
    varies,
  });
}

const tellsOfFailure = (fault: Difference | undefined): boolean =>
  fault !== undefined &&
  (fault.isFailure === true ||
    (!says("fails", fault.expected) &&
      [fault.actual, ...(fault.instead?.length === 1 ? fault.instead : [])].some((text) => says("fails", text))));

/** The rows of a list that have none of the flow's own values, with their links. A value in most rows, as a user's name, marks none. */
function othersRows(shows: Shown[], list: number, own: string[]): Shown[] {
  const rows: Shown[][] = [];
  for (const shown of shows.filter((one) => one.list === list))
    if (shown.text === undefined) rows.at(-1)?.push(shown);
    else rows.push([shown]);
  const holds = (row: Shown[], value: string): boolean =>
    allTexts(row).some((text) => (value.startsWith("{{") ? text.includes(value) : hasWholeWord(text, value)));
  const owned = own.flatMap((value) => {
    const holders = rows.filter((row) => holds(row, value));
    return holders.length <= Math.max(1, rows.length / 2) ? holders : [];
  });
  return rows.filter((row) => !owned.includes(row)).flat();
}

/** A write that only one of the runs sent, such as a timer's. An alert in one run is a fault that comes at times. */
function intermittentSurprises(trials: Both<Trial>): SentRequest[] {
  const [first = [], second = []] = trials.map(({ differences }) =>
    differences.flatMap(({ part, successor }) =>
      !part && successor && Object.hasOwn(successor, "method") ? (successor as SentRequest) : [],
    ),
  );
  const isIn = (others: SentRequest[], { url }: SentRequest): boolean =>
    others.some((one) => withoutNumbers(one.url) === withoutNumbers(url));
  return [...first.filter((one) => !isIn(second, one)), ...second.filter((one) => !isIn(first, one))].map(
    ({ method, url, status }) => ({ method, url, status }),
  );
}

/** How many lines one run has that the other lacks, apart from their numbers. */
function unlike(first: string[], second: string[]): number {
  const [a, b] = [first, second].map((lines) => groupBy(lines, withoutNumbers)) as Both<Map<string, string[]>>;
  const surplus = (one: typeof a, other: typeof a): number =>
    [...one].reduce((sum, [key, { length }]) => sum + Math.max(0, length - (other.get(key)?.length ?? 0)), 0);
  return Math.max(surplus(a, b), surplus(b, a));
}

/** Walks a part of an effect and its two successors side by side. */
export function markedPart(part: unknown, first: unknown, second: unknown, name: string): unknown {
  if (typeof part === "string")
    return typeof first === "string" && typeof second === "string" ? markedText(part, first, second, name) : part;
  // A file whose size varies need only have content.
  if (name === "bytes" && first !== second) return 1;
  if (typeof part !== "object" || part === null) return part;
  const at = (whole: unknown, key: string | number): unknown => (whole as Record<string, unknown> | undefined)?.[key];
  if (Array.isArray(part)) return part.map((one, index) => markedPart(one, at(first, index), at(second, index), name));
  return Object.fromEntries(
    Object.entries(part).map(([key, one]) => [key, markedPart(one, at(first, key), at(second, key), key)]),
  );
}

/** Like `tokensOf`, with each date or time in one piece. */
export function piecesOf(template: string): string[] {
  const pieces: string[] = [];
  let at = 0;
  for (const { start, text } of timesIn(template.replace(/\{\{[^{}]*\}\}/g, (hole) => "#".repeat(hole.length)))) {
    pieces.push(...tokensOf(template.slice(at, start)), text);
    at = start + text.length;
  }
  return [...pieces, ...tokensOf(template.slice(at))];
}

/** Marks the words in which two runs differ, where all three texts have the same kind of value there. In an address, a plain word names another page. */
export function markedText(recorded: string, first: string, second: string, key = "text"): string {
  if (first === second) return recorded;
  const [old, a, b] = [recorded, first, second].map(piecesOf) as [string[], string[], string[]];
  const markIfAlike = (was: string, ...now: string[]): string => {
    // The clock explains these by itself, and more strictly.
    if (timesIn(was)[0]?.kind === "relative") return was;
    const isCode = (text: string): boolean => /\d/.test(text) || /^\w{8,}$/.test(text);
    if (isAddress(key) && !/\d/.test([was, ...now].join())) return was;
    const isAlike = now.every((text) => isCode(text) === isCode(filled(was)) || text.includes(" "));
    return isAlike && was !== "" && !/\{\{[\w.-]|[{}]/.test(filled(was)) ? mark(filled(was)) : was;
  };
  let learnt: string;
  if (old.length === a.length && a.length === b.length)
    learnt = old.map((token, at) => (a[at] === b[at] ? token : markIfAlike(token, a[at] ?? "", b[at] ?? ""))).join("");
  else {
    const shared = (one: string[], other: string[]): number =>
      [...one, undefined].findIndex((token, at) => token === undefined || token !== other[at]);
    const shortest = Math.min(old.length - 1, a.length, b.length);
    const head = Math.min(shared(a, b), shortest);
    const tail = Math.min(shared(a.toReversed(), b.toReversed()), shortest - head);
    const middleOf = (tokens: string[]): string => tokens.slice(head, tokens.length - tail).join("");
    learnt =
      old.slice(0, head).join("") +
      markIfAlike(middleOf(old), middleOf(a), middleOf(b)) +
      old.slice(old.length - tail).join("");
  }
  // The parts of a UUID, or several words in a row, are one value.
  const joined = learnt.replace(/\}\}([-_:]?| (?=\{\{~\D))\{\{~/g, "$1");
  // A line with nothing but words that vary would fit any line.
  const isVacant = /^[^\p{L}\d]*$/u.test(joined.replace(/\{\{~[^\d{}]*\}\}/g, ""));
  return isVacant && (key === "text" || key === "label" || /\s/.test(joined)) ? recorded : joined;
}
