import { expect } from "vitest";
import { observe } from "../../src/index.ts";
import { labelsOf } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

const LOG = "<script>const log = []</script>";
const logOf = (page) => page.evaluate("log");

test("clicks, keys and text arrive as trusted events", async ({ open, page }) => {
  const { act } = await open(`${LOG}<button>Go</button><input aria-label="Name"><script>
    for (const type of ["click", "dblclick", "input", "keyup"]) addEventListener(type, (e) => e.isTrusted && log.push(e.key ?? type))</script>`);
  await act("dblclick", "Go");
  await act("fill", "Name", "Leek");
  await act("press", "Name", "ctrl+a");
  await act("press", undefined, "é");
  expect(await logOf(page)).toEqual(["click", "click", "dblclick", "input", "Shift", "a", "Control", "input"]);
  expect(await page.inputValue("input")).toBe("é");
});

test("a row's action that waits beside the page is shown by hovering over the row", async ({ open, page }) => {
  const { act } =
    await open(`${LOG}<style>.actions { position: relative; left: -9999em } tr:hover .actions { position: static }</style>
    <table><tr><td>Kale<div class=actions><button onclick="log.push('hit')">Edit</button></div></table>`);
  await act("click", "Edit");
  expect(await logOf(page)).toEqual(["hit"]);
});

test("a control under a sticky bar is scrolled clear of it", async ({ open, page }) => {
  const { act } = await open(`${LOG}<div style="position: fixed; inset: 0 0 35% 0; background: white">Bar</div>
    <button style="margin: 2000px 0" onclick="log.push('hit')">Go</button>`);
  await act("click", "Go");
  expect(await logOf(page)).toEqual(["hit"]);
});

test("a control far down a scaled cross-site frame is hit", async ({ open, site }) => {
  const frame = site.crossSite(
    site.add('<button style="margin: 900px 200px" onclick="this.after(\'Paid\')">Pay</button>'),
  );
  const { act } = await open(
    `<iframe src="${frame}" style="margin-top: 2000px; scale: .7; padding: 20px" width="500"></iframe>`,
  );
  expect((await act("click", "Pay")).lines.added).toEqual(["| Paid"]);
});

test("a cover over a frame is named", async ({ open, site }) => {
  const { act } = await open(
    `<iframe src="${site.add("<button>Pay</button>")}"></iframe><div id="veil" style="position: fixed; inset: 0"></div>`,
  );
  await expect(act("click", "Pay")).rejects.toMatchObject({
    code: "covered",
    message: expect.stringContaining("div#veil"),
  });
});

test("a cover that appears with the pointer gets no click", async ({ open, page }) => {
  const { act } = await open(
    `${LOG}<button onmouseover="trap.hidden = false">Go</button><div id="trap" hidden onclick="log.push('trap')" style="position: fixed; inset: 0">Subscribe</div>`,
  );
  await expect(act("click", "Go")).rejects.toThrow(/covered by "Subscribe".* came with the pointer/);
  expect(await logOf(page)).toEqual([]);
});

test("a card is clicked beside the button in its middle", async ({ open, page }) => {
  const { act } =
    await open(`${LOG}<div onclick="log.push(event.target.localName)" style="cursor: pointer; display: grid; place-items: center; height: 200px; position: relative">
    <span style="position: absolute; top: 0; left: 0">Leek</span><button>Delete</button></div>`);
  await act("click", "Leek");
  expect(await logOf(page)).toEqual(["div"]);
});

test.for([
  [
    "an empty link that stretches over its card",
    '<style>a::after { content: ""; position: absolute; inset: 0 }</style>Leek <a href="#" aria-label="It"></a>',
  ],
  [
    "a transparent checkbox under its drawing",
    '<input type="checkbox" aria-label="It" style="opacity: 0"><i style="position: absolute; inset: 0"></i>',
  ],
])("%s is clicked", async ([, html], { open, page }) => {
  const { act } = await open(`${LOG}<div style="position: relative" onclick="log.push('hit')">${html}</div>`);
  await act("click", "It");
  expect(await logOf(page)).toEqual(["hit"]);
});

test("a tooltip that opens inside a button does not stop its click", async ({ open, page }) => {
  const { act } = await open(
    `${LOG}<button onmouseenter="this.append(' Saves the draft')" onclick="log.push('hit')">Save</button>`,
  );
  await act("click", "Save");
  expect(await logOf(page)).toEqual(["hit"]);
});

test("a row that scrolling recycles is not clicked in place of the one meant", async ({ open, page }) => {
  const { act } =
    await open(`${LOG}<ul style="margin: 3000px 0"><li><span id="name1">Tea</span> <button onclick="log.push(name1.textContent)">Delete</button></ul>
    <script>onscroll = () => (name1.textContent = "Jam")</script>`);
  await expect(act("click", "Delete")).rejects.toMatchObject({ code: "stale-ref" });
  expect(await logOf(page)).toEqual([]);
});

test("a ref into a frame that has a new document is refused until that is told", async ({ open, page, site }) => {
  const { act, observer } = await open(`<iframe src="${site.add("<button>Pay</button>")}"></iframe>`);
  await page.frames()[1].goto(site.add("<p>Another bill</p><button>Pay</button>"));
  await expect(act("click", "Pay")).rejects.toMatchObject({ code: "stale-ref" });
  await observer.changes();
  expect((await act("click", "Pay")).settled).toBe(true);
});

test.for([
  ["an upper-cased value", "oninput='value = value.toUpperCase()'", "ab1", "AB1"],
  ["a formatted number", "oninput='value = value.replace(/^(\\d{3})(\\d{4})$/, `($1) $2`)'", "5551234", "(555) 1234"],
  ["a dialling code", "oninput='value = `+1 ` + value'", "555 0100", "+1 555 0100"],
  ["a field that the focus unlocks", "readonly onfocus='readOnly = false'", "ann", "ann"],
  ["a field shrunk to a pixel", "style='width: 1px; height: 1px; padding: 0; border: 0'", "ann", "ann"],
  ["a field that takes only key presses", "onbeforeinput='return false' onkeypress='value += event.key'", "abc", "abc"],
])("fill accepts %s", async ([, attributes, value, held], { open, page }) => {
  await (await open(`<input aria-label="Field" ${attributes}>`)).act("fill", "Field", value);
  expect(await page.inputValue("input")).toBe(held);
});

test.for([
  ['<input aria-label="It" oninput="value = value.replace(/\\D/g, \'\')">', "fill", "a1", "not-kept", /now holds "1"/],
  [
    '<input aria-label="It" value="x" oninput="setTimeout(() => (this.value = \'x\'), 200)">',
    "fill",
    "y",
    "not-kept",
    /now holds "x"/,
  ],
  ['<input aria-label="It" readonly>', "fill", "a", "read-only", /read-only/],
  [
    '<input aria-label="It" style="width: 1px; padding: 0; border: 0"><p style="position: fixed; inset: 0; margin: 0">Wait</p>',
    "fill",
    "a",
    "covered",
    /Wait/,
  ],
  ['<input aria-label="It" maxlength="2">', "fill", "abc", "bad-value", /at most 2/],
  ['<input aria-label="It" type="number">', "fill", "many", "bad-value", /takes a number/],
  ['<input aria-label="It" type="range" max="5">', "fill", "9", "bad-value", /on its scale/],
  ["<button>It</button>", "fill", "a", "wrong-control", /not a text field/],
  [
    '<input aria-label="It" type="checkbox" onclick="return false">',
    "check",
    undefined,
    "not-kept",
    /left it unchecked/,
  ],
  ["<button>It</button>", "check", undefined, "wrong-control", /not a checkbox/],
  [
    '<select aria-label="It" onchange="selectedIndex = 0"><option>A<option>B</select>',
    "select",
    "B",
    "not-kept",
    /now shows "A"/,
  ],
  ['<select aria-label="It"><option>A<option disabled>B</select>', "select", "B", "disabled", /option "B" disabled/],
  ['<button aria-disabled="true">It</button>', "click", undefined, "disabled", /disabled/],
  ['<button style="pointer-events: none">It</button>', "click", undefined, "out-of-reach", /pointer-events/],
  ['<input aria-label="It" type="file">', "upload", "missing.txt", "bad-value", /no file/],
  ["<button>It</button>", "press", "Entr", "bad-input", /Unknown key "Entr"/],
])("%s refuses %s %s", async ([html, action, value, code, message], { open }) => {
  const { act } = await open(html);
  await expect(act(action, "It", value)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test("select takes several options, and opens a dropdown made of plain elements", async ({ open, page }) => {
  const { act } = await open(`<select multiple aria-label="Crops"><option>Leek<option>Kale<option>Pea</select>
    <div role="combobox" id="soil" aria-label="Soil" onclick="list.hidden = false">Clay</div>
    <div role="listbox" id="list" hidden onclick="soil.textContent = event.target.textContent; hidden = true"><p role="option">Loam</p></div>`);
  expect((await act("select", "Crops", ["Pea", "leek"])).diff.stateChanged[0].element.value).toBe("Leek, Pea");
  await act("select", "Soil", "Loam");
  expect(await page.textContent("#soil")).toBe("Loam");
});

test.for([
  ['<label for="f">Photo</label><input type="file" id="f" hidden onchange="this.after(files[0].name)">'],
  ['<button onclick="f.click()">Photo</button><input type="file" id="f" hidden onchange="this.after(files[0].name)">'],
])("upload reaches the input of %s", async ([html], { open }) => {
  expect((await (await open(html)).act("upload", "Photo", "LICENSE")).lines.added).toEqual(["| LICENSE"]);
});

test.for([
  [
    "drag and drop",
    '<p draggable="true">Task</p><p ondragover="return false" ondrop="this.after(\'Dropped\')" style="margin-top: 200px">Done</p>',
  ],
  [
    "mouse events",
    '<p onmousedown="held = true">Task</p><p onmouseup="held && this.after(\'Dropped\')" style="margin-top: 200px">Done</p>',
  ],
])("drag works with %s", async ([, html], { open }) => {
  const { act, refOf } = await open(html);
  expect((await act("drag", "Task", undefined, { to: await refOf("Done") })).lines.added).toEqual(["| Dropped"]);
});

test("scrolling brings what the page loads on the way", async ({ open }) => {
  const { act } = await open(`<div style="height: 3000px"></div><p id="end">End</p><script>
    new IntersectionObserver(([seen]) => seen.isIntersecting && setTimeout(() => end.insertAdjacentHTML("afterend", "<button>More</button>"), 100)).observe(end)</script>`);
  expect((await act("scroll", undefined, "down")).diff.added).toEqual([]);
  expect(labelsOf((await act("scroll", undefined, "bottom")).diff.added)).toEqual(["More"]);
});

const ASK = `${LOG}<button onclick="log.push(confirm('Sure?'), prompt('Name?', 'Leek'))">Ask</button>`;

test.for([
  [undefined, [false, null], "dismissed"],
  ["accept", [true, "Leek"], "accepted"],
  [({ type }) => (type === "prompt" ? "Kale" : true), [true, "Kale"], "accepted"],
])("with the policy %s, dialogs give %j", async ([dialogs, answers, answer], { open, page }) => {
  const outcome = await (await open(ASK, { dialogs })).act("click", "Ask");
  expect(await logOf(page)).toEqual(answers);
  expect(outcome.dialogs[0]).toEqual({ type: "confirm", message: "Sure?", answer });
});

test("an action's own dialog policy lasts for that action", async ({ open, page }) => {
  const { act } = await open(ASK);
  await act("click", "Ask", undefined, { dialogs: "accept" });
  await act("click", "Ask");
  expect(await logOf(page)).toEqual([true, "Leek", false, null]);
});

test("the caller's own dialog listener answers first", async ({ open, page }) => {
  const { act } = await open(ASK);
  page.on("dialog", (dialog) => dialog.accept("Pea"));
  await act("click", "Ask");
  expect(await logOf(page)).toEqual([true, "Pea"]);
});

test.for([
  ["a button", `<button id="bed" onmousemove="requestAnimationFrame(pick)">Bed</button>`],
  [
    "a button with a repeating timer",
    `<button id="bed" onclick="clearInterval(loop)"
       onmouseover="loop = setInterval(() => {}, 500); new ResizeObserver(pick).observe(this)">Bed</button>`,
  ],
  [
    "an animation loop",
    `<button id="bed" onmousemove="isUnder = true">Bed</button>
     <script>(function draw() { if (window.isUnder) pick(); requestAnimationFrame(draw) })()</script>`,
  ],
])("%s that answers the pointer in its next frame has done so before the press", async ([, html], { open }) => {
  const { act } = await open(`${html}<p id="note"></p><script>
    let picked = "Nothing";
    const pick = () => (picked = "Leek");
    bed.onmousedown = () => (note.textContent = picked);
  </script>`);
  expect((await act("click", "Bed")).lines.added).toEqual(["| Leek"]);
});

test("a frame that the hook cannot hear of is drawn before the press", async ({ page, site }) => {
  await page.goto(
    site.add(`<button id="bed" onmousemove="nextFrame(pick)">Bed</button><p id="note"></p><script>
      const nextFrame = requestAnimationFrame;
      let picked = "Nothing";
      const pick = () => (picked = "Leek");
      bed.onmousedown = () => (note.textContent = picked);
    </script>`),
  );
  const observer = await observe(page);
  const [{ ref }] = (await observer.read()).elements;
  expect((await observer.act({ action: "click", ref })).lines.added).toEqual(["| Leek"]);
});

test("a click that is refused, as the pointer has taken its target away, leaves later presses alone", async ({
  open,
  page,
}) => {
  const { act } = await open(`<button onmousemove="requestAnimationFrame(() => this.remove())">Shy</button>
    <p><button onclick="this.textContent = 'Sown'">Sow</button>`);
  await expect(act("click", "Shy")).rejects.toMatchObject({ code: "stale-ref" });
  await page.getByText("Sow").click();
  expect(await page.getByRole("button").textContent()).toBe("Sown");
});
