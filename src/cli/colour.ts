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

/** Follows the terminal, and `NO_COLOR` and `FORCE_COLOR`. */
export function wantsColour(stream: NodeJS.WriteStream): boolean {
  const forced = process.env.FORCE_COLOR;
  return forced === undefined ? stream.isTTY && stream.hasColors() : forced !== "0" && forced !== "false";
}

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
