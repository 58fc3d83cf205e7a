// Twenty clicks on each site: their time against the browser's floor, and their scans against reading the page again.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { observe } from "../../dist/index.js";
import { catalogue, onNewPage, ROW_ELEMENTS, showing } from "../pages.mjs";
import { bySite, listed, mediansOf } from "../results.mjs";
import { inRound, inRounds, median, timed } from "../timing.mjs";
import { snapshotOf, stir } from "./reads.mjs";

/** Every fourth of 20 clicks changes the page. */
const CLICKS = Array.from({ length: 20 }, (_, n) => (n % 4 === 1 ? "Add" : "Nothing"));
const [THEME_PAGE, NEWS_PAGE] = ["general_elements.html", "guardian-1.html"];
/** Lets a page finish its own start-up. */
const REST_MS = 1000;
const [PAUSE_MS, FRAME_MS] = [50, 17];

/** Runs in the page: puts two buttons above it, of which "Add" adds a third. */
function addBar() {
  const bar = Object.assign(document.createElement("nav"), {
    innerHTML: "<button>Add</button><button>Nothing</button>",
  });
  bar.style.cssText = "position: fixed; top: 0; left: 0; z-index: 2147483647";
  bar.firstChild.onclick = () =>
    bar.append(Object.assign(document.createElement("button"), { textContent: `Bed ${bar.children.length}` }));
  document.body.prepend(bar);
}

/** Runs `use` on a page and its observer, which is there before the page loads, as in a session. */
const observing = (browser, load, use) =>
  onNewPage(
    browser,
    () => {},
    async (page) => {
      const observer = await observe(page, { timeout: 120_000 });
      await load(page);
      return use(observer, page);
    },
  );

/** Returns a function that makes the least of a click: the three input events sent at once, and one frame. */
async function bareClicker(page) {
  const middles = await page.$$eval("nav > button", (buttons) =>
    buttons.map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return [button.textContent, [x + width / 2, y + height / 2]];
    }),
  );
  return async (label) => {
    await page.mouse.click(...middles.find(([text]) => text === label)[1]);
    await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
  };
}

async function medianTime(labels, click) {
  const times = [];
  for (const [index, label] of labels.entries()) {
    // Clicks with no pause between them would all come at the same moment of a frame.
    await sleep(PAUSE_MS + ((index * 7) % FRAME_MS));
    times.push(await timed(() => click(label)));
  }
  return median(times);
}

const floorOf = (labels) => async (page) => medianTime(labels, await bareClicker(page));

async function observedClicks(observer, labels, isTold) {
  const { elements } = await observer.read();
  const ms = await medianTime(labels, async (label) => {
    const { ref } = elements.find((element) => element.role === "button" && element.label === label);
    const { text } = await observer.act({ action: "click", ref });
    assert(isTold(label, text), text);
  });
  return { ms, ...observer.stats };
}

/** The time of a scan before the first click, around each click, and after the last. */
async function byRescan(page, scan) {
  const click = await bareClicker(page);
  const fullScan = () => stir(page).then(() => timed(scan));
  let ms = await fullScan();
  for (const label of CLICKS) {
    ms += await fullScan();
    await click(label);
    ms += await fullScan();
  }
  return ms + (await fullScan());
}

async function measure(browser, { url, file }, round) {
  const load = async (page) => {
    await page.goto(url);
    await page.evaluate(addBar);
    await page.waitForTimeout(REST_MS);
  };
  const isTold = (label, text) => /button "Bed \d+"/.test(text) === (label === "Add");
  const { ours, floor, rescans, snapshots } = await inRound(round, {
    ours: () => observing(browser, load, (observer) => observedClicks(observer, CLICKS, isTold)),
    floor: () => onNewPage(browser, load, floorOf(CLICKS)),
    rescans: () =>
      observing(browser, load, async (observer, page) => {
        await byRescan(page, () => observer.read());
        return observer.stats.scanMs;
      }),
    snapshots: () => file === NEWS_PAGE && onNewPage(browser, load, (page) => byRescan(page, () => snapshotOf(page))),
  });
  const times = { click: ours.ms, floor, scans: ours.scanMs, rescans, ...(snapshots && { snapshots }) };
  return { times, click: ours.ms / floor, scans: rescans / ours.scanMs, fullScans: ours.fullScans };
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

/** How much longer such a click takes until its outcome than at the floor, which holds the browser's layout. */
async function oneWord(browser, rows) {
  const labels = Array(7).fill("Sell");
  const load = (page) => showing(catalogue(rows * ROW_ELEMENTS))(page).then(() => page.evaluate(addSellButton));
  const isTold = (_, text) => /transit|stock/.test(text);
  const { ms } = await observing(browser, load, (observer) => observedClicks(observer, labels, isTold));
  return ms - (await onNewPage(browser, load, floorOf(labels)));
}

async function inLongTable(browser) {
  const rounds = await inRounds(1, {
    "20,000 rows": () => oneWord(browser, 20_000),
    "2,000 rows": () => oneWord(browser, 2000),
  });
  return {
    name: "one word changed in 20,000 rows, time beyond the floor, times that in 2,000",
    values: rounds.map((round) => round["20,000 rows"] / round["2,000 rows"]),
    most: 2,
    note: listed(mediansOf(rounds), " ms"),
  };
}

export async function actions({ browser, allPages, isChosen, log }) {
  const pages = allPages.filter(
    ({ set, file, name }) => (set !== "gentelella" || file === THEME_PAGE) && isChosen(name),
  );
  const results = [];
  for (const [round, page] of pages.entries()) {
    results.push({ ...page, ...(await measure(browser, page, round)) });
    log(page.name, listed(results.at(-1).times, " ms"));
  }
  const onNews = results.flatMap(({ times: { snapshots, scans } }) => (snapshots ? snapshots / scans : []));
  const news = {
    name: `20 clicks, times less scan time than 42 snapshots, on ${NEWS_PAGE}`,
    values: onNews,
    least: 12,
  };
  return [
    ...bySite({ key: "click", name: "a click, times its floor", most: 1.8 }, results),
    ...bySite({ key: "fullScans", name: "20 clicks, full scans", most: 2 }, results),
    ...bySite(
      { key: "scans", name: "20 clicks, times less scan time than our own 42 full scans", least: 5.6 },
      results,
    ),
    ...(onNews.length > 0 ? [{ ...news, chart: "Scans of 20 actions" }] : []),
    ...(isChosen("table") ? [await inLongTable(browser)] : []),
  ];
}
