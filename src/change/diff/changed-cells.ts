import type { Line, Piece } from "../../model/line.js";
import type { Style } from "../../snapshot/style.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { lineText } from "../../snapshot/text/line-text.js";
import { keyOf } from "./align.js";

/** A cell that is no longer than this costs little, and helps to tell which row is meant. */
const SHORT_CELL = 40;
/** A row of up to this many characters is easier to read whole. */
const SHORT_ROW = 200;
const AS_BEFORE: Piece = { type: "text", text: "…" };

function cellsOf(row: Line): Line[] {
  const cells: Piece[][] = [];
  for (const piece of row.pieces) {
    if (piece.type === "cell" || cells.length === 0) cells.push([]);
    cells.at(-1)?.push(piece);
  }
  return cells.map((pieces) => ({ ...row, pieces }));
}

/** An edited row with a mark for each long cell that is as it was but for states, which are told apart. The first cell with words stays, to name the row. */
export function withChangedCells(old: Line, row: Line, style: Style): Line | undefined {
  if (old.kind !== "row" || row.kind !== "row" || lineText(row, style).length <= SHORT_ROW) return undefined;
  const [before, cells] = [cellsOf(old), cellsOf(row)];
  if (before.length !== cells.length) return undefined;
  const title = cells.find(({ pieces }) => pieces.some(({ type }) => type === "text")) ?? cells.find(wordsOf);
  const pieces = cells.flatMap((cell, at) => {
    const isOwn = at === 0 && cell.pieces[0]?.type === "control";
    const stays =
      cell === title ||
      isOwn ||
      lineText(cell, style).length <= SHORT_CELL ||
      keyOf(cell) !== keyOf(before[at] as Line);
    return stays ? cell.pieces : [...cell.pieces.filter(({ type }) => type === "cell"), AS_BEFORE];
  });
  return { ...row, pieces };
}
