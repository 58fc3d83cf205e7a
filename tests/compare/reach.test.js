import { expect } from "vitest";
import { compare } from "../../src/compare.ts";
import { serveApp, test } from "../support/explore.js";

/** `pagesOf` is called with false for the old version, and with true for the new. */
async function toldOf(pagesOf, options) {
  const [old, now] = [await serveApp(pagesOf(false)), await serveApp(pagesOf(true))];
  const { changes } = await compare(old.url, now.url, options);
  return changes.map(({ summary }) => summary);
}

test("a page whose markup differs, and a control that an edited script names, go before all others", async ({
  folder,
}) => {
  const names = Array.from({ length: 12 }, (_, at) => `room${"abcdefghijkl"[at]}`);
  const pagesOf = (isNew) => ({
    "/": `${names.map((name) => `<a href="/${name}.html">${name}</a> <button>${name}</button>`).join("")}
      <button class="wide js-total">Total</button><output></output><script src="/app.js"></script>`,
    "/app.js": (_, response) =>
      void response
        .writeHead(200, { "content-type": "text/javascript" })
        .end(
          `onclick = (event) => { if (event.target.matches("${isNew ? ".js-sum" : ".js-total"}")) document.querySelector("output").value = "12 beds" }`,
        ),
    ...Object.fromEntries(names.map((name) => [`/${name}.html`, `<p>${isNew && name === "rooml" ? 4 : 3} beds</p>`])),
  });
  expect(await toldOf(pagesOf, { out: folder, reset: async () => {}, maxActions: 3 })).toEqual([
    'After click button "Total" on /, nothing happens.',
    'On /rooml.html, "3" is now "4" in "3 beds".',
  ]);
});

test("what is behind a changed dialog, a moved element or a changed row is still found, and is no change", async ({
  folder,
}) => {
  const row = (name, count) =>
    `<li><button onclick="out.value = '${name}'">Open</button> <b>${name}</b> <i>has ${count} beds</i>`;
  const pagesOf = (isNew) => ({
    "/": `${isNew ? "<div></div>" : ""}<div ondblclick="out.value = 'Renamed'">North field</div>
      <ul>${row("Kale", 2)}${row("Leek", isNew ? 4 : 3)}</ul><output id=out></output>
      <button onclick="box.showModal()">Edit</button>
      <dialog id=box aria-label=Edit><button onclick="hint.hidden = false">Help</button><p id=hint hidden>Dig</p>
      ${isNew ? "" : "<a href=https://example.invalid/>Manual</a>"}</dialog>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([
    'After click button "Edit" on /, link "Manual" is gone.',
    'On /, "3" is now "4" in "Open | Leek has 3 beds".',
  ]);
});

test("a dead item of a menu is one change, with all that lies behind it", async ({ folder }) => {
  const pagesOf = (isNew) => ({
    "/": `<button onclick="menu.hidden = false">View</button>
      <div id=menu hidden onclick="hidden = true"><button onclick="${isNew ? "" : "more.hidden = false; size = 9"}">Wide</button> <button>Tall</button></div>
      <p id=more hidden>Wide view <button onclick="out.value = size">Size</button></p><output id=out></output>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual(['After click button "Wide" on /, nothing happens.']);
});

test("settings are saved with other words and numbers but the same address and theme, and a lost number is told", async ({
  folder,
}) => {
  const sizes = new Map();
  const fields = { site_url: "https://bed.test", theme: "kale", motto: "Dig deep", rows: "9" };
  const inputs = Object.entries(fields).map(
    ([name, value]) => `<input name=${name} aria-label=Eremua value="${value}">`,
  );
  let settings;
  const pagesOf = (isNew) => ({
    "/": () => `<form method=post action=/save><input name=size type=number aria-label=Size value=${sizes.get(isNew) ?? 4}>
      <button>Save</button></form><a href=/site>Site</a>`,
    "/site": (_, __, body) => {
      if (isNew && body) settings ??= body;
      return body ? "<p>Saved</p>" : `<form method=post>${inputs.join("")}<button>Save</button></form>`;
    },
    "/save": (_, __, body) => {
      if (!isNew) sizes.set(isNew, new URLSearchParams(body).get("size"));
      return "<p>Saved</p>";
    },
  });
  expect(await toldOf(pagesOf, { out: folder, reset: async () => sizes.clear() })).toEqual([
    expect.stringMatching(/^After click button "Save" on \/, and a reload, "5" is now "4" in spinbutton "Size"/),
  ]);
  expect(settings).toMatch(/^site_url=https%3A%2F%2Fbed\.test&theme=kale&motto=sample\d+&rows=10$/);
});

test("a bare counter on some pages excuses no number on another", async ({ folder }) => {
  let visits = 0;
  const pagesOf = (isNew) => ({
    "/": '<a href="/north">North</a> <a href="/south">South</a> <a href="/east">East</a> <a href="/price">Price</a>',
    ...Object.fromEntries(["/north", "/south", "/east"].map((path) => [path, () => `<p>${++visits}</p>`])),
    "/price": `<p>${isNew ? 15 : 12}</p>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual(['On /price, "12" is now "15" in "12".']);
});

test("an action that is held back on the new version alone ends as not reached", async ({ folder }) => {
  const pagesOf = (isNew) => ({ "/": `<a href="${isNew ? "/logout" : "/beds"}">Next</a>`, "/beds": "<p>Beds</p>" });
  expect(await toldOf(pagesOf, { out: folder })).toEqual(['On /, link "Next" now leads to /logout.']);
});

test("a change behind a control that its tab shows only once is no noise", async ({ folder }) => {
  const pagesOf = (isNew) => ({
    "/": `<button id=go onclick="sessionStorage.seen = 1; out.value = '${isNew ? 4 : 3} beds'">Begin</button>
      <output id=out></output><script>if (sessionStorage.seen) go.remove()</script>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([expect.stringContaining('"3" is now "4"')]);
});
