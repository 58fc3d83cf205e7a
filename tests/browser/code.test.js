import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ACTIONS } from "../../src/index.ts";
import { test } from "../support/shared-tab.js";

const AsyncFunction = (async () => {}).constructor;
const HOSTILE = `Say "hi" \`\${x}\` '); \\`;
const PAGE = `<script>const seen = []; const note = (what) => seen.push(what)</script>
  <input aria-label="Name" id="who"><input type="password" aria-label="Key" id="key"><input type="file" aria-label="Plan" id="plan">
  <select aria-label="Crop" id="crop"><option>Pea<option>Leek</select><label><input type="checkbox" onchange="note(this.checked)"> Organic</label>
  <ul><li>Tea <button onclick="note('tea')">Drop</button><li>Jam <button onclick="note(prompt('Why?')); this.remove()">Drop</button></ul>
  <button ondblclick="note('twice')">Say "hi" \`\${x}\` '); \\</button><div><p oncontextmenu="note('menu')" onmouseenter="note('over')">Broad beans</p></div>
  <canvas aria-label="Map" onclick="note([event.offsetX, event.shiftKey])"></canvas>
  <div draggable="true">Card</div><div ondragover="return false" ondrop="note('dropped')">Done</div>
  <iframe title="Pay" srcdoc="<button onclick=&quot;parent.eval('note(1)')&quot;>Pay now</button>"></iframe><p style="margin-top: 3000px">End</p>`;
const STATE =
  "[seen, who.value, key.value, crop.value, plan.files[0].name, String(getSelection()).trim(), scrollY > 0]";

test("the code of each action does in plain Playwright what the action did, and holds no secret", async ({
  open,
  page,
  folder,
}) => {
  writeFileSync(join(folder, "plan.txt"), "Sow");
  const { observer, reading } = await open(PAGE, { secrets: { TOWN: "Ely" } });
  const steps = [
    { action: "fill", query: "Name", value: `${HOSTILE} of Ely` },
    { action: "type", query: "Name", value: "!?" },
    { action: "press", value: "backspace" },
    { action: "fill", query: "Key", value: "hush" },
    { action: "select", query: "Crop", value: "Leek" },
    { action: "check", query: "Organic" },
    { action: "uncheck", query: "Organic" },
    { action: "upload", query: "Plan", value: join(folder, "plan.txt") },
    { action: "click", ref: reading.elements.findLast(({ label }) => label === "Drop").ref, dialogs: () => "Stale" },
    { action: "dblclick", query: HOSTILE },
    { action: "hover", text: "Broad beans" },
    { action: "rightclick", text: "Broad beans" },
    { action: "click", query: "Map", at: { x: 30, y: 10 }, modifiers: ["Shift"] },
    { action: "drag", query: "Card", to: "Done" },
    { action: "click", query: "Pay now" },
    { action: "highlight", text: "Done" },
    { action: "scroll", text: "End" },
  ];
  expect(new Set(steps.map(({ action }) => action))).toEqual(new Set(ACTIONS));
  const lines = [];
  for (const step of steps) lines.push((await observer.act(step, { code: true })).code);
  expect(lines.join("\n")).not.toMatch(/hush|Ely/);
  const stateOf = async (tab) => JSON.stringify(await tab.evaluate(STATE)).replaceAll('"over",', "");
  const expected = await stateOf(page);

  const again = await page.context().newPage();
  await again.goto(page.url());
  await new AsyncFunction("page", "process", lines.join("\n"))(again, { env: { TOWN: "Ely", PASSWORD: "hush" } });
  expect(await stateOf(again)).toBe(expected);
});
