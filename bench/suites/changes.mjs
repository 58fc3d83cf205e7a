// What it costs to learn of a change, against reading the page again.
import assert from "node:assert/strict";
import { observe } from "../../dist/index.js";
import { catalogue, onNewPage, showing } from "../pages.mjs";
import { inRounds, timed } from "../timing.mjs";
import { snapshotOf } from "./reads.mjs";

/** Every fourth of 20 clicks changes the page. */
const CLICKS = Array.from({ length: 20 }, (_, n) => (n % 4 === 1 ? "Add" : "Nothing"));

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

async function byChange(page) {
  const observer = await observe(page);
  await observer.read();
  for (const label of CLICKS) await observer.act({ action: "click", ref: (await observer.find(label)).ref });
  return observer.stats;
}

/** The time of a scan before the first click, around each click, and after the last. */
async function byRescan(page, scan) {
  let ms = await timed(scan);
  for (const label of CLICKS) {
    ms += await timed(scan);
    await page.click(`nav > button:text-is("${label}")`);
    ms += await timed(scan);
  }
  return ms + (await timed(scan));
}

function twentyActions(browser) {
  const onPage = (use) => () => onNewPage(browser, showing(catalogue(2000)), use);
  return inRounds(3, {
    ours: onPage(byChange),
    rescans: onPage(async (page) => {
      const observer = await observe(page);
      await byRescan(page, () => observer.read());
      return observer.stats.scanMs;
    }),
    snapshots: onPage((page) => byRescan(page, () => snapshotOf(page))),
  });
}

export async function changes({ browser }) {
  const [small, large] = [await oneControl(browser, 1000), await oneControl(browser, 10_000)];
  const rounds = await twentyActions(browser);
  const against = (side) => rounds.map((round) => round[side] / round.ours.scanMs);
  return [
    { name: "one new control among 1,000 elements, share of a full read", values: small },
    { name: "the same among 10,000", values: large, most: 0.25 },
    { name: "20 actions, full scans", values: rounds.map(({ ours }) => ours.fullScans), most: 2 },
    { name: "20 actions, times less scan time than our own 42 full scans", values: against("rescans"), least: 5.6 },
    { name: "the same against 42 snapshots", values: against("snapshots"), least: 12, chart: "Scans of 20 actions" },
  ];
}
