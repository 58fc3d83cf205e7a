// Readings of real pages, against Playwright's agent snapshot.
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { observe } from "../../dist/index.js";
import { APPS, withApps } from "../apps/index.mjs";
import { bareWalk } from "../bare.mjs";
import { controlsKept, hideFolded, wordsKept } from "../coverage.mjs";
import { onNewPage } from "../pages.mjs";
import { bySite } from "../results.mjs";
import { inRound, inRounds, medianOf, timed } from "../timing.mjs";

export const WARM_ROUNDS = 6;
/** Lets a page finish its own start-up, which would otherwise be timed as part of the first read. */
export const REST_MS = 1000;
/** The admin theme's pages are much alike, so a few evenly spaced ones stand for it. */
const THEME_PAGES = 8;

const FIGURES = [
  { key: "first", name: "first read, times faster than the snapshot", least: 1.5, chart: "First read" },
  { key: "firstObserved", name: "first read of a page that was observed while it loaded" },
  { key: "warm", name: "warm read, times faster than the snapshot", least: 2, chart: "Warm read" },
  { key: "unchanged", name: "read of a page that has not changed, times faster than the snapshot" },
  { key: "bare", name: "warm read, times the cost of a bare walk" },
  {
    key: "idle",
    name: "idle changes(), times faster than the snapshot",
    chart: "Check of an idle page",
    leastOnEach: 6,
  },
  { key: "tokens", name: "tokens, share of the visible snapshot's", most: 0.45 },
  { key: "tokensWithUrls", name: "tokens with urls", most: 0.65 },
  { key: "words", name: "visible words kept", least: 0.97 },
  { key: "controls", name: "visible controls kept", least: 0.97 },
  { key: "listedTokens", name: "tokens, closed folds counted" },
  { key: "listedWords", name: "words kept, closed folds counted" },
  { key: "listedControls", name: "controls kept, closed folds counted" },
  { key: "stable", name: "stable tokens, share of default" },
  { key: "estimate", name: "estimatedTokens over o200k" },
];

/** Returns a function that loads an address, and lets the page rest. */
export const restingAt = (url) => (page) => page.goto(url).then(() => sleep(REST_MS));

export const snapshotOf = (page) => page.ariaSnapshot({ mode: "ai" });

/** A read scans nothing unless the page has changed. This changes it, in no way that shows. */
export const stir = (page) => page.evaluate(() => void document.body.toggleAttribute("data-stirred"));

async function measure(browser, { url, storageState }, round) {
  const load = restingAt(url);
  const onRestedPage = (use) => onNewPage(browser, load, use, { storageState });
  const afterLoad = async (page) => {
    const observer = await observe(page);
    await load(page);
    return timed(() => observer.read());
  };
  // Each side's first read gets a new tab and a load of its own.
  const { ours, observed, theirs } = await inRound(round, {
    ours: () => onRestedPage((page) => timed(async () => (await observe(page)).read())),
    observed: () => onNewPage(browser, () => {}, afterLoad, { storageState }),
    theirs: () => onRestedPage(async (page) => ({ ms: await timed(() => snapshotOf(page)), ...(await warm(page)) })),
  });
  return { ...theirs, first: theirs.ms / ours, firstObserved: theirs.ms / observed };
}

async function warm(page) {
  const observer = await observe(page);
  await observer.read();
  const rounds = await inRounds(WARM_ROUNDS, {
    read: () => stir(page).then(() => timed(() => observer.read())),
    snapshot: () => stir(page).then(() => timed(() => snapshotOf(page))),
    walk: () => timed(() => page.evaluate(bareWalk)),
  });
  await observer.read();
  const checks = await inRounds(WARM_ROUNDS, {
    check: () => timed(() => observer.changes()),
    read: () => timed(() => observer.read()),
  });
  const [read, snapshot] = [medianOf(rounds, "read"), medianOf(rounds, "snapshot")];
  return {
    warm: snapshot / read,
    unchanged: snapshot / medianOf(checks, "read"),
    bare: read / medianOf(rounds, "walk"),
    idle: snapshot / medianOf(checks, "check"),
    ...(await sizesOf(page, observer)),
  };
}

async function sizesOf(page, observer) {
  const reading = await observer.read();
  const tokensOf = async (options) => countTokens((await observer.read(options)).text);
  const [ours, withUrls, stable] = [
    await tokensOf(),
    await tokensOf({ urls: true }),
    await tokensOf({ planningProfile: "stable" }),
  ];
  const listed = await snapshotOf(page);
  await page.evaluate(hideFolded);
  const visible = await snapshotOf(page);
  const [words, controls] = [wordsKept(visible, reading), controlsKept(visible, reading)];
  return {
    tokens: ours / countTokens(visible),
    tokensWithUrls: withUrls / countTokens(visible),
    words: words.share,
    controls: controls.share,
    listedTokens: ours / countTokens(listed),
    listedWords: wordsKept(listed, reading).share,
    listedControls: controlsKept(listed, reading).share,
    stable: stable / ours,
    estimate: reading.meta.estimatedTokens / ours,
    lost: [...words.lost, ...controls.lost.map(({ role, name }) => `${role} ${name}`)],
  };
}

function savedPages(pages, takesAll) {
  const theme = pages.filter(({ set }) => set === "gentelella");
  const spaced = Array.from(
    { length: THEME_PAGES },
    (_, n) => theme[Math.floor(((n + 0.5) * theme.length) / THEME_PAGES)],
  );
  return pages.filter((page) => takesAll || !theme.includes(page) || spaced.includes(page));
}

async function livePages(app) {
  const storageState = await app.signIn();
  return Object.entries(app.pages).map(([page, url]) => ({
    site: app.name,
    name: `${app.name}/${page}`,
    url,
    storageState,
  }));
}

async function measureAll(browser, pages, log) {
  // The first run also compiles both sides' code in Node, so it is thrown away.
  if (pages.length > 0) await measure(browser, pages[0], 0);
  const results = [];
  for (const [round, page] of pages.entries()) {
    const result = await measure(browser, page, round);
    results.push({ ...page, ...result });
    log(page.name, FIGURES.map(({ key }) => `${key}=${result[key].toFixed(2)}`).join(" "));
    if (result.lost.length > 0) log(`  lost: ${result.lost.slice(0, 12).join(", ")}`);
  }
  return results;
}

function figuresOf(results) {
  return FIGURES.flatMap(({ leastOnEach, ...figure }) => {
    const { key } = figure;
    if (!leastOnEach) return bySite(figure, results);
    const [worst] = results.toSorted((a, b) => a[key] - b[key]);
    const name = `idle changes() on the worst of ${results.length} pages`;
    return [...bySite(figure, results), { name, values: [worst[key]], least: leastOnEach, note: worst.name }];
  });
}

export async function reads({ browser, allPages, isChosen, takesAll, log }) {
  const saved = savedPages(allPages, takesAll).filter(({ name }) => isChosen(name));
  const results = await withApps(
    async (apps) => measureAll(browser, [...saved, ...(await Promise.all(apps.map(livePages))).flat()], log),
    APPS.filter(({ name }) => isChosen(name)),
  );
  return results.length > 0 ? figuresOf(results) : [];
}
