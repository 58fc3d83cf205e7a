// The baseline for the explorer: follows every link in the markup, closed menus included, and does nothing else.
// Endpoints are recorded and made patterns by the explorer's own code, so that the two counts compare.
// Usage: node scripts/verify/link-crawl.mjs URL STORAGE_STATE [SECONDS]
import "../setup.mjs";

const { launch, OriginList } = await import("../../dist/index.js");
const { endpointsOf } = await import("../../dist/explore/endpoints.js");
const { Patterns, withoutAnchor } = await import("../../dist/explore/patterns.js");
const { Redactor } = await import("../../dist/explore/redactor.js");
const { Safety } = await import("../../dist/explore/safety.js");
const { Traffic } = await import("../../dist/explore/traffic.js");

const VISITS_PER_PATTERN = 3;
/** For the requests that a page makes once it has loaded. */
const REST_MS = 250;

const [start, storageState, seconds = 300] = process.argv.slice(2);
const [patterns, traffic] = [new Patterns(), new Traffic(new Redactor())];
const safety = new Safety({ origins: new OriginList([start]) });
const browser = await launch();
const context = await browser.newContext({ storageState, acceptDownloads: false });
traffic.watch(context, "crawler");
const page = await context.newPage();

const began = Date.now();
const [queue, visits] = [new Set([start]), new Map()];
for (const url of queue) {
  const pattern = patterns.page(url);
  visits.set(pattern, (visits.get(pattern) ?? 0) + 1);
  if (Date.now() - began > seconds * 1000) break;
  // A download is no page, and has been recorded all the same.
  if (visits.get(pattern) > VISITS_PER_PATTERN || !(await page.goto(url).catch(() => false))) continue;
  await page.waitForTimeout(REST_MS);
  const links = await page.$$eval("a[href]", (all) => all.map(({ href }) => String(href)));
  for (const link of links.filter((href) => href.startsWith("http") && !safety.ofLink(href)))
    queue.add(withoutAnchor(link));
}
await browser.close();
console.log(
  `${endpointsOf(traffic.exchanges, patterns).length} endpoint patterns in ${Math.round((Date.now() - began) / 1000)} s`,
);
