// A crawler with its own loop, which scans again only after a click that changed something.
// Run: node examples/crawler.mjs
import { ChangeDetector, collectElements, ElementTracker, launch, waitForSettled } from "pagedelta";
import { serveApp } from "./app/server.mjs";

const app = await serveApp();
const browser = await launch();
try {
  const page = await browser.newPage();
  const [detector, tracker] = [new ChangeDetector(), new ElementTracker()];
  await detector.install(page);
  await page.goto(app.url);

  const tried = new Set();
  const isUntried = ({ ref, enabled, role }) =>
    enabled && ["button", "link", "menuitem"].includes(role) && !tried.has(ref);
  let controls = await collectElements(page);
  await detector.check();
  // From the end of the page, so that what a click reveals is tried before the menu leads away.
  for (let next = controls.findLast(isUntried); next; next = controls.findLast(isUntried)) {
    tried.add(next.ref);
    tracker.snapshot(controls);
    await page
      .getByText(next.label, { exact: true })
      .and(page.locator(`${next.tag}:not(:disabled)`))
      .click();
    await waitForSettled(page);

    const { changed, verdict } = await detector.check();
    if (changed) controls = await collectElements(page);
    const found = tracker.diff(controls).added.map(({ label }) => label);
    console.log(`${next.label}: ${verdict}${found.length > 0 ? `, found ${found.join(", ")}` : ""}`);
  }
  await detector.teardown();
} finally {
  await browser.close();
  app.close();
}
