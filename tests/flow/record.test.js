import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { browserPath } from "../../src/index.ts";
import { start } from "../support/command.js";
import { pagedelta, shopIn, stepsIn } from "../support/flow-commands.js";
import { test } from "../support/mcp.js";
import { heard } from "../support/redis.js";
import { SHOP_PASSWORD } from "../support/shop.js";
import { deadUrl } from "../support/site.js";

test("a person's clicks and keys are recorded with their effects", async ({ folder }) => {
  const shop = await shopIn(folder);
  const { port } = new URL(await deadUrl());
  const visible = await chromium.launchPersistentContext("", {
    executablePath: await browserPath(),
    args: [`--remote-debugging-port=${port}`],
  });
  onTestFinished(() => visible.close());
  const opened = visible.waitForEvent("page");
  const recording = start(["flow", "record", shop.url, join(folder, "flow.json"), "--cdp", `http://127.0.0.1:${port}`]);
  await heard(recording.child.stderr, /Recording/);
  const page = await opened;
  // A person takes a moment between two things.
  const slowly = { delay: 400 };
  await page.getByLabel("User").click();
  await page.keyboard.type("ada");
  await page.keyboard.press("Tab");
  await page.keyboard.type(SHOP_PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Add to basket" }).nth(1).click(slowly);
  await page.getByRole("link", { name: "Basket" }).click(slowly);
  await page.getByText("Gift wrap").click(slowly);
  await page.getByText("brown paper").waitFor();
  recording.child.kill("SIGINT");
  expect((await recording.ended).status).toBe(0);

  expect(stepsIn(folder)).toEqual([
    "open",
    "fill User ada",
    "fill Password {{PASSWORD}}",
    "press Password Enter",
    "click Add to basket Kale seeds 2.50",
    "click Basket",
    "check Gift wrap",
  ]);
  expect((await pagedelta(folder, "replay", "flow.json", "--secrets", "secrets.env")).stdout).toMatch(/^passed/);
  shop.change = { edit: [["add(this)", ""]] };
  expect(
    (await pagedelta(folder, "replay", "flow.json", "--secrets", "secrets.env", "--timeout", "1500")).stdout,
  ).toContain("step 5 differs");
});
