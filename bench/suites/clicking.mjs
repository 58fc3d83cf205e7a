// Clicks on the buttons of a page's `nav`, through an observer and without one.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { observe } from "../../dist/index.js";
import { onNewPage } from "../pages.mjs";

const [PAUSE_MS, FRAME_MS] = [50, 17];

/** Clicks with no pause between them would all come at the same moment of a frame. */
export const pauseBefore = (index) => sleep(PAUSE_MS + ((index * 7) % FRAME_MS));

/** Runs `use` on a page and its observer, which is there before the page loads, as in a session. */
export const observing = (browser, load, use) =>
  onNewPage(
    browser,
    () => {},
    async (page) => {
      const observer = await observe(page, { timeout: 120_000 });
      await load(page);
      return use(observer, page);
    },
  );

/** The middle of each button, by its label. */
export const middlesIn = (page) =>
  page.$$eval("nav > button", (buttons) =>
    Object.fromEntries(
      buttons.toReversed().map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return [button.textContent, [x + width / 2, y + height / 2]];
      }),
    ),
  );

/** Returns a function that makes the least of a click: the three input events sent at once, and one frame. */
export async function bareClicker(page) {
  const middles = await middlesIn(page);
  return async (label) => {
    await page.mouse.click(...middles[label]);
    await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))");
  };
}

/** Reads the page, and returns a function that clicks a button. `isTold` judges the text of each outcome. */
export async function clickerOf(observer, isTold) {
  const { elements } = await observer.read();
  return async (label) => {
    const { ref } = elements.find((element) => element.role === "button" && element.label === label);
    const { text } = await observer.act({ action: "click", ref });
    assert(isTold(label, text), text);
  };
}
