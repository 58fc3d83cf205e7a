import fc from "fast-check";
import { expect, test } from "vitest";
import { align, allEditsOf } from "../../src/change/diff/align.ts";
import { SEEDED, text } from "../support/lines.js";

const editsOf = (before, after) => allEditsOf(align([...before].map(text), [...after].map(text)));
const wordsOf = (edits, without) => edits.filter(({ op }) => op !== without).map(({ line }) => line.pieces[0].text);

test("the edits hold the old lines and the new ones, each in order", () => {
  const lines = fc.array(fc.constantFrom(..."abcdefgh"), { maxLength: 40 });
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const edits = editsOf(before, after);
      expect(wordsOf(edits, "added")).toEqual(before);
      expect(wordsOf(edits, "removed")).toEqual(after);
    }),
    SEEDED,
  );
});

test("changes at both ends leave the middle alone, even if it only repeats itself", () => {
  expect(wordsOf(editsOf("xababy", "pababq"), "same")).toEqual(["x", "p", "y", "q"]);
});

test("a line that moves far is one removal and one addition", () => {
  expect(wordsOf(editsOf("abcdef", "bcdefa"), "same")).toEqual(["a", "a"]);
});
