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

test("a button that is renamed and wrapped in each row is taken in its own row", async ({ folder }) => {
  const rowOf = (isNew) => (name) => {
    const button = `<button onclick="note.textContent = 'Sown: ${name}'">${isNew ? "Plant" : "Sow"}</button>`;
    return `<tr><td>${name}<td>${isNew ? `<span class=tools>${button}</span>` : button}`;
  };
  const pagesOf = (isNew) => ({ "/": `<table>${["Leek", "Kale"].map(rowOf(isNew)).join("")}</table><p id=note></p>` });
  const [old, now] = [await serveApp(pagesOf(false)), await serveApp(pagesOf(true))];
  const { changes, unsteady } = await compare(old.url, now.url, { out: folder });
  expect([changes.map(({ before, after }) => [before, after]), unsteady]).toEqual([
    [
      [
        ["| Leek | Sow", "| Kale | Sow"],
        ["| Leek | Plant", "| Kale | Plant"],
      ],
    ],
    0,
  ]);
});

test("a wrong total with spaces in it is no part of a new column", async ({ folder }) => {
  const pagesOf = (isNew) => ({
    "/": `<table><tr><td>Poireaux<td>${isNew ? "Nord<td>" : ""}Livrés</table><p>Total : ${isNew ? "763,50" : "1 791,00"} €`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([
    expect.stringContaining('"Nord" is new'),
    expect.stringContaining('"1 791,00" is now "763,50"'),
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

test("a script that fails is one change with what it leaves undrawn, and hides no wrong number", async ({ folder }) => {
  const pagesOf = (isNew) => ({
    "/": `<p>${3 + isNew} beds</p><hr><p id=chart></p>
      <script>${isNew ? "plot();" : ""} chart.innerHTML = "<a href=https://example.invalid/>Legend</a>"</script>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([
    'On /, a script fails with "ReferenceError: plot is not defined", with 1 more difference.',
    'On /, "3" is now "4" in "3 beds".',
  ]);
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

/** Both versions keep their records in `stores`, which a reset empties. */
function storing() {
  const stores = new Map();
  const reset = async () => stores.clear();
  return { reset, storeOf: (isNew, first) => stores.get(isNew) ?? stores.set(isNew, { ...first }).get(isNew) };
}

test("a choice that is not saved is told, though the app refuses a made-up date in the same form", async ({
  folder,
}) => {
  const { reset, storeOf } = storing();
  const bedOf = (isNew) => storeOf(isNew, { name: "North bed", soil: "Clay" });
  const formOf = ({ name, soil }, day = "") => `<form method=post><input name=name aria-label=Name value="${name}">
    <input name=day type=date aria-label=Day value="${day}">
    <select name=soil aria-label=Soil>${["Clay", "Sand"].map((one) => `<option ${one === soil ? "selected" : ""}>${one}`).join("")}</select>
    <button>Save</button></form>`;
  const pagesOf = (isNew) => ({
    "/": '<a href="/beds/1">Bed</a>',
    "/beds/1": (_, __, body) => {
      const { day, name, soil } = Object.fromEntries(new URLSearchParams(body));
      if (day) return `<p>That day is too late.</p>${formOf({ name, soil }, day)}`;
      if (body) Object.assign(bedOf(isNew), isNew ? { name } : { name, soil });
      return body ? "<p>Saved</p>" : formOf(bedOf(isNew));
    },
  });
  expect(await toldOf(pagesOf, { out: folder, reset })).toEqual([
    expect.stringMatching(/^After click button "Save" on \/beds\/1, and a reload, "Sand" is now "Clay"/),
  ]);
});

test("an editor whose button stands above its fields is saved with another text and the same name", async ({
  folder,
}) => {
  const { reset, storeOf } = storing();
  const noteOf = (isNew) => storeOf(isNew, { text: "Sow [[kale]]" });
  const names = [];
  const pagesOf = (isNew) => ({
    "/": () => `<p>${noteOf(isNew).text}</p><button onclick="editor.hidden = false">Edit</button>
      <div id=editor hidden><button class=bar-save onclick="send()">✓</button>
      <input id=heading aria-label=Name value=Spring><textarea id=words aria-label=Text>${noteOf(isNew).text}</textarea></div>
      <script>const send = () => fetch("/note", { method: "PUT", body: JSON.stringify({ name: heading.value, text: words.value }) })</script>`,
    "/note": (_, __, body) => {
      const { name, text } = JSON.parse(body);
      names.push(name);
      if (!isNew) noteOf(isNew).text = text;
      return "";
    },
  });
  expect(await toldOf(pagesOf, { out: folder, reset })).toEqual([expect.stringMatching(/and a reload, "sample\d+"/)]);
  expect(new Set(names)).toEqual(new Set(["Spring"]));
});

test("fields that save themselves are changed, and one that no longer does is told", async ({ folder }) => {
  const { reset, storeOf } = storing();
  const siteOf = (isNew) => storeOf(isNew, { title: "North field", motto: "Dig deep", season: "Late spring" });
  const pagesOf = (isNew) => ({
    "/": () =>
      Object.entries(siteOf(isNew))
        .map(([name, value]) => `<p><input id=${name} aria-label=${name} value="${value}" oninput="send(this)">`)
        .join("")
        .concat(
          '<script>const send = ({ id, value }) => fetch("/site", { method: "PUT", body: [id, value] })</script>',
        ),
    "/site": (_, __, body) => {
      const [name, value] = body.split(",");
      if (!isNew || name !== "motto") siteOf(isNew)[name] = value;
      return "";
    },
  });
  expect(await toldOf(pagesOf, { out: folder, reset })).toEqual([
    expect.stringMatching(/and a reload, "sample\d+" is now "Dig deep" in textbox "motto"/),
  ]);
});

test("a search gets a word that the page has, and is sent with Enter though a menu stands beside it", async ({
  folder,
}) => {
  const pagesOf = (isNew) => ({
    "/": `<form action=/find><input name=q aria-label=Find> <a href="#" onclick="return false">Filters</a></form>
      <ul><li><a href="/beds/1">Rhubarb bed</a></ul>`,
    "/beds/1": "<p>A bed</p>",
    "/find": ({ searchParams }) => `<p>${searchParams.get("q") === "Rhubarb" ? 1 + isNew : 0} found</p>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([expect.stringContaining('"1" is now "2"')]);
});

test("a field that is gone is one change with its button, and with the form that is sent without it", async ({
  folder,
}) => {
  const pagesOf = (isNew) => ({
    "/": `<form action=/list>${isNew ? "" : "<input name=bed aria-label=Bed><button>Look</button>"}<p>Or all</p>
      <button name=all>Show</button></form>`,
    "/list": ({ searchParams }) => `<p>Bed ${searchParams.get("bed") ?? "unknown"}</p>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual(['On /, textbox "Bed" is gone, with 1 more difference.']);
});

test("a line that looks secret on one version alone has not gone", async ({ folder }) => {
  const pagesOf = (isNew) => ({
    "/": `<p>Your secret key could be: ${isNew ? "Kq7wZr2pLm" : "KqxwZrypLm"}</p><p>End</p>`,
  });
  expect(await toldOf(pagesOf, { out: folder })).toEqual([]);
});

test("a field that is gone hides no other that is no longer saved", async ({ folder }) => {
  const { reset, storeOf } = storing();
  const pagesOf = (isNew) => ({
    "/": (_, __, body) => {
      if (body && !isNew) storeOf(isNew).note = new URLSearchParams(body).get("note");
      if (body) return `<p>Note: ${storeOf(isNew).note ?? "none"}</p>`;
      return `<form method=post><input name=note aria-label=Note>${isNew ? "" : "<input name=size aria-label=Size>"}<button>Add</button></form>`;
    },
  });
  expect((await toldOf(pagesOf, { out: folder, reset })).sort()).toEqual([
    expect.stringMatching(/^After click button "Add" on \/, "sample\d+" is now "none"/),
    'On /, textbox "Size" is gone.',
  ]);
});

/** They keep the old version busy while the new one catches up, so that a pass is cut short. */
const FILLERS = [..."abcdefgh"].map((name) => `<button onclick="out.value = '${name}'">Show ${name}</button>`).join("");

test("what differs only because a write has is compared again on equal data, and is no change", async ({ folder }) => {
  const { reset, storeOf } = storing();
  const pagesOf = (isNew) => ({
    "/": `<button onclick="fetch('/sow', { method: 'POST', body: 'rows=${isNew ? 1 : 2}' })">Sow</button>
      <button onclick="fetch('/rows').then(async (reply) => out.value = await reply.text())">Count</button>${FILLERS}<output id=out></output>`,
    "/sow": (_, __, body) => ["text/plain", String(Object.assign(storeOf(isNew), { body }) && "")],
    "/rows": () => ["text/plain", `Sown: ${storeOf(isNew).body ?? "nothing"}`],
  });
  const [old, now] = [await serveApp(pagesOf(false)), await serveApp(pagesOf(true))];
  const { changes, notReached, unsteady } = await compare(old.url, now.url, { out: folder, reset });
  expect([changes.map(({ places }) => places), notReached, unsteady]).toEqual([
    [[{ role: expect.any(String), url: "/", action: 'click button "Sow"' }]],
    [],
    1,
  ]);
});

test("a change that shows only after a write is told, though that write has differed by chance", async ({ folder }) => {
  const { reset, storeOf } = storing();
  let tips = 0;
  const pagesOf = (isNew) => ({
    "/": `<form onsubmit="fetch('/add', { method: 'POST', body: kind.value }).then(async (reply) => out.value = await reply.text()); return false">
      <input id=kind name=kind aria-label=Kind><button>Add</button></form><p>Then</p><a href=/total>Total</a>${FILLERS}<output id=out></output>`,
    "/add": (_, __, body) => ["text/plain", Object.assign(storeOf(isNew), { body }) && `Tip ${++tips}`],
    "/total": () => (storeOf(isNew).body ? `<p>It costs ${isNew ? 9 : 5} euros</p>` : "<p>Empty</p>"),
  });
  expect(await toldOf(pagesOf, { out: folder, reset })).toEqual([expect.stringContaining('"5" is now "9"')]);
});

test("a write that shuts the account ends a pass, and not the comparison", async ({ folder }) => {
  const { reset, storeOf } = storing();
  const signIn =
    "<form method=post action=/><input name=user aria-label=User><input name=word type=password aria-label=Password><button>Sign in</button></form>";
  const pagesOf = (isNew) => (url, _, body) => {
    const store = storeOf(isNew);
    store.isIn ||= body.includes("word=");
    store.isShut ||= url.pathname === "/itxi";
    if (!store.isIn || store.isShut) return signIn;
    if (url.pathname === "/beds") return `<button onclick="this.after('${isNew ? 4 : 3} beds')">Count</button>`;
    return "<form method=post action=/itxi><input name=izena aria-label=Izena><button>Ados</button></form><a href=/beds>Beds</a>";
  };
  const roles = [{ name: "ada", user: "ada", password: "quince-jam-77" }];
  expect(await toldOf(pagesOf, { out: folder, reset, roles })).toEqual([expect.stringContaining('"3" is now "4"')]);
});
