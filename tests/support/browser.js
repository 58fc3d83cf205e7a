import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "vitest";
import { launch, observe } from "../../src/index.ts";
import { startSite } from "./site.js";

export const test = base.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await launch();
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  site: async ({ task: _ }, use) => {
    const site = await startSite();
    await use(site);
    site.close();
  },
  folder: async ({ task: _ }, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "pagedelta-")));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
  page: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(await context.newPage());
    await context.close();
  },
  /** Observes the page, loads some HTML and reads it. `act` names its control by label, and `click` by any words. */
  open: async ({ page, site }, use) => {
    await use(async (html, options) => {
      const observer = await observe(page, options);
      await page.goto(site.add(html));
      const reading = await observer.read();
      const refOf = async (label) => (await observer.find(label)).ref;
      const act = async (action, label, value, more) =>
        observer.act({ action, ref: label && (await refOf(label)), value, ...more });
      const click = (text, more) => observer.act({ action: "click", text, ...more });
      return { observer, reading, refOf, act, click };
    });
  },
});

/** Enough lines for a diff to be shorter than a new reading. */
export const FILLER = Array.from({ length: 30 }, (_, n) => `<p>Line ${n} of the small print</p>`).join("");

/** The lines of an outcome below its summary, without refs. */
export const toldBy = ({ text }) =>
  text
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/\[[a-z]{2}\d{3}\]/g, "[]"));

export const labelsOf = (elements) => elements.map(({ label }) => label);

/** The lines of a reading below its header, without refs. */
export const bodyOf = ({ text }) =>
  text
    .split("\n")
    .slice(2)
    .map((line) => line.replace(/(?<!\\)\[[a-z]{2}\d{3}\] /g, ""));
