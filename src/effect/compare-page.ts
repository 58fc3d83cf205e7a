// Compares what a step did to the page with what its effect shows and hides.
import type { Effect, Shown } from "../model/effect.js";
import type { PageItem } from "../model/item.js";
import { namesControl } from "../model/target.js";
import { groupBy } from "../snapshot/group-by.js";
import { isInMenu } from "../snapshot/items.js";
import { controlsFor, preferring } from "../snapshot/targets/match.js";
import { type Difference, likeliest } from "./difference.js";
import { shownOf } from "./effect.js";
import { marksIn } from "./marks.js";
import type { Noise } from "./noise.js";
import type { Observation } from "./observation.js";
import { type PageMatch, PageSearch } from "./page-search.js";
import { surprisesIn } from "./surprises.js";
import { asRecorded, shownText } from "./text.js";
import { type Unit, type UnitChange, unitChangeOf } from "./units.js";

/** Past this many missing lines the page is another one, and the slow searches for the rest are left out. */
const MOST_SOUGHT = 100;
const BREAKS_OF_A_SORT = 5;
/** Away from a line's place, another line must be more like it to count as its successor. */
const LIKENESS_ELSEWHERE = 0.6;

type Successor = Pick<PageMatch, "place" | "unit"> & { shown: Shown };

export class PageComparison {
  readonly differences: Difference[] = [];
  /** For each entry of `shows`, the unit in which it was found, or which has replaced it. */
  private readonly places: (Unit | undefined)[] = [];
  private readonly taken = new Set<Unit | PageItem>();
  private readonly search: PageSearch;
  private readonly change: UnitChange;
  private readonly came: Set<Unit>;
  private readonly shows: Shown[];
  private readonly texts: Set<string | undefined>;

  constructor(
    private readonly effect: Effect,
    private readonly seen: Observation,
    private readonly noise: Noise,
  ) {
    this.search = new PageSearch(seen.after, noise, seen.address);
    this.change = unitChangeOf(seen);
    this.came = new Set(this.change.came);
    this.shows = effect.shows ?? [];
    this.texts = new Set(this.shows.map(({ text }) => text));
    const missing: number[] = [];
    for (const index of this.shows.keys()) if (!this.find(index, missing.length < MOST_SOUGHT)) missing.push(index);
    this.compareOrder();
    if (!effect.partial && this.differences.length === 0) this.compareLooseOrder();
    for (const shown of effect.varies ?? []) if (!("method" in shown) && !shown.list) this.allow(shown);
    this.tellMissing(missing);
    this.compareHidden();
    if (!effect.partial) this.differences.push(...this.surprises());
  }

  /** The rows that the page now has in the place of one of the effect's lists. */
  rowsOf(list: number): string[] {
    const lists = new Set(this.places.flatMap((unit, index) => (this.shows[index]?.list === list && unit?.list) || []));
    return this.search.units.flatMap((unit) => (lists.has(unit.list ?? "") ? unit.text : []));
  }

  private find(index: number, isThorough: boolean): boolean {
    const shown = this.shows[index] as Shown;
    // A control is expected to be enabled, unless the effect says otherwise or lists only a part.
    const wanted =
      namesControl(shown) && !this.effect.partial && !this.wasThere(shown) ? { enabled: true, ...shown } : shown;
    const sighting =
      this.best(index, this.search.exactly(wanted)) ??
      (isThorough ? this.best(index, this.search.loosely(wanted)) : undefined);
    if (!sighting)
      return !namesControl(shown) && this.seen.messages.some((text) => this.noise.fits(shown.text ?? "", text));
    if (!sighting.isPart) this.taken.add(sighting.place);
    if (!sighting.unit.list) this.taken.add(sighting.unit);
    this.places[index] = sighting.unit;
    return true;
  }

  /** Of a control that was there before, an effect lists only the states that changed. */
  private wasThere({ role, label, frame }: Shown): boolean {
    return !this.change.isNewPage && controlsFor({ role, label, frame }, this.change.before).length > 0;
  }

  private best(index: number, sightings: PageMatch[]): PageMatch | undefined {
    const shown = this.shows[index] as Shown;
    const { text = shown.label ?? "", kept, again, section, list } = shown;
    // What was there before the step must not pass for its doing.
    const mustBeNew = !kept && !this.change.isNewPage && (again || marksIn(text).length > 0);
    const free = sightings.filter(
      ({ place, unit, isPart }) =>
        (!this.taken.has(place) || (isPart && unit.text !== text && !this.texts.has(unit.text))) &&
        !(isPart && this.texts.has(unit.text) && !this.effect.partial) &&
        (!mustBeNew || this.came.has(unit)) &&
        (namesControl(shown) || section === undefined || unit.items[0]?.section === section),
    );
    if (free.length === 0) return undefined;
    const last = list === undefined ? undefined : this.lastRowOf(list, index);
    const fresh = preferring(free, ({ made }) => made.every(([recorded, now]) => now !== recorded));
    const timely = preferring(fresh, ({ unit }) => this.came.has(unit) !== Boolean(kept));
    const [first] = preferring(timely, ({ unit }) => unit.index >= (last?.index ?? 0) + Number(!namesControl(shown)));
    // A made value is followed only if one place shows it. Of several, any might be an older record's.
    if (first && new Set(timely.map(({ made }) => String(made))).size === 1) this.noise.bind(first.made);
    return first;
  }

  private lastRowOf(list: number, before: number): Unit | undefined {
    for (let index = before - 1; index >= 0; index--) {
      const shown = this.shows[index] as Shown;
      if (shown.list === list && shown.text !== undefined && this.places[index]) return this.places[index];
    }
    return undefined;
  }

  private compareOrder(): void {
    const rows = [...this.shows.entries()].filter(
      ([index, { list, text }]) => list && text !== undefined && this.places[index],
    );
    for (const list of groupBy(rows, ([, shown]) => shown.list).values()) {
      const placeOf = (at: number): number => this.places[list[at]?.[0] ?? 0]?.index ?? 0;
      const at = list.findIndex((_, nth) => nth > 0 && placeOf(nth) < placeOf(nth - 1));
      const [earlier, later] = [list[at - 1], list[at]];
      if (earlier && later) this.tellOrder(earlier[0], later[0]);
    }
  }

  /** Content that is in no rows may be sorted too. Moving a panel or a field breaks the order once or twice, and a sort many times. */
  private compareLooseOrder(): void {
    const alike = groupBy(this.search.units, ({ text }) => text);
    const placed = [...this.places.entries()].filter(
      ([index, unit]) =>
        unit && !this.shows[index]?.list && alike.get(unit.text)?.length === 1 && !unit.items.some(isInMenu),
    ) as [number, Unit][];
    const breaks = placed.flatMap(([index, unit], at) => {
      const [earlier, before] = placed[at - 1] ?? [];
      return before && unit.index < before.index ? [[earlier as number, index] as const] : [];
    });
    if (breaks[0] && breaks.length >= BREAKS_OF_A_SORT) this.tellOrder(...breaks[0]);
  }

  private tellOrder(earlier: number, index: number): void {
    const expected = [earlier, index].map((at) => shownText(this.shows[at] as Shown)).join(", and then ");
    this.differences.push({ expected, actual: "they are in the other order", part: { key: "shows", index } });
  }

  private allow(shown: Shown): void {
    for (const { unit } of this.search.loosely(shown)) this.taken.add(unit);
  }

  private tellMissing(missing: number[]): void {
    const unexpected = (): Unit[] => this.change.came.filter((unit) => !this.taken.has(unit));
    const gaps = missing.slice(0, MOST_SOUGHT).map((index) => this.gapOf(index));
    for (const [nth, index] of missing.entries()) {
      const shown = this.shows[index] as Shown;
      const gap = gaps[nth];
      const inGap = gap ? unexpected().filter((unit) => unit.index > gap[0] && unit.index < gap[1]) : [];
      const elsewhere = (): Unit[] => this.search.units.filter((unit) => !this.taken.has(unit));
      const found = gap && (this.successorOf(shown, inGap) ?? this.successorOf(shown, elsewhere(), LIKENESS_ELSEWHERE));
      if (found) this.taken.add(found.place);
      this.places[index] = found?.unit;
      const message = this.seen.messages.at(-1);
      // A brief message may have been missed. That matters if another came, or if the step shows nothing else.
      if (shown.brief && !found && message === undefined && this.shows.length > 1) continue;
      const instead = shown.brief && message !== undefined ? [message] : inGap.map(({ text }) => text);
      const absent = namesControl(shown) ? "the page has no such control" : "the page does not show it";
      const isOld = found !== undefined && !this.came.has(found.unit) && shownText(found.shown) === shownText(shown);
      const inItsPlace = found ? shownText(found.shown) : instead.length === 1 ? `| ${instead[0]}` : absent;
      this.differences.push({
        expected: `+ ${shownText(shown)}`,
        actual: isOld ? "it is as it was before the step" : inItsPlace,
        part: { key: "shows", index },
        successor: isOld ? undefined : found?.shown,
        instead,
      });
    }
  }

  /** The indexes of the units between which an entry belongs, by its neighbours that were found. */
  private gapOf(index: number): [number, number] {
    const from = this.places.slice(0, index).findLast(Boolean)?.index ?? -1;
    const next = this.places.slice(index + 1).find((unit) => unit && unit.index > from);
    return [from, next?.index ?? Number.POSITIVE_INFINITY];
  }

  private successorOf(shown: Shown, units: Unit[], least?: number): Successor | undefined {
    const { address } = this.seen;
    if (!namesControl(shown)) {
      const texts = units.filter(({ control }) => !control);
      const unit = likeliest(shown.text ?? "", texts, ({ text }) => text, least);
      return (
        unit && { shown: { text: unit.text, section: shown.section && unit.items[0]?.section }, place: unit, unit }
      );
    }
    const controls = units.flatMap((unit) =>
      unit.items.flatMap((item) => (item.control?.role === shown.role && !this.taken.has(item) ? { item, unit } : [])),
    );
    const nameOf = ({ control }: PageItem): string => control?.label || control?.caption || control?.placeholder || "";
    const name = shown.label ?? shown.beside ?? shown.placeholder ?? "";
    const found = name
      ? likeliest(name, controls, ({ item }) => nameOf(item), least ?? 0.5)
      : controls.find(({ item }) => !nameOf(item));
    const control = found?.item.control;
    if (!found || !control) return undefined;
    const states = Object.keys(shown).flatMap((key) =>
      key in control && key !== "label" ? [[key, control[key as keyof typeof control]]] : [],
    );
    const now = shownOf({ ...found.unit, items: [found.item], control }, address);
    const place = found.unit.list ? found.item : found.unit;
    return { shown: { ...now, ...Object.fromEntries(states) }, place, unit: found.unit };
  }

  private compareHidden(): void {
    const { hides = [] } = this.effect;
    const earlier = hides.length > 0 ? new PageSearch(this.change.before, this.noise, this.seen.address) : undefined;
    for (const [index, shown] of hides.entries()) {
      const left = this.search.count(asRecorded(shown));
      if (left === 0 || left < (earlier?.count(asRecorded(shown)) ?? 0)) continue;
      const expected = `- ${shownText(shown)}`;
      this.differences.push({ expected, actual: "it is still there", part: { key: "hides", index } });
    }
  }

  private surprises(): Difference[] {
    const { effect, seen, change, noise } = this;
    const found = new Map<Unit, string>(
      this.search.units.flatMap((unit) => (this.taken.has(unit) ? [[unit, ""]] : [])),
    );
    for (const [index, unit] of this.places.entries())
      if (unit && !found.get(unit)) found.set(unit, this.shows[index]?.text ?? "");
    const told = new Set(this.differences.map(({ actual }) => actual));
    return surprisesIn({ effect, seen, change, found, typed: noise.typed }).filter(({ actual }) => !told.has(actual));
  }
}
