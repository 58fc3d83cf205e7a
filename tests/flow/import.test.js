import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { convert, importRecording } from "../../src/flow/record/import.ts";
import { recorderFile } from "../../src/flow/record/recorder-file.ts";
import { replay } from "../../src/flow.ts";
import { flowIn, shopIn, stepsIn } from "../support/flow-commands.js";
import { test } from "../support/shell.js";
import { SHOP_PASSWORD } from "../support/shop.js";

const on = (type, selectors, more) => ({
  ...{ type, target: "main", selectors: selectors.map((one) => [one].flat()), offsetX: 4, offsetY: 4 },
  ...more,
});
const [down, up] = ["keyDown", "keyUp"].map((type) => (key, more) => ({ type, target: "main", key, ...more }));
const tap = (...keys) => keys.flatMap((key) => [down(key), up(key)]);
const change = (value) => on("change", ["#town"], { value });
const waitFor = (more) => on("waitForElement", ["li"], more);
const converted = (steps) => convert(recorderFile.parse({ steps }).steps);
const press = (value) => ({ action: "press", value });

test.for([
  ["keys outside a field", tap("Tab", " ", "ArrowLeft", "s"), ["Tab", "Space", "ArrowLeft", "s"].map(press)],
  ["a chord", [down("Meta"), down("k"), up("Meta"), ...tap("j")], ["ControlOrMeta+k", "j"].map(press)],
  ["a shifted sign", [down("ShiftLeft"), ...tap("?", "Tab"), up("ShiftLeft")], ["?", "Shift+Tab"].map(press)],
  ["a click with a key held", [down("Shift"), on("click", ["li"]), up("Shift")], [{ modifiers: ["Shift"] }]],
  ["offsets and a long press", [on("click", ["canvas"], { duration: 900 })], [{ at: { x: 4, y: 4 }, hold: 900 }]],
  ["the mouse's Back button", [on("click", ["body"], { button: "back" })], [{ action: "back" }]],
  [
    "the middle button on a link",
    [on("click", ["li > a"], { button: "auxiliary" })],
    [{ modifiers: ["ControlOrMeta"] }],
  ],
  [
    "the click and the keys that make one value",
    [on("click", ["#town"]), change("E"), ...tap("l", "Backspace"), change("Ely"), ...tap("ArrowDown")],
    [{ action: "fill", value: "Ely" }, press("ArrowDown")],
  ],
  ["a shortcut before a text", [...tap("/", "E"), change("E")], [press("/"), { action: "fill" }]],
  ["two messages", [change("a"), ...tap("Enter"), change("b")], [{ value: "a" }, press("Enter"), { value: "b" }]],
  ["a file", [change("C:\\fakepath\\me.png")], [{ action: "upload", value: ["me.png"] }]],
  ["scrolls", [{ type: "scroll", y: 900 }, { type: "scroll" }], ["down", "down", "top"].map((value) => ({ value }))],
  [
    "a navigation that a key's release asserts",
    [down("Enter"), up("Enter", { assertedEvents: [{ type: "navigation", url: "http://app.test/done" }] })],
    [{ value: "Enter", effect: { url: "http://app.test/done" } }],
  ],
  ["an element that must come", [waitFor({ timeout: 9000 })], [{ action: "expect", absent: undefined, timeout: 9000 }]],
  ["an element that must go", [waitFor({ visible: false })], [{ action: "expect", absent: true }]],
  ["a count", [waitFor({ operator: "==", count: 3 })], [{ count: 3 }]],
  ["a least count", [waitFor({ count: 3 })], [{ target: { css: ["li >> nth=2"] }, absent: undefined }]],
  ["a most count", [waitFor({ operator: "<=", count: 3 })], [{ target: { css: ["li >> nth=3"] }, absent: true }]],
])("an import keeps %s", ([, recorded, steps]) => {
  expect(converted(recorded)).toMatchObject({ steps, refusals: [] });
});

test.for([
  { type: "customStep", name: "seed" },
  { type: "emulateNetworkConditions", download: 0, upload: 0, latency: 0 },
  { type: "navigate", url: "http://app.test/", frame: [0] },
  on("click", []),
  on("click", ["button"], { button: "auxiliary" }),
  waitFor({ properties: { checked: true } }),
])("an import refuses a step by its number: $type", (step) => {
  expect(converted([...tap("a"), step]).refusals).toEqual([expect.stringMatching(/^Step 3 .* cannot be kept/)]);
});

test("an imported step finds its frame and its pop-up by their addresses, and must navigate as asserted", async ({
  browser,
  site,
  folder,
}) => {
  const sent = [];
  site.add((request, response) => response.end(String(sent.push(request.url.split("?")[1]))), "/send");
  const button = (name) => `<button onclick="fetch('/send?${name}')">Go</button>`;
  const [foreign, second] = [site.crossSite(site.add(button("foreign"))), site.add(button("second"))];
  const first = site.add(`<a href=${second}>Next</a>`);
  const home =
    site.add(`<iframe src=${site.add(button("north"))}></iframe><iframe src=${site.add(button("south"))}></iframe>
    <iframe src=${foreign}></iframe><div style="padding: 40px; text-align: center">${button("padding")}</div>
    <canvas onclick="fetch('/send?' + event.offsetX)"></canvas><a href=${first} target=_blank>Open</a>`);
  const replayed = async (arrival) => {
    const steps = [
      { type: "navigate", url: home },
      on("click", ["aria/Go", "button"], { frame: [1] }),
      on("click", ["aria/Go", "button"], { target: foreign }),
      on("click", ["div", "text/Go"]),
      on("click", ["canvas"], { offsetX: 250 }),
      on("click", ["aria/Open", "a"], { offsetX: 500 }),
      on("click", ["aria/Next", "a"], { target: first, assertedEvents: [{ type: "navigation", url: arrival }] }),
      on("click", ["aria/Go", "button"], { target: second }),
    ];
    const path = join(folder, "chrome.json");
    writeFileSync(path, JSON.stringify({ steps: arrival === second ? steps : steps.toSpliced(1, 4).slice(0, -1) }));
    return replay((await importRecording(path)).flow, { browser, timeout: arrival === second ? undefined : 1000 });
  };
  const { failure, flow } = await replayed(second);
  expect([failure, sent]).toEqual([undefined, ["south", "foreign", "250", "second"]]);
  expect(flow.steps.map(({ tab }) => tab ?? 1)).toEqual([1, 1, 1, 1, 1, 1, 2, 2]);
  expect(flow.steps[6].effect.shows).toEqual([{ role: "button", label: "Go" }]);
  expect((await replayed(`${site.origin}/elsewhere`)).failure?.differences).toMatchObject([
    { expected: "now at /elsewhere" },
  ]);
});

test("a file of Chrome's Recorder is imported, and learns its targets and effects on the first run", async ({
  here,
  folder,
}) => {
  const shop = await shopIn(folder);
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
  const refusal = expect.stringContaining("Step 14 (waitForExpression) cannot be kept");
  const command = ["flow", "import", "chrome.json", "flow.json"];
  expect(await here.run(...command)).toMatchObject({ status: 2, stderr: refusal });
  expect(await here.run(...command, "--skip")).toMatchObject({ status: 0, stderr: refusal });
  expect(await here.run("replay", "flow.json", "--secrets", "secrets.env")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("file updated"),
  });
  expect(stepsIn(folder)).toEqual([
    "open",
    "fill User ada",
    "press Tab",
    "fill Password {{PASSWORD}}",
    "press Enter",
    "click Add to basket Leek 4.00",
    "click Basket",
    "select Delivery Courier",
  ]);
  // The shop's clock may tick during the step.
  const shown = flowIn(folder).steps[5].effect.shows.filter(({ text }) => !text?.startsWith("You are visitor"));
  expect(shown).toEqual([{ text: "Items: 1" }]);
  expect(readFileSync(join(folder, "flow.json"), "utf8")).not.toMatch(/quince|"css"/);
});
