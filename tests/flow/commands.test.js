import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { explore } from "../../src/explore.ts";
import { seriousFaultsOf } from "../support/axe.js";
import { expectOneError } from "../support/command.js";
import { flowIn, shopIn } from "../support/flow-commands.js";
import { test } from "../support/shell.js";
import { SHOP_PASSWORD } from "../support/shop.js";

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
  here,
  site,
  folder,
  browser,
}) => {
  const state = {};
  writeFileSync(join(folder, "me.txt"), "me");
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
  for (const command of commands) expect(await here.run(...command), String(command)).toMatchObject({ status: 0 });
  await here.run("close");
  expect(flowIn(folder).steps.slice(1)).toMatchObject([
    { target: { frame: ["Desk"] } },
    { promptText: "Ada", effect: { dialogs: ["Who?"] } },
    { effect: { downloads: [{ name: "plan.txt", bytes: 4 }] } },
    { value: ["me.txt"] },
    { effect: { tabs: { length: 1 } } },
    { tab: 2 },
    { effect: { shows: [{ text: "Filed <b>" }] } },
  ]);
  expect(await here.run("replay", "flow.json")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^passed flow.json: 8 steps/),
  });

  state.isBroken = true;
  writeFileSync(
    join(folder, "short.json"),
    JSON.stringify({ ...flowIn(folder), steps: flowIn(folder).steps.slice(0, 2) }),
  );
  const { status, stdout } = await here.run(
    "replay",
    "flow.json",
    "short.json",
    "--timeout",
    "100",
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
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const xml = readFileSync(join(folder, "out/junit.xml"), "utf8");
  const cases = await page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, "text/xml").querySelectorAll("testcase")].map((one) => one.textContent),
    xml,
  );
  expect(cases).toEqual([expect.stringContaining("Filed <b>"), ""]);
  await page.goto(pathToFileURL(join(folder, "out/report.html")).href);
  await page.getByRole("cell", { name: "+ | Filed <b>" }).waitFor();
  expect(await seriousFaultsOf(page)).toEqual([]);
  await page.getByRole("button", { name: "Enlarge the screenshot" }).click();
  const large = page.getByRole("dialog").getByRole("img", { name: "The page after step 8" });
  expect((await large.boundingBox()).width).toBeGreaterThan(1000);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "All flows" }).click();
  await page.getByRole("row", { name: "short.json passed" }).waitFor();
});

test("an agent saves a flow and calls it, gets only its end, and carries on by hand where it differs", async ({
  serve,
  here,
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
  // The shop counts its visitors.
  expect(
    (await here.run("replay", "flow.json", "--learn", "--timeout", "100", "--secrets", "secrets.env")).status,
  ).toBe(0);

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

test("the way to a state of an exploration is a flow, with its sign-in", async ({ here, folder }) => {
  const shop = await shopIn(folder);
  const roles = [{ name: "ada", user: "ada", password: SHOP_PASSWORD }];
  const { states } = await explore(shop.url, { out: join(folder, "map"), roles, maxStates: 3 });
  const { id } = states.find(({ url }) => url.endsWith("/basket"));
  expect((await here.run("flow", "from-run", "map", id, "flow.json")).stdout).toContain("must have PASSWORD");
  expect((await here.run("replay", "flow.json", "--secrets", "secrets.env")).status).toBe(0);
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
  [JSON.stringify({ ...FLOW, version: 3 }), /format 3.*Upgrade/],
])("a mistake in a file is named with its step: %#", async ([text, message], { here, folder }) => {
  writeFileSync(join(folder, "flow.json"), text);
  expectOneError(await here.run("replay", "flow.json", "--junit", "junit.xml"), message, 2);
  expect(existsSync(join(folder, "junit.xml"))).toBe(false);
});
