import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { watchMoves } from "../../src/browser/events/moves.ts";
import { PersonRecorder } from "../../src/flow/record/person-recorder.ts";
import { EFFECT_MS } from "../../src/flow/record/timeline.ts";
import { replay } from "../../src/flow.ts";
import { browserPath } from "../../src/index.ts";
import { start } from "../support/command.js";
import { shopIn, stepsIn } from "../support/flow-commands.js";
import { heard } from "../support/redis.js";
import { test } from "../support/shell.js";
import { SHOP_PASSWORD } from "../support/shop.js";
import { deadUrl } from "../support/site.js";

test("a person's clicks and keys are recorded with their effects", async ({ here, folder }) => {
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
  expect(
    (await here.run("replay", "flow.json", "--secrets", "secrets.env", "--learn", "--timeout", "100")).stdout,
  ).toMatch(/^passed .*, run twice to learn/);
  shop.change = { edit: [["add(this)", ""]] };
  expect((await here.run("replay", "flow.json", "--secrets", "secrets.env", "--timeout", "100")).stdout).toContain(
    "step 5 differs",
  );
});

/** Records in a context that is shared with a user. `seen` waits until the recorder has looked at the page again. */
async function recording(browser, site, html) {
  const [sent, warnings] = [[], []];
  site.add((request, response) => {
    sent.push(decodeURIComponent(request.url.split("?")[1]));
    response.end();
  }, "/send");
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const recorder = new PersonRecorder({}, (message) => warnings.push(message));
  const url = site.add(
    `<script>send = (text) => fetch("/send?" + encodeURIComponent(text), { method: "POST" })</script>${html}`,
  );
  const page = await recorder.start(context, url, true);
  const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
  const seen = async () => {
    const now = performance.now();
    await until(() => {
      const [last, latest] = recorder.looks.slice(-2);
      expect(last.start > now && latest.open.length === 0).toBe(true);
    });
  };
  const saved = async () => {
    await recorder.stop();
    return recorder.flow({});
  };
  /** The replay must send what the person did. */
  const expectReplay = async (flow, wanted) => {
    expect(sent.splice(0)).toEqual(wanted);
    expect([(await replay(flow, { browser })).failure, sent, warnings]).toEqual([undefined, wanted, []]);
  };
  return { recorder, context, page, url, warnings, until, seen, saved, expectReplay };
}

const textsOf = ({ steps }) =>
  steps
    .slice(1)
    .map(({ action, target, value }) =>
      [action, target?.label ?? target?.text ?? target?.id, value].filter(Boolean).join(" "),
    );

test("typing is kept in a mask, a rich editor, a chat and a field of chips", async ({ browser, site }) => {
  const { page, seen, saved, expectReplay } = await recording(
    browser,
    site,
    `<input aria-label=Amount id=amount><div contenteditable aria-label=Note id=note></div><textarea aria-label=Chat id=chat></textarea>
    <input aria-label=Tags id=tags><p id=host></p><button onclick="send([digits, text, box.checked, size.value])">Save</button>
    <script>
    let [digits, text] = ["", ""];
    amount.onkeypress = ({ key }) => { amount.value = Number(digits += key).toLocaleString("en"); return false };
    note.onbeforeinput = (event) => { event.preventDefault(); note.textContent = text += event.data; getSelection().collapse(note, 1) };
    for (const [field, last] of [[chat, "Enter"], [tags, ","]])
      field.onkeydown = ({ key }) => { if (key === last) { send(field.value); field.value = ""; return false } };
    host.attachShadow({ mode: "open" }).innerHTML = "<label><input type=checkbox> Urgent</label><select aria-label=Size><option>S<option>M</select>";
    const [box, size] = host.shadowRoot.querySelectorAll("input, select");
    </script>`,
  );
  for (const [label, text] of [
    ["Amount", "1250"],
    ["Note", "Hi"],
    ["Chat", "yes\nno\n"],
    ["Tags", "ab,"],
  ]) {
    await page.getByLabel(label).click();
    await page.keyboard.type(text);
    await seen();
  }
  await page.getByText("Urgent").click();
  await page.getByLabel("Size").press("ArrowDown");
  await page.getByText("Save").click();
  await seen();
  const flow = await saved();
  expect(textsOf(flow)).toEqual([
    ...["type Amount 1250", "type Note Hi", "fill Chat yes", "press Chat Enter", "fill Chat no", "press Chat Enter"],
    ...["fill Tags ab", "press Tags ,", "check Urgent", "select Size M", "click Save"],
  ]);
  await expectReplay(flow, ["yes", "no", "ab", "1250,Hi,true,M"]);
});

test("a hover, a press, a point, a drag and the browser's buttons are kept", async ({ browser, site }) => {
  const next = site.add("<button onclick=history.back()>Return</button>");
  const { page, seen, saved, expectReplay } = await recording(
    browser,
    site,
    `<p onmouseenter="menu.hidden = false">More</p><ul id=menu hidden role=menu><li role=menuitem onmousedown="send('copy'); menu.hidden = true">Copy</ul>
    <input aria-label=Day onfocus="days.hidden = false"><button id=days hidden onclick="send('day')">Monday</button>
    <canvas id=plan style="display: block" onpointerdown="from = event.offsetX" onpointerup="send([from, event.offsetX])"></canvas><a href=${next}>Next</a>`,
  );
  const { x, y } = await page.locator("canvas").boundingBox();
  const inputs = [
    () => page.locator("canvas").click({ position: { x: 250, y: 20 } }),
    async () => {
      await page.mouse.move(x + 20, y + 20);
      await page.mouse.down();
      await page.mouse.move(x + 120, y + 60, { steps: 3 });
      await page.mouse.up();
    },
    () => page.getByText("More").hover(),
    ...["Copy", "Day", "Monday", "Next"].map(
      (words) => () =>
        page
          .getByLabel(words)
          .or(page.getByText(words, { exact: true }))
          .click(),
    ),
    () => page.goBack(),
    () => page.goForward(),
    () => page.reload(),
    () => Promise.all([page.waitForURL((url) => url.href !== next), page.getByText("Return").click()]),
    () => page.goto(next),
  ];
  for (const input of inputs) {
    await input();
    await seen();
  }
  const flow = await saved();
  expect(textsOf(flow)).toEqual([
    ...["click plan", "drag plan", "hover More", "click Copy", "click Day", "click Monday", "click Next"],
    ...["back", "forward", "reload", "click Return", "open"],
  ]);
  await expectReplay(flow, ["250,250", "20,120", "copy", "day"]);
});

test("a click on a namesake that the recorder never read keeps its row", async ({ browser, site }) => {
  const rowOf = (name) => `<li><b>${name}</b> 2.50 <button onclick="send('${name}')">Add</button>`;
  const goods = `<ul>${["Kale", "Kale seeds", "Leek"].map(rowOf).join("")}</ul>
    <p><button onclick="send('first')">Pay</button><p><button onclick="send('second')">Pay</button><p><button>Done</button>`;
  const { recorder, page, seen, expectReplay } = await recording(
    browser,
    site,
    `<template id=goods>${goods}</template>
    <main id=shelf><ul>${rowOf("Bean")}</ul><button onclick="shelf.replaceChildren(goods.content)">More</button></main>`,
  );
  await seen();
  const read = recorder.looks.length;
  for (const [name, nth] of [
    ["More", 0],
    ["Add", 1],
    ["Pay", 1],
    ["Done", 0],
  ])
    await page.getByRole("button", { name }).nth(nth).click();
  await seen();
  await recorder.stop();
  // As on a busy machine, no look has ended since the first click.
  recorder.looks.splice(read);
  const flow = recorder.flow({});
  expect(flow.steps.slice(2).map(({ target }) => target)).toEqual([
    { role: "button", label: "Add", row: "Kale seeds 2.50", css: [expect.any(String)] },
    { role: "button", label: "Pay", css: [expect.any(String)] },
    { role: "button", label: "Done" },
  ]);
  await expectReplay(flow, ["Kale seeds", "second"]);
});

test("no move in the history is lost while its document commits", async ({ page, site }) => {
  const moves = [];
  await page.goto(site.add("<p>One"));
  await page.goto(site.add("<p>Two"));
  await watchMoves(page, (move) => moves.push(move));
  const wanted = Array(15).fill(["back", "forward"]).flat();
  for (const [index, move] of wanted.entries()) {
    await (move === "back" ? page.goBack() : page.goForward());
    await vi.waitFor(() => expect(moves).toEqual(wanted.slice(0, index + 1)), { timeout: 20_000, interval: 5 });
  }
});

test("a change that no step explains is told, and a user's other tab gets no script", async ({ browser, site }) => {
  const { context, page, url, warnings, until } = await recording(
    browser,
    site,
    "<p id=clock></p><p id=note>Draft</p><script>setInterval(() => (clock.textContent = Date.now()), 100)</script>",
  );
  const other = await context.newPage();
  await other.goto(url);
  const scriptsIn = (tab) =>
    tab.evaluate(() => Object.keys(window).filter((name) => name.startsWith("pagedelta_")).length);
  expect([await scriptsIn(page), await scriptsIn(other)]).toEqual([2, 0]);
  // A change so soon after the page has opened would be the effect of that.
  await page.evaluate((ms) => setTimeout(() => (window.note.textContent = "Published"), ms), EFFECT_MS + 500);
  await until(() =>
    expect(warnings).toEqual([expect.stringContaining('after step 1, and no step explains it: "Published"')]),
  );
});
