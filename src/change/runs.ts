// Says a long run of lines in one.
import type { Line } from "../model/line.js";
import { shorten } from "../model/words.js";
import { controlsOf } from "../snapshot/assemble.js";
import { REF_SOURCE } from "../snapshot/refs.js";
import { count, quote } from "../snapshot/style.js";

const END_LENGTH = 32;

/** The words of a line, without any syntax. */
export function wordsOf(line: Line): string {
  if (line.kind === "group" || line.kind === "frame") return line.label;
  const words = line.pieces.map((piece) => {
    if (piece.type === "control") return piece.element.label;
    return piece.type === "text" ? piece.text : piece.type === "image" ? piece.label : "";
  });
  return words.filter(Boolean).join(" ");
}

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

/** A written control with no label, such as a day of a heat map: what stands before its ref, and after. */
const NAMELESS = new RegExp(`^([+ ]*)\\[${REF_SOURCE}\\]( \\w+(?: hint=.*)?)$`);
const ALIKE_RUN = 20;

/** Of a long run of controls that only their refs tell apart, the first and the last are written. */
export function foldAlike(texts: string[]): string[] {
  return runsOf(texts, (text) => NAMELESS.exec(text)?.slice(1).join("\n")).flatMap(({ kind, items }) => {
    if (kind === undefined || items.length < ALIKE_RUN) return items;
    const middle = `${kind.split("\n")[0]}${items.length - 2} more just like it; a reading lists their refs`;
    return [items[0] as string, middle, items.at(-1) as string];
  });
}
