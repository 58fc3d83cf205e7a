// A click that changes one word, in a long table and in one a tenth as long.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { catalogue, onNewPage, ROW_ELEMENTS, showing } from "../pages.mjs";
import { listed } from "../results.mjs";
import { inRounds, medianOf, timed } from "../timing.mjs";
import { bareClicker, clickerOf, observing, pauseBefore } from "./clicking.mjs";

const ROUNDS = 100;
/** Lets the other tab finish what its click has left. */
const REST_MS = 150;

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

/**
 * Returns a function that times a `whole` click, and the `rest` of it without the press. Within the press the browser
 * lays the table out and collects garbage, which varies from click to click by more than all the rest takes.
 */
function inParts({ mouse }, click) {
  const send = mouse.click.bind(mouse);
  let [press, clicks] = [0, 0];
  mouse.click = async (...args) => {
    press = await timed(() => send(...args));
  };
  return async () => {
    await sleep(REST_MS);
    await pauseBefore(clicks++);
    const ms = await timed(() => click("Sell"));
    return { whole: ms, rest: ms - press };
  };
}

/** Two tabs, of which one is observed, take turns. Returns a function that tells by how much a part exceeds its floor. */
async function oneWord(browser, rows, log) {
  const load = (page) => showing(catalogue(rows * ROW_ELEMENTS))(page).then(() => page.evaluate(addSellButton));
  const isTold = (_, text) => /transit|stock/.test(text);
  const rounds = await observing(browser, load, (observer, observed) =>
    onNewPage(browser, load, async (page) =>
      inRounds(ROUNDS, {
        ours: inParts(observed, await clickerOf(observer, isTold)),
        floor: inParts(page, await bareClicker(page)),
      }),
    ),
  );
  const [ours, floor] = ["ours", "floor"].map((side) => rounds.map((round) => round[side]));
  const times = (part) => listed({ ours: medianOf(ours, part), floor: medianOf(floor, part) }, " ms");
  log(`${rows} rows: ${times("whole")}; without the press: ${times("rest")}`);
  return (part) => {
    const ms = medianOf(ours, part) - medianOf(floor, part);
    assert(ms > 0, "A click that beats its floor has been measured wrongly.");
    return ms;
  };
}

export async function longTable({ browser, isChosen, log }) {
  if (!isChosen("table")) return [];
  const [long, short] = [await oneWord(browser, 20_000, log), await oneWord(browser, 2000, log)];
  const figureOf = (part) => ({
    values: [long(part) / short(part)],
    note: listed({ "20,000 rows": long(part), "2,000 rows": short(part) }, " ms"),
  });
  return [
    {
      name: "one word changed in 20,000 rows, time beyond the floor, times that in 2,000",
      ...figureOf("whole"),
      most: 2,
    },
    { name: "the same without the press, on both sides", ...figureOf("rest") },
  ];
}
