import { expect, test } from "vitest";
import { controlsOf } from "../../src/snapshot/assemble.ts";
import { itemsOf, pieceBehind } from "../../src/snapshot/items.ts";
import { theControl } from "../../src/snapshot/targets/choose.ts";
import { controlsFor } from "../../src/snapshot/targets/match.ts";
import { control, snapshots, text } from "../support/lines.js";

const { lines } = snapshots()([
  control(1, "Save"),
  control(2, "Save draft"),
  control(3, "Search"),
  control(4, "Search", { role: "textbox", tag: "input" }),
  control(5, "Delete", {}, ["Tea"]),
  control(6, "Delete", {}, ["Jam"]),
  control(7, "", { hint: "printer" }),
]);
const controls = controlsOf(lines);
const nodeIn = (page, query, { role, action } = {}) =>
  pieceBehind(page, theControl({ query, role }, page, action)).node;
const nodeOf = (...asked) => nodeIn(itemsOf({ lines }), ...asked);

test("an exact label wins over a longer one", () => expect(nodeOf("Save")).toBe(1));

test("a unique substring matches in any letter case", () => expect(nodeOf("DRAFT")).toBe(2));

test("a nameless control is found by its hint, and any by its ref", () => {
  expect(nodeOf("printer")).toBe(7);
  expect(nodeOf(`[${controls[5].element.ref}]`)).toBe(6);
});

test("the action or a role decides between equal labels", () => {
  expect(nodeOf("Search", { action: "fill" })).toBe(4);
  expect(nodeOf("Search", { role: "button" })).toBe(3);
});

test("an ambiguous label is refused with its candidates and their rows", () => {
  expect(() => nodeOf("Delete")).toThrow(/\] button "Delete" for "Tea", \[\w+\] button "Delete" for "Jam"/);
});

test("a label that nothing has is refused", () => {
  expect(() => nodeOf("Publish")).toThrow(expect.objectContaining({ code: "not-found" }));
});

test("a part must begin where a word begins, and a near miss is offered", () => {
  expect(() => nodeOf("raft")).toThrow(/inside a word or a number, in \[\w+\] button "Save draft"/);
});

test("in a script with no spaces, a word may begin anywhere", () => {
  expect(nodeIn(itemsOf(snapshots()([control(1, "注文を保存する")])), "保存")).toBe(1);
});

test("a row's words do not reach past the next row's title, nor fit a longer name", () => {
  const flat = itemsOf(snapshots()([text("Order 1042"), text("Cancelled"), text("Order 1041"), control(1, "Cancel")]));
  expect(["Order 1041", "Order 1042"].map((row) => controlsFor({ label: "Cancel", row }, flat).length)).toEqual([1, 0]);
  const row = itemsOf(
    snapshots()([text("Phone 15 Pro"), control(1, "Buy")].map((line) => ({ ...line, records: [[1, 2]] }))),
  );
  expect(["Phone 15 Pro", "Phone 15"].map((name) => controlsFor({ label: "Buy", row: name }, row).length)).toEqual([
    1, 0,
  ]);
});
