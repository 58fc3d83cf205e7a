// What every app must show. Each has the buttons Show, Hide, Arm, Fire (disabled), Later and Nothing.
import { afterAll, beforeAll, describe, expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf } from "../support/browser.js";
import { test as base } from "../support/shared-tab.js";

export const summaryOf = ({ change, diff, settled }) => ({
  verdict: change.verdict,
  settled,
  added: labelsOf(diff.added),
  removed: labelsOf(diff.removed),
  changed: diff.stateChanged.map(({ element, changes }) => `${element.label} ${changes}`),
});

/** The summary of a small change that has settled. */
export const scan = (parts) => ({ verdict: "scan", settled: true, added: [], removed: [], changed: [], ...parts });

/** `more` gets a `test` whose `app` is the loaded page. `ready` is a text that shows once the app has started. */
export function describeApp(name, start, more = () => {}, ready = "Nothing") {
  describe(name, () => {
    let server;
    beforeAll(async () => {
      server = await start();
    });
    afterAll(() => server?.close());
    const test = base.extend({
      app: async ({ page }, use) => {
        const observer = await observe(page, { maxWait: 20_000 });
        await observer.goto(server.url);
        await observer.waitFor(ready, { timeout: 60_000 });
        const act = async (action, label, value) =>
          observer.act({ action, ref: (await observer.find(label)).ref, value });
        await use({ observer, act, click: async (label) => summaryOf(await act("click", label)) });
        await observer.close();
      },
    });

    test("a control appears, vanishes, changes its state or comes late, and a dead click is a skip", async ({
      app: { click },
    }) => {
      expect(await click("Show")).toEqual(scan({ added: ["Extra"] }));
      expect(await click("Hide")).toEqual(scan({ removed: ["Extra"] }));
      expect(await click("Arm")).toEqual(scan({ changed: ["Fire disabled→enabled"] }));
      expect(await click("Later")).toEqual(scan({ added: ["Late"] }));
      // A handler that has to be downloaded first makes a request, and so no skip.
      expect(await click("Nothing")).toEqual(scan({ verdict: expect.stringMatching(/^(?:skip|scan)$/) }));
      expect(await click("Nothing")).toEqual(scan({ verdict: "skip" }));
    });
    more(test, () => server);
  });
}
