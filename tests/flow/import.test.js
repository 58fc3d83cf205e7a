import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { flowIn, pagedelta, shopIn, stepsIn } from "../support/flow-commands.js";
import { test } from "../support/mcp.js";
import { SHOP_PASSWORD } from "../support/shop.js";

test("a file of Chrome's Recorder is imported, and learns its targets and effects on the first run", async ({
  folder,
}) => {
  const shop = await shopIn(folder);
  const on = (type, selectors, more) => ({
    type,
    target: "main",
    selectors: selectors.map((one) => [one].flat()),
    offsetX: 4,
    offsetY: 4,
    ...more,
  });
  const steps = [
    {
      type: "setViewport",
      width: 1100,
      height: 800,
      deviceScaleFactor: 1,
      isMobile: false,
      hasTouch: false,
      isLandscape: false,
    },
    { type: "navigate", url: shop.url, assertedEvents: [{ type: "navigation", url: shop.url, title: "Seed Shop" }] },
    on("click", ["aria/User", "p:nth-of-type(1) input"]),
    on("change", ["aria/User", "p:nth-of-type(1) input"], { value: "ada" }),
    ...["keyDown", "keyUp"].map((type) => ({ type, target: "main", key: "Tab" })),
    on("change", ["aria/Password", "p:nth-of-type(2) input"], { value: SHOP_PASSWORD }),
    ...["keyDown", "keyUp"].map((type) => ({ type, target: "main", key: "Enter" })),
    on("click", [
      "li:nth-of-type(3) > button",
      'xpath///*[@id="goods"]/li[3]/button',
      "pierce/li:nth-of-type(3) > button",
    ]),
    on("click", [['aria/[role="main"]', 'aria/Basket[role="link"]'], "main > a", "text/Basket"]),
    on("click", ["aria/Delivery", "select"]),
    on("change", ["aria/Delivery", "select"], { value: "c" }),
    { type: "waitForExpression", expression: "true" },
  ];
  writeFileSync(join(folder, "chrome.json"), JSON.stringify({ title: "Buy", steps }));
  expect(await pagedelta(folder, "flow", "import", "chrome.json", "flow.json")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("step 14"),
  });
  expect(await pagedelta(folder, "replay", "flow.json", "--secrets", "secrets.env")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("file updated"),
  });
  expect(stepsIn(folder)).toEqual([
    "open",
    "fill User ada",
    "fill Password {{PASSWORD}}",
    "press Enter",
    "click Add to basket Leek 4.00",
    "click Basket",
    "select Delivery Courier",
  ]);
  // The shop's clock may tick during the step.
  const shown = flowIn(folder).steps[4].effect.shows.filter(({ text }) => !text?.startsWith("You are visitor"));
  expect(shown).toEqual([{ text: "Items: 1" }]);
  expect(readFileSync(join(folder, "flow.json"), "utf8")).not.toMatch(/quince|"css"/);
});
