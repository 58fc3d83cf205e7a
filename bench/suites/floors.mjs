// What a reading would reach if its code cost nothing to compile or to warm up, and what the browser's own readers take.
import { observe } from "../../dist/index.js";
import { bareObserver } from "../bare.mjs";
import { onNewPage } from "../pages.mjs";
import { bySite, listed, mediansOf } from "../results.mjs";
import { inRounds, timed } from "../timing.mjs";
import { isActedOn } from "./actions.mjs";
import { restingAt, snapshotOf, stir, WARM_ROUNDS } from "./reads.mjs";

const FIRST_ROUNDS = 3;
/** After so many reads the JavaScript engine has optimised all that it will. */
const WARM_UP_READS = 40;
const STYLES = ["display", "visibility", "cursor", "opacity"];

const FIGURES = [
  { key: "bareFirst", name: "first read by a bare walk, times faster than the snapshot" },
  { key: "nativeFirst", name: "first read by the browser's own readers, times faster than the snapshot" },
  { key: "compiled", name: "first read with its code already compiled, times faster than the snapshot" },
  { key: "nativeWarm", name: "warm read by the browser's own readers, times faster than the snapshot" },
  { key: "optimised", name: "warm read with both sides' code fully optimised, times faster than the snapshot" },
];

/** Styles and layout from one native call, and roles and names from another. */
const nativeRead = (session) =>
  Promise.all([
    session.send("DOMSnapshot.captureSnapshot", { computedStyles: STYLES }),
    session.send("Accessibility.getFullAXTree"),
  ]);

async function compiledRead(page) {
  const forerunner = await observe(page);
  await forerunner.read();
  await forerunner.close();
  return timed(async () => (await observe(page)).read());
}

async function warmTimes(page) {
  const [observer, session] = [await observe(page), await page.context().newCDPSession(page)];
  const stirred = (read) => () => stir(page).then(() => timed(read));
  const [read, snapshot] = [stirred(() => observer.read()), stirred(() => snapshotOf(page))];
  await inRounds(WARM_UP_READS, { read, snapshot });
  const times = mediansOf(await inRounds(WARM_ROUNDS, { read, snapshot }));
  // Once it has been asked for, the browser keeps its accessibility tree up to date, which would slow the others.
  await nativeRead(session);
  return { ...times, ...mediansOf(await inRounds(WARM_ROUNDS, { native: stirred(() => nativeRead(session)) })) };
}

async function measure(browser, { url, name }, log) {
  const onRestedPage = (use) => onNewPage(browser, restingAt(url), use);
  const firstOf = (read) => () => onRestedPage((page) => timed(() => read(page)));
  const sides = {
    snapshot: firstOf(snapshotOf),
    bare: firstOf(async (page) => (await bareObserver(page)).read()),
    native: firstOf(async (page) => nativeRead(await page.context().newCDPSession(page))),
    compiled: () => onRestedPage(compiledRead),
  };
  const first = mediansOf(await inRounds(FIRST_ROUNDS, sides));
  const warm = await onRestedPage(warmTimes);
  log(name, `first: ${listed(first, " ms")}; warm: ${listed(warm, " ms")}`);
  return {
    bareFirst: first.snapshot / first.bare,
    nativeFirst: first.snapshot / first.native,
    compiled: first.snapshot / first.compiled,
    nativeWarm: warm.snapshot / warm.native,
    optimised: warm.snapshot / warm.read,
  };
}

export async function floors({ browser, allPages, isChosen, log }) {
  const results = [];
  for (const page of allPages.filter((one) => isActedOn(one) && !one.isHeldOut && isChosen(one.name)))
    results.push({ ...page, ...(await measure(browser, page, log)) });
  return FIGURES.flatMap((figure) => bySite(figure, results));
}
