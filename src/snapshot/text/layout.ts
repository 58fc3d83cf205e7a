// Chooses the lines of a reading and puts them in order.
import type { ControlPiece, Line } from "../../model/line.js";
import { controlsOf } from "../assemble.js";
import type { Style } from "../style.js";
import { type NestedLine, nest } from "./nesting.js";

/** A line as it is written. Lines of our own stand for no line of the page. */
export type WrittenLine = Pick<NestedLine, "text"> & Partial<NestedLine>;

/** For lines that are written while those around them are not. A control whose record is cut gets its context back. */
export function standingAlone(part: WrittenLine[]): WrittenLine[] {
  const own = new Set(part.map(({ line }) => line));
  const isCut = (record: Line[]): boolean => record.some((line) => !own.has(line));
  return part.map((one) => (one.apart && isCut(one.apart.record) ? { ...one, text: one.apart.text() } : one));
}

const COVERED = "covered by the dialog, and out of reach until it closes:";

/** A list that a field in a dialog opens is often put at the end of the body, and lies on top all the same. */
const FLOATS = /^(?:option|menuitem\w*)$/;

const holdsControl = (line: Line): boolean => line.pieces.some((piece) => piece.type === "control");

/** The lines with controls, and the groups and the nearest heading that place them. */
export function interactiveLines(lines: Line[]): Line[] {
  const kept: Line[] = [];
  let openDepth = 0;
  let wantsHeading = false;
  for (const line of lines.toReversed()) {
    const encloses = (line.kind === "group" || line.kind === "frame") && line.depth < openDepth;
    const titles = line.kind === "heading" && wantsHeading && line.depth <= openDepth;
    if (!holdsControl(line) && !encloses && !titles) continue;
    kept.push(line);
    openDepth = line.depth;
    if (!encloses) wantsHeading = line.kind !== "heading";
  }
  return kept.reverse();
}

/** The start and the end of the open modal's lines. */
function modalSpan(lines: Line[]): [number, number] | undefined {
  const start = lines.findIndex((line) => line.kind === "group" && line.modal);
  const modal = lines[start];
  if (!modal) return undefined;
  const after = lines.findIndex((line, index) => index > start && line.depth <= modal.depth);
  return [start, after < 0 ? lines.length : after];
}

export function coveredControls(lines: Line[]): Set<ControlPiece> {
  const [start, end] = modalSpan(lines) ?? [0, lines.length];
  return new Set(
    controlsOf(lines.toSpliced(start, end - start)).filter((one) => !one.overModal && !FLOATS.test(one.element.role)),
  );
}

/** Writes lines in reading order, in which an open modal comes first. */
export function layOut(lines: Line[], style: Style): WrittenLine[] {
  const span = modalSpan(lines);
  if (!span) return nest(lines, style);
  const [start, end] = span;
  const isOver = (line: Line): boolean => controlsOf([line]).some(({ overModal }) => overModal);
  const others = lines.toSpliced(start, end - start);
  const behind = others.filter((line) => !isOver(line));
  return [
    ...nest(lines.slice(start, end), style),
    ...nest(others.filter(isOver), style),
    ...(behind.length > 0 ? [{ text: COVERED }] : []),
    ...nest(behind, style),
  ];
}
