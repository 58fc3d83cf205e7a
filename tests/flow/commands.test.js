import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { explore } from "../../src/explore.ts";
import { browserPath } from "../../src/index.ts";
import { seriousFaultsOf } from "../support/axe.js";
import { expectOneError, start } from "../support/command.js";
import { test } from "../support/mcp.js";
import { heard } from "../support/redis.js";
import { SHOP_PASSWORD, startShop } from "../support/shop.js";
import { deadUrl } from "../support/site.js";

const pagedelta = (folder, ...args) =>
  start(args, { PAGEDELTA_SOCKETS: folder }, join(process.cwd(), "dist/cli/main.js"), folder).ended;
const flowIn = (folder, name = "flow.json") => JSON.parse(readFileSync(join(folder, name), "utf8"));
const stepsIn = (folder) =>
  flowIn(folder).steps.map(({ action, target, value }) =>
    [action, target?.label, target?.row, value].filter(Boolean).join(" "),
  );

async function shopIn(folder) {
  const shop = await startShop();
  onTestFinished(shop.close);
  writeFileSync(join(folder, "secrets.env"), `PASSWORD=${SHOP_PASSWORD}`);
  return shop;
}

/** `state.isBroken` kills the last button. */
function addOffice(site, state = {}) {
  const popup = site.add("<button onclick=\"opener.note.textContent = 'Approved'; close()\">Approve</button>");
  const frame = site.add(`<button onclick="this.after('Stamped')">Stamp</button>`);
  const file = site.add((_, response) =>
    response.writeHead(200, { "content-disposition": "attachment; filename=plan.txt" }).end("plan"),
  );
  return site.add((_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<p id=note>Draft</p><iframe title=Desk src=${frame}></iframe>
      <button onclick="note.textContent = 'For ' + prompt('Who?')">Address</button><a href=${file}>Plan</a>
      <input type=file aria-label=Photo onchange="note.textContent = 'Got ' + files[0].name">
      <button onclick="window.open('${popup}')">Review</button><button onclick="${state.isBroken ? "" : "note.textContent = 'Filed <b>'"}">File it</button>`),
  );
}

test("a shell saves frames, dialogs, uploads, downloads and tabs, and CI gets JUnit and a report", async ({
  site,
  folder,
  page,
}) => {
  const state = {};
  writeFileSync(join(folder, "me.txt"), "me");
  onTestFinished(() => start(["close"], { PAGEDELTA_SOCKETS: folder }).ended);
  const commands = [
    ["open", addOffice(site, state)],
    ["click", "Stamp"],
    ["click", "Address", "--dialog", "accept", "--prompt-text", "Ada"],
    ["click", "Plan"],
    ["upload", "Photo", "me.txt"],
    ["click", "Review"],
    ["read", "--tab", "t2"],
    ["click", "Approve", "--tab", "t2"],
    ["click", "File it"],
    ["flow", "save", "flow.json"],
  ];
  for (const command of commands)
    expect(await pagedelta(folder, ...command), String(command)).toMatchObject({ status: 0 });
  await pagedelta(folder, "close");
  expect(flowIn(folder).steps.slice(1)).toMatchObject([
    { target: { frame: ["Desk"] } },
    { promptText: "Ada", effect: { dialogs: ["Who?"] } },
    { effect: { downloads: ["plan.txt"] } },
    { value: ["me.txt"] },
    { effect: { tabs: { length: 1 } } },
    { tab: 2 },
    { effect: { shows: [{ text: "Filed <b>" }] } },
  ]);
  expect(await pagedelta(folder, "replay", "flow.json")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^passed flow.json: 8 steps/),
  });

  state.isBroken = true;
  writeFileSync(
    join(folder, "short.json"),
    JSON.stringify({ ...flowIn(folder), steps: flowIn(folder).steps.slice(0, 2) }),
  );
  const { status, stdout } = await pagedelta(
    folder,
    "replay",
    "flow.json",
    "short.json",
    "--timeout",
    "2000",
    "--junit",
    "out/junit.xml",
    "--report",
    "out/report.html",
  );
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(
      /step 8 differs: click button "File it"\n +expected: \+ \| Filed <b>\n[\s\S]*1 passed, 1 failed/,
    ),
  ]);
  const xml = readFileSync(join(folder, "out/junit.xml"), "utf8");
  const cases = await page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, "text/xml").querySelectorAll("testcase")].map((one) => one.textContent),
    xml,
  );
  expect(cases).toEqual([expect.stringContaining("Filed <b>"), ""]);
  await page.goto(pathToFileURL(join(folder, "out/report.html")).href);
  await page.getByRole("img", { name: "The page after step 8" }).waitFor();
  expect([await page.locator(".columns .lines").innerText(), await seriousFaultsOf(page)]).toEqual([
    expect.stringContaining("+ | Filed <b>"),
    [],
  ]);
});

test("an agent saves a flow and calls it, gets only its end, and carries on by hand where it differs", async ({
  serve,
  folder,
}) => {
  const shop = await shopIn(folder);
  const { call } = await serve("--folder", folder, "--secrets", join(folder, "secrets.env"));
  await call("navigate", { url: shop.url });
  const steps = [
    { action: "fill", query: "User", value: "ada" },
    { action: "fill", query: "Password", value: "{{PASSWORD}}" },
    { query: "Sign in", role: "button" },
    { query: "Save as wishlist" },
    { query: "Basket" },
    { query: "I have a voucher" },
  ];
  await call("interact", { steps });
  expect((await call("flow", { action: "save", path: "flow.json" })).text).toContain("Saved 7 steps");

  await call("navigate", { url: shop.url });
  const done = await call("flow", { action: "run", path: "flow.json" });
  expect(done.text).toMatch(/^The flow's 7 steps did as recorded[\s\S]*\/basket now reads:[\s\S]*"Place order"/);
  expect(done.text).not.toContain("Goods");

  shop.change = { answer: ["POST /api/wishes", 500] };
  const stopped = await call("flow", { action: "run", path: "flow.json" });
  expect(stopped).toMatchObject({
    isError: true,
    text: expect.stringMatching(/step 5 differs[\s\S]*Left to do:\n {2}6. click link "Basket"\n {2}7\./),
  });
  expect((await call("interact", { query: "Basket" })).text).toContain("I have a voucher");
});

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

test("the way to a state of an exploration is a flow, with its sign-in", async ({ folder }) => {
  const shop = await shopIn(folder);
  const roles = [{ name: "ada", user: "ada", password: SHOP_PASSWORD }];
  const { states } = await explore(shop.url, { out: join(folder, "map"), roles, maxStates: 3 });
  const { id } = states.find(({ url }) => url.endsWith("/basket"));
  expect((await pagedelta(folder, "flow", "from-run", "map", id, "flow.json")).stdout).toContain("must have PASSWORD");
  expect((await pagedelta(folder, "replay", "flow.json", "--secrets", "secrets.env")).status).toBe(0);
  expect(flowIn(folder).steps.at(-1).effect.shows).toContainEqual({ text: "Basket" });
});

const FLOW = { format: "pagedelta flow", version: 1, baseUrl: "http://127.0.0.1:9", secrets: ["PIN"] };
const withStep = (step) => JSON.stringify({ ...FLOW, steps: [{ action: "open", url: "/" }, step] }, null, 2);

test.for([
  [withStep({ action: "klick", target: { label: "Go" } }), /step 2: action: Invalid option/],
  [withStep({ action: "click", target: { lable: "Go" } }), /step 2: target: .*lable/],
  [withStep({ action: "fill", target: { label: "Town" } }), /step 2: it needs a value/],
  [withStep({ action: "type", value: "{{twon}}" }), /Step 2 has {{twon}}/],
  [withStep({ action: "type", value: "{{PIN}}" }), /Step 2 needs the secret PIN/],
  [withStep({ action: "back" }).replace('"back"', '"back",'), /not JSON, from line \d+, near step 2/],
  [JSON.stringify({ ...FLOW, version: 2 }), /format 2.*Upgrade/],
])("a mistake in a file is named with its step: %#", async ([text, message], { folder }) => {
  writeFileSync(join(folder, "flow.json"), text);
  expectOneError(await pagedelta(folder, "replay", "flow.json", "--junit", "junit.xml"), message, 2);
  expect(existsSync(join(folder, "junit.xml"))).toBe(false);
});
