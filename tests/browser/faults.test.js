import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { browserPath, launch, observe, PagedeltaError } from "../../src/index.ts";
import { labelsOf, test } from "../support/browser.js";
import { deadUrl } from "../support/site.js";

async function expectError(promise, code, message) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(PagedeltaError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}

test("unknown options, actions and refs are named", async ({ open, page }) => {
  const { observer, refOf } = await open("<input aria-label='Name'>");
  await expectError(observe(page, { maxwait: 1 }), "bad-input", /unknown option "maxwait".*maxWait/);
  await expectError(observer.read({ mode: "ax" }), "bad-input", /mode.*"dom"/);
  await expectError(observer.read({ maxTokens: -1 }), "bad-input", /maxTokens/);
  await expectError(observer.act({ action: "tap" }), "bad-input", /"tap" is unknown.*click/);
  await expectError(observer.act({ action: "click" }), "bad-input", /needs a ref/);
  await expectError(observer.act({ action: "fill", ref: await refOf("Name") }), "bad-input", /needs a value/);
  await expectError(observer.act({ action: "click", ref: "e12" }), "unknown-ref", /"e12"/);
  await expectError(observe({}), "bad-input", /Playwright Page/);
});

test("a page of another engine is refused", async ({ page }) => {
  // Only Chromium is installed for the tests, so the page's browser is made to give another name.
  const other = Object.create(page, {
    context: { value: () => ({ browser: () => ({ browserType: () => ({ name: () => "firefox" }) }) }) },
  });
  await expectError(observe(other), "unsupported-browser", /from firefox/);
});

test("a closed page and a closed observer each say so", async ({ open, page }) => {
  const { observer } = await open("<p>Hello</p>");
  const second = await observe(page);
  await second.close();
  await expectError(second.read(), "closed", /observer has been closed/);
  await page.close();
  await expectError(observer.changes(), "closed", /page has been closed/);
  await expectError(observe(page), "closed", /page has been closed/);
  await observer.close();
});

test("a page that closes during an action ends the wait", async ({ open, page, site }) => {
  site.add(() => page.close(), "/leave");
  const { act } = await open("<button onclick=\"fetch('/leave')\">Go</button>");
  await expectError(act("click", "Go"), "closed", /closed/);
});

test("a crashed tab says so, also to a new observer", async ({ open, page }) => {
  const { observer } = await open("<p>Hello</p>");
  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  await expectError(observer.read(), "crashed", /crashed/);
  await expectError(observe(page), "crashed", /crashed/);
  await observer.close();
});

test("an endless loop in a handler is an error, and close still returns", async ({ open }) => {
  const { act, observer } = await open('<button onclick="for (;;);">Go</button>', { timeout: 3000 });
  await expectError(act("click", "Go"), "unresponsive", /3 s.*endless loop/);
  await observer.close();
});

test("a stuck cross-site frame is named, and the page around it still works", async ({ open, page, site }) => {
  const frame = site.crossSite(
    site.add("<button>Advert</button><script>onmessage = () => { fetch('/stuck'); for (;;); }</script>"),
  );
  const stuck = new Promise((resolve) => site.add(resolve, "/stuck"));
  const { act, observer } = await open(
    `<button onclick="this.after('Saved')">Save</button><iframe title="Ad" src="${frame}"></iframe>`,
  );
  await page.evaluate("frames[0].postMessage(0, '*')");
  await stuck;
  const { text, diff } = await observer.changes();
  expect(text).toContain('frame "Ad" that does not answer');
  expect(labelsOf(diff.removed)).toEqual(["Advert"]);
  expect(await act("click", "Save")).toMatchObject({ settled: true, lines: { added: ["| Saved"] } });
});

test("an error in watched code reaches the caller, and loses no change", async ({ open, page }) => {
  const { observer } = await open("<p>Hello</p>");
  const failing = async () => {
    await page.evaluate("document.body.append('Half done')");
    throw new Error("mine");
  };
  await expect(observer.watch(failing)).rejects.toThrow("mine");
  expect((await observer.changes()).lines.added).toEqual(["| Half done"]);
});

test("launch names a missing browser, and one that does not answer", async () => {
  await expectError(launch({ executablePath: "/no/chrome" }), "no-browser", /No browser at "\/no\/chrome"/);
  await expectError(launch({ cdpUrl: await deadUrl() }), "no-browser", /No browser answers/);
});

test("a page from the caller's own copy of Playwright works", async ({ site, onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), "pagedelta-"));
  cpSync("node_modules/playwright-core", join(folder, "node_modules/playwright-core"), { recursive: true });
  const { chromium } = createRequire(join(folder, "user.js"))("playwright-core");
  const browser = await chromium.launch({ executablePath: await browserPath() });
  onTestFinished(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const observer = await observe(await browser.newPage());
  const { diff } = await observer.goto(site.add("<button onclick=\"this.after('Done')\">Go</button>"));
  expect((await observer.act({ action: "click", ref: diff.added[0].ref })).lines.added).toEqual(["| Done"]);
});
