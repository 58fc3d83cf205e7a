import type { Line } from "../../model/line.js";
import { isPassive } from "./control-text.js";

/** A shorter label may equal the text after it by chance. */
const SPELLED_LENGTH = 20;

/** Without the text that the label of a clickable card has just said. */
export function withoutEchoes(lines: Line[]): Line[] {
  let unsaid = "";
  return lines.filter((line) => {
    const [first] = line.pieces;
    const element = line.kind === "flow" && first?.type === "control" && first.element;
    if (element) {
      if (isPassive(element) && element.label.length >= SPELLED_LENGTH) unsaid = `${element.label} `;
      return true;
    }
    const isEcho = line.kind === "flow" && first?.type === "text" && unsaid.startsWith(`${first.text} `);
    unsaid = isEcho ? unsaid.slice(first.text.length + 1) : "";
    return !isEcho;
  });
}
