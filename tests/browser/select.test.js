// Dropdowns of every make.
import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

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

test("a select that finds no list leaves a field's text as it was", async ({ open, page }) => {
  const { act } = await open('<input aria-label="It" value="Ann Lee">');
  await expect(act("select", "It", "Bob")).rejects.toMatchObject({ code: "bad-value" });
  expect(await page.inputValue("input")).toBe("Ann Lee");
});

test("a longer option that stays chosen is not taken for the one that was asked for", async ({ open }) => {
  const { act } = await open(`<button onclick="list.hidden = false">Ship: Express Plus</button>
    <ul id="list" role="listbox" hidden onclick="hidden = true"><li role="option">Express<li role="option">Express Plus</ul>`);
  await expect(act("select", "Ship", "Express")).rejects.toMatchObject({ code: "not-kept" });
});

test("select takes the open list's option, and not another dropdown that shows the same word", async ({
  open,
  page,
}) => {
  const { observer } =
    await open(`<button role="combobox" aria-label="Labels" aria-expanded="false" id="set" onclick="list.hidden = false">None</button>
    <div role="listbox" id="list" hidden><div role="option" onclick="set.textContent = 'Default'; list.hidden = true">Default<br><i>(bug, question)</i></div></div>
    <button role="combobox" aria-label="Readme" onclick="document.title = 'Wrong'">Default</button>`);
  await observer.act({ action: "select", query: "Labels", value: "Default" });
  expect([await page.textContent("#set"), await page.title()]).toEqual(["Default", ""]);
});

test("select closes a list that stays open, which saves only then", async ({ open }) => {
  const toggle = "list.hidden = !list.hidden; this.ariaExpanded = !list.hidden; if (list.hidden) this.after('Saved')";
  const { observer } =
    await open(`<button aria-haspopup="listbox" aria-expanded="false" onclick="${toggle}">Labels</button>
    <div role="listbox" id="list" hidden onclick="event.target.ariaSelected = true"><div role="option">bug</div><div role="option">idea</div></div>`);
  expect((await observer.act({ action: "select", query: "Labels", value: ["bug", "idea"] })).text).toContain("Saved");
});

/** It draws five options and shows three, has a scroll bar of its own, and its value stands beside its field. */
const wheelList = (
  first,
) => `<div style="display: flex"><div id="face" style="cursor: pointer">None <img alt="down"></div>
  <input role="combobox" aria-label="It" readonly onclick="window.list.hidden = false"></div>
  <div id="list" hidden style="position: relative; height: 60px; overflow: clip">
    <div id="rows"></div><div onclick="0" style="position: absolute; inset: 0 0 0 auto; width: 8px; background: black"></div>
  </div><script>
  let first = ${first};
  const row = (n) => '<div style="height: 20px; cursor: pointer">Bed ' + (first + n) + "</div>";
  const draw = () => (rows.innerHTML = [0, 1, 2, 3, 4].map(row).join(""));
  rows.onwheel = ({ deltaY }) => draw((first = Math.max(0, Math.min(first + Math.round(deltaY / 20), 12))));
  rows.onclick = ({ target }) => { face.firstChild.data = target.textContent + " "; list.hidden = true };
  draw()</script>`;

test.for([
  ["below", 0, "Bed 9"],
  ["above", 10, "Bed 2"],
])(
  "select wheels to an option %s those in sight, and knows it beside the field",
  async ([, first, option], { open, page }) => {
    const { act } = await open(wheelList(first));
    await act("select", "It", option);
    expect(await page.textContent("#face")).toBe(`${option} `);
  },
);

test("select searches in a field that only turns autofill off, closes its list, and tells no passing option", async ({
  open,
  page,
}) => {
  const { act } = await open(`<span id="chips"></span>
    <input id="field" role="combobox" aria-label="It" aria-expanded="false" autocomplete="new-password">
    <div id="list" hidden></div><script>
    const beds = Array.from({ length: 40 }, (_, n) => "Bed number " + n);
    const show = (isOpen) => {
      [field.ariaExpanded, list.hidden] = [isOpen, !isOpen];
      const found = beds.filter((bed) => bed.includes(field.value)).slice(0, 3);
      list.replaceChildren();
      for (const bed of found) list.insertAdjacentHTML("beforeend", '<p style="cursor: pointer">' + bed + "</p>");
    };
    field.onclick = field.oninput = () => show(true);
    field.onblur = () => show(false);
    list.onmousedown = (event) => event.preventDefault();
    list.onclick = ({ target }) => { chips.innerHTML += "<p>" + target.textContent; field.value = ""; show(true) }</script>`);
  const { text } = await act("select", "It", ["Bed number 21", "Bed number 35"]);
  expect([await page.textContent("#chips"), await page.isHidden("#list")]).toEqual([
    "Bed number 21Bed number 35",
    true,
  ]);
  expect(text).not.toContain("briefly");
});

test("a list for several choices is set, though a styled twin covers its options", async ({ open, page }) => {
  const options = Array.from({ length: 9 }, (_, n) => `<option>Bed ${n}`).join("");
  const { act } = await open(`<label for="beds">It</label><select id="beds" multiple
    style="position: absolute; width: 1px; height: 1px; padding: 0; border: 0; overflow: hidden; clip-path: inset(50%)">${options}</select><span
    style="display: inline-block; vertical-align: top; width: 300px; height: 200px; background: grey"></span>`);
  await act("select", "It", ["Bed 2", "Bed 7"]);
  expect(await page.evaluate("[...beds.selectedOptions].map(({ text }) => text)")).toEqual(["Bed 2", "Bed 7"]);
});

test("a dropdown that is named by its value keeps its ref", async ({ open }) => {
  const { observer, reading } = await open(`<p role="combobox" tabindex="0"></p>
    <div id="box" role="combobox" aria-labelledby="shown" onclick="list.hidden = false"><span id="shown">Leek</span></div>
    <div id="list" hidden onclick="shown.textContent = event.target.textContent; hidden = true">
    <p role="option">Leek</p><p role="option">Kale</p></div>`);
  const { ref } = reading.elements.find(({ label }) => label === "Leek");
  const { diff } = await observer.act({ action: "select", ref, value: "Kale" });
  expect([diff.added, diff.removed]).toEqual([[], []]);
});

test("an option that calls itself unchecked is clicked", async ({ open, page }) => {
  const { act } = await open(`<div id="box" role="combobox" aria-label="It" onclick="list.hidden = false">None</div>
    <div id="list" role="listbox" hidden onclick="box.textContent = event.target.textContent; hidden = true">
    <p role="option" data-state="unchecked">Leek</p><p role="option" data-state="unchecked">Kale</p></div>`);
  await act("select", "It", "Kale");
  expect(await page.textContent("#box")).toBe("Kale");
});

test("words far before a dropdown that has a name do not name it", async ({ open }) => {
  const { observer } = await open(`<p>More</p>${'<a href="#page">Page</a> '.repeat(5)}
    <select aria-label="Page size"><option>10<option>20</select>`);
  await expect(observer.act({ action: "select", text: "More", value: "20" })).rejects.toThrow(/Cannot select "More"/);
});

/** It stays open for several choices, and its button counts them. */
const several = ({ footer = "", onShut = "" } = {}) => `<p>Crops</p><a href="#help">Help</a>
  <button id="box" aria-haspopup="listbox" aria-expanded="false">Crops 0 chosen</button>
  <div id="popup" hidden><div id="list" role="listbox"><p role="option">Leek</p><p role="option">Kale</p></div>${footer}</div><script>
  box.onclick = () => {
    [box.ariaExpanded, popup.hidden] = [popup.hidden, !popup.hidden];
    if (popup.hidden) { ${onShut} }
  };
  list.onclick = ({ target }) => {
    target.ariaSelected = true;
    box.textContent = "Crops " + list.querySelectorAll("[aria-selected=true]").length + " chosen";
  }</script>`;
const BOTH = { action: "select", text: "Crops", value: ["Leek", "Kale"] };

test.for([
  ["is closed", "", true],
  ["stays open if it has a button that saves it", "<button>Apply</button>", false],
])("a button's list for several choices %s", async ([, footer, isShut], { open, page }) => {
  await (await open(several({ footer }))).observer.act(BOTH);
  expect([await page.textContent("#box"), await page.isHidden("#popup")]).toEqual(["Crops 2 chosen", isShut]);
});

test("choices that are dropped as their list closes are a refusal", async ({ open }) => {
  const { observer } = await open(several({ onShut: "box.textContent = 'Crops 0 chosen'" }));
  await expect(observer.act(BOTH)).rejects.toMatchObject({ code: "not-kept" });
});

test.for([
  ["the text that was typed to find it", ""],
  ["a message that names it", "note.innerHTML = '<b onclick=0>York is sold out</b>'"],
])("an option that is not taken is not shown by %s", async ([, onPick], { open }) => {
  const { act } =
    await open(`<span id="note"></span><input id="field" role="combobox" aria-label="It" aria-expanded="false">
    <div id="towns" hidden onmousedown="event.preventDefault()" onclick="${onPick}"><p role="option">York</p></div><script>
    const show = (isOpen) => ([field.ariaExpanded, towns.hidden] = [isOpen, !isOpen]);
    field.oninput = () => show(true);
    field.onblur = () => show(false)</script>`);
  await expect(act("select", "It", "York")).rejects.toMatchObject({ code: "not-kept" });
});

test("chips that can be clicked show that the choices were taken", async ({ open, page }) => {
  const { act } =
    await open(`<span id="chips"></span><input aria-label="It" onfocus="menu.hidden = false" onblur="menu.hidden = true">
    <div id="menu" hidden onmousedown="event.preventDefault()">${["Leek", "Kale", "Bean"].map((name) => `<p onclick="pick(this)">${name}</p>`).join("")}</div><script>
    function pick(option) {
      chips.insertAdjacentHTML("beforeend", '<b style="cursor: pointer">' + option.textContent + "</b> ");
      option.remove();
    }</script>`);
  await act("select", "It", ["Leek", "Kale"]);
  expect([await page.textContent("#chips"), await page.isHidden("#menu")]).toEqual(["Leek Kale ", true]);
});

test("a field that takes neither the pointer nor text is opened through its box, and gets no key", async ({
  open,
  page,
}) => {
  const { observer } =
    await open(`<div role="combobox" data-tip="It" onclick="beds.hidden = false" style="padding: 8px">
    <input role="combobox" aria-label="It" inputmode="none" style="pointer-events: none" onkeydown="document.title = 'typed'"></div>
    <div id="beds" role="listbox" hidden><p role="option">Leek</p></div>`);
  await expect(observer.act({ action: "select", text: "It", value: "Kale" })).rejects.toThrow(/it has \["Leek"\]/);
  expect(await page.title()).not.toBe("typed");
});

/** Each click on an option is a write, and turns that option on or off. */
const toggling = (shown) => `<script>const writes = []</script>
  <button id="box" aria-haspopup="listbox" onclick="list.hidden = !list.hidden">${shown}</button>
  <div id="list" role="listbox" hidden onclick="writes.push(event.target.ariaSelected = event.target.ariaSelected !== 'true')">
  <p role="option" aria-selected="true">Kale</p><p role="option">Leek</p></div>`;

test("select sends no click to an option that is shown as chosen, and closes the list", async ({ open, page }) => {
  await (await open(toggling("Crops: Kale"))).act("select", "Crops", "Kale");
  expect(await page.evaluate("[writes, list.hidden]")).toEqual([[], true]);
});

test("an option that its one click has turned off is a refusal, and gets no second click", async ({ open, page }) => {
  const { act } = await open(toggling("Crops"));
  await expect(act("select", "Crops", "Kale")).rejects.toThrow(/had "Kale" chosen already/);
  expect(await page.evaluate("writes")).toEqual([false]);
});

const branch = (name, isOpen, unfolds) =>
  `<div role="menuitem" aria-expanded="${isOpen}" onclick="if (${unfolds}) ariaExpanded = !(nextSibling.hidden = !nextSibling.hidden)">${name}</div><div
    ${isOpen ? "" : "hidden"}><p role="menuitem" onclick="took = '${name}'; box.textContent = window.shown ?? '${name} / Other'; menu.hidden = true">Other</p></div>`;
/** Both branches have an option called Other, and the first is open. */
const regions = ({
  unfolds = true,
  shown,
} = {}) => `<script>let took = "none"; window.shown = ${JSON.stringify(shown)}</script>
  <div id="box" role="combobox" aria-label="It" onclick="menu.hidden = false">None</div>
  <div id="menu" role="menu" hidden>${branch("Asia", true, true)}${branch("Europe", false, unfolds)}</div>`;

test.for(["Europe", "Asia"])("a path ends in the branch %s that it names", async (name, { open, page }) => {
  await (await open(regions())).act("select", "It", `${name} / Other`);
  expect(await page.evaluate("took")).toBe(name);
});

test.for([
  ["a step that does not unfold", { unfolds: false }, "none", /did not unfold "Europe"/],
  ["another path that is shown in the end", { shown: "Asia / Other" }, "Europe", /now shows "Asia \/ Other"/],
])("%s is a refusal", async ([, how, took, message], { open, page }) => {
  await expect((await open(regions(how))).act("select", "It", "Europe / Other")).rejects.toThrow(message);
  expect(await page.evaluate("took")).toBe(took);
});

/** Its first option has the keys, and calls itself selected for that. */
const billing = (trigger, take = "took = box.textContent = event.target.textContent") => `${trigger}
  <div id="list" role="listbox" hidden onclick="${take}; hidden = true">
  <p role="option" aria-selected="true">Monthly</p><p role="option">Yearly</p></div>
  <script>let took = "none"; box.onclick = () => (window.list.hidden = !window.list.hidden)</script>`;
const named = (name) => `<div id="box" role="combobox" tabindex="0" aria-label="${name}">Choose</div>`;
const selectMonthly = ({ observer, reading }) =>
  observer.act({ action: "select", ref: reading.elements[0].ref, value: "Monthly" });

test.for([
  ["its name mentions it", `<p>Step 1 of 3</p>${named("Monthly or yearly billing")}`],
  ["its name has a 1", `<p>Step 1 of 3</p>${named("Billing of passenger 1")}`],
  ["its name lists it", named("Monthly, yearly")],
  ["its name ends in it", named("Usual: Monthly")],
  ["its button mentions all options", '<button id="box" aria-haspopup="listbox">Monthly or yearly</button>'],
])("a dropdown's option that only has the keys is clicked, though %s", async ([, trigger], { open, page }) => {
  await selectMonthly(await open(billing(trigger)));
  expect(await page.evaluate("took")).toBe("Monthly");
});

const FIELD = '<input id="box" role="combobox" aria-label="It" style="border: 0">';

test.for([
  ["words that only stand beside a dropdown", `<p>Monthly</p>${FIELD}`],
  ["a button that lists an unmarked option too", '<button id="box" aria-haspopup="listbox">Monthly, Yearly</button>'],
  [
    "the name of a button that draws no words",
    '<button id="box" aria-haspopup="listbox" aria-label="Usual: Monthly"></button>',
  ],
])("a marked option is refused if it is shown only by %s", async ([, trigger], { open, page }) => {
  await expect(selectMonthly(await open(billing(trigger)))).rejects.toThrow(/may have "Monthly"/);
  expect(await page.evaluate("took")).toBe("none");
});

test("words inside a field's border show its choice, which gets no click", async ({ open, page }) => {
  await selectMonthly(await open(billing(`<div style="border: 1px solid"><span>Monthly</span>${FIELD}</div>`)));
  expect(await page.evaluate("took")).toBe("none");
});

test.for([
  ["its name", named("Monthly, yearly")],
  ["the words beside it", `<p>Monthly</p>${named("It")}`],
])("a dropdown that ignores the choice is a refusal, whatever %s said before", async ([, trigger], { open }) => {
  const html = billing(trigger, "0").replace(' aria-selected="true"', "");
  await expect(selectMonthly(await open(html))).rejects.toMatchObject({ code: "not-kept" });
});
