import { expect } from "vitest";
import { bodyOf, labelsOf } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

const TWO_PARTS = `<section id="a"><h2>Beds</h2><p>Four are free.</p><button>Rent</button></section>
  <section id="b"><h2>Tools</h2><p>All are out.</p></section>`;
const add = (page, id, html) =>
  page.evaluate(([id, html]) => document.getElementById(id).insertAdjacentHTML("beforeend", html), [id, html]);

test("the interactive filter keeps controls and what places them", async ({ open }) => {
  const { observer } = await open(TWO_PARTS);
  expect(bodyOf(await observer.read({ filter: "interactive" }))).toEqual(["## Beds", 'button "Rent"']);
});

test("a scope is a selector or a ref, in any frame", async ({ open, site }) => {
  const frame = site.crossSite(site.add('<p>Outside</p><form><input aria-label="Card"></form>'));
  const { observer, refOf } = await open(`${TWO_PARTS}<iframe src="${frame}"></iframe>`);
  expect(bodyOf(await observer.read({ scope: "#b" }))).toEqual(["## Tools", "| All are out."]);
  expect(bodyOf(await observer.read({ scope: await refOf("Rent") }))).toEqual(['button "Rent"']);
  expect(bodyOf(await observer.read({ scope: "form" }))).toEqual(['textbox "Card"']);
  expect(labelsOf((await observer.read({ scope: "iframe" })).elements)).toEqual(["Card"]);
});

test("a scope that is wrong or matches nothing is refused", async ({ open }) => {
  const { observer } = await open(TWO_PARTS);
  await expect(observer.read({ scope: "#c" })).rejects.toMatchObject({ code: "not-found" });
  await expect(observer.read({ scope: "p[" })).rejects.toMatchObject({ code: "bad-input" });
  await expect(observer.read({ scope: "zz000" })).rejects.toMatchObject({ code: "unknown-ref" });
});

test("the next outcome has what a scoped read did not show, and not what it did", async ({ open, page }) => {
  const { observer } = await open(TWO_PARTS);
  await add(page, "a", "<button>Share</button>");
  await add(page, "b", "<button>Borrow</button>");
  await observer.read({ scope: "#a" });
  const { diff, change } = await observer.changes();
  expect(labelsOf(diff.added)).toEqual(["Borrow"]);
  expect(change.verdict).toBe("scan");
});

test("a control seen only in a partial read is told when it goes", async ({ open, page }) => {
  const { observer } = await open(TWO_PARTS);
  await add(page, "a", '<button id="share">Share</button>');
  await observer.read({ scope: "#a" });
  await page.evaluate(() => document.getElementById("share").remove());
  expect(labelsOf((await observer.changes()).diff.removed)).toEqual(["Share"]);
});

test("text that the filter hid is in the next outcome", async ({ open, page }) => {
  const { observer } = await open(TWO_PARTS);
  await add(page, "a", "<p>One is flooded.</p>");
  await observer.read({ filter: "interactive" });
  expect((await observer.changes()).lines.added).toEqual(["| One is flooded."]);
});

test("a cursor walks one reading to its end while the page changes, and the change is told afterwards", async ({
  open,
  page,
}) => {
  const { observer, reading } = await open(
    `<div id="a"></div>${Array.from({ length: 80 }, (_, n) => `<p><a href="#${n}">Plot ${n}</a></p>`).join("")}`,
  );
  const parts = [await observer.read({ maxTokens: 200 })];
  await add(page, "a", "<button>Late</button>");
  while (parts.at(-1).meta.nextCursor) parts.push(await observer.read({ cursor: parts.at(-1).meta.nextCursor }));
  expect(parts.length).toBeGreaterThan(3);
  expect(parts.flatMap(({ elements }) => elements)).toEqual(reading.elements);
  expect(labelsOf((await observer.changes()).diff.added)).toEqual(["Late"]);
});
