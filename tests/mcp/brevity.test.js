import { expect } from "vitest";
import { estimateTokens } from "../../src/index.ts";
import { NOTICE } from "../../src/snapshot/text/line-text.ts";
import { toldBy } from "../support/browser.js";
import { test } from "../support/mcp.js";
import { refIn } from "../support/mcp-client.js";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n + 1)).join("");
const timesIn = (text, words) => text.split(words).length - 1;
const wordFor = (n) => String(n).replace(/\d/g, (digit) => "abcdefghij"[digit]);

const mail = (n) =>
  `<li onclick="this.append(' opened')" style="cursor: pointer"><input type=checkbox aria-label=Select id=pick-${n}>
   <button data-testid=star>Star</button><div>Order of leek ${wordFor(n)} is on its way</div>
   <div>The seeds were packed this morning, and should reach you by day ${n} of the month.</div><button>Archive</button></li>`;
const inbox = (rows, away = "#") =>
  `<title>Inbox</title><nav><a href="${away}">Settings</a></nav><main><h1>Inbox</h1><ul>${times(rows, mail)}</ul>
   <h2>Storage</h2><p>Half of it is used.</p><button>Empty the bin</button></main>`;

test("a row gives its subject once, and an id only where nothing else tells a control", async ({ open }) => {
  const { observer, reading } = await open(
    `${inbox(6)}<button id=up></button><p><button id=a>Go</button><button id=b>Go</button>`,
  );
  expect(timesIn(reading.text, "Order of leek d")).toBe(1);
  expect(reading.text.match(/(?:test)?id=\S+/g)).toEqual(["id=up", "id=a", "id=b"]);
  expect(reading.text).toMatch(/\n \[\w+\] clickable "Order of leek b.*\n {2}\[\w+\] checkbox "Select" unchecked\n/);
  expect(reading.elements.filter(({ testId }) => testId === "star")).toHaveLength(6);
  expect((await observer.read({ planningProfile: "stable" })).text).toContain("testid=star");
  expect(timesIn((await observer.find({ text: "leek d" })).text, "Order of leek d")).toBe(1);
});

test("a table row that is a control says its cells once, and an edit leaves out its long cells", async ({ open }) => {
  const row = (n) =>
    `<tr onclick="" style="cursor: pointer"><td>Leek ${wordFor(n)}<td>Open<td><select aria-label=Bed onchange="this.parentNode.previousSibling.textContent = 'Sown'">
     ${times(19, (bed) => `<option>Bed ${bed}`)}</select>`;
  const { observer, reading } = await open(`<table>${times(12, row)}</table>`);
  expect(timesIn(reading.text, "Leek d")).toBe(1);
  const { ref } = reading.elements.find(({ role }) => role === "combobox");
  const { text } = await observer.act({ action: "select", ref, value: "Bed 2" });
  expect(text).toContain('value "Bed 1"→"Bed 2"');
  expect(text).toMatch(/Leek b \| Sown \| … \| was "Open"/);
  expect(text).not.toContain("Bed 9");
});

test("a dropdown that opens in a cell tells that cell, and not its row", async ({ open }) => {
  const row = (n) =>
    `<tr><td>Leek ${wordFor(n)}<td><button onclick="drop(this)">Open</button><td>${times(8, (bed) => `<button>Move to bed ${bed}</button>`)}`;
  const { observer, reading, click } = await open(`<table>${times(12, row)}</table><script>
    function drop(button) {
      button.insertAdjacentHTML("afterend", '<div role=listbox style="position: absolute"><p role=option>Sown<p role=option>Lost</div>');
      button.nextSibling.onclick = ({ target }) => (button.textContent = target.textContent) && button.nextSibling.remove();
    }</script>`);
  const opened = await observer.act({ action: "click", ref: reading.elements[9].ref });
  expect(toldBy(opened).slice(1)).toEqual(['~ | Leek c | [] button "Open" [] option "Sown" [] option "Lost" | … |']);
  expect(toldBy(await click("Lost")).at(-1)).toBe('~ | Leek c | [] button "Lost" | … |');
});

test("a long page opens as an overview, and all that it leaves out is one call away", async ({ serve, site }) => {
  const { ask, call } = await serve();
  const first = await ask("navigate", { url: site.add(inbox(60)) });
  expect(estimateTokens(first)).toBeLessThan(1500);
  for (const words of ["Settings", "leek b is", "## Storage", "Empty the bin"]) expect(first).toContain(words);
  const [, gap, left] = /… (@\d+) (\d+) more items/.exec(first);
  expect(timesIn(first, "Order of leek") + Number(left)).toBe(60);

  const ref = refIn(await ask("find", { text: "leek fa is" }), 'checkbox "Select"');
  expect(await ask("interact", { ref })).toMatch(/leek fa .*unchecked→checked/);
  expect(timesIn(await ask("read_page", { scope: gap }), "Order of leek")).toBe(Number(left));
  expect(timesIn(await ask("read_page"), "Order of leek")).toBe(60);

  await ask("navigate", { url: site.add("Elsewhere") });
  expect(await call("read_page", { scope: gap })).toMatchObject({
    isError: true,
    text: expect.stringContaining("no gap"),
  });
  const whole = await serve("--overview-tokens", "0");
  expect(timesIn(await whole.ask("navigate", { url: site.add(inbox(60)) }), "Order of leek")).toBe(60);
});

test("with find, opening a page or acting gives the matches and little else", async ({ serve, site }) => {
  const { ask, call } = await serve();
  const url = site.add(
    `<p role=alert>The shop is shut.</p>${inbox(60, site.add(inbox(30).replaceAll("leek", "kale")))}`,
  );
  const opened = await ask("navigate", { url, find: "leek fa is" });
  const acted = await ask("interact", { query: "Settings", find: "kale ca is" });
  expect(opened).toContain("The shop is shut.");
  for (const text of [opened, acted]) {
    expect([timesIn(text, '"Archive"'), timesIn(text, NOTICE)]).toEqual([1, 1]);
    expect(estimateTokens(text)).toBeLessThan(350);
  }
  expect(await ask("interact", { ref: refIn(acted, 'checkbox "Select"') })).toMatch(/kale ca .*unchecked→checked/);
  expect(await call("interact", { ref: refIn(acted, 'checkbox "Select"'), find: "/(/" })).toMatchObject({
    isError: true,
    text: expect.stringMatching(/checked→unchecked.*the search failed/s),
  });
});

test("rows that were left out are written when a filter keeps them, and not when it drops them", async ({ open }) => {
  const { observer, click } = await open(
    `<button onclick="for (const row of document.querySelectorAll('li')) row.hidden = !/leek (?:b|ea|fa) /.test(row.textContent)">Filter</button>
     ${inbox(60)}${times(400, (n) => `<p>Small print ${n}</p>`)}`,
  );
  expect(await observer.overview()).not.toContain("leek fa is");
  const { text } = await click("Filter");
  expect(text).toMatch(
    /now has 3 items, 1 of them as before.*2 that were left out follow\n= .*leek ea is.*leek fa is/s,
  );
  expect(text).not.toContain("leek da is");
});

test("an overview has what is on the screen, wherever the page is scrolled to", async ({ open, page }) => {
  const { observer } = await open(times(300, (n) => `<p id=p${n}>Paragraph ${n} tells how deep to sow, and when.</p>`));
  await page.evaluate(() => document.querySelector("#p150").scrollIntoView());
  const text = await observer.overview();
  expect(text).toContain("Paragraph 152 ");
  expect(text).not.toMatch(/Paragraph (?:20|250) /);
});

test("a long outcome is an overview too, and its data stays whole", async ({ open }) => {
  const { observer } = await open(
    `<button onclick="this.nextSibling.hidden = false">Show</button><ul hidden>${times(80, mail)}</ul>`,
  );
  const { text, diff } = await observer.act({ action: "click", text: "Show" }, { overviewTokens: 1500 });
  expect(estimateTokens(text)).toBeLessThan(1500);
  expect(text).toMatch(/… @\d+ 7\d more items/);
  expect(diff.added).toHaveLength(320);
});

test("a view that was given folds however it is reached, and one that was left out never passes for given", async ({
  serve,
  site,
}) => {
  const { ask } = await serve();
  const settings = site.add('<h1>Settings</h1><button onclick="history.back()">Done</button>');
  const url = site.add(inbox(12, settings));
  const first = await ask("navigate", { url });
  expect(timesIn(first, "Order of leek")).toBe(12);
  await ask("interact", { query: "Settings" });
  const back = await ask("interact", { query: "Done" });
  await ask("navigate", { url: settings });
  for (const text of [back, await ask("navigate", { url })]) {
    expect(text).toMatch(/= \d+ lines \(50 controls\) as before/);
    expect(text).not.toContain("Order of leek");
  }
  expect(await ask("interact", { ref: refIn(first, 'checkbox "Select"') })).toContain("unchecked→checked");

  const long = site.add(inbox(60, settings));
  const fresh = await serve();
  await fresh.ask("navigate", { url: long });
  await fresh.ask("interact", { query: "Settings" });
  const again = await fresh.ask("interact", { query: "Done" });
  expect(again).toMatch(/as before.*\n *… @\d+ 5\d more items/);
  expect(estimateTokens(again)).toBeLessThan(250);
});

test("a control that differs in a folded view says which record it is of", async ({ site, open }) => {
  const { observer } = await open("");
  await observer.goto(site.add(inbox(12)));
  await observer.goto(site.add("Elsewhere"));
  await observer.goto(site.add("Further still"));
  const { text } = await observer.goto(site.add(inbox(12).replace("id=pick-6", "checked")));
  expect(text).toMatch(/as before.*checkbox "Select" for "[^"]*Order of leek g.*" checked\n.*as before/s);
});

test("a batch tells its net outcome, with a line for what only each step showed", async ({ serve, site }) => {
  const { ask, call } = await serve();
  const calendar = `<button onclick="draw(--month)">Prev</button><button>Nothing</button><h2></h2><div></div><script>
    let month = 11;
    function draw() {
      document.querySelector("h2").textContent = new Date(2026, month).toLocaleString("en", { month: "long" });
      document.querySelector("div").innerHTML = Array.from({ length: 28 }, (_, n) => "<button aria-label='Day " + (n + 1) + "/" + (month + 1) + "'></button>").join("");
    }
    draw();</script>`;
  await ask("navigate", { url: site.add(calendar) });
  const text = await ask("interact", { steps: [...Array(8).fill({ query: "Prev" }), { query: "Nothing" }] });
  expect(text).toMatch(/^1\. click button "Prev": showed "November/m);
  expect(text).toContain('9. click button "Nothing": nothing changed');
  expect(text.match(/\] button "Day 1\/\d+"/g)).toEqual(['] button "Day 1/4"']);
  expect(timesIn(text, NOTICE)).toBe(1);
  expect(await ask("observe")).toBe("nothing changed.");

  const stopped = await call("interact", { steps: [{ query: "Prev" }, { query: "Absent" }, { query: "Prev" }] });
  expect(stopped.text).toMatch(/March.*Stopped at step 2 of 3/s);
  expect(timesIn(stopped.text, NOTICE)).toBe(1);
});

test("a view that only a batch passed through is written out when it comes", async ({ open }) => {
  const panel = (name) => `<div id=${name} hidden>${times(12, (n) => `<p>${name} ${n}</p>`)}</div>`;
  const { observer, click } = await open(
    `<button onclick="Leek.hidden = !Leek.hidden">Toggle</button>${panel("Leek")}${times(40, (n) => `<p>Small print ${n}`)}`,
  );
  const end = observer.batch();
  await click("Toggle");
  await click("Toggle");
  expect((await end()).net).toBe("in all: nothing changed.");
  expect(toldBy(await click("Toggle"))).toContain("+ | Leek 7");
});
