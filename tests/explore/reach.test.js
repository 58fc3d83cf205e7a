import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { serveApp, test } from "../support/explore.js";

/** No string in a page holds a whole address, so only the event can find it. */
const CALL = "<script>const call = (name, init) => fetch(['', 'api', name].join('/'), init)</script>";
const doneIn = ({ actions }) => actions.map(({ description }) => description.replace(/http:..[^/]+/, ""));
const posted = (app) => app.bodies.filter(Boolean).map((body) => body.replace(/sample\d+/g, "S"));

test("each page, menu and form comes before the second try of a control that every page has", async () => {
  const header = `${CALL}<header><button onclick="call('bell')">Bell</button></header>`;
  const menu = (path) =>
    `<table><tr><td>Kale<td><button onclick="this.nextSibling.hidden = false">More</button><p hidden><a href="${path}">Edit</a></table>`;
  const form = (name) =>
    `<form method=post action=/api/${name}><input name=name aria-label=Name><button>Save</button></form>`;
  const app = await serveApp({
    "/": `${header}<a href="/beds">Beds</a> <a href="/tools">Tools</a>`,
    "/beds": header + menu("/bed"),
    "/tools": header + menu("/tool"),
    "/bed": header + form("bed"),
    "/tool": header + form("tool"),
  });
  const done = doneIn(await explore(app.url));
  const secondBell = done.indexOf('click button "Bell"', done.indexOf('click button "Bell"') + 1);
  expect(done.slice(0, secondBell).filter((one) => /Save|Edit/.test(one))).toHaveLength(4);
  expect(app.called()).toEqual(["bed", "bell", "tool"]);
});

test("a disposable app is swept before any action, and its links are still followed", async () => {
  const app = await serveApp({
    "/": '<a href="/beds">Beds</a> <a href="/api/trap">Delete all</a> <a id=own href="/api/asks">Reset</a><script>own.onclick = () => confirm("This cannot be undone.")</script>',
    "/beds": '<a href="/beds/plan">Plan</a> <p>Erase the plan for good?</p><a href="/api/answer">Yes</a>',
    "/beds/plan": "Rows",
  });
  let swept;
  const result = await explore(app.url, { disposable: true, onProgress: () => (swept ??= [...app.asked]) });
  expect(swept).toContain("GET /beds/plan");
  expect(doneIn(result)).toEqual(expect.arrayContaining(['click link "Beds"', 'click link "Plan"']));
  expect(app.called()).toEqual([]);
});

test.for([{}, { disposable: true }])("with %j each kind of link is really clicked", async (options) => {
  const app = await serveApp({
    "/": `${CALL}<a href="/one">One</a> <a href="/two">Two</a> <a class=dead href="/three">Three</a>
      <a class=heard href="/two">Again</a> <a class=heard href="/four">Four</a>
      <script>addEventListener("click", (event) => {
        if (event.target.className) event.preventDefault();
        if (event.target.matches(".heard")) call(event.target.text);
      })</script>`,
    ...Object.fromEntries(["one", "two", "three", "four"].map((name) => [`/${name}`, `<h1>${name}</h1>`])),
  });
  const result = await explore(app.url, options);
  expect(app.called()).toEqual(["Again", "Four"]);
  expect(result.actions.find(({ description }) => description.includes("Three")).verdict).toBe("skip");
  expect(doneIn(result)).toContain("open /three");
});

test("a dialog is closed with Escape, and its page is not loaded again", async () => {
  const opener = (name) =>
    `<a class=pop href="/${name}">${name}</a><dialog id=${name} aria-label=${name}>About the ${name}</dialog>`;
  const app = await serveApp({
    "/": `${["beds", "paths", "sheds"].map(opener).join("")}
      <script>onclick = (event) => event.target.matches(".pop") && (window[event.target.text].showModal(), false)</script>`,
  });
  const { states } = await explore(app.url);
  expect(states.flatMap(({ dialog }) => dialog ?? [])).toEqual(["beds", "paths", "sheds"]);
  expect(app.asked.filter((one) => one === "GET /")).toHaveLength(1);
});

test("a form gets the formats that it shows, and if it is given back, only what it needs", async () => {
  const form = (values, error = "") => `${error}<form method=post action=/add>
    <input name=title aria-label=Izena value="${values.get("title") ?? ""}">
    <input name=due aria-label=Eguna placeholder="24.12.2026 18:45" onfocus="picker.hidden = false" onblur="picker.hidden = true">
    <input name=size aria-label=Neurria><button>Gehitu</button></form>
    <div id=picker hidden style="position: absolute; inset: 0 0 auto; height: 200px; background: white"><button>Gaur</button></div>`;
  const app = await serveApp({
    "/": form(new Map()),
    "/add": (_, __, body) => (body.endsWith("size=") ? "Added" : form(new URLSearchParams(body), "<p>Okerra</p>")),
  });
  await explore(app.url, { maxActions: 5 });
  expect(posted(app).slice(0, 2)).toEqual(["title=S&due=10.10.2031+10%3A10&size=S", "title=S&due=&size="]);
});

test("a record's plain text is changed, and no setting, user name or database", async () => {
  const form = (action, fields) => `<form method=post action=/api/${action}>${fields}<button>Save</button></form>`;
  const input = (name, value = "") => `<input name=${name} aria-label=Eremua value="${value}">`;
  const app = await serveApp({
    "/": '<a href="/beds/7">Bed</a> <a href="/settings">Settings</a>',
    "/beds/7": form("bed", input("home", "https://bed.test") + input("login", "ane") + input("title", "Old kale")),
    "/settings":
      form("site", input("site_url") + input("motto", "Dig deep")) +
      form("db", "<input type=file name=f aria-label=F>"),
  });
  await explore(app.url, { disposable: true });
  expect(posted(app)).toEqual(["home=https%3A%2F%2Fbed.test&login=ane&title=S", "site_url=&motto=Dig+deep"]);
});

test("one of each list is dragged, a file chooser is answered, and a suggestion is picked", async () => {
  const items = (marks) => ["Kale", "Leek", "Bean"].map((name) => `<li ${marks}>${name}`).join("");
  const app = await serveApp({
    "/": '<a href="/drag">Drag</a> <a href="/trash">Tidy</a> <a href="/file">File</a> <a href="/pick">Pick</a>',
    "/drag": `${CALL}<ul id=list>${items("class=ui-sortable-handle")}</ul>
      <script>let from; list.onmousedown = ({ target }) => (from = target, false);
        onmouseup = ({ target }) => from && from !== target && call(from.innerText + "-" + target.innerText)</script>`,
    "/trash": `${CALL}<ul>${items("draggable=true")}</ul><p ondragover="return false" ondrop="call('trap')">Drop here to delete</p>`,
    "/file": `${CALL}<input id=file type=file hidden onchange="call(files[0].name)"><button onclick="file.click()">Choose</button>`,
    "/pick": `${CALL}<form onsubmit="call('picked'); return false"><input role=combobox required aria-label=Owner
      onkeydown="send.disabled &&= !(value === 'a' && event.key === 'ArrowDown')"><button id=send disabled>Add</button></form>`,
  });
  await explore(app.url, { disposable: true });
  expect(app.called()).toEqual(["Kale-Bean", "picked", "sample.png"]);
});

test("an item is clicked in its own menu, though another menu with its label is open", async () => {
  const menuOf = (
    kind,
  ) => `<p><button onclick="menu.innerHTML = this.nextSibling.innerHTML">${kind}</button><span hidden>
    <a href="/api/${kind}" onclick="fetch(href); return false">Edit</a></span>`;
  const app = await serveApp({ "/": `${["bed", "seed", "tool"].map(menuOf).join("")}<div id=menu></div>` });
  const { actions } = await explore(app.url);
  const edits = actions.filter(({ description }) => description === 'click link "Edit"');
  expect(new Set(edits.map(({ effect }) => effect.requests[0].url)).size).toBe(3);
});

test("each table's order and a link that begins with Close come before the controls that only repeat", async () => {
  const rows = ["Kale", "Leek"].map((name) => `<tr><td><i title=Move style="cursor: move">=</i><td>${name}`);
  const table = (name) => `${CALL}<h1>${name}</h1><table>${rows.join("")}</table>
    <script>let from; onmousedown = ({ target }) => (from = target, false);
      onmouseup = ({ target }) => from !== target && call("${name}")</script>`;
  const bar = `${CALL}<button onclick="call('help')">Help</button>`;
  const app = await serveApp({
    "/": `${bar}<a href="/beds">Beds</a> <a href="/sheds">Sheds</a> <a href="/done">Close this season</a>`,
    "/beds": bar + table("beds"),
    "/sheds": bar + table("sheds"),
    "/done": "Closed",
  });
  const done = doneIn(await explore(app.url, { disposable: true }));
  const early = done.slice(0, done.lastIndexOf('click button "Help"'));
  expect(app.called()).toEqual(["beds", "help", "sheds"]);
  expect(early.filter((one) => /^drag|Close this/.test(one))).toHaveLength(3);
});

test("a control that its own tooltip covers is not tried again on a fresh page", async () => {
  const app = await serveApp({
    "/": `<button onmouseover="tip.hidden = false">About</button>
      <p id=tip hidden style="position: fixed; inset: 0; margin: 0; background: white">Sown in May</p>`,
  });
  const { failures } = await explore(app.url);
  expect(failures.map(({ error }) => error)).toEqual([expect.stringContaining("came with the pointer")]);
  expect(app.asked.filter((one) => one === "GET /")).toHaveLength(1);
});
