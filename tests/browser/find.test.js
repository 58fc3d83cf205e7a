import { expect } from "vitest";
import { FILLER, labelsOf, toldBy } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

const card = (name) => `<div class="card"><b>${name}</b><p>Sown in May</p><button>Pick</button></div>`;
const PAGE = `<h2>Beds</h2>${card("Leek")}${card("Kale")}<h2>Bills</h2>
  <table><tr><td>B-17<td>Twine<td><a href="#">Open</a><tr><td>B-18<td>Pots<td><a href="#">Open</a></table>${FILLER}`;

test("a tag is found with its card, though that is long", async ({ open }) => {
  const issue = (name) =>
    `<li><a href="#">${name}</a><ul><li><a href="#">${name === "Kale" ? "urgent" : "later"}</a></ul>${"<p>Sown".repeat(9)}</li>`;
  const { observer } = await open(`<ul>${issue("Leek")}${issue("Kale")}</ul>`);
  expect(labelsOf((await observer.find({ text: "urgent" })).elements)).toEqual(["Kale", "urgent"]);
});

test.for([
  ["kale", ['under "Beds":', "| Kale", " | Sown in May", ' [] button "Pick"']],
  ["/b-\\d8/", ["in table:", '| B-18 | Pots | [] link "Open" |']],
  ["pots B-18", ["in table:", '| B-18 | Pots | [] link "Open" |']],
  ["turnip", []],
])("%s is found with its record and its place", async ([text, lines], { open }) => {
  expect(toldBy(await (await open(PAGE)).observer.find({ text }))).toEqual(lines);
});

test("many matches are counted, and the first are given", async ({ open }) => {
  const found = await (await open(PAGE)).observer.find({ text: "small print" });
  expect([found.matches, found.text.match(/small print/g).length]).toEqual([30, 20]);
  expect(found.text).toContain("of which the first 20 follow");
});

test("what it finds on a page that has moved on works at once, and the rest is still news", async ({
  open,
  page,
  site,
}) => {
  const { observer } = await open("<p>Home</p>");
  await page.goto(site.add(`<button onclick="this.after('Sown')">Sow</button><a href="#">Help</a>`));
  const { elements, text } = await observer.find({ text: "sow" });
  expect(text).toMatch(/^now at page/);
  const { diff, lines } = await observer.act({ action: "click", ref: elements[0].ref });
  expect([labelsOf(diff.added), lines.removed]).toEqual([["Help"], ["| Home"]]);
});

test.for([
  ["/(/", /unterminated group/],
  ["/(a+)+b/", /did not end/],
])("the pattern %s is refused", async ([text, message], { open }) => {
  const { observer } = await open(`<p>${"a".repeat(60)}</p>`);
  await expect(observer.find({ text })).rejects.toMatchObject({
    code: "bad-input",
    message: expect.stringMatching(message),
  });
});

test("words may be spread over a card, and a short label comes with its value", async ({ open }) => {
  const { observer } = await open(`${PAGE}<dl><dt>IBAN<dd>DE12 3456</dl>`);
  expect((await observer.find({ text: "kale may" })).elements).toHaveLength(1);
  expect((await observer.find({ text: "iban" })).text).toContain("| DE12 3456");
});

test("it matches roles and contexts, offers near lines, and keeps a field with its label", async ({ open }) => {
  const { observer } =
    await open(`<p>Postcode</p><p>Five digits, with no space between them.</p><input><label>Town <input></label>
    <ul><li>Kale <button>Edit</button><li>Leek <button>Edit</button></ul>`);
  const found = async (text) => {
    const { matches, elements } = await observer.find({ text });
    return [matches, elements.map(({ role, label }) => `${role} ${label}`.trim())];
  };
  expect(await found("textbox")).toEqual([2, ["textbox", "textbox Town"]]);
  expect(await found('"Edit" for "Leek"')).toEqual([1, ["button Edit"]]);
  expect(await found("Postcode")).toEqual([1, ["textbox"]]);
  expect(await found("Postcodes")).toEqual([0, ["textbox"]]);
});
