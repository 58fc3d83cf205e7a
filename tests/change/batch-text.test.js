import { expect, test } from "vitest";
import { stepLines } from "../../src/change/text/batch-text.ts";
import { control, snapshots, text } from "../support/lines.js";

/** The line of each step of a batch, from the words that the page shows before it and after each step. */
function linesFor(...pages) {
  const next = snapshots();
  const [before, ...afters] = pages.map((words) => next(words.map((one) => (one.kind ? one : text(one)))));
  const steps = afters.map((after) => ({ cause: "click", notesIn: () => [], isNothing: false, after }));
  return stepLines(before, steps).flat();
}

test("a status line that comes back is told at each step, until it stays", () => {
  expect(linesFor(["Cold"], ["Warm"], ["Cold"], ["Warm"], ["Cold"], ["Warm"])).toEqual([
    '1. click: showed "Warm"',
    '2. click: showed "Cold"',
    '3. click: showed "Warm"',
    '4. click: showed "Cold"',
    "5. click",
  ]);
});

test("a view that was there before the batch is not told when a step returns to it", () => {
  const list = ["Leek", "Kale", "Chard"];
  expect(linesFor(list, ["Editing"], list, ["Saved"])).toEqual(['1. click: showed "Editing"', "2. click", "3. click"]);
});

test("a lone message that can be clicked is told", () => {
  const failure = control(1, "Payment failed. Try again", { role: "generic" });
  expect(linesFor([], [failure], [])[0]).toBe('1. click: showed "Payment failed. Try again"');
});
