import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { tidy } from "../../src/model/words.ts";
import { ReadingWriter } from "../../src/snapshot/text/reading.ts";
import { control, SEEDED, snapshots, text } from "../support/lines.js";

const writerOf = (lines) =>
  new ReadingWriter(snapshots()(lines), { profile: "default", urls: false, interactive: false });

function partsOf(writer, maxTokens) {
  const parts = [];
  do parts.push(writer.part(maxTokens, parts.at(-1)?.meta.nextCursor).reading);
  while (parts.at(-1).meta.nextCursor);
  return parts;
}

const SENTENCE = "Sow the seeds thinly, a finger deep, and keep the soil moist until they show. ";
const LONG_PAGE = Array.from({ length: 60 }, (_, n) => [
  text(SENTENCE.repeat(1 + (n % 9)).trim()),
  control(n, `Order packet ${n}`),
]).flat();

test.each([100, 400, 2000])("parts of at most %i tokens hold every word and control once", (maxTokens) => {
  const writer = writerOf(LONG_PAGE);
  const whole = writer.part().reading;
  const parts = partsOf(writer, maxTokens);
  const bodyOf = ({ text, meta }, index) =>
    text
      .split("\n")
      .slice(index === 0 ? 2 : 1, meta.nextCursor ? -1 : undefined)
      .join("");
  expect(parts.map(bodyOf).join("").replaceAll("…", "")).toBe(bodyOf(whole, 0));
  expect(parts.flatMap(({ elements }) => elements)).toEqual(whole.elements);
  expect(Math.max(...parts.map(({ meta }) => meta.estimatedTokens))).toBeLessThanOrEqual(maxTokens);
  expect(Math.max(...parts.map(({ text }) => countTokens(text)))).toBeLessThanOrEqual(maxTokens);
});

test("a budget too small for the header still reaches the end", () => {
  const writer = writerOf(LONG_PAGE.slice(0, 6));
  expect(partsOf(writer, 1).flatMap(({ elements }) => elements)).toHaveLength(3);
});

test("a cut reading says how to go on", () => {
  const { text, meta } = writerOf(LONG_PAGE).part(200).reading;
  expect(text.split("\n").at(-1)).toBe(`${meta.omitted} more lines: read with cursor=${meta.nextCursor}`);
});

test("a cursor of another page, or of none, is refused", () => {
  const { nextCursor } = writerOf(LONG_PAGE).part(200).reading.meta;
  expect(() => writerOf(LONG_PAGE.slice(1)).part(200, nextCursor)).toThrow(/has changed since/);
  expect(() => writerOf(LONG_PAGE).part(200, "next")).toThrow(/not one that a reading gave/);
});

test("no text, label or value adds a line or an unquoted ref", () => {
  const tricks = fc.constantFrom(
    "\n",
    "\r",
    "\u2028",
    "\u0085",
    "\u001b[2J",
    '"',
    "\\",
    "[ab123] button",
    "\ud83e",
    "+ ",
    "# ",
    "a",
  );
  const hostile = fc.array(tricks, { minLength: 1 }).map((parts) => `x${parts.join("")}`);
  fc.assert(
    fc.property(hostile, (words) => {
      const { reading } = writerOf([
        text(tidy(words)),
        control(1, tidy(words), { value: words.toWellFormed() }),
      ]).part();
      const [, , textLine, controlLine, ...rest] = reading.text.split(/[\n\r\u2028\u0085]/);
      expect(rest).toEqual([]);
      expect(textLine).toMatch(/^\| /);
      expect(textLine).not.toMatch(/(?<!\\)\[ab123\]/);
      expect(controlLine.replace(/"(?:[^"\\]|\\.)*"/g, "Q")).toBe(`[${reading.elements[0].ref}] button Q value=Q`);
      expect(reading.text.isWellFormed() && !reading.text.includes("\u001b")).toBe(true);
    }),
    SEEDED,
  );
});
