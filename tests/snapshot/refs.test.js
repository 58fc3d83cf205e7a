import fc from "fast-check";
import { expect, test } from "vitest";
import { isRef } from "../../src/snapshot/refs/ref-history.ts";
import { RefLedger } from "../../src/snapshot/refs/refs.ts";
import { SEEDED } from "../support/lines.js";

const seen = (node, kind, row = [], mark = "") => ({ node: String(node), frame: "", kind, row, mark });

function after(before, now) {
  const ledger = new RefLedger();
  return [ledger.assign(before).refs, ledger.assign(now).refs];
}

test("the same controls get the same refs in a new ledger, whatever their nodes", () => {
  const page = (base) => [seen(base, "Save"), seen(base + 1, "Save"), seen(base + 2, "Delete", ["Tea"])];
  const { refs } = new RefLedger().assign(page(1));
  expect(new RefLedger().assign(page(70)).refs).toEqual(refs);
  expect(new Set(refs).size).toBe(3);
  expect(refs.every(isRef)).toBe(true);
});

test("equal controls keep their refs when they swap places", () => {
  const [before, now] = after([seen(1, "Go"), seen(2, "Go")], [seen(2, "Go"), seen(1, "Go")]);
  expect(now).toEqual(before.toReversed());
});

test("a ref follows its row when nodes are reused for the rows below", () => {
  const rows = (...names) => names.map((name, node) => seen(node, "Delete", [name]));
  const [before, now] = after(rows("Tea", "Jam", "Oats"), rows("Jam", "Oats"));
  expect(now).toEqual(before.slice(1));
});

test("none of a set of equals inherits when their number changes in a re-render", () => {
  const [before, now] = after([seen(1, "Go"), seen(2, "Go"), seen(3, "Go")], [seen(4, "Go"), seen(5, "Go")]);
  expect(now.filter((ref) => before.includes(ref))).toEqual([]);
});

test("a link keeps its ref on the next page though an equal link is gone", () => {
  const [before, now] = after([seen(1, "Home", [], "/a"), seen(2, "Home", [], "/b")], [seen(3, "Home", [], "/b")]);
  expect(now).toEqual([before[1]]);
});

test("a row keeps its refs when its quantity changes or it unfolds", () => {
  const page = (...tea) => [seen(1, "More", tea), seen(2, "More", ["Jam", "1"])];
  for (const row of [
    ["Tea", "2"],
    ["Tea", "1", "Loose leaf"],
  ]) {
    const [before, now] = after(page("Tea", "1"), page(...row));
    expect(now).toEqual(before);
  }
});

test("rows that differ only in a number are different rows", () => {
  const page = (first) => [0, 1].map((node) => seen(node, "Cancel", ["Order", String(first + node)]));
  const [before, now] = after(page(1), page(41));
  expect(now.filter((ref) => before.includes(ref))).toEqual([]);
});

test.for([
  [["Seats 1–2 of 40"], ["Seats 3–4 of 40"]],
  [
    ["Hall A", "Seats 1–2 of 40"],
    ["Hall A", "Seats 3–4 of 40"],
  ],
  [["1–25 of 120"], ["26–50 of 120"]],
  [["March 14, 9–10"], ["March 14, 11–12"]],
])("a range names its row, so %j is not %j", ([old, row]) => {
  const page = (first) => [seen(1, "Book", first), seen(2, "Book", ["Balcony"])];
  const [before, now] = after(page(old), page(row));
  expect([now[0] === before[0], now[1] === before[1]]).toEqual([false, true]);
});

test("a row's own button does not keep its ref for the next range", () => {
  const ledger = new RefLedger();
  const [first] = ledger.assign([seen(1, "Book", ["Seats 1–2 of 40"])]).refs;
  expect(ledger.assign([seen(1, "Book", ["Seats 3–4 of 40"])], { used: ["1"], sites: new Map() }).refs).not.toEqual([
    first,
  ]);
});

test("a row that is emptied and filled with another item gets a new ref", () => {
  const ledger = new RefLedger();
  const [first, , last] = [["Tea"], [], ["Jam"]].map((row) => ledger.assign([seen(1, "Delete", row)]).refs[0]);
  expect(last).not.toBe(first);
});

test("refs stay distinct among many more controls than hashes keep apart", () => {
  const { refs } = new RefLedger().assign(
    Array.from({ length: 20_000 }, (_, node) => seen(node, `Item ${node % 5000}`)),
  );
  expect(new Set(refs).size).toBe(20_000);
});

test("no ref ever passes to a control of another label or row", () => {
  const one = fc.tuple(fc.nat(8), fc.constantFrom("Edit", "Delete"), fc.constantFrom("Tea", "Jam", "Oats"));
  const page = fc.uniqueArray(one, { selector: ([node]) => node });
  fc.assert(
    fc.property(fc.array(page), (pages) => {
      const ledger = new RefLedger();
      const meanings = new Map();
      for (const controls of pages) {
        const { refs } = ledger.assign(controls.map(([node, kind, row]) => seen(node, kind, [row])));
        expect(new Set(refs).size).toBe(refs.length);
        for (const [index, ref] of refs.entries()) {
          const meaning = controls[index].slice(1).join();
          expect(meanings.get(ref) ?? meaning).toBe(meaning);
          meanings.set(ref, meaning);
        }
      }
    }),
    SEEDED,
  );
});

test.for([
  ["its title is its own", ["Oats", "sold"], true],
  ["a far row has its title too", ["Tea", "sold"], false],
])("among many rows, one that is reworded keeps its ref only if it cannot be another: %s", ([, far, isKept]) => {
  const rows = Array.from({ length: 500 }, (_, node) => seen(node, "Order", [`Lot ${node}`, "in stock"]));
  const [top, last] = [(state) => seen("top", "Order", ["Tea", state]), seen("last", "Order", far)];
  const [before, now] = after([top("in stock"), ...rows, last], [top("ordered"), ...rows, last]);
  expect(now).toHaveLength(1);
  expect(now[0] === before[0]).toBe(isKept);
});
