import { expect } from "vitest";
import { bodyOf } from "../support/browser.js";
import { test } from "../support/shared-tab.js";

test("an aborted action stops waiting, and its change is in the next outcome", async ({ open, site }) => {
  const stop = new AbortController();
  const hang = site.add(() => stop.abort(new Error("Enough")));
  const { observer, refOf } = await open(`<button onclick="this.after('Began'); fetch('${hang}')">Go</button>`, {
    maxWait: 600_000,
  });
  await expect(observer.act({ action: "click", ref: await refOf("Go") }, { signal: stop.signal })).rejects.toThrow(
    "Enough",
  );
  expect((await observer.changes()).text).toContain("Began");
});

test("recall gives the page as it was told, and not what has changed since", async ({ open, page }) => {
  const { observer, act } = await open(`<button onclick="this.after('Told')">Go</button>`);
  await act("click", "Go");
  await page.evaluate(() => document.body.append(" Untold"));
  expect(bodyOf(observer.recall())).toEqual(['button "Go"', "| Told"]);
  expect((await observer.changes()).text).toContain("Untold");
});

test("an outline tells forms, rows, the dialog and what it covers", async ({ open }) => {
  const { observer } = await open(`<form><input name="q" aria-label="Find"><button>Go</button></form>
    <ul><li><a href="/a">A</a><li><a href="/b">B</a></ul><div role="dialog" aria-modal="true"><h2>Sure?</h2><button>Yes</button></div>`);
  const { controls, dialogs } = await observer.outline();
  const [find, go, a, b, yes] = controls;
  expect(go).toMatchObject({ form: find.form, submits: true, covered: true });
  expect(a).toMatchObject({ shape: b.shape, landmarks: ["listitem"], form: undefined });
  expect(dialogs).toEqual([{ name: "Sure?", modal: true, text: "Sure?", refs: [yes.ref] }]);
});

test("a timer that is too long to wait for is named, and a shared worker is not waited for", async ({ open, site }) => {
  const script = site.add((_, response) => response.writeHead(200, { "content-type": "text/javascript" }).end(""));
  const { act } = await open(
    `<button onclick="setTimeout(() => {}, 40000); new SharedWorker('${script}')">Go</button>`,
  );
  expect(await act("click", "Go")).toMatchObject({ settled: true, laterTimers: [40_000] });
});

test("a change of sort order or of the active option is told, and a button with a popup takes select", async ({
  open,
}) => {
  const { act } = await open(`<table><tr><th><button onclick="parentNode.ariaSort = 'descending'">Name</button></table>
    <input aria-label="Seed" onkeydown="setAttribute('aria-activedescendant', 'leek')"><p id="leek">Leek</p>
    <button aria-haspopup="listbox" onclick="o.hidden = false">Soil</button><p id="o" role="option" hidden onclick="this.after('Chose clay')">Clay</p>`);
  expect((await act("click", "Name")).text).toContain('sort now "descending"');
  expect((await act("press", "Seed", "ArrowDown")).text).toContain('active now "Leek"');
  expect((await act("select", "Soil", "Clay")).text).toContain("Chose clay");
});

test("blocks that are scaled to nothing or pulled off the page are not offered", async ({ open }) => {
  const { reading } = await open(`<div style="transform: scaleY(0)"><button>Flat</button></div>
    <body style="margin: 0"><div style="display: flex"><div style="width: 200px; height: 100vh; margin-left: -200px"><button>Aside</button></div><button>Here</button></div>`);
  expect(bodyOf(reading)).toEqual(['button "Here"']);
});

test("a long run of nameless controls is three lines of an outcome, and whole in its diff", async ({ open }) => {
  const { act } = await open(
    `<button onclick="m.hidden = false">Map</button><div id="m" hidden>${'<button class="day"></button>'.repeat(50)}</div>`,
  );
  const { text, diff } = await act("click", "Map");
  expect([diff.added.length, text.match(/hint="day"/g).length]).toEqual([50, 2]);
  expect(text).toContain("48 more just like it");
});
