import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { findBrowser } from "../../src/browser/launch/find-browser.ts";
import { launchForCrawling } from "../../src/browser/launch/launch.ts";
import { browserPath, launch } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { startSite } from "../support/site.js";

async function featuresOffIn(browser) {
  const { commandLine } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getInfo");
  return commandLine
    .match(/(?<=--disable-features=)\S+/g)
    .at(-1)
    .split(",");
}

test("every feature that Playwright turns off stays off", async ({ browser }) => {
  const plain = await chromium.launch({ executablePath: await browserPath() });
  const wanted = await featuresOffIn(plain);
  await plain.close();
  expect(wanted).toContain("HttpsUpgrades");
  expect(await featuresOffIn(browser)).toEqual(expect.arrayContaining(wanted));
});

test("the browser for crawling names a language, as a full browser does", async () => {
  const site = await startSite((request, response) => response.end(request.headers["accept-language"]));
  onTestFinished(site.close);
  vi.stubEnv("CHROME_PATH", "");
  onTestFinished(() => vi.unstubAllEnvs());
  const browser = await launchForCrawling({});
  onTestFinished(() => browser.close());
  const response = await (await browser.newPage()).goto(site.origin);
  expect(await response.text()).toMatch(/^[a-z]{2}/);
});

function script(folder, name, text) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return join(folder, name);
}

test("a package comes first, and a snap comes before the download only where that has no sandbox", ({ folder }) => {
  const snap = script(folder, "chromium-browser", 'exec /snap/bin/chromium "$@"');
  const [chrome, download] = ["google-chrome", "download"].map((name) => script(folder, name, ""));
  expect(findBrowser(download, true, [snap, chrome])).toBe(chrome);
  expect(findBrowser(download, true, [snap])).toBe(snap);
  expect(findBrowser(download, false, [snap])).toBe(download);
  expect(findBrowser(download, true, [])).toBe(download);
});

test("a snap downloads into its own folder in the home, which is emptied afterwards", async ({ folder, site }) => {
  vi.stubEnv("HOME", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  const executablePath = script(folder, "snap.sh", `# /snap/bin/chromium\nexec "${await browserPath()}" "$@"`);
  const browser = await launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(site.add('<a download href="data:,kale">Export</a>'));
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("a")]);
  const shared = join(folder, "snap/chromium/common");
  expect(await download.path()).toContain(shared);
  expect(readFileSync(await download.path(), "utf8")).toBe("kale");
  await browser.close();
  expect(readdirSync(shared)).toEqual([]);
});
