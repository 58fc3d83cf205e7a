import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const STALE = /is stale/;

test.for([
  ['<dialog id="box"><p>Usunąć <b id="who">Alicję</b>?</p><button>OK</button></dialog><script>box.show()</script>'],
  ['<div role="alertdialog"><button>OK</button><h2 id="who">山田を削除</h2></div>'],
  ['<div role="dialog">Delete <a href="#" id="who">Alice</a> <button>OK</button></div>'],
])("a dialog that turns to another record refuses its old refs: %s", async ([html], { open, page }) => {
  const { observer, refOf } = await open(html);
  const ref = await refOf("OK");
  await page.evaluate("who.textContent = ''");
  await observer.changes();
  await page.evaluate("who.textContent = 'Bob'");
  await expect(observer.act({ action: "click", ref })).rejects.toThrow(STALE);
  await observer.changes();
  await expect(observer.act({ action: "click", ref })).rejects.toThrow(STALE);
  await observer.act({ action: "click", text: "OK" });
});

test.for([
  ["names the record", "'Delete ' + name + '?'"],
  ["reads the same for each", "'Are you sure?'"],
])("a dialog that %s has other refs for each row that opens it", async ([, question], { open }) => {
  const { observer, refOf, click } = await open(`<button onclick="ask('Alice')">Alice</button>
    <button onclick="ask('Bob')">Bob</button>
    <dialog id="box"><p id="words"></p><button>Yes</button><button onclick="box.close()">No</button></dialog>
    <script>function ask(name) { words.textContent = ${question}; box.showModal(); }</script>`);
  await click("Alice");
  const ref = await refOf("Yes");
  await click("No");
  await click("Bob");
  await expect(observer.act({ action: "click", ref })).rejects.toThrow(STALE);
  await click("No");
  await click("Alice");
  expect(await refOf("Yes")).toBe(ref);
});

test("a dialog that goes on to its next question refuses a second press", async ({ open }) => {
  const { observer, refOf } = await open(`<div role="dialog"><p id="words">Delete Alice?</p>
    <button onclick="words.textContent = 'Delete Bob?'">Yes</button></div>`);
  const ref = await refOf("Yes");
  await observer.act({ action: "click", ref });
  await expect(observer.act({ action: "click", ref })).rejects.toThrow(STALE);
});

test("a dialog keeps its refs while it is worked in", async ({ open, page }) => {
  const { observer, refOf } = await open(`<div role="dialog"><h2 id="month">Month 1</h2><p id="note"></p>
    <button onclick="month.textContent = 'Month ' + ++n">Next</button><input aria-label="Find"><p id="found">None</p></div>
    <script>let n = 1</script>`);
  const ref = await refOf("Next");
  await observer.act({ action: "click", ref });
  await page.evaluate("note.textContent = 'Saved'; found.textContent = 'Two'");
  await observer.act({ action: "click", ref });
  expect(await refOf("Next")).toBe(ref);
});
