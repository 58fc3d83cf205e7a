// Fields that do something of their own with a value.
import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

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

test("a long slider that only keys move is paged to its value", async ({ open, page }) => {
  const { act } =
    await open(`<div id="it" role="slider" tabindex="0" aria-label="It" aria-valuemax="2000" aria-valuenow="0"
    onkeydown="ariaValueNow -= { ArrowRight: -1, ArrowLeft: 1, PageUp: -100 }[event.key] ?? 0">o</div>`);
  await act("fill", "It", "890");
  expect(await page.getAttribute("#it", "aria-valuenow")).toBe("890");
});

const CLIPPED = "position: absolute; margin: 0; clip: rect(0 0 0 0)";

test.for([
  ["itself", `<input type="range" aria-label="It" style="${CLIPPED}; width: 100%; height: 100%">`],
  [
    "by a wrapper",
    `<div style="${CLIPPED}; width: 1px; height: 1px; overflow: hidden"><input type="range" aria-label="It"></div>`,
  ],
])("a range that is clipped away %s, inside its drawn thumb, is set", async ([, range], { open, page }) => {
  const { act } = await open(
    `<div style="position: relative; width: 20px; height: 20px; background: blue">${range}</div>`,
  );
  await act("fill", "It", "37");
  expect(await valuesOf(page)).toBe("37");
});

test.for([
  ["new-password", "", "********"],
  ["new-password", 'aria-autocomplete="list"', "********"],
  ["current-password", 'role="combobox"', "********"],
  ["new-password", 'role="combobox"', "Upper Slaughter"],
  ["new-password", 'type="search"', "Upper Slaughter"],
])("a text field with autocomplete=%s %s shows %s", async ([kind, more, shown], { open }) => {
  const { observer, act } = await open(`<input aria-label="It" autocomplete="${kind}" ${more}>`);
  await act("fill", "It", "Upper Slaughter");
  expect((await observer.find("It")).value).toBe(shown);
});

test("the label of one field does not reach past it to the next", async ({ open, page }) => {
  const { observer } =
    await open(`<p>Stars</p><div><i role="radio" aria-label="star">*</i><i role="radio" aria-label="star">*</i></div>
    <p>Volume</p><input><p>Phone</p><select><option>+44</select><input>`);
  const fill = (text) => observer.act({ action: "fill", text, value: "4" });
  await expect(fill("Stars")).rejects.toMatchObject({ code: "wrong-control" });
  await fill("Phone");
  expect(await valuesOf(page)).toBe(",4");
});
