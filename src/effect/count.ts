// How often a page shows what an `expect` step names.
import { CELL } from "../model/effect.js";
import { mentions } from "../model/fit.js";
import type { PageItem } from "../model/item.js";
import { namesControl, type Target } from "../model/target.js";
import { controlsFor, isPlaced } from "../snapshot/targets/match.js";
import { unitsOf } from "./units.js";

/** A row counts once. `matching` gives the indexes of the texts that fit a pattern, if the words are one. */
export function countOn(page: PageItem[], target: Target, matching?: (texts: string[]) => number[]): number {
  if (namesControl(target)) return controlsFor(target, page).length;
  const { text: words = "", ...place } = target;
  const units = unitsOf(page).filter(({ items }) =>
    items.some((item) => isPlaced(item, { ...place, frame: item.frames }, page)),
  );
  const texts = units.map(({ text }) => text.replaceAll(CELL, " "));
  const countIn = (all: string[]): number =>
    matching?.(all).length ?? all.filter((text) => mentions(text, words)).length;
  // A phrase may run over a link or a line break.
  return countIn(texts) || countIn([texts.join(" ")]);
}
