// Replays one flow on a shop under each seeded regression and each harmless change, beside a plain Playwright replay.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportFlow, FlowRecorder, replay, writeFlow } from "../dist/flow.js";
import { launch, observe } from "../dist/index.js";
import { start } from "../tests/support/command.js";
import { playwrightTest } from "../tests/support/playwright-test.js";
import { buyKale, HARMLESS, REGRESSIONS, SHOP_PASSWORD, startShop } from "../tests/support/shop.js";
import { median } from "./timing.mjs";

const ROUNDS = 5;
const TIMEOUT_MS = 5000;
const secrets = { PASSWORD: SHOP_PASSWORD };
const verbose = process.argv.includes("--verbose");
const [shop, browser] = [await startShop(), await launch()];

/** The same actions, as a person would write them with role locators and no assertions. */
async function plainReplay() {
  const page = await browser.newPage();
  page.setDefaultTimeout(TIMEOUT_MS);
  const button = (name, root = page) => root.getByRole("button", { name, exact: true });
  const rowOf = (name) => page.locator("li, article, tr").filter({ has: page.getByText(name, { exact: true }) });
  try {
    await page.goto(shop.url);
    await page.getByLabel("User").fill("ada");
    await page.getByLabel("Password").fill(SHOP_PASSWORD);
    await button("Sign in").click();
    for (const name of ["Kale", "Kale", "Leek"]) {
      // Without this wait a slower API would fail it, which would flatter the flow.
      await Promise.all([page.waitForResponse("**/api/basket"), button("Add to basket", rowOf(name)).click()]);
    }
    await button("Save as wishlist").click();
    await page.getByRole("link", { name: "Basket" }).click();
    await button("Remove", rowOf("Leek")).click();
    await button("I have a voucher").click();
    await page.getByLabel("Town").fill("Ely");
    await page.getByLabel("Delivery").selectOption("Courier");
    await page.getByLabel("Gift wrap").check();
    await button("Place order").click();
    await page.getByRole("link", { name: "Receipt" }).last().click();
    return true;
  } catch (error) {
    if (error.name !== "TimeoutError") throw error;
    return false;
  } finally {
    await page.close();
  }
}

const page = await browser.newPage();
const [observer, recorder] = [await observe(page), new FlowRecorder()];
recorder.attach(page, observer);
await buyKale(observer, shop.url);
await page.close();
const { flow, passed } = await replay(recorder.flow(), { browser, secrets, mode: "learn" });
if (!passed) throw new Error("The flow does not pass on the shop that it was recorded on.");

for (const [kind, changes, shouldPass] of [
  ["regressions caught", REGRESSIONS, false],
  ["harmless changes passed", HARMLESS, true],
]) {
  const right = { pagedelta: 0, playwright: 0 };
  for (const [name, change] of Object.entries(changes)) {
    shop.change = change;
    const [ours, plain] = [await replay(flow, { browser, secrets }), await plainReplay()];
    right.pagedelta += Number(ours.passed === shouldPass);
    right.playwright += Number(plain === shouldPass);
    if (verbose || ours.passed !== shouldPass)
      console.log(`  ${name}: ${JSON.stringify(ours.failure?.differences[0] ?? "passed")}`);
  }
  const total = Object.keys(changes).length;
  console.log(`${kind}: pagedelta ${right.pagedelta} of ${total}, plain Playwright ${right.playwright} of ${total}`);
  if (right.pagedelta < total) process.exitCode = 1;
}
shop.change = {};
await browser.close();

const folder = mkdtempSync(join(tmpdir(), "pd-bench-"));
try {
  await writeFlow(join(folder, "buy.json"), flow);
  writeFileSync(join(folder, "secrets.env"), `PASSWORD=${SHOP_PASSWORD}`);
  const commands = {
    replay: () => start(["replay", join(folder, "buy.json"), "--secrets", join(folder, "secrets.env")]).ended,
    export: () => playwrightTest(exportFlow(flow), secrets),
  };
  const seconds = { replay: [], export: [] };
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const name = round % 4 === 0 || round % 4 === 3 ? "replay" : "export";
    const began = performance.now();
    const { status, stdout } = await commands[name]();
    if (status !== 0) throw new Error(stdout);
    seconds[name].push((performance.now() - began) / 1000);
  }
  const [ours, theirs] = [median(seconds.replay), median(seconds.export)];
  console.log(
    `a replay takes ${(ours / theirs).toFixed(2)} of its exported test's time (${ours.toFixed(1)} s and ${theirs.toFixed(1)} s)`,
  );
  if (ours > theirs) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
  shop.close();
}
