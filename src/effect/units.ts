// A page as the things that an effect lists: rows, runs of text, and controls.
import { changeBetween } from "../change/diff/page-change.js";
import { CELL } from "../model/effect.js";
import { MASK, type PageElement } from "../model/element.js";
import type { PageItem } from "../model/item.js";
import { TEXT_ROLES } from "../model/roles.js";
import { hasLetter } from "../model/words.js";
import { groupBy } from "../snapshot/group-by.js";
import { isInMenu } from "../snapshot/items.js";
import { itemsInRecord } from "../snapshot/targets/match.js";
import { isAllDialog, type Observation } from "./observation.js";

export interface Unit {
  /** Its place among the units of its page. */
  index: number;
  items: PageItem[];
  /** Its cells, joined by `CELL`. */
  text: string;
  /** Set if it is one control outside any row. */
  control?: PageElement;
  /** For a row: its list. */
  list?: string;
}

/** In a row, a control is a cell too. Signs stand for its states, since a word might be the page's own. */
export function cellOf({ text, control }: PageItem): string {
  if (!control) return text;
  const { checked = control.pressed, enabled, role, value } = control;
  const tick = checked === undefined ? "" : checked ? "☑" : "☐";
  return [tick, enabled ? "" : "⊘", text, role === "link" || value === MASK ? "" : value].filter(Boolean).join(" ");
}

/**
 * The record whose row an item is part of, with its list. That is the innermost with more than one item, because the parts of a
 * card are often built alike too. Menus, the rows of a form and a bar of single controls are layout, whose order is free.
 */
function rowOf(item: PageItem, page: PageItem[]): { record: string; list: string } | undefined {
  if (item.records.length === 0 || isInMenu(item)) return undefined;
  const outer = item.records.findLastIndex((record) => itemsInRecord(page, record).length > 1);
  const level = outer < 0 ? item.records.length - 1 : outer;
  const members = itemsInRecord(page, item.records[level] as string);
  const isLayout = members.some(({ control }) => control && (members.length === 1 || TEXT_ROLES.has(control.role)));
  return isLayout ? undefined : { record: item.records[level] as string, list: item.lists[level] as string };
}

/** A restyle may give plain words a pointer or take it away, so such a control counts as its words. */
const isWords = ({ control }: PageItem): boolean =>
  !control || (control.role === "generic" && cellOf({ text: "", control } as PageItem) === "");

const unitsByPage = new WeakMap<PageItem[], Unit[]>();

export function unitsOf(page: PageItem[]): Unit[] {
  const units = unitsByPage.get(page) ?? [];
  if (units.length > 0) return units;
  let lastRecord: string | undefined;
  for (const item of page) {
    const [row, last] = [rowOf(item, page), units.at(-1)];
    const previous = last?.items.at(-1);
    const followsWords = previous !== undefined && !last?.control && last?.list === undefined && isWords(item);
    // A bare number means nothing without the words before it.
    const continues = row
      ? row.record === lastRecord
      : followsWords && (previous.line === item.line || (/\d/.test(item.text) && !hasLetter(item.text)));
    lastRecord = row?.record;
    if (continues && last) last.items.push(item);
    else {
      const control = row || isWords(item) ? undefined : item.control;
      units.push({ index: units.length, items: [item], text: "", control, list: row?.list });
    }
  }
  for (const unit of units) unit.text = textOf(unit.items);
  unitsByPage.set(page, units);
  return units;
}

export const textOf = (items: PageItem[]): string => items.map(cellOf).filter(Boolean).join(CELL);

export const isIn = ({ items }: Unit, groups: RegExp): boolean =>
  items.some((item) => item.groups.some((role) => groups.test(role)));

/** What a step did to the page. */
export interface UnitChange {
  /** Another page has come, and all of it counts as new, apart from the menus that the last one had too. */
  isNewPage: boolean;
  before: PageItem[];
  came: Unit[];
  went: Unit[];
  /** The rows that went, and that no edited row has replaced. */
  lost: Unit[];
}

/** A fragment counts only if it is a route. */
const routeOf = (url: string): string => url.replace(/\?[^#]*|#(?![!/]).*/gs, "");

/** The same for a row before and after an edit. */
export const keyOfRow = ({ items }: Unit): string | undefined => items.find(({ text }) => text)?.text;

export function unitChangeOf(seen: Observation): UnitChange {
  const { after, beneath, loaded, url, fromUrl, ownRef } = seen;
  const before = beneath && !isAllDialog(after) ? beneath : seen.before;
  if (loaded || routeOf(url) !== routeOf(fromUrl)) {
    const known = new Set(unitsOf(before).map(({ text }) => text));
    const came = unitsOf(after).filter(({ items, text }) => !(items.every(isInMenu) && known.has(text)));
    return { isNewPage: true, before, came, went: [], lost: [] };
  }
  const change = changeBetween(before, after);
  const unitsWith = (page: PageItem[], changed: Set<PageItem>): Unit[] =>
    unitsOf(page).filter(({ items }) =>
      items.some((item) => changed.has(item) && !item.isNoise && (!ownRef || item.control?.ref !== ownRef)),
    );
  const came = unitsWith(after, change.came);
  // A modal that has just opened has only covered the page.
  const went = isAllDialog(after) && !isAllDialog(before) ? [] : unitsWith(before, change.went);
  const successors = groupBy(came, keyOfRow);
  const lost = went.filter((unit) => unit.list !== undefined && !successors.get(keyOfRow(unit))?.pop());
  return { isNewPage: false, before, came, went, lost };
}
