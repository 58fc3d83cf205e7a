// Finds an expected text on a page, however wrappers have split or joined its lines.
import type { PageItem } from "../../index.js";
import { literal } from "../../model/fit.js";
import { CELL, isToken, marksIn, sourceOf } from "../format/template.js";

/** A column or a label may have been added between two cells, but no other number. */
const BETWEEN_CELLS = "(?: |\\n(?:[^\\n\\d]*\\n){0,3}?)";
const WORD_END = "(?![\\p{L}\\p{N}]|[.,:]\\d)";

const texts = new WeakMap<PageItem[], string>();

function textOf(items: PageItem[]): string {
  const text = texts.get(items) ?? items.flatMap((item) => item.text || []).join("\n");
  texts.set(items, text);
  return text;
}

export interface TextMatch {
  text: string;
  /** What its marks stand for. */
  marks: string[];
}

/** A match begins where a run of text does, so that "Saved" is not "Not saved". */
export function matchesOf(template: string, page: PageItem[] | string): TextMatch[] {
  const words = (text: string): string =>
    text
      .split(CELL)
      .map((cell) => cell.split(" ").map(literal).join("[ \\n]"))
      .join(BETWEEN_CELLS);
  const pattern = new RegExp(
    `^${sourceOf(template, words)}${template.endsWith("}}") ? (isToken(marksIn(template).at(-1) ?? "") ? "(?=\\s|$)" : "$") : WORD_END}`,
    "gmu",
  );
  const found = (typeof page === "string" ? page : textOf(page)).matchAll(pattern);
  return [...found].map(([text, ...marks]) => ({ text: text.replaceAll("\n", CELL), marks }));
}
