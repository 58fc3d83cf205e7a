// On a remote browser, protocol messages are the cost. Unlike times, their counts are stable.
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";

const pageOf = (rows) =>
  `<!doctype html><button onclick="this.after('Sown')">Sow</button><ul>${"<li><a href=#>Leek</a> in bed</li>".repeat(rows)}</ul>`;

/**
 * Gives a function that counts what a call sends. A message is one trip further than the furthest that had
 * been answered when it was sent, so messages that travel together are one round trip.
 */
function counting(page) {
  let count = { messages: 0, trips: 0 };
  const counted =
    (send) =>
    async (...args) => {
      const mine = count;
      const trip = mine.trips + 1;
      mine.messages++;
      const result = await send(...args);
      mine.trips = Math.max(mine.trips, trip);
      return result;
    };
  const context = page.context();
  const open = counted(context.newCDPSession.bind(context));
  context.newCDPSession = async (target) => {
    const session = await open(target);
    return Object.assign(session, { send: counted(session.send.bind(session)) });
  };
  for (const name of ["move", "click"]) page.mouse[name] = counted(page.mouse[name].bind(page.mouse));
  return async (call) => {
    count = { messages: 0, trips: 0 };
    await call();
    return { ...count };
  };
}

test.for([10, 3000])(
  "a read, an idle check and a click take few round trips, on a page of %i rows",
  async (rows, { page, site }) => {
    await page.goto(site.add(pageOf(rows)));
    const costOf = counting(page);
    let observer;
    const attach = await costOf(async () => (observer = await observe(page)));
    const first = await costOf(() => observer.read());
    const warms = [];
    while (warms.length < 4) warms.push(await costOf(() => observer.read()));
    const [warm] = warms.sort((a, b) => a.messages - b.messages);
    await observer.changes();
    const idle = await costOf(() => observer.changes());
    // The hook knows more of a document that it has been in from the start.
    await observer.goto("reload");
    const { ref } = await observer.find("Sow");
    // A busy machine may draw a frame late, which costs a question more.
    const clicks = [];
    while (clicks.length < 8) clicks.push(await costOf(() => observer.act({ action: "click", ref })));
    const [click] = clicks.sort((a, b) => a.trips - b.trips || a.messages - b.messages);
    expect({ attach, first, warm, idle, click }).toEqual({
      attach: { messages: 9, trips: 2 },
      first: { messages: 13, trips: 6 },
      warm: { messages: 3, trips: 2 },
      idle: { messages: 3, trips: 2 },
      click: { messages: 13, trips: 6 },
    });
  },
);

test("a page that waits for a reply is seldom asked", async ({ page, site }) => {
  const costOf = counting(page);
  const observer = await observe(page);
  await observer.goto(
    site.add(`<button onclick="fetch('/reply?ms=1000').then(() => this.after('Sown'))">Sow</button>`),
  );
  const { ref } = await observer.find("Sow");
  let outcome;
  const { messages } = await costOf(async () => (outcome = await observer.act({ action: "click", ref })));
  expect(outcome.text).toContain("Sown");
  // A first click's 17, one for each quarter of a second, and some to spare.
  expect(messages).toBeLessThan(40);
});
