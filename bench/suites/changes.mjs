// What it costs to learn of a change, against reading the page again.
import assert from "node:assert/strict";
import { observe } from "../../dist/index.js";
import { catalogue, onNewPage, showing } from "../pages.mjs";
import { inRounds, timed } from "../timing.mjs";

function oneControl(browser, elements) {
  return onNewPage(browser, showing(catalogue(elements)), async (page) => {
    const observer = await observe(page);
    await observer.read();
    const afterChange = (learn) => async () => {
      await page.evaluate(() => document.querySelector("button").click());
      return timed(learn);
    };
    const rounds = await inRounds(12, {
      change: afterChange(async () => assert.equal((await observer.changes()).diff.added.length, 1)),
      read: afterChange(() => observer.read()),
    });
    return rounds.map(({ change, read }) => change / read);
  });
}

export async function changes({ browser }) {
  const [small, large] = [await oneControl(browser, 1000), await oneControl(browser, 10_000)];
  return [
    { name: "one new control among 1,000 elements, share of a full read", values: small },
    { name: "the same among 10,000", values: large, most: 0.25 },
  ];
}
