// Lines leave the page as JSON, and only those that the last scan did not have.
import { spliceOf } from "../../model/common-ends.js";
import type { ControlRecord, LineRecord, Piece } from "../../model/line.js";
import type { LinePatch } from "../../model/probe.js";

const written = new WeakMap<LineRecord, { json: string; pieces: Piece<ControlRecord>[] }>();

/** Of a line that is kept from scan to scan, only these parts of its controls can change. */
const stands = (now: ControlRecord, old: ControlRecord): boolean =>
  now.row === old.row &&
  now.ticks === old.ticks &&
  now.column === old.column &&
  now.caption === old.caption &&
  now.state === old.state;

export function jsonOf(line: LineRecord | string): string {
  if (typeof line === "string") return line;
  const known = written.get(line);
  const isSame = (piece: Piece<ControlRecord>, index: number): boolean =>
    piece.type !== "control" || stands(piece, known?.pieces[index] as ControlRecord);
  if (known && line.pieces.every(isSame)) return known.json;
  const json = JSON.stringify(line);
  written.set(line, { json, pieces: line.pieces.map((piece) => (piece.type === "control" ? { ...piece } : piece)) });
  return json;
}

/**
 * Says `after` in terms of `before`, so that only new lines leave the page. Undefined when they are equal.
 * No old line is copied twice, since the outside tells lines apart by identity.
 */
export function patchOf(before: string[], after: string[]): LinePatch | undefined {
  const { start, went, came } = spliceOf(before, after);
  if (went.length + came.length === 0) return undefined;

  const places = new Map(went.map((line, index) => [line, index]));
  const steps: LinePatch["steps"] = [];
  for (const line of came) {
    const last = steps.at(-1);
    const run = Array.isArray(last) && went[last[0] + last[1] - start] === line ? last : undefined;
    const place = run ? run[0] + run[1] - start : (places.get(line) ?? -1);
    if (went[place] !== line) {
      steps.push(line);
      continue;
    }
    went[place] = "";
    if (run) run[1]++;
    else steps.push([start + place, 1]);
  }
  return { start, count: went.length, steps };
}
