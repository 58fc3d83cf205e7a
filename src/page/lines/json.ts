import type { ControlRecord, LineRecord, Piece } from "../../model/line.js";

const written = new WeakMap<LineRecord, { json: string; pieces: Piece<ControlRecord>[] }>();

/** Of a line that is kept from scan to scan, only these parts of its controls can change. */
const stands = (now: ControlRecord, old: ControlRecord): boolean =>
  now.row === old.row &&
  now.ticks === old.ticks &&
  now.column === old.column &&
  now.caption === old.caption &&
  now.state === old.state;

export function jsonOf(line: LineRecord): string {
  const known = written.get(line);
  const isSame = (piece: Piece<ControlRecord>, index: number): boolean =>
    piece.type !== "control" || stands(piece, known?.pieces[index] as ControlRecord);
  if (known && line.pieces.every(isSame)) return known.json;
  const json = JSON.stringify(line);
  written.set(line, { json, pieces: line.pieces.map((piece) => (piece.type === "control" ? { ...piece } : piece)) });
  return json;
}
