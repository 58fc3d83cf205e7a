// What an outcome tells, in the words that a model reads.
import { expect } from "vitest";
import { FILLER, toldBy } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

const cards = (...rows) =>
  rows.map(([name, date]) => `<div class="bill"><b>${name}</b><div>${date}</div></div>`).join("");
const becomes = (before, after) =>
  `<div id="it">${before}</div><button onclick="it.innerHTML = next.innerHTML">Go</button><template id="next">${after}</template>${FILLER}`;

test("a new record is told whole, though an old one had its date", async ({ open }) => {
  const { click } = await open(
    becomes(cards(["Leek", "3 May"], ["Kale", "4 May"]), cards(["Oats", "3 May"], ["Rye", "4 May"])),
  );
  expect((await click("Go")).lines.added).toEqual(["| Oats", "| 3 May", "| Rye", "| 4 May"]);
});

test("an edit inside a record is placed by that record", async ({ open }) => {
  const { click } = await open(
    becomes(cards(["Leek", "3 May"], ["Kale", "4 May"]), cards(["Leek", "3 May"], ["Kale", "5 May"])),
  );
  expect(toldBy(await click("Go"))).toEqual(['at "Kale":', "- | 4 May", "+ | 5 May"]);
});

test("the rows that survive a filter are counted and named, and a header is no row", async ({ open }) => {
  const table = (...names) =>
    `<table><tr><th>Crop<th>Bed${names.map((name) => `<tr><td>${name}<td>North`).join("")}</table>`;
  const { click } = await open(becomes(table("Leek", "Kale", "Pea"), table("Kale", "Oats", "Rye")));
  expect(toldBy(await click("Go")).at(-1)).toBe('= the list now has 3 items, 1 of them as before: "Kale North"');
});

test("a changed cell is told with its old value", async ({ open }) => {
  const table = (state) => `<table><tr><td>Leek<td>${state}<td><button>Edit</button></table>`;
  const { click } = await open(becomes(table("Open"), table("Packed")));
  expect(toldBy(await click("Go")).at(-1)).toBe('~ | Leek | Packed | [] button "Edit" | was "Open"');
});

test("a dead button changes nothing, though a long value jumps back as its field is left", async ({ open }) => {
  const { act, click } = await open('<input aria-label="Crop" size="5"><button>Sow</button>');
  await act("fill", "Crop", "Purple sprouting broccoli");
  expect((await click("Sow")).text).toBe('click button "Sow": nothing changed.');
});

test("picking an option tells the new value", async ({ open }) => {
  const { click } = await open(`<div id="shown" onclick="0">Clay</div>
    <ul onclick="shown.textContent = event.target.textContent; hidden = true"><li>Loam<li>Sand</ul>${FILLER}`);
  expect(toldBy(await click("Sand"))).toEqual(
    expect.arrayContaining(['- [] clickable "Clay"', '+ [] clickable "Sand"']),
  );
});

test("a card that passes a heading has moved, and is told under it", async ({ open }) => {
  const board = (first, second) => `<section><h2>Open</h2>${first}</section><section><h2>Done</h2>${second}</section>`;
  const { click } = await open(becomes(board("<p>Dig</p>", ""), board("", "<p>Dig</p>")));
  expect(toldBy(await click("Go"))).toEqual(['under "Done", at the start:', "~ moved here: | Dig"]);
});

test("a change after a section is not under that section's heading", async ({ open }) => {
  const page = (count) => `<h1>Shop</h1><div><h2>Offers</h2><p>Leek</p></div><p>${count} items</p>`;
  expect(toldBy(await (await open(becomes(page(2), page(3)))).click("Go"))[0]).toBe('under "Shop":');
});

test("a toast that comes again is told again", async ({ open }) => {
  const { click } = await open(
    `<button onclick="toast.innerHTML = '<p>Saved</p>'">Save</button><div id="toast"></div>`,
  );
  await click("Save");
  expect((await click("Save")).notes).toEqual(['shown again: "Saved"']);
});

test("a form that is busy for a moment before it leaves was not shown briefly", async ({ open }) => {
  const { click } = await open(`<div id="form"><h2>Sign up</h2><p>It is free.</p><a href="#">Terms</a>
    <button onclick="parentNode.outerHTML = parentNode.outerHTML.replace('Send<', 'Sent<'); setTimeout(() => (document.body.innerHTML = 'Welcome'), 200)">Send</button></div>`);
  expect((await click("Send")).messages).toEqual([]);
});

test("a number that a request of the action sets is its result, though it also ticks", async ({ open, page }) => {
  const { click } = await open(
    `<p id="n">0</p><button onclick="fetch('/reply').then(() => (n.textContent = 77))">Go</button>`,
  );
  for (const number of [1, 2, 3]) await page.evaluate(`n.textContent = ${number}`);
  expect((await click("Go")).text).toMatch(/^(?!.*by themselves).*77/s);
});

const TALL = '<div style="height: 3000px"></div>';

test.for([
  [
    "a scroll that the page makes",
    `<button onclick="window.scrollTo(0, 500)">It</button>${TALL}`,
    { action: "click", text: "It" },
    /^scrolled the page to 500 of/,
  ],
  ["a scroll that cannot go on", TALL, { action: "scroll", value: "up" }, /^the page is already at its top$/],
  ["a word that a double click selects", "<p>It</p>", { action: "dblclick", text: "It" }, /^selected: "It"$/],
  [
    "the focus that a key moves",
    "<button>It</button>",
    { action: "press", value: "Tab" },
    /^the focus is on \[\] button "It"$/,
  ],
  [
    "a style that no word names",
    `<b onclick="style.color = 'red'">It</b>`,
    { action: "click", text: "It" },
    /looks different: red text$/,
  ],
  [
    "the end of a colour's transition",
    `<style>b { transition: background-color 60s } .x7 { background: green }</style><b onclick="className = 'x7'">It</b>`,
    { action: "click", text: "It" },
    /looks different: green background$/,
  ],
  [
    "a move",
    `<p id="p" style="position: absolute; margin: 0; width: 40px; height: 20px">It</p><script>onpointermove = (e) => e.buttons && (p.style.left = "200px", p.style.top = "90px")</script>`,
    { action: "drag", text: "It", to: { x: 200, y: 90 } },
    /^moved "It": its middle is now at 220,100$/,
  ],
  [
    "a new size",
    '<textarea aria-label="It" style="box-sizing: border-box; width: 100px; height: 50px"></textarea>',
    { action: "drag", text: "It", at: { x: 96, y: 46 }, to: { x: 146, y: 96 } },
    /^resized \[\] textbox "It" to 150x100$/,
  ],
  [
    "a stroke on a canvas",
    "<canvas></canvas>",
    { action: "drag", at: { x: 20, y: 20 }, to: { x: 90, y: 90 } },
    /only a screenshot/,
  ],
])("%s is told", async ([, html, step, line], { open }) => {
  const outcome = await (await open(html)).observer.act(step);
  expect(outcome.text).not.toContain("nothing changed");
  expect(toldBy(outcome)).toEqual([expect.stringMatching(line)]);
});

test("the scroll to a dead button, its focus and its hover style are nothing", async ({ open }) => {
  const { click } = await open(
    `<style>button:hover, button:focus { background: red }</style>${TALL}<button>Go</button>`,
  );
  expect((await click("Go")).text).toBe('click button "Go": nothing changed.');
});

test("the console's warning is told when nothing changed, and only then", async ({ open }) => {
  const { click } = await open(
    `<button onclick="console.warn('No form')">Dead</button><button onclick="console.warn('Old API'); this.after('Done')">Live</button>`,
  );
  expect((await click("Dead")).text).toMatch(/nothing changed\..*\nconsole: "No form"$/);
  expect((await click("Live")).text).not.toContain("Old API");
});

test("a selection shows no part of a password or a secret", async ({ open }) => {
  const { act } = await open(
    '<input aria-label="Key" value="plum-otter-31"><input aria-label="PIN" type="password" value="pear">',
    {
      secrets: { KEY: "plum-otter-31" },
    },
  );
  const outcomes = [
    await act("press", "Key", Array(6).fill("Shift+ArrowRight")),
    await act("press", "PIN", "Control+a"),
  ];
  expect(outcomes.map(({ notes }) => notes)).toEqual([['selected: "{{KEY}}"'], ['selected: "********"']]);
  expect(JSON.stringify(outcomes)).not.toMatch(/plum|pear/);
});

test("figures that swap between cards are told as old and new", async ({ open }) => {
  const stats = (open, shut) =>
    `<div><div>Open</div><div>${open}</div></div><div><div>Shut</div><div>${shut}</div></div>`;
  const { click } = await open(becomes(stats(12, 3), stats(3, 12)));
  expect(toldBy(await click("Go"))).toEqual(['at "Open":', "- | 12", "+ | 3", 'at "Shut":', "- | 3", "+ | 12"]);
});

test("a control that passes a plain title is what has moved", async ({ open }) => {
  const { click } = await open(
    `<p>Free</p><button onclick="taken.after(this)">Spade</button><p id="taken">Taken</p>${FILLER}`,
  );
  expect(toldBy(await click("Spade"))).toEqual(['after "Taken":', '~ moved here: [] button "Spade"']);
});

test.for([
  ["style.transform = 'translateX(-99px)'", 'looks different: "Slides", shifted'],
  ["style.width = '60%'", 'looks different: "Slides", 60% wide'],
  ["style.cursor = 'text'", undefined],
])("a click that sets %s far away tells what a person would see", async ([script, told], { open }) => {
  const { click } = await open(`<div id="it">Slides</div>${FILLER}<button onclick="it.${script}">Go</button>`);
  await click("Go", { action: "hover" });
  expect(toldBy(await click("Go"))[0]).toBe(told);
});

test("a scroll tells a message that it put up for a moment, and not the rows that it passed", async ({ open }) => {
  const { act } = await open(`<div id="beds"></div>${TALL}<p id="end"></p><script>onscroll = async () => {
    for (const first of [10, 20, 30]) {
      end.textContent = first === 10 ? "Could not load more" : "";
      beds.innerHTML = [1, 2, 3].map((n) => "<p>Bed " + (first + n)).join("");
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    } }</script>`);
  expect((await act("scroll", undefined, "bottom")).messages).toEqual(["Could not load more"]);
});

test.for([
  ["that float over the page", "position: fixed; top: 0", "window", ["Sown"]],
  ["outside the pane", "", "pane", ["Sown"]],
  ["that nothing replaces", "", "window", []],
])("three like messages %s are no rows that a scroll has passed", async ([, style, scrolled, then], { open }) => {
  const { act } = await open(`<div id="stack" style="${style}"></div>
    <div id="pane" style="height: 80px; overflow: auto"><button>Top</button>${TALL}</div>${TALL}<script>
    ${scrolled}.onscroll = async () => {
      for (const word of ["Lost", ...${JSON.stringify(then)}]) {
        for (const n of [1, 2, 3]) stack.insertAdjacentHTML("beforeend", "<p>" + word + " " + n);
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        if (word === "Lost") stack.replaceChildren();
      } }</script>`);
  const { messages } = await act("scroll", scrolled === "pane" ? "Top" : undefined, "bottom");
  expect(messages).toEqual(["Lost 1", "Lost 2", "Lost 3"]);
});
