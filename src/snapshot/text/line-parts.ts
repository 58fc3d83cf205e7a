// What lines say, and the records that they form.
import type { Line } from "../../model/line.js";

/** The words of a line, without any syntax. */
export function wordsOf(line: Line): string {
  if (line.kind === "group" || line.kind === "frame") return line.label;
  const words = line.pieces.map((piece) => {
    if (piece.type === "control") return piece.element.label;
    return piece.type === "text" ? piece.text : piece.type === "image" ? piece.label : "";
  });
  return words.filter(Boolean).join(" ");
}

/** The lines of one row, card or item. */
export interface ListRecord {
  list: number;
  node: number;
  lines: Line[];
}

export function recordsOf(lines: Line[]): ListRecord[] {
  const records: ListRecord[] = [];
  const open: ListRecord[] = [];
  for (const line of lines) {
    const chain = line.records ?? [];
    for (const [level, [list, node]] of chain.entries()) {
      if (open[level]?.node !== node) {
        open.length = level;
        open.push({ list, node, lines: [] });
        records.push(open[level] as ListRecord);
      }
      open[level]?.lines.push(line);
    }
    open.length = chain.length;
  }
  return records;
}
