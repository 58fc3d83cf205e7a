import type { ControlRecord, LineRecord, Piece } from "../../model/line.js";

/** Of a line that is kept from scan to scan, only these parts of its controls can change. */
const AROUND = ["row", "ticks", "column", "caption", "state"] as const;

const written = new WeakMap<LineRecord, { json: string; pieces: Piece<ControlRecord>[] }>();

const stands = (piece: Piece<ControlRecord>, old: Piece<ControlRecord> | undefined): boolean =>
  piece.type !== "control" || AROUND.every((key) => piece[key] === (old as ControlRecord)[key]);

export function jsonOf(line: LineRecord): string {
  const known = written.get(line);
  if (known && line.pieces.every((piece, index) => stands(piece, known.pieces[index]))) return known.json;
  const json = JSON.stringify(line);
  written.set(line, { json, pieces: line.pieces.map((piece) => (piece.type === "control" ? { ...piece } : piece)) });
  return json;
}
