// Facts that depend on the page alone, and not on what an observer saw before or which action it took.
import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { test } from "../support/shared-tab.js";

const CANCELS = `onclick="event.preventDefault(); ariaChecked = ariaChecked !== 'true'"`;

test.for([
  ["cancels the click", `aria-checked="false" ${CANCELS}`, true],
  ["starts on, and cancels the click", `checked aria-checked="true" ${CANCELS}`, false],
  ["has a stale aria-checked", `aria-checked="false"`, true],
  ["has a stale aria-checked and a click listener", `aria-checked="false" onclick="void 0"`, true],
])("a new observer reads a switch that %s as the first one does", async ([, attributes, checked], { open, page }) => {
  const { observer, click } = await open(`<input type="checkbox" role="switch" aria-label="It" ${attributes}>`);
  await click("It");
  expect((await observer.find("It")).checked).toBe(checked);
  await observer.close();
  const second = await observe(page);
  expect((await second.find("It")).checked).toBe(checked);
  await second.close();
});

test("a brief clickable message with no toast class is told", async ({ open }) => {
  const { click } = await open(`<button onclick="note()">Archive</button><script>
    async function note() {
      document.body.insertAdjacentHTML("beforeend", '<div id="undo" style="cursor: pointer">Archived. Click to undo</div>');
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      undo.remove();
    }</script>`);
  expect((await click("Archive")).messages).toEqual(["Archived. Click to undo"]);
});

test("hasPopup has the popup's kind, and a reading says it only where no state does", async ({ open }) => {
  const { observer } = await open(`<button aria-haspopup="true">More</button>
    <button aria-haspopup="listbox" aria-expanded="false">Soil</button><button aria-haspopup="false">Save</button>`);
  const { text, elements } = await observer.read();
  expect(elements.map(({ hasPopup }) => hasPopup)).toEqual(["menu", "listbox", undefined]);
  expect(text).toMatch(/button "More" has popup\n.* button "Soil" collapsed\n.* button "Save"$/);
});
