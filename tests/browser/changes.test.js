import { expect } from "vitest";
import { labelsOf, test } from "../support/browser.js";

const NO_SIGNALS = { mutations: 0, networkRequests: 0, visibilityDelta: 0, elementCountDelta: 0, stateChanges: 0 };
const buttons = (count) => Array.from({ length: count }, (_, n) => `<button>Bed ${n}</button>`).join("");

test("an idle page is a skip that walks nothing", async ({ open }) => {
  const { observer } = await open(buttons(20));
  const { elementsWalked } = observer.stats;
  expect(await observer.changes()).toMatchObject({
    change: { verdict: "skip", changed: false, signals: NO_SIGNALS },
    text: "nothing changed.",
  });
  expect(observer.stats).toMatchObject({ skips: 1, scans: 0, fullScans: 1, elementsWalked });
});

test("a scan walks the way to the change and nothing else", async ({ open, page }) => {
  const { observer } = await open(
    `${`<section>${"<p><a href='#'>Link</a></p>".repeat(50)}</section>`.repeat(20)}<div id="d"></div>`,
  );
  const full = observer.stats.elementsWalked;
  await page.evaluate(() => document.getElementById("d").insertAdjacentHTML("beforeend", "<button>New</button>"));
  const { change, diff } = await observer.changes();
  expect([change.verdict, labelsOf(diff.added)]).toEqual(["scan", ["New"]]);
  expect(full).toBeGreaterThan(2000);
  // html, body, the div and the button.
  expect(observer.stats.elementsWalked - full).toBe(4);
});

test.for([
  ["mutations", "document.querySelector('p').firstChild.data = 'Other'", { mutations: 1 }],
  ["visibilityDelta", "document.styleSheets[0].insertRule('p { display: none }')", { visibilityDelta: 1 }],
  ["stateChanges", "document.querySelector('input').value = 'typed'", { stateChanges: 1 }],
  ["stateChanges, for the address,", "history.pushState(null, '', '#beds')", { stateChanges: 1 }],
  ["networkRequests", "fetch('/reply')", { networkRequests: 1 }],
  ["elementCountDelta", "document.querySelector('p').onclick = () => {}", { elementCountDelta: 1, stateChanges: 1 }],
])("%s counts its own kind of change", async ([, script, signals], { open, page }) => {
  const { observer } = await open("<style></style><p>Text</p><input>");
  const { change } = await observer.watch(() => page.evaluate(`void (${script})`));
  expect(change).toEqual({ changed: true, verdict: "scan", signals: { ...NO_SIGNALS, ...signals } });
});

test.for([
  [10, {}, "scan"],
  [11, {}, "full-scan"],
  [11, { visibilityThreshold: 20 }, "scan"],
  [2, { mutationThreshold: 0 }, "full-scan"],
])("revealing %i controls with the options %j is a %s", async ([count, options, verdict], { open }) => {
  const { act } = await open(
    `<button onclick="more.hidden = false">More</button><div id="more" hidden>${buttons(count)}</div>`,
    options,
  );
  const { change } = await act("click", "More");
  expect([change.verdict, change.signals.visibilityDelta]).toEqual([verdict, count]);
});

test.for([
  [
    "generated text",
    "<style>p::after { content: 'Off' }</style><p>Light: </p>",
    "document.styleSheets[0].cssRules[0].style.content = '\"On\"'",
    "| Light: On",
  ],
  [
    "a late closed root",
    "<div id=h></div>",
    "h.attachShadow({ mode: 'closed' }).innerHTML = '<p>Inside</p>'",
    "| Inside",
  ],
  ["text that fades in", "<p id=p style='opacity: 0'>Saved</p>", "p.style.opacity = 1", "| Saved"],
  [
    "an edit made out of the page",
    "<p id=p><b>Old</b></p>",
    "(async (node) => { node.remove(); await 0; await 0; node.firstChild.textContent = 'New'; document.body.prepend(node) })(p)",
    "| New",
  ],
  [
    "a node given to another slot",
    "<div id=h><b slot=x>One</b></div><script>h.attachShadow({ mode: 'open' }).innerHTML = '<p><slot name=y></slot></p>'</script>",
    "h.firstChild.slot = 'y'",
    "| One",
  ],
])("%s is seen", async ([, html, script, line], { open, page }) => {
  const { observer } = await open(html);
  await observer.changes();
  await page.evaluate(script);
  expect((await observer.changes()).lines.added).toEqual([line]);
});

const SHEET_OFF = "document.styleSheets[0].disabled = true";

test.for([
  [
    "a summary that a rule no longer hides",
    "<style>summary { display: none }</style><details><summary>Notes</summary></details>",
    SHEET_OFF,
    "Notes",
  ],
  [
    "a closed fold's content that a rule draws",
    "<style></style><details><summary>Notes</summary><button>Sow</button></details>",
    "document.styleSheets[0].insertRule('::details-content { content-visibility: visible }')",
    "Sow",
  ],
  [
    "a name's inert part that a rule no longer hides",
    "<style>b { display: none }</style><button>Sow <span inert><b>now</b></span></button>",
    SHEET_OFF,
    "Sow now",
  ],
  [
    "the value of a hidden field that names a control",
    "<input id=f hidden value=Leek><button aria-labelledby=f></button>",
    "f.value = 'Kale'",
    "Kale",
  ],
  [
    "the value of an inert field inside a name",
    "<a href=#>Sow <span inert><input id=f value=Leek></span></a>",
    "f.value = 'Kale'",
    "Sow Kale",
  ],
])("%s is seen, though the walk had passed it by", async ([, html, script, label], { open, page }) => {
  const { observer } = await open(html);
  await observer.changes();
  await page.evaluate(script);
  expect(labelsOf((await observer.changes()).diff.added)).toEqual([label]);
  expect((await observer.changes()).change.verdict).toBe("skip");
});

test("an edit is seen in an element that has moved to where walks do not go", async ({ open, page }) => {
  const { observer } = await open(
    "<b id=b>Leek</b><select aria-label=Seed><option>Kale</option><option id=o></option></select>",
  );
  await page.evaluate("o.append(b)");
  await observer.changes();
  await page.evaluate("b.append('s')");
  expect((await observer.changes()).diff.stateChanged.map(({ element }) => element.options)).toEqual([
    ["Kale", "Leeks"],
  ]);
});

test("a name leaves out what a closed fold hides", async ({ open }) => {
  const { observer } = await open("<a href=#><details><summary>Notes</summary>Dry <b>beds</b></details></a>");
  expect((await observer.read()).elements[0].label).toBe("Notes");
});

test("a listener alone makes a control, and its removal unmakes it", async ({ open, page }) => {
  const { observer } = await open('<p>Beds</p><div id="d">Open</div>');
  await observer.changes();
  await page.evaluate("d.addEventListener('click', (window.listener = () => {}))");
  expect(labelsOf((await observer.changes()).diff.added)).toEqual(["Open"]);
  await observer.changes();
  await page.evaluate("d.removeEventListener('click', listener)");
  expect(labelsOf((await observer.changes()).diff.removed)).toEqual(["Open"]);
});

test("a label that is added elsewhere renames its field", async ({ open, page }) => {
  const { observer } = await open('<div id="d"></div><div><input id="f"></div>');
  await page.evaluate(() =>
    document.getElementById("d").insertAdjacentHTML("beforeend", '<label for="f">Town</label>'),
  );
  expect(labelsOf((await observer.changes()).diff.added)).toEqual(["Town"]);
});

test("a live region's message that came and went between outcomes is told", async ({ open, page }) => {
  const { observer } = await open('<p role="status"></p>');
  await page.evaluate(async () => {
    const status = document.querySelector("p");
    status.textContent = "Connection lost";
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    status.textContent = "";
  });
  expect((await observer.changes()).messages).toEqual(["Connection lost"]);
});

test("a password is masked wherever the page repeats it", async ({ open, site }) => {
  const { act, observer } = await open(`<form action="${site.add("<p>Hello</p>")}">
    <input type="password" name="pw" id="pw" aria-label="Password" oninput="echo.textContent = value"><p id="echo"></p>
    <button type="button" onclick="pw.type = 'text'; alert(pw.value)">Show</button><button>Send</button></form>`);
  const told = [
    await act("fill", "Password", "plum & otter 31"),
    await act("click", "Show"),
    await observer.read(),
    await act("click", "Send"),
    await observer.read(),
  ];
  expect(JSON.stringify(told)).not.toMatch(/plum|otter/);
  expect(told.at(-1).meta.url).toMatch(/\?pw=\*+$/);
});

test("words that stand in for a moment are told, though the old ones are back", async ({ open }) => {
  const { act } = await open(
    `<button onclick="textContent = 'Copied!'; setTimeout(() => (this.textContent = 'Copy'), 600)">Copy</button>`,
  );
  expect((await act("click", "Copy")).text).toContain("Copied!");
});

test("a listener that comes or goes in a frame is noticed, however often the page was found unchanged", async ({
  open,
  page,
  site,
}) => {
  const inner = `<iframe src="${site.add("<p>Leek</p>")}"></iframe>`;
  const { observer } = await open(`<iframe src="${site.add(inner)}"></iframe>`);
  const afterRest = async (script) => {
    for (let check = 0; check < 3; check++) await observer.changes();
    await page.frames()[2].evaluate(`void (document.querySelector("p").onclick = ${script})`);
    return (await observer.changes()).diff;
  };
  expect((await afterRest("() => {}")).added).toMatchObject([{ label: "Leek" }]);
  expect((await afterRest("null")).removed).toMatchObject([{ label: "Leek" }]);
});

test.for([0, 4000])("each of many listeners makes a control, among %i other elements", async (others, { open }) => {
  const { reading } = await open(`${"<p>Leek</p>".repeat(200)}<div hidden>${"<i></i>".repeat(others)}</div>
    <script>for (const leek of document.querySelectorAll("p")) leek.onclick = () => {}</script>`);
  expect(reading.elements).toHaveLength(200);
});
