import type { ControlRecord, LineRecord, Piece } from "../../model/line.js";

const written = new WeakMap<LineRecord, { json: string; rows: ControlRecord["row"][] }>();

const rowOf = (piece: Piece<ControlRecord>): ControlRecord["row"] => (piece.type === "control" ? piece.row : undefined);

/** Of a line that is kept from scan to scan, only the rows of its controls can change. */
export function jsonOf(line: LineRecord): string {
  const known = written.get(line);
  if (known && line.pieces.every((piece, index) => rowOf(piece) === known.rows[index])) return known.json;
  const json = JSON.stringify(line);
  written.set(line, { json, rows: line.pieces.map(rowOf) });
  return json;
}
