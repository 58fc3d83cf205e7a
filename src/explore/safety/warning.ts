// A confirmation need not be a dialog: a page or a section may ask it in the words before its button.
import type { Control, OutlineLine } from "../../index.js";
import { goesBack } from "../graph/labels.js";

/** A heading, a few sentences and a field or two. */
const LINES_BEFORE = 10;
/** Other text only mentions things, as in "You can remove it later". */
const WARNS = /\?|\b(?:will|about to|confirm|sure|undone|irreversibl\w+|permanently)\b/i;

/** The heading and the warnings that stand between a control and the button or link before it. */
export function warningBefore(control: Control, controls: Control[], lines: OutlineLine[]): string {
  const at = lines.findIndex(({ refs }) => refs.includes(control.ref));
  const others = controls.filter((other) => /^(?:button|link)$/.test(other.role) && !goesBack(other));
  const warnings: string[] = [];
  for (const { kind, words, refs } of lines.slice(Math.max(0, at - LINES_BEFORE), Math.max(0, at)).reverse()) {
    if (others.some(({ ref }) => refs.includes(ref))) break;
    if (kind === "heading") return [words, ...warnings].join(" ");
    if (kind === "text" && WARNS.test(words)) warnings.unshift(words);
  }
  return warnings.join(" ");
}
