// Writes lines so that each thing is said once. A record's later lines stand under its first, which places them.
import type { ControlPiece, Line } from "../../model/line.js";
import type { Style } from "../style.js";
import { type ListRecord, recordsOf, repeats, wordsOf } from "./line-parts.js";
import { indented, lineText } from "./line-text.js";

/** In a shorter list the words of each record cost little to repeat, and then every line can be read alone. */
const LONG_LIST = 4;
/** In a longer record, the words that name it are too far from its controls. */
const RECORD_LINES = 30;

export interface NestedLine {
  text: string;
  line: Line;
  /** If its record stands for its context: the lines of that record, and its text for when they are not all written. */
  apart?: { record: Line[]; text(): string };
}

interface NestOptions {
  /** The groups around the lines do not indent them. */
  flat?: boolean;
  /** The depth that is not indented. By default the least among the lines. */
  margin?: number;
  leastRecords?: number;
}

function controlOf({ kind, pieces: [first] }: Line): ControlPiece | undefined {
  return kind === "flow" && first?.type === "control" ? first : undefined;
}

export function nest(lines: Line[], style: Style, options: NestOptions = {}): NestedLine[] {
  const { flat, leastRecords = LONG_LIST } = options;
  const { placed, levels } = placeByRecords(lines, leastRecords);
  const margin = options.margin ?? lines.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
  return lines.map((line) => {
    const depth = (flat ? 0 : line.depth - margin) + (levels.get(line) ?? 0);
    const record = placed.get(line);
    const apart = record && { record, text: () => indented(lineText(line, style), depth) };
    return { text: indented(lineText(line, style, !record), depth), line, apart };
  });
}

/** The lines whose record says the words of their control's context, and how far such records indent each line. */
function placeByRecords(lines: Line[], leastRecords: number): { placed: Map<Line, Line[]>; levels: Map<Line, number> } {
  const placed = new Map<Line, Line[]>();
  const levels = new Map<Line, number>();
  const records = recordsOf(lines);
  const sizes = new Map<number, number>();
  for (const { list } of records) sizes.set(list, (sizes.get(list) ?? 0) + 1);
  const nestable = records.filter(
    ({ list, lines: own }) => own.length > 1 && own.length <= RECORD_LINES && (sizes.get(list) ?? 0) >= leastRecords,
  );
  const nested = new Set<number>();
  // Inner records come later, and get the first say.
  for (const record of nestable.toReversed()) {
    for (const line of linesPlacedBy(record).filter((one) => !placed.has(one))) {
      placed.set(line, record.lines);
      nested.add(record.list);
    }
  }
  for (const { list, lines: own } of nestable)
    if (nested.has(list)) for (const line of own.slice(1)) levels.set(line, (levels.get(line) ?? 0) + 1);
  return { placed, levels };
}

function linesPlacedBy({ lines }: ListRecord): Line[] {
  const controls = lines.map(controlOf);
  if (!controls.some((control) => control?.context)) return [];
  const words = lines.map(wordsOf).join(" ");
  const isAlone = ({ element, context }: ControlPiece): boolean =>
    controls.every(
      (other) =>
        !other ||
        other.context === context ||
        other.element.label !== element.label ||
        other.element.hint !== element.hint,
    );
  return lines.filter((_, index) => {
    const control = controls[index];
    return control?.context !== undefined && repeats(control.context, words) && isAlone(control);
  });
}
