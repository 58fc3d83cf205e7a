// Widgets that take their input in a way of their own.
import { expect } from "vitest";
import { FILLER } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

const at = (style) => `style="position: absolute; ${style}"`;

test("fill wakes a field that waits for a keypress", async ({ open, page }) => {
  const { act } = await open(`<input aria-label="It" onkeypress="note.textContent = 'Awake'"><p id="note"></p>`);
  expect((await act("fill", "It", "kale")).text).toContain("Awake");
  expect(await page.inputValue("input")).toBe("kale");
});

test("fill clicks no field, and one that a click unlocks takes that click as a step", async ({ open, page }) => {
  const { act } = await open(`<input aria-label="Link" onclick="fetch('/reply', { method: 'POST' })">
    <input aria-label="Name" id="who" readonly onclick="readOnly = false">`);
  expect((await act("fill", "Link", "kale")).requests).toEqual([]);
  await expect(act("fill", "Name", "Ann")).rejects.toThrow(/is read-only; click it first/);
  await act("click", "Name");
  await act("fill", "Name", "Ann");
  expect(await page.inputValue("#who")).toBe("Ann");
});

test("a field that adds each pressed key itself does not get the last one twice", async ({ open, page }) => {
  await (await open('<input aria-label="It" onkeypress="value += event.key; return false">')).act("fill", "It", "kale");
  expect(await page.inputValue("input")).toBe("kale");
});

test("a field may complete the text with a selected tail", async ({ open, page }) => {
  const { act } = await open(
    `<input aria-label="It" oninput="const n = value.length; value = 'London'; setSelectionRange(n, 6)">`,
  );
  await act("fill", "It", "Lon");
  expect(await page.inputValue("input")).toBe("London");
});

const thumb = (name, value) =>
  `<div role="slider" tabindex="0" aria-label="${name}" aria-valuenow="${value}" ${at(`left: ${value}%; width: 16px; height: 16px`)}
    onkeydown="ariaValueNow = +ariaValueNow + (event.key === 'ArrowRight' ? 10 : -10)"></div>`;

test("a thumb is set under the slider's marks, and never past the other thumb", async ({ open }) => {
  const { act } = await open(
    `<div style="position: relative; height: 16px">${thumb("From", 20)}${thumb("To", 50)}<div ${at("inset: 0; height: 40px")}>0 50 100</div></div>`,
  );
  expect((await act("fill", "From", "40")).text).toContain('"20"→"40"');
  await expect(act("fill", "To", "30")).rejects.toThrow("cannot pass the other thumb, at 40");
});

const LIST = `<div id="list" role="listbox" hidden onclick="event.target.classList.toggle('selected')">
  <div style="cursor: pointer" class="selected">Kale</div><div style="cursor: pointer">Leek</div><div style="cursor: pointer">Bean</div></div>`;
const chosen = (page) => page.locator(".selected").allTextContents();

test("select opens a list through the value that covers its field, and undoes no choice", async ({ open, page }) => {
  const { act } = await open(`<div style="position: relative; width: 200px" onmousedown="list.hidden = false">
    <span><input role="combobox" aria-label="Crops" readonly aria-controls="list" style="opacity: 0"></span><span ${at("inset: 0")}>1 crop</span></div>${LIST}`);
  await expect(act("select", "Crops", "Kale")).rejects.toThrow(/may have "Kale" chosen already/);
  await act("select", "Crops", ["Leek", "Bean"]);
  expect(await chosen(page)).toEqual(["Kale", "Leek", "Bean"]);
});

test("select chooses nothing for words that are no option, and clicks a plain button once", async ({ open, page }) => {
  const { act } = await open(`<button aria-haspopup="listbox" onclick="list.hidden = false">Crops</button>${LIST}
    <button onclick="nextSibling.firstChild.remove()">Archive</button><div>${"<p><button>Edit</button><button>Copy</button></p>".repeat(3)}</div>`);
  await expect(act("select", "Archive", "Oldest")).rejects.toMatchObject({ code: "bad-value" });
  expect(await page.locator("p").count()).toBe(2);
  await expect(act("select", "Crops", "Leek / Early")).rejects.toMatchObject({ code: "bad-value" });
  expect(await chosen(page)).toEqual(["Kale"]);
});

test("a card that cannot be lifted is not dragged by its neighbour", async ({ open, page }) => {
  const { observer } = await open(`<div style="display: flex; gap: 50px; user-select: none"><div><p>Locked</p></div>
    <div><p draggable="true" ondragstart="window.hit = 1">Payroll</p></div></div><p ondrop="0">Trash</p>`);
  await observer.act({ action: "drag", text: "Locked", to: "Trash" });
  expect(await page.evaluate("window.hit")).toBeUndefined();
});

test("select uses a list that is open already", async ({ open, page }) => {
  const { act } = await open(`<input aria-label="Crop" aria-haspopup="listbox" aria-controls="list" readonly id="field">
    <div id="list" role="listbox" onclick="field.value = event.target.textContent; hidden = true"><div role="option">Kale</div><div role="option">Leek</div></div>`);
  await act("select", "Crop", "Leek");
  expect(await page.inputValue("input")).toBe("Leek");
});

test.for([
  [
    "an hour under a clock's mask",
    `<div style="position: relative; height: 200px"><div ${at("inset: 0")} onclick="window.hit = 1"></div>
      <div style="pointer-events: none"><span role="option">Go</span></div></div>`,
  ],
  [
    "a control between two wide sticky columns",
    `<div style="width: 600px; overflow: auto; display: flex"><div style="flex: 0 0 330px; position: sticky; left: 0; background: white">Name</div>
      <div style="flex: 0 0 2000px; text-align: center"><button onclick="window.hit = 1">Go</button></div>
      <div style="flex: 0 0 200px; position: sticky; right: 0; background: white">Sum</div></div>`,
  ],
  [
    "the namesake in a dialog that covers the other",
    `<button>Go</button><div role="dialog" ${at("top: 0; left: 0; width: 300px; height: 99px; background: white")}><button onclick="window.hit = 1">Go</button></div>`,
  ],
  [
    "an icon that only a floating pseudo-element draws",
    '<style>a::before { content: "⚑"; float: right }</style><div style="width: 20px; height: 20px"><a href="#" title="Go" aria-label="Go" onclick="window.hit = 1"></a></div>',
  ],
  ["the title on which a tree's item listens", '<div role="treeitem"><span onclick="window.hit = 1">Go</span></div>'],
  [
    "the cell that has the words",
    '<table width="900"><tr onclick="0"><td width="800">Kale<td onclick="window.hit = 1" role="none"><b>Go</b></table>',
  ],
])("a click reaches %s", async ([, html], { open, page }) => {
  await (await open(html)).observer.act({ action: "click", query: "Go" });
  expect(await page.evaluate("window.hit")).toBe(1);
});

test.for([
  [
    "a box in a tree's item",
    '<div role="treeitem"><span class="checkbox" style="display: inline-block; width: 14px; height: 14px" onclick="dataset.checked = window.hit = true"></span>Logs</div>',
  ],
  [
    "a box that leaves the press to its menu item",
    '<div role="menuitem" onclick="firstChild.checked = window.hit = true"><input type="checkbox" style="pointer-events: none">Logs</div>',
  ],
])("check sets %s", async ([, html], { open, page }) => {
  await (await open(html)).act("check", "Logs");
  expect(await page.evaluate("window.hit")).toBe(true);
});

const rows = (grip) => `<ul>${["Kale", "Leek", "Bean"].map((name) => `<li>${grip} <span>${name}</span>`).join("")}</ul>
  <script>let held; onmousedown = ({ target }) => target.matches("i") ? (held = target.closest("li"), false) : true;
  onmouseup = ({ target }) => held && target.closest("li").before(held)</script>`;

test("a row is dragged by its grip, and a drag that only selects is refused", async ({ open, page }) => {
  const { observer } = await open(rows('<i style="cursor: grab">⠿</i>'));
  const step = { action: "drag", text: "Bean", to: "Kale" };
  await observer.act(step);
  expect(await page.locator("span").allTextContents()).toEqual(["Bean", "Kale", "Leek"]);
  await page.evaluate("for (const grip of document.querySelectorAll('i')) grip.remove(); held = undefined");
  await expect(observer.act(step)).rejects.toThrow("only selected text");
});

test("a drag by a distance is stored as one between two points", async ({ open, page }) => {
  const { observer } = await open(
    `<button style="margin: 99px" onmousedown="from = event.x">Divider</button><script>onmouseup = ({ x }) => (moved = x - from)</script>`,
  );
  let stored;
  observer.onStep(({ step }) => (stored = step()));
  await observer.act({ action: "drag", query: "Divider", by: { x: -40, y: 0 } });
  expect([await page.evaluate("moved"), stored.to.x - stored.at.x]).toEqual([-40, -40]);
});

const virtual = (title) =>
  `<div>${title}</div><div style="height: 200px; overflow: auto; overflow-anchor: none" onscroll="draw(this)"><div style="height: 1000px; box-sizing: border-box"></div></div>`;
const VIRTUAL = `${virtual("North")}${virtual("South")}<script>
  function draw({ scrollTop, firstChild: body }) {
    const first = Math.min(39, Math.floor(scrollTop / 20));
    body.style.paddingTop = first * 20 + "px";
    body.innerHTML = Array.from({ length: 11 }, (_, n) => '<div style="height: 20px">Bed ' + (first + n) + "</div>").join("");
  }
  const panes = [...document.querySelectorAll("[onscroll]")]; panes.forEach(draw)</script>`;

test("a scroll to words seeks them in the list that is named, and puts back a list that lacks them", async ({
  open,
  page,
}) => {
  const { observer } = await open(VIRTUAL);
  const tops = () => page.evaluate("panes.map(({ scrollTop }) => scrollTop > 0)");
  await expect(observer.act({ action: "scroll", query: "Bed 900", in: "North" })).rejects.toThrow(
    "Scrolling did not bring it",
  );
  expect(await tops()).toEqual([false, false]);
  const { text, messages } = await observer.act({ action: "scroll", query: "Bed 37", in: "South" });
  expect([text, messages]).toEqual([expect.stringContaining("| Bed 37"), []]);
  expect(await tops()).toEqual([false, true]);
});

test("a scroll ends where the words stop changing, though the page is drawn anew", async ({ open, page }) => {
  const { observer } =
    await open(`<div style="height: 99px; overflow: hidden" onwheel="turns++; bed.replaceWith(bed.cloneNode(true))">
    <button id="bed">Bed</button><p style="height: 900px">Kale</p></div><script>let turns = 0</script>`);
  await observer.act({ action: "scroll", value: "bottom" });
  expect(await page.evaluate("turns")).toBeLessThanOrEqual(10);
});

test("a scroll to words follows a feed that loads more at its end", async ({ open }) => {
  const { observer } = await open(`<p style="height: 2000px">Page 1</p><script>
    let n = 1; const more = () => fetch("/reply?ms=80").then(() => document.body.insertAdjacentHTML("beforeend", '<p style="height: 2000px">Page ' + ++n));
    onscroll = () => scrollY + innerHeight >= document.body.scrollHeight && more()</script>`);
  expect((await observer.act({ action: "scroll", query: "Page 3" })).text).toContain("Page 3");
});

const part = (title, body) => `<div class="part"><div class="title">${title}</div>${body}</div>`;

test("`in` takes a plain title, and never the control of the next part", async ({ open, page }) => {
  const { observer } =
    await open(`${FILLER}<section>${part("Owner", "<p>Nobody</p>")}<div class="title second">Labels</div>
    <button onclick="window.hit = 'labels'">Edit</button><span onclick="0"></span><p>Kale</p><div class="title">Beds</div><p>Kale</p></section>`);
  await observer.act({ action: "click", query: "Edit", in: "Labels" });
  expect(await page.evaluate("window.hit")).toBe("labels");
  for (const place of ["Owner", "Beds"])
    await expect(observer.act({ action: "click", query: "Edit", in: place })).rejects.toMatchObject({
      code: "not-found",
    });
  await observer.act({ action: "highlight", query: "Kale", in: "Beds" });
  expect(await page.evaluate("getSelection().anchorNode.parentNode.previousSibling.textContent")).toBe("Beds");
});

test("a role may stand before a label with no quotes, unless the page says just that", async ({ open }) => {
  const { observer } = await open('<button>Save</button><a href="#a">account</a><button>link account</button>');
  const cause = async (query) => (await observer.act({ action: "click", query })).text.split(":")[0];
  expect([await cause("button Save"), await cause("link account")]).toEqual([
    'click button "Save"',
    'click button "link account"',
  ]);
});

test("`in` takes a ref, and a role alone names the only such control in a row", async ({ open, page }) => {
  const { observer, refOf } = await open(`<p>Sow kale</p><textarea aria-label="Note">Sow kale today</textarea>
    <ul><li>Leek <input type="checkbox" aria-label="Pick"><li>Bean <input type="checkbox" aria-label="Pick"></ul>`);
  expect((await observer.act({ action: "highlight", text: "kale", in: await refOf("Note") })).text).toContain(
    'selected: "kale"',
  );
  await observer.act({ action: "check", query: "checkbox", in: "Bean" });
  expect(await page.locator("li:has(:checked)").allInnerTexts()).toEqual([expect.stringContaining("Bean")]);
});

test("a chip's words name the chip, and never its cross", async ({ open, page }) => {
  const cross = '<svg width="12" height="12" onclick="window.hit = 1"></svg>';
  const { observer } = await open(`<div role="button" aria-label="Kale, sown">Kale${cross}</div>`);
  expect((await observer.act({ action: "click", query: "Kale" })).text).toMatch(/^click button/);
  expect(await page.evaluate("window.hit")).toBeUndefined();
});

test("a button that moves as a field loses the focus is still clicked, once", async ({ open, page }) => {
  const { act } =
    await open(`<input aria-label="Tags" onblur="chips.remove()"><div id="chips" style="height: 90px">Kale</div>
    <p><button onclick="clicks++">Save</button></p><div style="height: 200px"></div><script>let clicks = 0</script>`);
  await act("fill", "Tags", "leek");
  await act("click", "Save");
  expect(await page.evaluate("clicks")).toBe(1);
});
