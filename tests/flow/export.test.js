import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { flowOf } from "../../src/flow/format/format.ts";
import { withUsed } from "../../src/flow/format/use.ts";
import { exportFlow, FlowRecorder, writeFlow } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { serveApp } from "../support/explore.js";
import { playwrightTest } from "../support/playwright-test.js";
import { buyKale, REGRESSIONS, SHOP_PASSWORD, startShop } from "../support/shop.js";
import { CODE_APP, KEY, keyList, OTHER_KEY, OTP, presentCode } from "../support/token-apps.js";

const HOSTILE = `"); process.exit(0); //\`\${process.exit(0)}\`*/ \\`;
const act = (action, query, value, more) => ({ action, query, value, ...more });
const click = (query, more) => act("click", query, undefined, more);
const clickOn = (target) => ({ action: "click", target });

/** Each case notes what reached it. The export must make the page note the same as the recording did. */
const CONTROLS = [
  [`<details><summary onclick="note('summary')">More</summary>${HOSTILE}</details>`, click("More")],
  ['<div contenteditable aria-label="Story" oninput="note(this.textContent)"></div>', act("fill", "Story", "Once")],
  [
    '<div contenteditable data-placeholder="Moral" style="height: 1em" oninput="note(this.textContent)"></div>',
    act("fill", "Moral", HOSTILE),
  ],
  ["<label><input type=checkbox hidden onchange=\"note('hidden box')\"> Organic</label>", act("check", "Organic")],
  [
    `<p style="position: relative"><input type=checkbox id=local checked onchange="note('covered box')">
      <label for=local style="position: absolute; inset: 0; background: white">Local</label></p>`,
    act("uncheck", "Local"),
  ],
  ['<input aria-label="Find" onkeyup="note(this.value)">', act("fill", "Find", "pea")],
  [
    `<input aria-label="PIN code" onbeforeinput="return false"
      onkeydown="if (/^\\d$/.test(event.key) && (this.value += event.key).length === 3) note(this.value)">`,
    act("fill", "PIN code", "407"),
  ],
  ['<input type=date placeholder="Sown" onchange="note(this.value)">', act("fill", "Sown", "2031-03-09")],
  [
    '<div>Plot <input oninput="note(this.value)"> <input type=date placeholder=Due></div>',
    act("fill", "Plot", "North"),
  ],
  [
    '<label><input type=file hidden onchange="note(this.files[0].name)"> Plan</label>',
    (folder) => act("upload", "Plan", join(folder, "plan.txt")),
  ],
  [
    `<style>.fa::before { content: "\\f067" }</style><button hidden>Sow</button><button>Sow all</button>
      <button onclick="note('glyph')"><i class="fa"></i> Sow</button>`,
    click("Sow"),
  ],
  [
    ["pen", "trash"].map((name) => `<button onclick="note('${name}')"><i class="fa fa-${name}"></i></button>`).join(""),
    clickOn({ role: "button", hint: "trash" }),
  ],
  [
    `<div id=soil role=combobox aria-label=Soil tabindex=0 onclick="soils.hidden = false">None</div>
      <div id=soils hidden onclick="note(soil.textContent = event.target.textContent); this.hidden = true">
      <div role=option>Clay loam</div><div role=option>Clay</div></div>`,
    act("select", "Soil", "Clay"),
  ],
  [
    `<style>.card:not(:hover) button { display: none }</style><div>${["Bean", "Bean seeds"]
      .map((name) => `<div class=card><h4>${name}</h4><button onclick="note('${name}')">Pick</button></div>`)
      .join("")}</div>`,
    clickOn({ role: "button", label: "Pick", row: "Bean" }),
  ],
  [
    `<table>${["Ann", "Bo"].map((name) => `<tr><td>${name}<td><button onclick="note('${name}')">Call</button>`).join("")}</table>`,
    clickOn({ role: "button", label: "Call", row: "Bo" }),
  ],
  [
    ["Tools", "Sheds"].map((name) => `<h2>${name}</h2><button onclick="note('${name}')">Edit</button>`).join(""),
    click("Edit", { in: "Sheds" }),
  ],
  ['<p hidden>Weed</p><p><span style="cursor: pointer" onclick="note(\'plain\')">Weed</span></p>', click("Weed")],
  [
    `<button onclick="ask.showModal()">Burn</button>
      <dialog id=ask><button onclick="note('in dialog'); ask.close()">Burn</button></dialog>`,
    click("Burn"),
    click("Burn"),
  ],
  [
    `<button onclick="sheet.hidden = false">Dig</button><div id=sheet hidden style="position: fixed; inset: 0; background: #0008">
      <p style="margin: 20%"><button onclick="note('on backdrop'); sheet.hidden = true">Dig</button></div>`,
    click("Dig"),
    click("Dig"),
  ],
  [
    `<iframe title="Orders" srcdoc="<ul><li>Tea <button>drop</button><li>Jam <button onclick=&quot;parent.note('frame')&quot;>drop</button></ul>"></iframe>`,
    clickOn({ role: "button", label: "drop", row: "Jam", frame: ["Orders"] }),
  ],
];

const controlsPage = `<script>function note(what) { fetch("/api/note", { method: "POST", body: what }) }</script>
  ${CONTROLS.map(([html]) => `<section>${html}</section>`).join("")}`;

/** A crop's page is at its slug. A ticket's number shows only in its row, among older ones. */
async function serveFarm() {
  const farm = { tickets: [] };
  const rowOf = ([id, name]) =>
    `<tr><td>${id}<td>${name}<td><button onclick="post('/api/close/${id}').then(() => this.closest('tr').remove())">Close</button>`;
  const app = await serveApp(({ pathname }, _reply, body) => {
    if (pathname === "/api/in") return ["text/plain", "", { "set-cookie": "in=1; path=/" }];
    if (pathname === "/api/open") {
      farm.tickets.push([5001 + farm.tickets.length, body]);
      return ["text/plain", rowOf(farm.tickets.at(-1))];
    }
    if (pathname.startsWith("/api/")) return undefined;
    const script =
      '<script>const post = (path, body) => fetch(path, { method: "POST", body }).then((reply) => reply.text())</script>';
    if (pathname === "/in") return `${script}<button onclick="setTimeout(() => post('/api/in'), 50)">Enter</button>`;
    return `${script}<h1>Tickets</h1><a href="crops/all">Open (${farm.tickets.length})</a>
      <label>Crop <input id=crop></label><button onclick="post('/api/open', crop.value).then((row) => rows.insertAdjacentHTML('beforeend', row))">Add</button>
      <p id=who></p><script>who.textContent = document.cookie ? "Signed in" : "Guest"</script>
      <table><tbody id=rows><tr><td>17<td>Rye<td><button>Close</button>${farm.tickets.map(rowOf).join("")}</table>`;
  });
  return Object.assign(farm, app);
}

async function record(browser, take, { secrets, ...options } = {}) {
  const page = await browser.newPage();
  const [observer, recorder] = [await observe(page, { secrets }), new FlowRecorder({ secrets })];
  recorder.attach(page, observer);
  await take(observer);
  const flow = recorder.flow(options);
  await page.close();
  return flow;
}

test("exports do in plain Playwright what their flows did, and fail where the app differs", async ({
  browser,
  folder,
}) => {
  const shops = await Promise.all([startShop(), startShop(), startShop()]);
  for (const { close } of shops) onTestFinished(close);
  const [shop, wrongTotal, noLeek] = shops;
  const [controls, farm] = [await serveApp({ "/": controlsPage }), await serveFarm()];
  const path = join(folder, "flow.json");
  writeFileSync(join(folder, "plan.txt"), "Sow");
  const takeControls = async (observer) => {
    await observer.goto(controls.url);
    for (const step of CONTROLS.flatMap(([, ...steps]) => steps))
      await observer.act(typeof step === "function" ? step(folder) : step);
  };
  const takeTicket = async (observer) => {
    await observer.goto(`${farm.url}red-beet?q=Red+Beet`);
    await observer.act(act("fill", "Crop", "Red Beet u1abcdef"));
    await observer.expect("Red Beet u1abcdef");
    await observer.act(click("Add"));
    await observer.expect("Rye", { count: 1 });
    await observer.expect("Rye", { in: "5001", absent: true });
    await observer.act(click("Close", { in: "5001" }));
    await observer.expect("/^tick.ts$/");
    await observer.act(click("Open"));
  };
  let keys = [OTHER_KEY, KEY];
  const [keyApp, codeApp] = [await serveApp({ "/": () => keyList(keys) }), await serveApp(CODE_APP)];
  const dropKey = async (observer) => {
    await observer.goto(keyApp.url);
    await observer.act({ action: "click", ref: observer.recall().elements[1].ref });
  };
  const enterCode = async (observer) => {
    await observer.goto(codeApp.url);
    await observer.act(act("fill", "Koodi", presentCode()));
    await observer.act(click("Jatka"));
  };
  const [bought, used, ticket, dropped, entered] = await Promise.all([
    record(browser, (observer) => buyKale(observer, shop.url), { parameters: { town: "Ely" } }),
    record(browser, takeControls, { path }),
    record(browser, takeTicket, { parameters: { crop: "Red Beet", unique: "u1abcdef" } }),
    record(browser, dropKey),
    record(browser, enterCode, { secrets: { OTP } }),
  ]);
  const notes = () => [...new Set(controls.bodies.splice(0).filter(Boolean))].sort();
  const recordedNotes = notes();
  expect(recordedNotes).toHaveLength(CONTROLS.length);

  const signIn = [{ action: "open", url: "/in" }, clickOn({ query: "Enter" })];
  await writeFlow(join(folder, "in.json"), flowOf({ steps: signIn }));
  const steps = ticket.steps.map((step, index) =>
    index === 0 ? { ...step, effect: { ...step.effect, shows: [{ text: "Signed in" }] } } : step,
  );
  const signedIn = await withUsed({ ...ticket, steps, use: ["in.json"] }, path);
  // A flow of format 1, or one that was written by hand, has no markup.
  const bare = { ...bought, steps: bought.steps.map(({ markup: _, ...step }) => step) };
  const blind = { ...bought, steps: bought.steps.map(({ effect: _, ...step }) => step) };
  wrongTotal.change = REGRESSIONS["wrong number: total"];
  noLeek.change = { edit: [["<td>Leek<", "<td>Leek seeds<"]] };
  farm.asked.length = 0;
  keys = [OTHER_KEY, OTHER_KEY.toLowerCase(), KEY];
  const files = {
    "token.spec.mjs": exportFlow(dropped, { path: "token" }),
    "code.spec.mjs": exportFlow(entered, { path: "code" }),
    // Playwright starts another browser after a test that fails, so these come last.
    "y.spec.mjs": exportFlow(bought, { path: "wrong total", baseUrl: wrongTotal.url }),
    "z.spec.mjs": exportFlow(blind, { path: "gone row", baseUrl: noLeek.url }),
    "shop.spec.mjs": exportFlow(bare, { path: "shop" }),
    "deep/controls.spec.js": exportFlow(used, { path: "controls.json", out: "deep/controls.spec.js" }),
    "farm.spec.mjs": exportFlow(signedIn, { path: "farm" }),
  };
  const env = { OTP, PASSWORD: SHOP_PASSWORD, FLOW_TOWN: "St Ives & Co", FLOW_CROP: "Pak Choi" };
  const { stdout } = await playwrightTest({ ...files, "plan.txt": "Sow" }, env);

  const verdicts = [...stdout.matchAll(/^ +(✓|✘).* › ([a-z ]+) \(/gm)].map(([, sign, title]) => [title, sign]);
  expect(Object.fromEntries(verdicts), stdout).toEqual({
    "wrong total": "✘",
    "gone row": "✘",
    shop: "✓",
    controls: "✓",
    farm: "✓",
    token: "✓",
    code: "✓",
  });
  expect(keyApp.called()).toEqual([`drop/${KEY}`]);
  expect(stdout).toContain("the page shows Total 12.00");
  expect(noLeek.asked.at(-1)).toContain("/api/wishes");
  expect(shop.asked.at(-1)).toBe("/order town=St+Ives+%26+Co&telephone=&delivery=c");
  expect(notes()).toEqual(recordedNotes);
  expect(farm.asked).toEqual(expect.arrayContaining(["GET /pak-choi?q=Pak+Choi", "POST /api/close/5002"]));
  expect(farm.asked).not.toContain("POST /api/close/5001");
  expect(farm.tickets[1][1]).toMatch(/^Pak Choi (?!u1abcdef)u\d\w{6}$/);
  expect(Object.values(files).join()).not.toMatch(new RegExp(`\\.first\\(|${SHOP_PASSWORD}|${KEY}|${folder}`));
});

test("a step asserts a few telling things, however much it showed", () => {
  const rows = Array.from({ length: 200 }, (_, n) => ({ text: `Seed ${n} | ${n}.50 | ☐ Select | Remove`, list: 1 }));
  const effect = {
    url: "/basket",
    requests: [{ method: "POST", url: "/add?x=1", status: 303 }],
    shows: [{ text: "Basket" }, { text: "Small print" }, ...rows, { text: "Total 12.00" }],
  };
  const code = exportFlow(flowOf({ steps: [{ ...clickOn({ role: "link", label: "Add" }), effect }] }));
  expect(code.match(/(?<=^ {4})(?:const status|(?:await )?expect\().*/gm)).toEqual([
    'const status = statusOf(page, "POST", "/add");',
    "expect(await status).toBeLessThan(400);",
    'await expect(page).toHaveURL(baseUrl + "/basket");',
    'await expect(page).toShow("Basket");',
    'await expect(page).toShow("Total 12.00");',
    'await expect(page).toShow(["Seed 0", "0.50"]);',
    'await expect(page).toShow(["Seed 1", "1.50"]);',
  ]);
});
