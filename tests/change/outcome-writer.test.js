import { expect, test } from "vitest";
import { NO_EVENTS } from "../../src/change/text/events.ts";
import { OutcomeWriter } from "../../src/change/text/outcome-writer.ts";
import { control, snapshots, text } from "../support/lines.js";

const links = (name, count, base = 0) => Array.from({ length: count }, (_, n) => control(base + n, `${name} ${n + 1}`));
const MENU = links("Aisle", 30);

/** Gives a function that moves a page on, and returns the text of the outcome without refs. */
function story(first) {
  const [next, writer] = [snapshots(), new OutcomeWriter()];
  let before = next(first);
  return async (lines, where, events = {}, budget = undefined) => {
    const after = next(lines, where);
    const told = await writer.write({
      cause: "click",
      before,
      after,
      events: { ...NO_EVENTS, ...events },
      budget,
      profile: "default",
    });
    before = after;
    return told.text.replace(/\[[a-z]{2}\d{3}\]/g, "[]").split("\n");
  };
}

test("an outcome with nothing in it is one short line", async () => {
  expect(await story(MENU)(MENU)).toEqual(["click: nothing changed."]);
});

test("changed text is placed by the heading and the control before it", async () => {
  const heading = { ...text("Voucher"), kind: "heading", level: 1 };
  const page = (note) => [...MENU, heading, control(90, "Apply"), text(note)];
  expect((await story(page("No code."))(page("Expired."))).slice(1)).toEqual([
    'under "Voucher", after []:',
    "- | No code.",
    "+ | Expired.",
  ]);
});

test("a long run is one line when it vanishes, and one when it returns", async () => {
  const panel = links("Seed", 20, 100);
  const step = story([...MENU, ...panel]);
  expect((await step(MENU)).slice(1)).toEqual(['- 20 lines (20 controls) gone, from "Seed 1" to "Seed 20"']);
  expect((await step([...MENU, ...panel])).at(-1)).toMatch(/^\+ 20 lines \(20 controls\) back as before/);
});

test("a control that comes back in another state is written out", async () => {
  const panel = links("Seed", 20, 100);
  const step = story([...MENU, ...panel]);
  await step(MENU);
  expect(await step([...MENU, ...panel.with(19, control(119, "Seed 20", { enabled: false }))])).toContain(
    '+ [] button "Seed 20" disabled',
  );
});

test("a control that moved is not told as removed and added", async () => {
  expect((await story(MENU)([...MENU.slice(1), MENU[0]])).slice(1)).toEqual([
    'after [] "Aisle 30":',
    '~ moved here: [] button "Aisle 1"',
  ]);
});

test("a new page is told without the menu that it shares with the last", async () => {
  const told = (
    await story([...MENU, text("Welcome")])([...MENU, text("Paint")], {
      id: 2,
      url: "http://app.test/paint",
    })
  ).join("\n");
  expect(told).toMatch(/app\.test\/paint.*Paint/s);
  expect(told).not.toContain("Aisle 17");
});

test("when a new reading is shorter than the diff, the text is that reading", async () => {
  expect((await story(links("Old", 8))([control(50, "Done")])).slice(1)).toEqual([
    'page "App" http://app.test/ now reads:',
    '[] button "Done"',
  ]);
});

test("forty tickers do not drown one message", async () => {
  const tickers = (price) =>
    Array.from({ length: 40 }, (_, n) => ({ ...text(`Share ${n} at ${price}`), ticking: true }));
  const told = await story(tickers(10))([...tickers(11), text("Order placed.")]);
  expect(told[1]).toBe("+ | Order placed.");
  expect(told).toHaveLength(6);
});

test("requests beyond the first few are counted, and failures come first", async () => {
  const requests = Array.from({ length: 10 }, (_, n) => ({
    method: "GET",
    type: "fetch",
    url: `http://app.test/${n}`,
    status: n === 9 ? 500 : 200,
  }));
  const told = await story(MENU)(MENU, undefined, { requests });
  expect([told[1], told.at(-1)]).toEqual(["failed request: GET /9 500", "and 3 more requests"]);
});

test("lines that stood in two earlier views are folded as two runs", async () => {
  const lines = (name) => Array.from({ length: 12 }, (_, n) => text(n === 6 ? "Open" : `${name} ${n}`));
  const step = story(lines("Leek"));
  await step(lines("Kale"), { id: 2 });
  await step([text("Empty")], { id: 3 });
  const told = await step([...lines("Leek").slice(0, 7), ...lines("Kale").slice(7)], { id: 4 });
  expect(told.slice(2)).toEqual([
    '= 7 lines as before, from "Leek 0" to "Open"',
    '= 5 lines as before, from "Kale 7" to "Kale 11"',
  ]);
});

test("a run with one worded line names it once", async () => {
  const cells = Array.from({ length: 20 }, (_, n) => control(100 + n, ""));
  const told = await story([...MENU, text("Your turn"), ...cells])(MENU);
  expect(told.at(-1)).toBe('- 21 lines (20 controls) gone, with "Your turn"');
});

test("a labelled control whose hint changes tells the new one", async () => {
  const page = (hint) => [...MENU, control(90, "Sort", { hint })];
  expect((await story(page("arrow up"))(page("arrow down"))).at(-1)).toContain('hint "arrow up"→"arrow down"');
});

test("a brief text leaves out the reads that succeeded, and no message", async () => {
  const requests = [{ method: "GET", type: "fetch", url: "http://app.test/list", status: 200 }];
  const events = { requests, messages: ["Save failed…"] };
  const told = await story(MENU)([...MENU, text("Draft")], undefined, events, { tokens: 50 });
  expect(told.filter((line) => /request|briefly/.test(line))).toEqual(['shown briefly: "Save failed…"']);
});
