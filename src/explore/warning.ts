// A confirmation need not be a dialog: a page or a section may ask it in the words before its button.
import type { Control } from "../index.js";
import { goesBack } from "./wording.js";

/** A heading, a few sentences and a field or two. */
const LINES_BEFORE = 10;
/** Other text only mentions things, as in "You can remove it later". */
const WARNS = /\?|\b(?:will|about to|confirm|sure|undone|irreversibl\w+|permanently)\b/i;

/** The heading and the warnings that stand between a control and the button or link before it. */
export function warningBefore(control: Control, controls: Control[], reading: string): string {
  const lines = reading.split("\n").map((line) => line.trim());
  const at = lines.findIndex((line) => line.includes(`[${control.ref}]`));
  const others = controls.filter((other) => /^(?:button|link)$/.test(other.role) && !goesBack(other));
  const words: string[] = [];
  for (const line of lines.slice(Math.max(0, at - LINES_BEFORE), Math.max(0, at)).reverse()) {
    if (others.some(({ ref }) => line.includes(`[${ref}]`))) break;
    if (line.startsWith("#")) return [line, ...words].join(" ");
    if (line.startsWith("|") && WARNS.test(line)) words.unshift(line);
  }
  return words.join(" ");
}
