// What lines say, and the records that they form.
import type { PageElement } from "../../model/element.js";
import type { Line } from "../../model/line.js";

/** Makes a function that gives the words of a line without any syntax, with those of a control as `ofControl` has them. */
export const wordsBy =
  (ofControl: (element: PageElement) => string) =>
  (line: Line): string => {
    if (line.kind === "group" || line.kind === "frame") return line.label;
    const words = line.pieces.map((piece) => {
      if (piece.type === "control") return ofControl(piece.element);
      return piece.type === "text" ? piece.text : piece.type === "image" ? piece.label : "";
    });
    return words.filter(Boolean).join(" ");
  };

export const wordsOf = wordsBy(({ label }) => label);

/** Whether each word of a name, which may have been cut short, stands in a text. */
export function repeats(name: string, text: string): boolean {
  const words = name.replace(/…$/, "").split(" ");
  return words.every((word) => text.includes(word));
}

/** A line that names those after it. */
export const isTitle = ({ kind }: Line): boolean => kind === "heading" || kind === "group" || kind === "frame";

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
