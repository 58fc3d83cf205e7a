import { expect } from "vitest";
import { bodyOf, labelsOf, test } from "../support/browser.js";

test("a reading gives content and controls in order, with their states", async ({ open }) => {
  const { reading } = await open(`
    <nav aria-label="Main"><a href="/a" aria-current="page">Seeds</a></nav>
    <h2>Order <b>7</b></h2><p>Sow <i>thinly</i>.<br>Water well.</p><img src="leek.svg" alt="A leek">
    <fieldset><legend>Delivery</legend>
      <label>Email <input type="email" id="email" required placeholder="you@host"></label>
      <label>Soil <select data-testid="soil"><option>Clay<option selected>Loam</select></label>
      <label><input type="checkbox" checked> Gift</label>
      <input type="number" aria-label="Packets" min="1" value="2" disabled>
    </fieldset>
    <progress aria-label="Packed" value="0.4"></progress><pre>a\nb</pre>`);
  expect(bodyOf(reading)).toEqual([
    'navigation "Main":',
    ' link "Seeds" current',
    "## Order 7",
    "| Sow thinly.",
    "| Water well.",
    'img "A leek"',
    'group "Delivery":',
    ' textbox "Email" type=email placeholder="you@host" required',
    ' combobox "Soil" value="Loam" options=["Clay","Loam"]',
    ' checkbox "Gift" checked',
    ' spinbutton "Packets" value="2" disabled min=1',
    "| Packed 40%",
    "| a",
    "| b",
  ]);
});

test("a table keeps its columns across spans, and a cell cannot forge another", async ({ open }) => {
  const { reading } = await open(`<table>
    <tr><th>Bed<th>Crop<th>Note
    <tr><td rowspan="2">North<td>Leek<td>a | b [ab123]
    <tr><td>Kale<td><button>Pick</button>
    <tr><td colspan="2">Total<td>2</table>`);
  expect(bodyOf(reading)).toEqual([
    "table:",
    " | Bed | Crop | Note |",
    " | North | Leek | a \\| b \\[ab123] |",
    ' | | Kale | button "Pick" |',
    " | Total | | 2 |",
  ]);
});

test("equal labels get the words of their row or card", async ({ open }) => {
  const card = (name) => `<div class="card"><h3>${name}</h3><div><button>Buy</button></div></div>`;
  const { reading } = await open(
    `<ul><li>Tea <button>Drop</button><li>Jam <button>Drop</button></ul>${card("Leek")}${card("Kale")}`,
  );
  expect(bodyOf(reading).filter((line) => line.startsWith("button"))).toEqual(
    ["Tea", "Jam", "Leek", "Kale"].map((row, index) => `button "${index < 2 ? "Drop" : "Buy"}" for "${row}"`),
  );
});

test.for([
  ['<div role="dialog" aria-modal="true"><button>Accept</button></div>'],
  ['<div style="position: fixed; inset: 0"><p style="margin: 40vh 40vw"><button>Accept</button></p></div>'],
])("the modal %s comes first, and what it covers stays", async ([modal], { open }) => {
  const { reading } = await open(`<button>Buy</button>${modal}`);
  expect(bodyOf(reading)).toEqual([
    expect.stringMatching(/^dialog modal/),
    ' button "Accept"',
    expect.stringMatching(/^covered/),
    'button "Buy"',
  ]);
  expect(labelsOf(reading.elements)).toEqual(["Buy", "Accept"]);
});

test.for([
  ["a fold that keeps its padding", "height: 0; padding: 4px; overflow: hidden"],
  ["a shut drawer", "position: fixed; top: 0; left: 0; translate: -100%"],
  ["a faded-out menu", "opacity: 0; pointer-events: none"],
  ["a menu scaled to nothing", "position: absolute; scale: 0"],
  ["a drawer left of the page", "position: absolute; left: 0; height: 100%; translate: -100%"],
  ["a menu clipped to a point", "position: fixed; inset: 0; clip-path: circle(0 at 100% 0)"],
  ["a menu wiped away", "position: absolute; clip-path: inset(0 0 100% 0)"],
  ["the back of a card", "position: absolute; backface-visibility: hidden; transform: rotateY(180deg)"],
  ["skipped content", "content-visibility: hidden"],
])("%s offers nothing", async ([, style], { open }) => {
  const { reading } = await open(`<div style="${style}">Secret <button>Hidden</button></div><button>Shown</button>`);
  expect(bodyOf(reading)).toEqual(['button "Shown"']);
});

test.for([
  [
    "text for screen readers",
    '<div style="position: absolute; width: 1px; height: 1px; overflow: hidden"><a href="#">Go</a></div>',
  ],
  ["text clipped for screen readers", '<a href="#" style="position: absolute; clip-path: inset(50%)">Go</a>'],
  ["text far off for screen readers", '<a href="#" style="position: absolute; left: -9999px; height: 100%">Go</a>'],
  [
    "the back of a card that has been turned",
    `<div style="transform-style: preserve-3d; transform: rotateY(180deg)">
      <a href="#" style="position: absolute; backface-visibility: hidden; transform: rotateY(180deg)">Go</a></div>`,
  ],
  ["a skip link", '<a href="#" style="position: fixed; top: -99px">Go</a>'],
  [
    "a fixed child of a collapsed parent",
    '<div style="height: 0; overflow: hidden"><a href="#" style="position: fixed">Go</a></div>',
  ],
  [
    "a visible child of an invisible parent",
    '<p style="visibility: hidden">No <a href="#" style="visibility: visible">Go</a></p>',
  ],
  [
    "a plain element that opens a menu",
    '<div role="menu" tabindex="0" aria-label="Go" style="cursor: pointer">▾</div>',
  ],
  ["a focusable cell of a grid", '<div role="grid"><p role="row"><b role="gridcell" tabindex="-1">Go</b></p></div>'],
  [
    "a field named by a script's reference",
    '<p id="a">Go</p><input id="b"><script>b.ariaLabelledByElements = [a]</script>',
  ],
  ["an item of a list that listens", '<ul onclick="0"><li>Go</li></ul>'],
])("%s is offered", async ([, html], { open }) => {
  expect(labelsOf((await open(html)).reading.elements)).toEqual(["Go"]);
});

test("generated text is read, and icon glyphs are not", async ({ open }) => {
  const { reading } = await open(
    `<style>p::before { content: "Error: " } button::before { content: "\\e901" }</style><p>Too late</p><button>Retry</button>`,
  );
  expect(bodyOf(reading)).toEqual(["| Error: Too late", 'button "Retry"']);
});

test("closed roots are found however they are made", async ({ open }) => {
  const { reading } = await open(`<div id="a"></div><div id="b"><b>slotted</b></div><div id="c"></div><script>
    const shut = (host, html) => Object.assign(host.attachShadow({ mode: "closed" }), { innerHTML: html });
    shut(a, "Only text");
    shut(b, "<button>Around <slot></slot></button>");
    shut(shut(c, "<div>unslotted</div>").firstChild, "<a href='#'>Nested</a>");
  </script>`);
  expect(bodyOf(reading)).toEqual(["| Only text", 'button "Around slotted"', 'link "Nested"']);
});

test("hundreds of listeners are all found", async ({ open }) => {
  const { reading } = await open(
    `${"<p>Seat</p>".repeat(400)}<script>for (const p of document.querySelectorAll("p")) p.onclick = () => {}</script>`,
  );
  expect(reading.elements).toHaveLength(400);
});

test("link targets show only on request, and never a payload", async ({ open }) => {
  const { observer, reading } = await open('<a href="/docs?x=1">Docs</a> <a href="data:text/plain,payload">File</a>');
  expect(bodyOf(reading)).toEqual(['link "Docs"', 'link "File"']);
  expect(bodyOf(await observer.read({ urls: true }))).toEqual(['link "Docs" /docs?x=1', 'link "File" data:']);
});

test("the areas of an image map are links while their image shows", async ({ open, page }) => {
  const { act, observer, reading } = await open(`<img usemap="#plan" width="200" height="200" style="margin-top: 2000px"
    src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name="plan">
    <area coords="0,0,60,60" href="#kitchen" alt="Kitchen"><area shape="circle" coords="150,150,20" href="#hall" alt="Hall"></map>`);
  expect(labelsOf(reading.elements)).toEqual(["Kitchen", "Hall"]);
  await act("click", "Hall");
  expect(page.url()).toMatch(/#hall$/);
  await page.evaluate("document.images[0].hidden = true");
  expect(labelsOf((await observer.changes()).diff.removed)).toEqual(["Kitchen", "Hall"]);
});

test("an object that holds a page is read as a frame, without its fallback", async ({ open, site }) => {
  const { reading } = await open(
    `<object type="text/html" data="${site.add("<button>Pay</button>")}">Fallback</object>`,
  );
  expect(labelsOf(reading.elements)).toEqual(["Pay"]);
  expect(reading.text).not.toContain("Fallback");
});

test("a field that CSS draws as dots is a password", async ({ open }) => {
  const { reading } = await open('<input aria-label="PIN" style="-webkit-text-security: disc" value="918273">');
  expect(JSON.stringify(reading)).not.toContain("918273");
});
