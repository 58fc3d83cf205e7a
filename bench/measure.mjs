// Measures one page, for pagedelta and for Playwright's agent snapshot.
import { setTimeout as sleep } from "node:timers/promises";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { observe } from "../dist/index.js";
import { controlsKept, wordsKept } from "./coverage.mjs";
import { newPage } from "./pages.mjs";

const WARM_RUNS = 5;
/** Lets a page finish its opening animations, which would otherwise slow whichever side ran first. */
const REST_MS = 1200;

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

async function onFreshPage(browser, url, use) {
  const page = await newPage(browser);
  try {
    await page.goto(url);
    return await use(page);
  } finally {
    await page.close();
  }
}

/** Each side's first read gets a load of its own. `flipped` changes which side goes first. */
export async function measure(browser, url, flipped) {
  const inTurn = async (sides) => {
    for (const side of flipped ? sides.toReversed() : sides) await side();
  };
  const times = { first: 0, firstSnapshot: 0, warm: [], warmSnapshot: [], idle: [] };
  let sizes;

  async function ours(page) {
    let observer;
    times.first = await timed(async () => {
      observer = await observe(page);
      await observer.read();
    });
    await snapshotOf(page);
    await sleep(REST_MS);
    for (let run = 0; run < WARM_RUNS; run++) {
      await inTurn([
        async () => times.warm.push(await timed(() => observer.read())),
        async () => times.warmSnapshot.push(await timed(() => snapshotOf(page))),
      ]);
    }
    await observer.changes();
    for (let run = 0; run < WARM_RUNS; run++) times.idle.push(await timed(() => observer.changes()));
    sizes = sizesOf(
      await snapshotOf(page),
      await observer.read(),
      await observer.read({ urls: true }),
      await observer.read({ planningProfile: "stable" }),
    );
  }
  async function theirs(page) {
    times.firstSnapshot = await timed(() => snapshotOf(page));
  }
  await inTurn([ours, theirs].map((side) => () => onFreshPage(browser, url, side)));

  const warmSnapshot = median(times.warmSnapshot);
  return {
    first: times.firstSnapshot / times.first,
    warm: warmSnapshot / median(times.warm),
    idle: warmSnapshot / median(times.idle),
    ...sizes,
  };
}

function sizesOf(snapshot, reading, withUrls, stable) {
  const [theirs, ours] = [countTokens(snapshot), countTokens(reading.text)];
  const [words, controls] = [wordsKept(snapshot, reading), controlsKept(snapshot, reading)];
  return {
    tokens: ours / theirs,
    tokensWithUrls: countTokens(withUrls.text) / theirs,
    words: words.share,
    controls: controls.share,
    stable: countTokens(stable.text) / ours,
    estimate: reading.meta.estimatedTokens / ours,
    lost: { words: words.lost, controls: controls.lost.map(({ role, name }) => `${role} ${name}`) },
  };
}
