// How soon the report of a large run can be used, and how fast it filters.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "../dist/index.js";
import { runReportOf } from "../dist/report/run.js";
import { largeResult } from "../tests/support/large-result.js";
import { median } from "./timing.mjs";

const SIZE = { states: 500, endpoints: 5000 };
const TARGETS = { open: 2000, filter: 100 };
const ROUNDS = 5;
const SEARCHES = ["p", "post", "kind49", "http://app.test/api/kind4321/99", ""];

const folder = mkdtempSync(join(tmpdir(), "pd-bench-"));
const path = join(folder, "report.html");
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.setContent(`<p>${"A page of ordinary text, as dense as a list of records. ".repeat(60)}`);
  const jpeg = await page.screenshot({ type: "jpeg", quality: 45 });
  const result = largeResult(SIZE.states, SIZE.endpoints);
  await writeFile(path, runReportOf(result, new Map(result.states.map(({ id }) => [id, jpeg]))));
  const times = { open: [], filter: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const tab = await browser.newPage();
    const began = performance.now();
    await tab.goto(pathToFileURL(path).href);
    await tab.getByRole("navigation").getByRole("link", { name: "Endpoints" }).click();
    await tab.locator("tbody tr").first().waitFor();
    times.open.push(performance.now() - began);
    const slowest = await tab.getByRole("searchbox").evaluate(async (box, searches) => {
      let worst = 0;
      for (const text of searches) {
        const start = performance.now();
        box.value = text;
        box.dispatchEvent(new Event("input"));
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        worst = Math.max(worst, performance.now() - start);
      }
      return worst;
    }, SEARCHES);
    times.filter.push(slowest);
    await tab.close();
  }
  console.log(`${SIZE.states} states and ${SIZE.endpoints} endpoints, in ${(statSync(path).size / 1e6).toFixed(0)} MB`);
  for (const [name, meaning] of [
    ["open", "from opening it to the list of endpoints"],
    ["filter", "the slowest search, until it is painted"],
  ]) {
    const ms = median(times[name]);
    console.log(`${meaning}: ${ms.toFixed(0)} ms, ${(ms / TARGETS[name]).toFixed(2)} of the target`);
    if (ms > TARGETS[name]) process.exitCode = 1;
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
