// What it costs to learn of a change, against reading the page again.
import assert from "node:assert/strict";
import { observe } from "../../dist/index.js";
import { catalogue, onNewPage, ROW_ELEMENTS, showing } from "../pages.mjs";
import { listed, mediansOf } from "../results.mjs";
import { inRounds, medianOf, timed } from "../timing.mjs";
import { snapshotOf } from "./reads.mjs";

/** Every fourth of 20 clicks changes the page. */
const CLICKS = Array.from({ length: 20 }, (_, n) => (n % 4 === 1 ? "Add" : "Nothing"));
const NEWS_PAGE = "guardian-1.html";
/** Lets a saved page finish its own start-up. */
const REST_MS = 1000;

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

/** Runs in the page: "Sell" changes one word in the table's middle row, to and fro. */
function addSellButton() {
  const words = document.querySelectorAll("td b");
  const word = words[words.length >> 1].firstChild;
  const onclick = () => {
    word.data = word.data === "stock" ? "transit" : "stock";
  };
  document
    .querySelector("nav")
    .append(Object.assign(document.createElement("button"), { textContent: "Sell", onclick }));
}

/** The median time of such a click, until its outcome. */
function oneWord(browser, rows) {
  return onNewPage(browser, showing(catalogue(rows * ROW_ELEMENTS)), async (page) => {
    await page.evaluate(addSellButton);
    const observer = await observe(page, { timeout: 120_000 });
    const { ref } = (await observer.read()).elements.find(({ label }) => label === "Sell");
    const click = async () => assert.match((await observer.act({ action: "click", ref })).text, /transit|stock/);
    await click();
    return medianOf(await inRounds(5, { click: () => timed(click) }), "click");
  });
}

/** Runs in the page: puts the two buttons of the generated table above a saved page. */
function addBar() {
  const bar = Object.assign(document.createElement("nav"), {
    innerHTML: "<button>Add</button><button>Nothing</button>",
  });
  bar.style.cssText = "position: relative; z-index: 2147483647";
  bar.firstChild.onclick = () =>
    bar.append(Object.assign(document.createElement("button"), { textContent: `Bed ${bar.children.length}` }));
  document.body.prepend(bar);
}

const showingWithBar = (url) => async (page) => {
  await page.goto(url);
  await page.evaluate(addBar);
  await page.waitForTimeout(REST_MS);
};

async function byChange(page) {
  const observer = await observe(page);
  const { elements } = await observer.read();
  for (const label of CLICKS) {
    const { ref } = elements.find((element) => element.role === "button" && element.label === label);
    const { text } = await observer.act({ action: "click", ref });
    assert.equal(/button "Bed \d+"/.test(text), label === "Add", text);
  }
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

async function onNewsPage(browser, pages) {
  const url = pages.find(({ file }) => file === NEWS_PAGE)?.url;
  if (!url) return [];
  const onPage = (use) => () => onNewPage(browser, showingWithBar(url), use);
  const rounds = await inRounds(3, {
    ours: onPage(async (page) => (await byChange(page)).scanMs),
    snapshots: onPage((page) => byRescan(page, () => snapshotOf(page))),
  });
  const values = rounds.map(({ ours, snapshots }) => snapshots / ours);
  return [{ name: `the same on ${NEWS_PAGE}`, values, least: 12, note: listed(mediansOf(rounds), " ms") }];
}

async function inLongTable(browser) {
  const rounds = await inRounds(2, {
    "20,000 rows": () => oneWord(browser, 20_000),
    "2,000 rows": () => oneWord(browser, 2000),
  });
  return {
    name: "a click that changes one word in 20,000 rows, times that in 2,000",
    values: rounds.map((round) => round["20,000 rows"] / round["2,000 rows"]),
    most: 1.5,
    note: listed(mediansOf(rounds), " ms"),
  };
}

export async function changes({ browser, allPages }) {
  const [small, large] = [await oneControl(browser, 1000), await oneControl(browser, 10_000)];
  const rounds = await twentyActions(browser);
  const against = (side) => rounds.map((round) => round[side] / round.ours.scanMs);
  return [
    { name: "one new control among 1,000 elements, share of a full read", values: small },
    { name: "the same among 10,000", values: large, most: 0.25 },
    { name: "20 actions, full scans", values: rounds.map(({ ours }) => ours.fullScans), most: 2 },
    { name: "20 actions, times less scan time than our own 42 full scans", values: against("rescans"), least: 5.6 },
    { name: "the same against 42 snapshots", values: against("snapshots"), least: 12, chart: "Scans of 20 actions" },
    ...(await onNewsPage(browser, allPages)),
    await inLongTable(browser),
  ];
}
