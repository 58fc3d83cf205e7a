// How much being observed slows a page's own script.
import { observe } from "../../dist/index.js";
import { onNewPage, showing } from "../pages.mjs";
import { inRounds, median } from "../timing.mjs";

const HTML = `<!doctype html><ul>${"<li><b>Seed</b> <span>0</span></li>".repeat(200)}</ul>`;
const RUNS_ON_A_PAGE = 5;

/** Runs in the page: 1,000 timers, which each make ten mutations of text, attributes and nodes. */
function churn() {
  const rows = [...document.querySelectorAll("li")];
  const started = performance.now();
  return new Promise((resolve) => {
    let left = 1000;
    const tick = (n) => {
      for (const row of [rows[n % 200], rows[(n * 7 + 3) % 200]]) {
        row.lastChild.firstChild.data = n;
        row.dataset.turn = n;
        row.className = n % 3 ? "odd" : "even";
        row.insertBefore(document.createElement("i"), row.firstChild).remove();
      }
      if (--left === 0) resolve(performance.now() - started);
    };
    for (let n = 0; n < 1000; n++) setTimeout(tick, 0, n);
  });
}

function countMutations() {
  window.counted = 0;
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(({ length }) => (window.counted += length)).observe(document, everything);
}

export async function pageCost({ browser }) {
  const watchedBy = (watch) => () =>
    onNewPage(browser, showing(HTML), async (page) => {
      await watch(page);
      const times = [];
      for (let run = 0; run < RUNS_ON_A_PAGE; run++) times.push(await page.evaluate(churn));
      return median(times);
    });
  const rounds = await inRounds(9, {
    ours: watchedBy(async (page) => (await observe(page)).read()),
    counter: watchedBy((page) => page.evaluate(countMutations)),
  });
  const values = rounds.map(({ ours, counter }) => ours / counter);
  return [{ name: "a busy script's time, against that under a counting MutationObserver", values, most: 1.2 }];
}
