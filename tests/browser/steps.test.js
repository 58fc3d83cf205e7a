// Targets that are words or points, and what can be done to them.
import { expect } from "vitest";
import { test } from "../support/shared-tab.js";

const LOG = "<script>const log = []</script>";
const logOf = (page) => page.evaluate("log");
const logs = (name) => `onclick="log.push('${name}')"`;

test.for([
  ["an exact label before a part", `<button ${logs("no")}>Save all</button><button ${logs("yes")}>Save</button>`],
  ["a control before equal words", `<h1>Save</h1><button ${logs("yes")}>Save</button>`],
  [
    "exact words before a part of a label",
    `<button ${logs("no")}>Save all</button><p>Save</p><script>document.onclick = (e) => e.target.matches("p") && log.push("yes")</script>`,
  ],
  ["a label without its badge", `<h1>Save</h1><button ${logs("yes")}>Save (2)</button>`],
  [
    "the open dialog before what it covers",
    `<button ${logs("no")}>Save</button><div role="dialog" aria-modal="true"><button ${logs("yes")}>Save now</button></div>`,
  ],
  [
    "words under a clear overlay",
    `<div style="position: relative">Save<a href="#" aria-label="Go" ${logs("yes")} style="position: absolute; inset: 0"></a></div>`,
  ],
])("words find %s", async ([, html], { open, page }) => {
  await (await open(LOG + html)).click("Save");
  expect(await logOf(page)).toEqual(["yes"]);
});

test("a query takes a part of a label before words that are no control", async ({ open, page }) => {
  const { observer } = await open(`${LOG}<h1>Basket</h1><button ${logs("yes")}>Basket total</button>`);
  await observer.act({ action: "click", query: "Basket" });
  expect(await logOf(page)).toEqual(["yes"]);
});

test.for([
  ["<a href=#>Credit Notes</a>", "not-found", /inside a word or a number, in \[\w+\] link "Credit Notes"/],
  ["<p>Edit</p><p>Edit</p>", "ambiguous", /2 places.*"Edit" at \d+,\d+, "Edit" at/],
  ["<button hidden>Edit</button>", "not-found", /"Edit" is hidden/],
  ['<p>Edit</p><div style="position: fixed; inset: 0; background: white">Wait</div>', "covered", /Wait/],
])("in %s, the words Edit are refused", async ([html, code, message], { open }) => {
  await expect((await open(html)).click("Edit")).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("words do not reach a namesake that has replaced the control which the caller knows", async ({ open, page }) => {
  const { click } = await open(`<ul><li><b id="crop">Leek</b> <button>Delete</button></ul>`);
  await page.evaluate("crop.textContent = 'Kale'");
  await expect(click("Delete")).rejects.toMatchObject({ code: "stale-ref" });
});

test("a guess at a secret is not confirmed", async ({ open }) => {
  const { click } = await open("<p>Key: plum-otter-31</p>", { secrets: { KEY: "plum-otter-31" } });
  await expect(click("plum")).rejects.toThrow(/no text says it\.$/);
});

test("a field is found by the words beside it", async ({ open, page }) => {
  const { observer } = await open(
    `<a href="#">Town</a><table><tr><td>Street:<td><input><tr><td>Town of birth:<td><input id="town"></table>`,
  );
  await observer.act({ action: "fill", text: "Town", value: "Ely" });
  expect(await page.inputValue("#town")).toBe("Ely");
});

test("words and points are hit in a scaled cross-site frame", async ({ open, site }) => {
  const frame = site.add(`<p style="margin-top: 600px">Plot</p><canvas aria-label="Map" onclick="0"></canvas>
    <script>onclick = ({ target, offsetX }) => document.body.append(target.localName + Math.round(offsetX / 10))</script>`);
  const { click } = await open(
    `<iframe src="${site.crossSite(frame)}" style="scale: .5; margin-top: 1500px" width="500" height="300"></iframe>`,
  );
  expect((await click("Plot")).lines.added).toEqual([expect.stringMatching(/^\| p\d$/)]);
  expect((await click("Map", { at: { x: 200, y: 20 } })).text).toContain("canvas20");
});

test("a point is scrolled to, and one outside its target is refused", async ({ open, page }) => {
  const { click } = await open(
    `${LOG}<canvas aria-label="Map" width="300" height="3000" onclick="log.push(event.offsetY)"></canvas>`,
  );
  await click("Map", { at: { x: 10, y: 2900 } });
  expect(await logOf(page)).toEqual([2900]);
  await expect(click("Map", { at: { x: 301, y: 5 } })).rejects.toThrow(/300x3000 px, and the point 301,5 is outside/);
});

test("a hold lasts until the page's long press has fired, with a key down that is let go afterwards", async ({
  open,
  page,
}) => {
  const { click } = await open(`${LOG}<button onpointerdown="t = setTimeout(() => log.push('long'), 100)"
    onpointerup="clearTimeout(t); log.push(event.shiftKey)">Photo</button>`);
  await click("Photo", { hold: 600, modifiers: ["shift"] });
  await click("Photo");
  expect((await logOf(page)).slice(0, 2)).toEqual(["long", true]);
  expect((await logOf(page)).at(-1)).toBe(false);
});

test("a click is aimed once its keys are down, since they may change what lies under the point", async ({
  open,
  page,
}) => {
  const { act } = await open(`${LOG}<body onkeydown="bed.style.textAlign = 'center'">
    <div id="bed" role="option" aria-label="Leek" style="width: 300px" onclick="log.push(event.target.id)">
      <button id="bin">Delete</button></div>`);
  await act("click", "Leek", undefined, { modifiers: ["Shift"] });
  expect(await logOf(page)).toEqual(["bed"]);
});

const BIN = '<button id="bin">Delete</button>';
const SHOWS_BIN = "bin.style.display = 'block'";
const HOVER_RULE = "#bed:hover #bin { display: block }";
const FILLS = "#bed #bin { inset: 0; width: 100% }";
const bedWith = ({ on = "", css = "", inner = BIN, role = 'role="option" aria-label="Leek"' }) => `${LOG}
  <style>#bed { position: relative; width: 300px; height: 24px; text-align: center }
    #bin { display: none; position: absolute; inset: 0 140px; width: 20px; padding: 0; overflow: hidden } ${css}</style>
  <div id="bed" ${role} ${on}>${inner}</div><script>document.onclick = (event) => log.push(event.target.id)</script>`;

test.for([
  ["a script shows on hover", { on: `onmouseenter="${SHOWS_BIN}"` }, "bed"],
  ["a style shows on hover", { css: HOVER_RULE }, "bed"],
  ["only listens", { css: HOVER_RULE, inner: 'Leek <i id="bin" onclick="0">x</i>' }, "bed"],
  ["comes over words", { on: `onmouseenter="${SHOWS_BIN}"`, role: "", inner: `Leek in the north bed${BIN}` }, "bed"],
  [
    "comes with the press",
    { inner: `${BIN}<script>moves = 0</script>`, on: `onmousemove="if (moves++) ${SHOWS_BIN}"` },
    "bed",
  ],
  ["a key shows", { inner: `${BIN}<script>onkeydown = () => ${SHOWS_BIN}</script>` }, "bed", { modifiers: ["Shift"] }],
  [
    "comes over the one that fills it",
    { css: HOVER_RULE, inner: `<a id="own" href="#" style="display: block; height: 100%">Open</a>${BIN}` },
    "own",
  ],
  ["fills it from the start", { css: `${FILLS} #bin { display: block }` }, "bin"],
  ["is at the given point", { css: HOVER_RULE }, "bin", { at: { x: 150, y: 12 } }],
])(
  "with a control in the target that %s, a click reaches what was meant",
  async ([, bed, id, more], { open, page }) => {
    const { observer } = await open(bedWith(bed));
    await observer.act({ action: "click", text: bed.role === "" ? "Leek in the north bed" : "Leek", ...more });
    expect(await logOf(page)).toEqual([id]);
  },
);

test("a button whose words a style swaps on hover is clicked", async ({ open, page }) => {
  const { click } =
    await open(`${LOG}<style>button { width: 200px } button:hover i, button:not(:hover) b { display: none }</style>
    <button ${logs("yes")}><i>Following</i><b>Stop</b></button>`);
  await click("Following");
  expect(await logOf(page)).toEqual(["yes"]);
});

test("a click is refused, also the second time, if hovering fills its target with a control", async ({
  open,
  page,
}) => {
  const { click } = await open(bedWith({ on: `onmouseenter="${SHOWS_BIN}"`, css: FILLS }));
  await expect(click("Leek")).rejects.toThrow('covered by button "Delete"');
  await expect(click("Leek")).rejects.toThrow('covered by button "Delete"');
  expect(await logOf(page)).toEqual([]);
});

const OWN_LINK = '<a id="own" href="#" style="display: block; height: 100%">Open</a>';
const ON_ENTER = `onmouseenter="${SHOWS_BIN}"`;
const WORDS = "Leek in the north bed";

test.for([
  ["a script, over its words", { on: ON_ENTER, role: "", inner: WORDS + BIN }, "bed"],
  ["a script, over the control that fills it", { on: ON_ENTER, inner: OWN_LINK + BIN }, "own"],
  ["a style, over the control that fills it", { css: HOVER_RULE, inner: OWN_LINK + BIN }, "own"],
  ["a re-render, as it was before", { on: "onmouseenter=\"this.innerHTML += ''\"", inner: OWN_LINK }, "own"],
])(
  "after a hover has shown a control in the target by %s, a click reaches what was meant",
  async ([, bed, id], { open, page }) => {
    const { observer } = await open(bedWith(bed));
    for (const action of ["hover", "click"]) await observer.act({ action, text: bed.role === "" ? WORDS : "Leek" });
    expect(await logOf(page)).toEqual([id]);
  },
);

test.for([
  ["a script", { on: ON_ENTER, css: FILLS }],
  ["a style", { css: `${HOVER_RULE} ${FILLS}` }],
  ["a script, over its words", { on: ON_ENTER, css: FILLS, role: "", inner: `Leek ${BIN}` }, '"Leek" is hidden'],
  ["a script, and changed its label", { on: ON_ENTER, css: FILLS, role: 'role="option"', inner: `Leek${BIN}` }],
])("a click is refused after a hover has filled its target with a control by %s", async (row, { open, page }) => {
  const [, bed, refusal = 'covered by button "Delete"'] = row;
  const { observer } = await open(bedWith(bed));
  await observer.act({ action: "hover", text: "Leek" });
  await expect(observer.act({ action: "click", text: "Leek" })).rejects.toThrow(refusal);
  expect(await logOf(page)).toEqual([]);
});

const onClick = (code) => `onclick="if (event.detail === 1) { ${code} }"`;
const LOGS_DOUBLE = "<script>ondblclick = (event) => log.push('twice ' + event.target.id)</script>";
const FIELD = "<input id=name aria-label=Name style=width:100%;height:100%>";

test.for([
  ["shows a control in it", { on: onClick(SHOWS_BIN) }, "bed"],
  ["shows a part that only listens", { on: onClick(SHOWS_BIN), inner: 'Leek <i id="bin" onclick="0">x</i>' }, "bed"],
  ["shows a control over its words", { on: onClick(SHOWS_BIN), role: "", inner: WORDS + BIN }, "bed"],
  ["draws it anew", { on: onClick("this.outerHTML += ''") }, "bed"],
  [
    "changes its words",
    { on: onClick("this.innerHTML = '<b id=sown>Sown today</b>'"), role: 'role="button"', inner: "Leek" },
    "sown",
  ],
  ["fills it with a text field", { on: onClick(`this.innerHTML = '${FIELD}'`) }, "name"],
])("a double click reaches its target if the first click %s", async ([, bed, id], { open, page }) => {
  const { observer } = await open(bedWith(bed) + LOGS_DOUBLE);
  await observer.act({ action: "dblclick", text: bed.role === "" ? WORDS : "Leek" });
  expect(await logOf(page)).toEqual(["bed", id, `twice ${id}`]);
});

test.for([
  ["inside it", bedWith({ on: onClick(SHOWS_BIN), css: FILLS })],
  ["from outside", bedWith({ on: onClick(SHOWS_BIN), inner: "", css: "body > #bin { inset: 0; width: 100% }" }) + BIN],
])("a double click stops if the first click covers its target with a control %s", async ([, html], { open, page }) => {
  const { observer } = await open(html + LOGS_DOUBLE);
  await expect(observer.act({ action: "dblclick", text: "Leek" })).rejects.toThrow(
    /covered by button "Delete".* Only the first click was delivered/,
  );
  expect(await logOf(page)).toEqual(["bed"]);
});

test("the points of a drag are measured as its start is", async ({ open, page }) => {
  const { observer } = await open(
    `${LOG}<canvas aria-label="Pad" style="margin: 100px" onpointerup="log.push(event.offsetX, event.offsetY)"></canvas>`,
  );
  await observer.act({ action: "drag", text: "Pad", at: { x: 5, y: 5 }, to: { x: 80, y: 60 } });
  await observer.act({ action: "drag", text: "Pad", to: { x: 118, y: 128 } });
  expect(await logOf(page)).toEqual([80, 60, 10, 20]);
});

test("a drag reaches a place that must be scrolled to", async ({ open }) => {
  const { observer } = await open(`<p draggable="true">Task</p>
    <p style="margin-top: 3000px" ondragover="return false" ondrop="this.after('Dropped')">Done</p>`);
  expect((await observer.act({ action: "drag", text: "Task", to: { text: "Done" } })).lines.added).toEqual([
    "| Dropped",
  ]);
});

test.for([
  ["an email field", '<input type="email" aria-label="It" value="ann">', "value"],
  ["rich text", '<div contenteditable aria-label="It"><p>an<b>n</b></p></div>', "textContent"],
])("type adds to the end of %s", async ([, html, property], { open, page }) => {
  await (await open(html)).act("type", "It", "@x");
  expect(await page.evaluate(`document.querySelector("[aria-label]").${property}`)).toBe("ann@x");
});

test("highlight selects words of a field, and does not follow a link", async ({ open, page }) => {
  const { observer } = await open(`<textarea aria-label="Note">sow in May</textarea><a href="#gone">dig the bed</a>`);
  expect((await observer.act({ action: "highlight", text: "in May" })).notes).toEqual(['selected: "in May"']);
  expect((await observer.act({ action: "highlight", text: "the bed" })).notes).toEqual(['selected: "the bed"']);
  expect(page.url()).not.toContain("#");
});

/** Like many an editor, it keeps a selected copy of text in its field, and takes whatever else is there as typed. */
const EDITOR = `<div style="position: relative; height: 60px">
    <div style="position: absolute; width: 3px; height: 0; overflow: hidden"><textarea id="keys">old</textarea></div>
    <pre>sow in May</pre>
  </div><a href="#gone">dig the bed</a>
  <script>
    keys.focus();
    keys.select();
    window.typed = "";
    document.onselectionchange = () => { if (keys.selectionStart === keys.selectionEnd) typed = keys.value; };
  </script>`;

test("highlight leaves an editor's own field as it is", async ({ open, page }) => {
  const { observer } = await open(EDITOR);
  await observer.act({ action: "highlight", text: "in May" });
  expect(await page.evaluate("typed")).toBe("");
});

test("highlight selects words outside the editor that has the focus", async ({ open, page }) => {
  const { observer } = await open(EDITOR);
  await observer.act({ action: "highlight", text: "the bed" });
  expect(await page.evaluate("String(getSelection())")).toBe("the bed");
});

test("the text of an editor is no control, though its pane listens for the mouse", async ({ open }) => {
  const { reading } = await open(EDITOR.replace("<pre>", '<pre style="margin: 0; height: 60px" onmousedown="0">'));
  expect(reading.text).toContain("| sow in May");
});

test("a step with a field that is wrong or missing is refused", async ({ open }) => {
  const { observer } = await open('<input aria-label="It">');
  for (const [step, message] of [
    [{ action: "fill", text: "It", value: "a", hold: 5 }, /hold: only for click/],
    [{ action: "click", text: "It", modifiers: ["Hyper"] }, /modifiers/],
    [{ action: "drag", text: "It", to: { x: 1 } }, /to: expected a ref/],
    [{ action: "click" }, /needs a ref, a text or a point/],
  ])
    await expect(observer.act(step)).rejects.toThrow(message);
});

test("a control in a pane is scrolled into the gap between its sticky bars", async ({ open, page }) => {
  const bar = (side, height) =>
    `<div style="position: sticky; ${side}: 0; height: ${height}px; background: grey"></div>`;
  const { click } = await open(`${LOG}<div style="height: 400px; overflow: auto">${bar("top", 240)}
    <button style="margin: 900px 0" ${logs("yes")}>Go</button>${bar("bottom", 110)}</div>`);
  await click("Go");
  expect(await logOf(page)).toEqual(["yes"]);
});

const TALL = '<div style="height: 3000px">Beds</div>';

test.for([
  [
    "a dialog's body",
    `${TALL}<div role="dialog" aria-modal="true" style="position: fixed; inset: 20%"><div id="it" style="height: 200px; overflow: auto">${TALL}</div></div>`,
  ],
  [
    "the larger pane of a shell",
    `<div style="display: flex; height: 95vh"><nav style="width: 100px; overflow: auto">${TALL}</nav><main id="it" style="flex: 1; overflow: auto">${TALL}</main></div>`,
  ],
  [
    "a pane that follows the wheel by script",
    `<div id="it" style="height: 95vh; overflow: hidden" onwheel="scrollTop += event.deltaY">${TALL}</div>`,
  ],
])("a scroll with no target moves %s", async ([, html], { open, page }) => {
  await (await open(html)).act("scroll", undefined, "down");
  expect(await page.evaluate("[it.scrollTop > 0, scrollY]")).toEqual([true, 0]);
});

test("a scroll with no target moves a frame where the page cannot", async ({ open, page, site }) => {
  const { act } = await open(`<iframe src="${site.crossSite(site.add(TALL))}"></iframe>`);
  expect((await act("scroll", undefined, "bottom")).text).toContain("to its bottom");
  expect(await page.frames()[1].evaluate("scrollY")).toBeGreaterThan(2000);
});

test("a press is repeated if it missed an icon that hovering had swapped for one still loading", async ({
  open,
  page,
  site,
}) => {
  const slow = site.add((_, response) => setTimeout(() => response.writeHead(302, { location: "/b.svg" }).end(), 100));
  const { click } = await open(
    `${LOG}<style>i { content: url(/a.svg) } i:hover { content: url(${slow}) }</style><i title="Like" ${logs("yes")}></i>`,
  );
  await click("Like");
  expect(await logOf(page)).toEqual(["yes"]);
});

test("a drag ends past the middle of the item whose place it takes", async ({ open, page }) => {
  const { observer } =
    await open(`${LOG}<style>p { height: 20px; margin: 0 }</style><p onmousedown="0">Dig</p><p>Rake</p>
    <p onmouseup="log.push(event.offsetY > 10)">Sow</p>`);
  await observer.act({ action: "drag", text: "Dig", to: "Sow" });
  expect(await logOf(page)).toEqual([true]);
});

const floating = (name) =>
  `<div style="position: relative"><input id="${name}"><span style="position: absolute; left: 4px">${name}</span></div>`;

test.for([
  ["floats over it", floating("Town") + floating("Zip") + floating("Land")],
  [
    "is above it in a grid",
    '<div style="display: grid; grid-template-columns: 1fr 1fr"><b>Town</b><b>Zip</b><input><input id="Zip"></div>',
  ],
  ["is above it in a table", '<table><tr><td>Town<td>Zip<tr><td><input><td><input id="Zip"></table>'],
])("a field is found by a label that %s", async ([, html], { open, page }) => {
  const { observer } = await open(html);
  await observer.act({ action: "fill", text: "Zip", value: "01067" });
  expect(await page.inputValue("#Zip")).toBe("01067");
});

test("words that follow a box are not the next one's too", async ({ open, page }) => {
  const { observer } = await open('<p>Sow: <input type="checkbox" id="it"> Leek <input type="checkbox"> Kale</p>');
  await observer.act({ action: "check", text: "Leek" });
  expect(await page.isChecked("#it")).toBe(true);
});

test("words before one control do not reach past it to a field with a label", async ({ open }) => {
  const { observer } = await open("<p>Size</p><button>Pick</button><label>Seats <input></label>");
  await expect(observer.act({ action: "fill", text: "Size", value: "2" })).rejects.toThrow(/plain text/);
});

test("a part of a number names nothing, but zeros after its point may be left out", async ({ open, page }) => {
  const { click } = await open(`${LOG}<button>Pay 500</button><p>Pay 7.50</p><button ${logs("yes")}>Pay 9.00</button>`);
  await expect(click("Pay 50")).rejects.toThrow(/only inside a word or a number, in .*"Pay 500"/);
  await expect(click("Pay 7")).rejects.toMatchObject({ code: "not-found" });
  await click("Pay 9");
  expect(await logOf(page)).toEqual(["yes"]);
});

test("a control in a frame is scrolled into the gap between fixed bars", async ({ open }) => {
  const bar = (side, height) =>
    `<div style="position: fixed; ${side}: 0; width: 100%; height: ${height}; background: red"></div>`;
  const { click } = await open(`<body style="padding: 900px 0">${bar("top", "30vh")}${bar("bottom", "55vh")}
    <iframe srcdoc="<button onclick='this.after(42)'>Pay</button>"></iframe>`);
  expect((await click("Pay")).lines.added).toEqual(["| 42"]);
});

test("a click is refused if its target always slips away between the press and the release", async ({ open }) => {
  const { click } = await open("<style>button:active { margin-left: 200px }</style><button>Sow</button>");
  await expect(click("Sow")).rejects.toThrow(/moves from under the pointer/);
});

test("a point far inside a large picture is scrolled to within its pane", async ({ open, page }) => {
  const { click } = await open(`${LOG}<div style="width: 400px; height: 300px; overflow: auto">
    <canvas aria-label="Plan" width="2000" height="2000" onclick="log.push(event.offsetX, event.offsetY)"></canvas></div>`);
  await click("Plan", { at: { x: 1500, y: 1700 } });
  expect(await logOf(page)).toEqual([1500, 1700]);
});

test("a control is scrolled out from under a sticky column", async ({ open, page }) => {
  const { click } =
    await open(`${LOG}<div style="width: 400px; overflow: auto"><div style="display: flex; width: 2000px; gap: 600px">
    <b style="position: sticky; left: 0; width: 300px; background: red">Name</b><button ${logs("yes")}>Go</button></div></div>`);
  await click("Go");
  expect(await logOf(page)).toEqual(["yes"]);
});

test("a drop on a column's title lands in its list, though no listener says so", async ({ open, page }) => {
  const column = (title, cards) =>
    `<div class="column"><div>${title}</div><div id="${title}" style="height: 99px">${cards}</div></div>`;
  const { observer } =
    await open(`${LOG}<div style="display: flex; gap: 50px">${column("Todo", "<p>Dig</p>")}${column("Done", "")}</div>
    <script>onmousedown = () => false; onpointerup = ({ target }) => log.push(target.id)</script>`);
  await observer.act({ action: "drag", text: "Dig", to: { text: "Done" } });
  expect(await logOf(page)).toEqual(["Done"]);
});

test.for([
  ["follows a destination that moves", ""],
  ["stays with a fixed destination", "position: fixed; left: 300px"],
])("a drag %s while the page scrolls", async ([, style], { open, page }) => {
  const { observer } = await open(`${LOG}<div style="display: flex; gap: 200px; margin: 600px 0 2000px">
    <p onmousedown="window.onmousemove = () => window.scrollTo(0, 300)">Leek</p><p style="${style}" onmouseup="log.push('dropped')">Basket</p></div>`);
  await observer.act({ action: "drag", text: "Leek", to: { text: "Basket" } });
  expect(await logOf(page)).toEqual(["dropped"]);
});

test("a field's own label comes before the same words beside another control", async ({ open }) => {
  const { click } = await open(`<div><span>Town</span><div class="select" style="cursor: pointer">Ely</div></div>
    <label>Town: <input></label>`);
  expect((await click("Town")).text).toMatch(/^click textbox "Town:"/);
});

test.for([
  [
    "keeps aria-checked up, and cancels the click",
    "onclick=\"event.preventDefault(); ariaChecked = ariaChecked !== 'true'\"",
  ],
  ["has an aria-checked that nothing keeps up", ""],
])("a switch that %s is checked and unchecked", async ([, handler], { open }) => {
  const { observer, act } = await open(
    `<input type="checkbox" role="switch" aria-label="It" aria-checked="false" ${handler}>`,
  );
  await act("check", "It");
  expect((await observer.find("It")).checked).toBe(true);
  await act("uncheck", "It");
  expect((await observer.find("It")).checked).toBe(false);
});

test("a label that draws a transparent box, and is not tied to it, is checked", async ({ open, page }) => {
  const { act } = await open(`<input id="box" type="checkbox" style="position: absolute; opacity: 0; z-index: -1"><label
    style="padding-left: 30px; cursor: pointer" onclick="box.click()">Public</label>`);
  await act("check", "Public");
  expect(await page.isChecked("#box")).toBe(true);
});

test("a box that is reset is unchecked, though its aria-checked is left behind", async ({ open }) => {
  const { observer, act, click } = await open(`<form>
    <input type="checkbox" aria-label="It" aria-checked="false" onchange="ariaChecked = checked"><button type="reset">Reset</button></form>`);
  await act("check", "It");
  await click("Reset");
  expect((await observer.find("It")).checked).toBe(false);
});

const TERMS = '<p style="height: 2000px; flex: none; margin: 0">Terms</p>';

test.for([
  [
    "a drawer above a backdrop",
    `${TERMS}<div style="position: fixed; inset: 0"></div><div id="it" style="position: fixed; top: 0; right: 0; height: 300px; overflow: auto">${TERMS}</div>`,
  ],
  [
    "a pane that a script moves",
    `<div id="it" style="height: 99px; overflow: hidden" onwheel="scrollTop += 50">${TERMS}</div>`,
  ],
])("a scroll with no target also finds %s", async ([, html], { open, page }) => {
  const { observer } = await open(html);
  await observer.act({ action: "scroll", value: "down" });
  expect(await page.evaluate("[it.scrollTop > 0, scrollY]")).toEqual([true, 0]);
});

test("a pane that starts at its end is said to be at its top when it is", async ({ open }) => {
  const { observer } = await open(
    `<div style="height: 99px; overflow: auto; display: flex; flex-direction: column-reverse">${TERMS}</div>`,
  );
  expect((await observer.act({ action: "scroll", value: "top" })).text).toContain("to its top");
});

test("words that only describe a shape are refused with its place", async ({ open }) => {
  const { click } = await open('<svg width="200" height="200"><circle cx="50" cy="50" r="20" fill="red"/></svg>');
  await expect(click("red circle")).rejects.toThrow(/takes a point: "red circle 40x40 at 58,58"/);
});
