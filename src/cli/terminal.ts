// How text is written to a terminal.
import { styleText } from "node:util";

type Format = Parameters<typeof styleText>[0];

const MARKS: [RegExp, Format][] = [
  [/^\+/, "green"],
  [/^-/, "red"],
  [/^(?:~|not settled|failed request|script error)/, "yellow"],
  [/^ *#/, "bold"],
  [/^(?:=|Page text below|under |in |after )/, "dim"],
];
/** A ref that the page's own text imitates has a backslash before it, or stands in quotes. */
const REF_OR_QUOTE = /"(?:[^"\\]|\\.)*"|(?<!\\)\[[a-z]{2}\d{3}\]/g;

const paint = (format: Format, text: string): string => styleText(format, text, { validateStream: false });

/** Colours a reading or an outcome. */
export function coloured(text: string): string {
  const lines = text.split("\n").map((line, index) => {
    const format = index === 0 ? "bold" : MARKS.find(([mark]) => mark.test(line))?.[1];
    return format
      ? paint(format, line)
      : line.replace(REF_OR_QUOTE, (found) => (found.startsWith("[") ? paint("cyan", found) : found));
  });
  return lines.join("\n");
}

/** Without control codes, so that a page's words cannot steer the terminal or begin a line of their own. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

/** One line on a terminal that is written over. A pipe gets none of it. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export const clearProgress = (): void => showProgress("");
