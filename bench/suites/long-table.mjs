// A click that changes one word, in a long table and in one a tenth as long.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { catalogue, onNewPage, ROW_ELEMENTS, showing } from "../pages.mjs";
import { listed } from "../results.mjs";
import { inRounds, medianOf, timed } from "../timing.mjs";
import { bareClicker, clickerOf, observing, pauseBefore } from "./clicking.mjs";

const ROUNDS = 15;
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
 * Returns a function that times a click in two parts. The browser lays the table out and paints it within the `press`,
 * which varies from click to click by more than all the `rest` takes.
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
    return { press, rest: ms - press };
  };
}

/** Two tabs, of which one is observed, take turns. */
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
  log(`${rows} rows, the press: ${times("press")}; the rest: ${times("rest")}`);
  const beyond = medianOf(ours, "rest") - medianOf(floor, "rest");
  assert(beyond > 0, "A click that beats its floor has been measured wrongly.");
  return {
    beyond,
    presses: rounds.map((round) => round.ours.press / round.floor.press),
  };
}

export async function longTable({ browser, isChosen, log }) {
  if (!isChosen("table")) return [];
  const rounds = await inRounds(3, {
    long: () => oneWord(browser, 20_000, log),
    short: () => oneWord(browser, 2000, log),
  });
  const beyond = (side) =>
    medianOf(
      rounds.map((round) => round[side]),
      "beyond",
    );
  return [
    {
      name: "one word changed in 20,000 rows, time outside the press beyond the floor's, times that in 2,000",
      values: rounds.map(({ long, short }) => long.beyond / short.beyond),
      most: 2,
      note: listed({ "20,000 rows": beyond("long"), "2,000 rows": beyond("short") }, " ms"),
    },
    {
      name: "the press in 20,000 rows, times that with no observer",
      values: rounds.flatMap(({ long }) => long.presses),
    },
  ];
}
