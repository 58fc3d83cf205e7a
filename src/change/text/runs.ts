// Says a long run of lines in one.
import type { Line } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { count, quote, type Style } from "../../snapshot/style.js";
import { controlText } from "../../snapshot/text/control-text.js";
import type { WrittenLine } from "../../snapshot/text/layout.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";

const END_LENGTH = 32;
const ALIKE_RUN = 20;

/** A heading, a paragraph or a row, as against a control or a group. */
export const isProse = (line: Line): boolean =>
  line.kind === "heading" || line.kind === "row" || (line.kind === "flow" && line.pieces[0]?.type === "text");

/** `40 lines (12 controls) as before, from "Home" to "Imprint"` */
export function runText(lines: Line[], fate: string): string {
  const controls = controlsOf(lines).length;
  const size = `${count(lines.length, "line")}${controls > 0 ? ` (${count(controls, "control")})` : ""}${fate && ` ${fate}`}`;
  const [first, last] = [lines.find(wordsOf), lines.findLast(wordsOf)];
  if (!first || !last) return size;
  const [from, to] = [first, last].map((line) => quote(shorten(wordsOf(line), END_LENGTH)));
  return first === last ? `${size}, with ${from}` : `${size}, from ${from} to ${to}`;
}

/** Splits items into their longest runs of one kind. */
export function runsOf<T, K>(items: T[], kindOf: (item: T, index: number) => K): { kind: K; items: T[] }[] {
  const runs: { kind: K; items: T[] }[] = [];
  for (const [index, item] of items.entries()) {
    const kind = kindOf(item, index);
    const last = runs.at(-1);
    if (last && last.kind === kind) last.items.push(item);
    else runs.push({ kind, items: [item] });
  }
  return runs;
}

/** The same for controls with no label that only their refs tell apart, such as the days of a heat map. */
function likenessOf(line: Line | undefined, style: Style): string | undefined {
  const control = line?.kind === "flow" ? controlsOf([line])[0] : undefined;
  if (!line || !control || control.element.label) return undefined;
  return `${line.depth} ${controlText({ ...control, element: { ...control.element, ref: "" } }, style, "nothing")}`;
}

/** Of a long run of controls that are alike, the first and the last are written. `mark` starts the line between. */
export function foldAlike(written: WrittenLine[], style: Style, mark = ""): WrittenLine[] {
  return runsOf(written, ({ line }) => likenessOf(line, style)).flatMap(({ kind, items }) => {
    if (kind === undefined || items.length < ALIKE_RUN) return items;
    const text = `${mark}${items.length - 2} more just like it; a reading lists their refs`;
    return items.toSpliced(1, items.length - 2, { text });
  });
}
