import { chromium } from "playwright-core";
import { expect } from "vitest";
import { browserPath } from "../../src/index.ts";
import { test } from "../support/browser.js";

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
