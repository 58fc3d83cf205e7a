// Finds what an effect expects on a page, however wrappers have split or joined its lines.
import { CELL, EFFECT_STATES, type Shown } from "../model/effect.js";
import { literal } from "../model/fit.js";
import type { PageItem } from "../model/item.js";
import { namesControl } from "../model/target.js";
import { groupBy } from "../snapshot/group-by.js";
import { controlsFor } from "../snapshot/targets/match.js";
import { madeInAddress } from "./compare-requests.js";
import { IN_WORD } from "./marks.js";
import { isAccepted, madeAmong, type Noise, sourceOf } from "./noise.js";
import { cellOf, type Unit, unitsOf } from "./units.js";

/** More cells may stand between two of a row. If the row has become lines, a few with no number may. */
const BETWEEN_CELLS = String.raw`(?: |(?: [^\d\n\t][^\n]*?|\t[^\n]*?)?\t|\n(?:[^\n\d]*\n){0,3}?)`;
const WORD_END = String.raw`(?!${IN_WORD}|[.,: ]\d)`;
const CELL_END = String.raw`(?=[\t\n]|$)`;
/** A match begins where a cell does, after signs at most, so that "Saved" is not found in "Not saved". */
const CELL_START = String.raw`(?<=(?:^|\t)[^\p{L}\d\n\t+−-]*)`;

/** One place where a page shows something. */
export interface PageMatch {
  /** One object for each place, so that no place is counted twice. */
  place: Unit | PageItem;
  unit: Unit;
  /** The values that this run has made in it. */
  made: [string, string][];
  /** The unit has more words than were sought. */
  isPart?: boolean;
}

export class PageSearch {
  readonly units: Unit[];
  private readonly byText: Map<string, Unit[]>;
  private readonly unitOf: Map<PageItem, Unit>;
  /** A line for each unit, with tabs between its cells. */
  private readonly text: string;
  private readonly starts = [0];

  constructor(
    private readonly page: PageItem[],
    private readonly noise: Noise,
    private readonly address: (url: string) => string,
  ) {
    this.units = unitsOf(page);
    this.byText = groupBy(this.units, ({ text }) => text);
    this.unitOf = new Map(this.units.flatMap((unit) => unit.items.map((item) => [item, unit] as const)));
    const lines = this.units.map(({ items }) => items.map(cellOf).filter(Boolean).join("\t").replaceAll("\n", " "));
    for (const { length } of lines) this.starts.push((this.starts.at(-1) as number) + length + 1);
    this.text = lines.join("\n");
  }

  /** The quick way: the places that are just as they were recorded. */
  exactly(shown: Shown): PageMatch[] {
    if (namesControl(shown)) return this.controls(shown);
    const { text = "" } = shown;
    return this.noise.isLiteral(text)
      ? (this.byText.get(text) ?? []).map((unit) => ({ place: unit, unit, made: [] }))
      : [];
  }

  /** The places that differ at most by noise and by their wrappers. */
  loosely(shown: Shown): PageMatch[] {
    if (namesControl(shown)) return this.controls(shown, (wanted, actual) => this.noise.fits(wanted, actual));
    const template = this.noise.templateOf(shown.text ?? "");
    const words = (text: string): string =>
      text
        .split(CELL)
        .map((cell) => cell.split(" ").map(literal).join(String.raw`[ \t\n]`))
        .join(BETWEEN_CELLS);
    // A hole at the end of a cell takes all the rest of that cell.
    const afterHole = (text: string): string => (text.startsWith(CELL) ? CELL_END : "") + words(text);
    const end = typeof template.at(-1) === "string" ? WORD_END : CELL_END;
    const matches = this.text.matchAll(new RegExp(CELL_START + sourceOf(template, afterHole) + end, "gmu"));
    return [...matches].flatMap(({ 0: found, index, length, ...groups }) => {
      const values = Object.values(groups).slice(0, length - 1) as string[];
      const unit = this.units[this.starts.findLastIndex((start) => start <= index)] as Unit;
      const isPart = found.replaceAll("\t", CELL).length < unit.text.length;
      return isAccepted(template, values) ? { place: unit, unit, made: madeAmong(template, values), isPart } : [];
    });
  }

  /** The places whose whole text or name fits. */
  count(shown: Shown): number {
    if (namesControl(shown)) return this.loosely(shown).length;
    const { text = "" } = shown;
    const texts = text.includes(CELL) ? this.units.map((unit) => unit.text) : this.page.map(cellOf);
    return texts.filter((actual) => this.noise.fits(text, actual)).length;
  }

  private controls({ url, ...shown }: Shown, fits?: (wanted: string, actual: string) => boolean): PageMatch[] {
    const { label = "" } = shown;
    if (!fits && !this.noise.isLiteral(label)) return [];
    return controlsFor(shown, this.page, { fits }).flatMap((item) => {
      const { control } = item;
      const { href = "" } = control;
      const inAddress = url === undefined ? [] : madeInAddress(url, href && this.address(href), this.noise);
      const holds = EFFECT_STATES.every((key) => {
        const [wanted, actual] = [shown[key], control[key]];
        if (key === "value") return wanted === undefined || this.noise.fits(String(wanted), control.value ?? "");
        return wanted === undefined || wanted === (actual ?? false);
      });
      if (!holds || !inAddress) return [];
      const made = [...(this.noise.madeIn(label, item.text) ?? []), ...inAddress];
      return { place: item, unit: this.unitOf.get(item) as Unit, made };
    });
  }
}
