// Measures one page, for pagedelta and for Playwright's agent snapshot.
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { observe } from "../dist/index.js";
import { controlsKept, hideFolded, wordsKept } from "./coverage.mjs";
import { newPage } from "./pages.mjs";

const WARM_RUNS = 5;
/** Lets a page finish its own start-up, which would otherwise be timed as part of the first read. */
const REST_MS = 1000;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const snapshotOf = (page) => page.ariaSnapshot({ mode: "ai" });

async function onFreshPage(browser, url, restMs, use) {
  const page = await newPage(browser);
  try {
    await page.goto(url);
    await sleep(restMs);
    return await use(page);
  } finally {
    await page.close();
  }
}

/** Runs both sides, ours first unless `flipped`, and gives their results as `[ours, theirs]`. */
async function bothSides(flipped, ours, theirs) {
  return flipped ? [await theirs(), await ours()].reverse() : [await ours(), await theirs()];
}

/** Each side's first read gets a new tab and a load of its own. */
async function firstRead(browser, url, restMs, flipped) {
  const timedOnFreshPage = (read) => () => onFreshPage(browser, url, restMs, (page) => timed(() => read(page)));
  const [ours, theirs] = await bothSides(
    flipped,
    timedOnFreshPage(async (page) => (await observe(page)).read()),
    timedOnFreshPage(snapshotOf),
  );
  return theirs / ours;
}

async function warmReads(page, flipped) {
  const observer = await observe(page);
  const [reads, snapshots, checks] = [[], [], []];
  for (let run = 0; run <= WARM_RUNS; run++) {
    const [ours, theirs] = await bothSides(
      flipped,
      () => timed(() => observer.read()),
      () => timed(() => snapshotOf(page)),
    );
    if (run === 0) continue;
    reads.push(ours);
    snapshots.push(theirs);
  }
  for (let run = 0; run < WARM_RUNS; run++) checks.push(await timed(() => observer.changes()));
  const readings = [
    await observer.read(),
    await observer.read({ urls: true }),
    await observer.read({ planningProfile: "stable" }),
  ];
  const listed = await snapshotOf(page);
  await page.evaluate(hideFolded);
  return {
    warm: median(snapshots) / median(reads),
    idle: median(snapshots) / median(checks),
    ...sizesOf(listed, await snapshotOf(page), ...readings),
  };
}

export async function measure(browser, url, flipped) {
  return {
    first: await firstRead(browser, url, REST_MS, flipped),
    atLoad: await firstRead(browser, url, 0, flipped),
    ...(await onFreshPage(browser, url, REST_MS, (page) => warmReads(page, flipped))),
  };
}

function sizesOf(snapshot, visible, reading, withUrls, stable) {
  const [theirs, ours] = [countTokens(snapshot), countTokens(reading.text)];
  const [words, controls] = [wordsKept(visible, reading), controlsKept(visible, reading)];
  return {
    tokens: ours / theirs,
    tokensWithUrls: countTokens(withUrls.text) / theirs,
    words: words.share,
    controls: controls.share,
    listedWords: wordsKept(snapshot, reading).share,
    listedControls: controlsKept(snapshot, reading).share,
    stable: countTokens(stable.text) / ours,
    estimate: reading.meta.estimatedTokens / ours,
    lost: { words: words.lost, controls: controls.lost.map(({ role, name }) => `${role} ${name}`) },
  };
}
