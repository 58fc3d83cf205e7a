// Fields and dropdowns that do something of their own with a value.
import { expect } from "vitest";
import { test } from "../support/browser.js";

const valuesOf = (page) => page.evaluate("[...document.querySelectorAll('input')].map(({ value }) => value).join()");
const boxes = (attributes) => `<div><input aria-label="It" ${attributes}>${`<input ${attributes}>`.repeat(3)}</div>`;

test.for([
  ["move the focus on", 'maxlength="1" oninput="nextSibling?.focus()"'],
  ["leave the focus to the user", 'maxlength="1"'],
  ["keep the last character that they get", 'oninput="value = value.slice(-1); nextSibling?.focus()"'],
])("a code is spread over boxes that %s", async ([, attributes], { open, page }) => {
  await (await open(boxes(attributes))).act("fill", "It", "4829");
  expect(await valuesOf(page)).toBe("4,8,2,9");
});

test.for([
  ["at once", "got += value + ';'; value = ''; note.textContent = 'Admitted'"],
  [
    "after a request",
    "got += value + ';'; value = ''; fetch('/reply?ms=200').then(() => (note.textContent = 'Admitted'))",
  ],
])("a field that empties itself and reacts %s gets its value once", async ([, script], { open, page }) => {
  const { act } = await open(
    `<script>let got = ""</script><input aria-label="It" oninput="${script}"><p id="note"></p>`,
  );
  expect((await act("fill", "It", "770145")).text).toContain("Admitted");
  expect(await page.evaluate("got")).toBe("770145;");
});

test("a prompt that reads keys from an unseen field gets each once", async ({ open, page }) => {
  const { act } = await open(`<div style="height: 80px"><span id="line"></span>
    <input aria-label="It" style="opacity: 0; width: 1px" onkeydown="if (event.key.length === 1) line.append(event.key); return false"></div>`);
  await act("fill", "It", "ls -a");
  expect(await page.textContent("#line")).toBe("ls -a");
});

test.for([
  ["drops a digit, and the page echoes the rest", "value = +value; note.textContent = 'Sent to ' + value", "01067"],
  ["throws the text away with a complaint", "value = ''; note.textContent = 'Digits only'", "abc"],
  ["throws the text away, having shown a hint for the focus", "value = ''", "abc"],
])("a field that %s is a refusal", async ([, script, value], { open }) => {
  const { act } = await open(
    `<input aria-label="It" onfocus="note.textContent = 'Five digits'" oninput="${script}"><p id="note"></p>`,
  );
  await expect(act("fill", "It", value)).rejects.toMatchObject({ code: "not-kept" });
});

const editor = (
  script,
) => `<div style="min-height: 60px"><textarea aria-label="It" id="keys" style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0"></textarea>
  <pre id="view">old words</pre></div><script>${script}</script>`;

test.for([
  ["takes nothing", "keys.oninput = () => (keys.value = '')"],
  ["keeps its old text", "keys.oninput = () => { view.append(keys.value); keys.value = '' }"],
])("an editor that %s is a refusal", async ([, script], { open }) => {
  await expect((await open(editor(script))).act("fill", "It", "new text")).rejects.toThrow(/now holds "old words/);
});

test("a slider that ignores keys is dragged, and refuses a value between its stops", async ({ open }) => {
  const { act } =
    await open(`<div style="width: 500px"><div id="thumb" role="slider" aria-label="It" aria-valuenow="0" style="width: 20px; height: 20px"></div></div>
    <script>onpointermove = ({ buttons, x }) => buttons && (thumb.style.marginLeft = (thumb.ariaValueNow = Math.round((x - 18) / 25) * 5) * 5 + "px")</script>`);
  expect((await act("fill", "It", "65")).diff.stateChanged[0].element.value).toBe("65");
  await expect(act("fill", "It", "12")).rejects.toThrow(/does not stop at 12/);
});

/** A dropdown with no ARIA, whose list is made anew each time. */
const dropdown = (
  take,
  options = '["Clay", "Loam", "Sandy loam"]',
) => `<p>Soil</p><div id="shown" onclick="toggle()">Clay</div><script>
  function toggle() {
    if (window.menu) return menu.remove();
    shown.insertAdjacentHTML("afterend", '<div id="menu" style="max-height: 90px; overflow: auto"></div>');
    for (const name of ${options})
      menu.append(Object.assign(document.createElement("div"), { textContent: name, onclick() { ${take}; menu.remove() } }));
  }</script>`;

test.for([
  ["shut", false],
  ["open", true],
])("select works on a plain dropdown that is %s, named by the words beside it", async ([, isOpen], { open, page }) => {
  const { observer, click } = await open(dropdown("shown.textContent = name"));
  if (isOpen) await click("Clay");
  await observer.act({ action: "select", text: "Soil", value: "loam" });
  expect(await page.textContent("#shown")).toBe("Loam");
});

test.for([
  ["ignores the choice", "0", "Loam", "not-kept", /now shows "Clay"/],
  ["takes another option", "shown.textContent = 'Sandy loam'", "Loam", "not-kept", /now shows "Sandy loam"/],
  ["lacks the option", "0", "Peat", "bad-value", /it has \["Clay","Loam","Sandy loam"\]/],
])("a plain dropdown that %s is a refusal", async ([, take, value, code, message], { open }) => {
  const { act } = await open(dropdown(take));
  await expect(act("select", "Clay", value)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test("select scrolls a list that draws only the options in sight", async ({ open, page }) => {
  const { act } =
    await open(`<div id="box" role="combobox" aria-label="Bed" onclick="list.hidden = false; draw()">None</div>
    <div id="list" role="listbox" hidden style="height: 100px; overflow: auto" onscroll="draw()"><div id="inner" style="height: 600px; box-sizing: border-box"></div></div><script>
    function draw() {
      const first = Math.floor(list.scrollTop / 20);
      inner.style.paddingTop = first * 20 + "px";
      inner.innerHTML = [0, 1, 2, 3, 4].map((n) => '<div role="option" style="height: 20px">Bed ' + (first + n) + "</div>").join("");
    }
    list.onclick = ({ target }) => { box.textContent = target.textContent; list.hidden = true }</script>`);
  await act("select", "Bed", "Bed 22");
  expect(await page.textContent("#box")).toBe("Bed 22");
});

test("select does not follow a link to see whether it opens", async ({ open }) => {
  const { act } = await open('<a href="/gone">It</a>');
  await expect(act("select", "It", "Loam")).rejects.toMatchObject({ code: "wrong-control" });
});

test("a value that loses its minus sign is refused", async ({ open }) => {
  const { act } = await open(`<input aria-label="It" oninput="value = value.replace('-', '')">`);
  await expect(act("fill", "It", "-50")).rejects.toThrow(/now holds "50"/);
});

test("emptying a field that is empty sends no key", async ({ open }) => {
  const { act } = await open('<b id="chip">Leek</b><input aria-label="It" onkeydown="chip.remove()">');
  expect((await act("fill", "It", "")).lines.removed).toEqual([]);
});

test("a code that is scanned twice is delivered twice, though the page answers alike", async ({ open, page }) => {
  const { act } = await open(`<script>const got = []</script><p id="last"></p><input aria-label="It"
    oninput="if (value.length > 3) { got.push(value); last.textContent = 'Added ' + value; value = '' }">`);
  await act("fill", "It", "4012");
  await act("fill", "It", "4012");
  expect(await page.evaluate("got")).toEqual(["4012", "4012"]);
});

test("rich text reads back with the lines that it was given", async ({ open }) => {
  const { act } = await open('<div contenteditable aria-label="It"><p>Old</p></div>');
  expect((await act("fill", "It", "Sow\nWeed\n\nReap")).diff.stateChanged[0].element.value).toBe("Sow\nWeed\n\nReap");
});

test("select leaves chosen options chosen, and closes a list that covers the page", async ({ open, page }) => {
  const { act } = await open(`<div id="box" role="combobox" aria-label="It" onclick="cover.hidden = false">Leek</div>
    <div id="cover" hidden style="position: fixed; inset: 0"><div style="position: fixed; inset: 0" onclick="0"></div>
    <div id="list" role="listbox" style="position: absolute; top: 40px">
    <p role="option" aria-selected="true">Leek</p><p role="option">Kale</p></div></div><button>Sow</button><script>
    onkeydown = ({ key }) => (cover.hidden = key === "Escape");
    list.onclick = ({ target }) => {
      target.ariaSelected = target.ariaSelected !== "true";
      box.textContent = [...list.querySelectorAll("[aria-selected=true]")].map((one) => one.textContent).join(", ");
    }</script>`);
  await act("select", "It", ["Leek", "Kale"]);
  expect([await page.textContent("#box"), await page.isHidden("#cover")]).toEqual(["Leek, Kale", true]);
});

test("select turns the wheel over a list that draws its own scrolling", async ({ open, page }) => {
  const { act } = await open(`<div id="box" role="combobox" aria-label="It" onclick="list.hidden = false">None</div>
    <div id="list" role="listbox" hidden></div><script>
    let first = 0;
    const draw = () => (list.innerHTML = [0, 1, 2].map((n) => '<div role="option">Bed ' + (first + n) + "</div>").join(""));
    list.onwheel = () => draw((first = Math.min(first + 2, 8)));
    list.onclick = ({ target }) => { box.textContent = target.textContent; list.hidden = true };
    draw()</script>`);
  await act("select", "It", "Bed 7");
  expect(await page.textContent("#box")).toBe("Bed 7");
  await expect(act("select", "It", "Bed 30")).rejects.toMatchObject({ code: "bad-value" });
});

test.for(["<body contenteditable>", "<body onload='document.designMode = &quot;on&quot;'>"])(
  "a frame that is one editor is filled: %s",
  async (body, { open }) => {
    const { observer, reading } = await open(`<iframe srcdoc="${body}<p>Old</p>"></iframe>`);
    const { diff } = await observer.act({ action: "fill", ref: reading.elements[0].ref, value: "New" });
    expect(diff.stateChanged[0].changes).toEqual(['value "Old"→"New"']);
  },
);

test("a field that empties itself and answers late gets the text once", async ({ open, page }) => {
  const { act } = await open(`<script>const got = []</script><input aria-label="It"
    oninput="if (value.length > 3) { got.push(value); value = ''; setTimeout(() => {}, 60000) }">`);
  await expect(act("fill", "It", "4012")).rejects.toThrow(/may have taken it/);
  expect(await page.evaluate("got")).toEqual(["4012"]);
});

test("boxes that move the focus late, and refuse each code alike, get each code whole", async ({ open, page }) => {
  const { act } = await open(`${boxes('maxlength="1"')}<p id="said"></p><script>const got = [];
    const all = [...document.querySelectorAll("input")];
    oninput = ({ target }) => {
      setTimeout(() => target.nextSibling?.focus(), 30);
      if (!all.every(({ value }) => value)) return;
      got.push(all.map(({ value }) => value).join(""));
      for (const box of all) box.value = "";
      said.textContent = "Invalid code";
    }</script>`);
  await act("fill", "It", "4471");
  await act("fill", "It", "9902");
  expect(await page.evaluate("got")).toEqual(["4471", "9902"]);
});

test("a secret shows neither in boxes, nor as a field has mangled it, nor as an unknown key", async ({ open }) => {
  const secrets = { PIN: "4829", KEY: "zq-81x-Lmv-93Tq" };
  const html = `${boxes('maxlength="1"')}<input aria-label="Key" oninput="value = value.replace('81', '')">`;
  const { observer, act } = await open(html, { secrets });
  expect((await act("fill", "It", secrets.PIN)).text).not.toMatch(/"\d"/);
  await expect(act("fill", "Key", secrets.KEY)).rejects.toThrow('now holds "********"');
  await expect(act("press", "Key", secrets.KEY)).rejects.toThrow('Unknown key "{{KEY}}"');
  expect((await observer.read()).text).not.toContain("Lmv");
});

test("a select that finds no list leaves a field's text as it was", async ({ open, page }) => {
  const { act } = await open('<input aria-label="It" value="Ann Lee">');
  await expect(act("select", "It", "Bob")).rejects.toMatchObject({ code: "bad-value" });
  expect(await valuesOf(page)).toBe("Ann Lee");
});

test("a longer option that stays chosen is not taken for the one that was asked for", async ({ open }) => {
  const { act } = await open(`<button onclick="list.hidden = false">Ship: Express Plus</button>
    <ul id="list" role="listbox" hidden onclick="hidden = true"><li role="option">Express<li role="option">Express Plus</ul>`);
  await expect(act("select", "Ship", "Express")).rejects.toMatchObject({ code: "not-kept" });
});

test("a long slider that only keys move is paged to its value", async ({ open, page }) => {
  const { act } =
    await open(`<div id="it" role="slider" tabindex="0" aria-label="It" aria-valuemax="2000" aria-valuenow="0"
    onkeydown="ariaValueNow -= { ArrowRight: -1, ArrowLeft: 1, PageUp: -100 }[event.key] ?? 0">o</div>`);
  await act("fill", "It", "890");
  expect(await page.getAttribute("#it", "aria-valuenow")).toBe("890");
});
