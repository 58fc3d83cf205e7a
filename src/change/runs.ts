// Says a long run of lines in one.
import type { Line } from "../model/line.js";
import { shorten } from "../model/words.js";
import { controlsOf } from "../snapshot/assemble.js";
import { controlText } from "../snapshot/control-text.js";
import type { WrittenLine } from "../snapshot/layout.js";
import { count, quote, type Style } from "../snapshot/style.js";

const END_LENGTH = 32;
const ALIKE_RUN = 20;

/** The words of a line, without any syntax. */
export function wordsOf(line: Line): string {
  if (line.kind === "group" || line.kind === "frame") return line.label;
  const words = line.pieces.map((piece) => {
    if (piece.type === "control") return piece.element.label;
    return piece.type === "text" ? piece.text : piece.type === "image" ? piece.label : "";
  });
  return words.filter(Boolean).join(" ");
}

/** A heading, a paragraph or a row, as against a control or a group. */
export const isProse = (line: Line): boolean =>
  line.kind === "heading" || line.kind === "row" || (line.kind === "flow" && line.pieces[0]?.type === "text");

/** `40 lines (12 controls) as before, from "Home" to "Imprint"` */
export function runText(lines: Line[], fate: string): string {
  const controls = controlsOf(lines).length;
  const size = `${count(lines.length, "line")}${controls > 0 ? ` (${count(controls, "control")})` : ""} ${fate}`;
  const [first, last] = [lines.find(wordsOf), lines.findLast(wordsOf)];
  if (!first || !last) return size;
  return `${size}, from ${quote(shorten(wordsOf(first), END_LENGTH))} to ${quote(shorten(wordsOf(last), END_LENGTH))}`;
}

/** Splits items into their longest runs of one kind. */
export function runsOf<T, K>(items: T[], kindOf: (item: T) => K): { kind: K; items: T[] }[] {
  const runs: { kind: K; items: T[] }[] = [];
  for (const item of items) {
    const kind = kindOf(item);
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
  return `${line.depth} ${controlText({ ...control, element: { ...control.element, ref: "" } }, style, true)}`;
}

/** Of a long run of controls that are alike, the first and the last are written. `mark` starts the line between. */
export function foldAlike(written: WrittenLine[], style: Style, mark = ""): string[] {
  return runsOf(written, ({ line }) => likenessOf(line, style)).flatMap(({ kind, items }) => {
    const texts = items.map(({ text }) => text);
    if (kind === undefined || texts.length < ALIKE_RUN) return texts;
    return texts.toSpliced(
      1,
      texts.length - 2,
      `${mark}${texts.length - 2} more just like it; a reading lists their refs`,
    );
  });
}
