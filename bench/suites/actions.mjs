// Twenty clicks on each site: their time against the browser's floor, and their scans against reading the page again.
import { bareObserver } from "../bare.mjs";
import { onNewPage } from "../pages.mjs";
import { bySite, listed } from "../results.mjs";
import { inRound, median, timed } from "../timing.mjs";
import { bareClicker, clickerOf, middlesIn, observing, pauseBefore } from "./clicking.mjs";
import { REST_MS, snapshotOf, stir } from "./reads.mjs";

/** Every fourth of 20 clicks changes the page. */
const CLICKS = Array.from({ length: 20 }, (_, n) => (n % 4 === 1 ? "Add" : "Nothing"));
const [THEME_PAGE, NEWS_PAGE] = ["general_elements.html", "guardian-1.html"];

/** One page stands for the admin theme. */
export const isActedOn = ({ set, file }) => set !== "gentelella" || file === THEME_PAGE;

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

async function medianTime(click) {
  const times = [];
  for (const [index, label] of CLICKS.entries()) {
    await pauseBefore(index);
    times.push(await timed(() => click(label)));
  }
  return median(times);
}

async function observedClicks(observer) {
  const click = await clickerOf(observer, (label, text) => /button "Bed \d+"/.test(text) === (label === "Add"));
  const firstScanMs = observer.stats.scanMs;
  return { ms: await medianTime(click), firstScanMs, ...observer.stats };
}

/** The same clicks with an observer's messages, and none of its work. */
async function emptyClicks(page) {
  const [observer, middles] = [await bareObserver(page), await middlesIn(page)];
  let checksMs = 0;
  const ms = await medianTime(async (label) => {
    await observer.press(...middles[label]);
    checksMs += await timed(observer.check);
  });
  return { ms, checksMs };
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
  const { ours, floor, empty, rescans, snapshots } = await inRound(round, {
    ours: () => observing(browser, load, observedClicks),
    floor: () => onNewPage(browser, load, async (page) => medianTime(await bareClicker(page))),
    empty: () => onNewPage(browser, load, emptyClicks),
    rescans: () =>
      observing(browser, load, async (observer, page) => {
        await byRescan(page, () => observer.read());
        return observer.stats.scanMs;
      }),
    snapshots: () => file === NEWS_PAGE && onNewPage(browser, load, (page) => byRescan(page, () => snapshotOf(page))),
  });
  const leastScans = ours.firstScanMs + empty.checksMs;
  const times = { click: ours.ms, empty: empty.ms, floor, scans: ours.scanMs, leastScans, rescans };
  return {
    times: { ...times, ...(snapshots && { snapshots }) },
    click: ours.ms / floor,
    emptyClick: empty.ms / floor,
    scans: rescans / ours.scanMs,
    leastScans: rescans / leastScans,
    fullScans: ours.fullScans,
  };
}

export async function actions({ browser, allPages, isChosen, log }) {
  const pages = allPages.filter((page) => isActedOn(page) && isChosen(page.name));
  const results = [];
  for (const [round, page] of pages.entries()) {
    results.push({ ...page, ...(await measure(browser, page, round)) });
    log(page.name, listed(results.at(-1).times, " ms"));
  }
  const news = results.find(({ file }) => file === NEWS_PAGE)?.times;
  const withEmptyChecks = "the same with our first reading, and then only the messages of a check";
  const onNews = news && [
    {
      name: `20 clicks, times less scan time than 42 snapshots, on ${NEWS_PAGE}`,
      values: [news.snapshots / news.scans],
      least: 12,
      chart: "Scans of 20 actions",
    },
    { name: withEmptyChecks, values: [news.snapshots / news.leastScans] },
  ];
  return [
    ...bySite({ key: "click", name: "a click, times its floor", most: 1.8 }, results),
    ...bySite({ key: "emptyClick", name: "the same with only an observer's messages" }, results),
    ...bySite({ key: "fullScans", name: "20 clicks, full scans", most: 2 }, results),
    ...bySite(
      { key: "scans", name: "20 clicks, times less scan time than our own 42 full scans", least: 5.6 },
      results,
    ),
    ...bySite({ key: "leastScans", name: withEmptyChecks }, results),
    ...(onNews ?? []),
  ];
}
