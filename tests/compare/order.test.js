import { expect, test } from "vitest";
import { ControlLeads } from "../../src/compare/order/control-leads.ts";
import { PageLeads } from "../../src/compare/order/page-leads.ts";
import { editsBetween, editsOfTags } from "../../src/compare/order/script-edits.ts";
import { hunksBetween } from "../../src/compare/order/source-diff.ts";
import { TimeBudget } from "../../src/compare/order/time-budget.ts";
import { inOrderOfTrial } from "../../src/compare/suspects.ts";
import { Patterns } from "../../src/explore/graph/patterns.ts";

const APP = "http://app.test";
const taskAt = (path, rest) => ({
  ...{ key: path, task: { steps: [] }, place: { page: { url: APP + path } }, route: { url: APP + path, steps: [] } },
  ...rest,
});
const fetchOf = (path) => taskAt(path, { destination: APP + path, page: new Patterns().page(APP + path) });
const clickOn = (label, control) =>
  taskAt("/", { task: { steps: [{ action: "click", control: { role: "button", label, ...control } }] } });

test.for([
  ["equal texts", "a;b;c", "a;b;c", []],
  ["other tokens and ports", "a;t=3f9a8b7c1d;//app:3000", "a;t=77aa01bc9e;//app:3001", []],
  ["two edits", "a;b;c;d;e", "a;x;c;e", ["b → x", "d → "]],
  ["an edit in a statement that stands often", "a;go();b;go();c;go()", "a;go();b;stop();c;go()", ["go() → stop()"]],
  ["code in a string", String.raw`"a\nb\u003Cc>"`, String.raw`"a\nx\u003Cc>"`, ["b → x"]],
])("the hunks of %s", ([, old, now, hunks]) => {
  expect(hunksBetween(old, now).map(({ went, came }) => `${went} → ${came}`)).toEqual(hunks);
});

test("an edit leads to the menu that hides its control, then to that control, and to no more once it has differed", () => {
  const script = (name) => `start();on("click", ".js-print", print);pad();on("click", ".${name}", water);end()`;
  const leads = new ControlLeads(() => true);
  for (const edit of editsBetween(script("js-soak"), script("js-wet"))) leads.add(edit);
  const [dig, menu, item] = [
    clickOn("Dig", { hooks: "js-dig" }),
    clickOn("More", { hiddenHooks: "js-soak" }),
    clickOn("Water", { hooks: "js-soak" }),
  ];
  const [otherMenu, neighbour] = [clickOn("Beds", { hiddenHooks: "js-soak" }), clickOn("Print", { hooks: "js-print" })];
  expect(leads.next([dig, menu, otherMenu])).toBe(menu);
  expect(leads.next([dig, otherMenu, neighbour, item])).toBe(item);
  leads.noteDiffered(item);
  expect(leads.next([dig, otherMenu, neighbour])).toBeUndefined();
});

test("a tag that has another class leads to its control, and a tag with another text does not", () => {
  const leadOf = (now) => {
    const leads = new ControlLeads(() => true);
    for (const edit of editsOfTags(hunksBetween('<p><a class="js-soak">Water</a>', now))) leads.add(edit);
    return leads.next([clickOn("Dig", { hooks: "js-dig" }), clickOn("Water", { hooks: "js-soak" })]);
  };
  expect(leadOf('<p><a class="js-wet">Water</a>').task.steps[0].control.label).toBe("Water");
  expect(leadOf('<p><a class="js-soak">Rain</a>')).toBeUndefined();
  const listWith = (hook) => ["Kale", "Leek"].map((name) => `<li><a class="${hook}">${name}</a></li>`).join("");
  expect(editsOfTags(hunksBetween(listWith("js-soak"), listWith("js-wet")))).toHaveLength(1);
});

test("an edit leads to no control on a page that lacks its script", () => {
  const pages = new PageLeads(new Patterns(), () => true);
  for (const name of ["beds", "tools"]) {
    const html = `<title>App</title><script src=/${name}.js></script>`;
    pages.note(fetchOf(`/${name}`), html, html);
    pages.note(fetchOf(`/${name}.js`), "", "");
  }
  const leads = new ControlLeads((url, sources) => pages.mayRun(url, sources));
  for (const edit of editsBetween('a;on(".js-soak");b', 'a;on(".js-wet");b')) leads.add(edit, `${APP}/beds.js`);
  const [tools, beds] = ["/tools", "/beds"].map((path) =>
    taskAt(path, { task: clickOn("Water", { hooks: "js-soak" }).task }),
  );
  expect([leads.next([tools]), leads.next([tools, beds])]).toEqual([undefined, beds]);
  expect([beds, clickOn("Dig", { hooks: "js-dig" })].map((task) => leads.editOf(task) !== undefined)).toEqual([
    true,
    false,
  ]);
});

test("an edit leads to the page of the part that it is in, though the name of the next part is nearer", () => {
  const leads = new PageLeads(new Patterns(), () => true);
  for (const name of ["rain", "soil", "wind"]) {
    const html = `<title>App</title><div class=js-chart-${name}></div>`;
    leads.note(fetchOf(`/${name}`), html, html);
  }
  const scriptWith = (call) => `part("chart-soil", () => { ${"sum + ".repeat(50)}1; ${call}() }); part("chart-wind")`;
  for (const edit of editsBetween(scriptWith("draw"), scriptWith("drew"))) leads.seek(edit);
  const opened = [1, 2, 3].map(() => leads.next([])?.destination);
  expect(opened).toEqual([`${APP}/wind`, `${APP}/soil`, undefined]);
});

test("a refused action is tried after those that may explain it, and the one with the shorter way first", () => {
  const suspect = (name, way, ...found) => ({
    name,
    mayEcho: true,
    found,
    action: { task: { route: { steps: way.map((id) => ({ id })) } } },
  });
  const refusal = { isRefusal: true };
  const all = [
    suspect("ok", ["more", "clone"], refusal),
    suspect("clone", ["more"], refusal),
    suspect("more", [], {}, {}),
  ];
  expect(inOrderOfTrial(all).map(({ name }) => name)).toEqual(["more", "clone", "ok"]);
});

test("a link in an element that asks to confirm is not fetched", () => {
  const fetchedWith = (attribute) => {
    const leads = new PageLeads(new Patterns(), () => true);
    const html = `<title>App</title><p ${attribute}><a href=/empty>Empty</a></p>`;
    leads.note(fetchOf("/"), html, html);
    return leads.nextFetch([{ ...fetchOf("/empty"), task: clickOn("Empty", { role: "link" }).task }])?.destination;
  };
  expect(["", "data-confirm=Sure"].map(fetchedWith)).toEqual([`${APP}/empty`, undefined]);
});

test("a page's settings and records are no edit of its script", () => {
  expect(editsBetween('a;{"avatar":"north"};b', 'a;{"avatar":"south"};b')).toEqual([]);
});

/** Answers each fetch, and gives the paths that are then opened. */
function openedAfter(paths, markupOf, { waiting = [], mayFetch = () => true } = {}) {
  const leads = new PageLeads(new Patterns(), mayFetch);
  const answer = (task) => {
    const path = task.destination.slice(APP.length);
    leads.note(task, ...[false, true].map((isNew) => `<title>App</title>${markupOf(path, isNew)}`));
  };
  for (const path of paths) answer(fetchOf(path));
  for (let task = leads.nextFetch(waiting); task; task = leads.nextFetch(waiting)) answer(task);
  const opened = [];
  for (let task = leads.next([]); task; task = leads.next([])) opened.push(task.destination.slice(APP.length));
  return opened;
}

test("a footer that differs everywhere leads to one page, and each count to its own", () => {
  const markupOf = (path, isNew) =>
    `<h1>${path}</h1><b>${isNew && path >= "/c" ? 2 : 1}</b><hr>${isNew ? "" : "<a href=/help>Help</a>"}<p>End`;
  expect(openedAfter(["/a", "/b", "/c", "/d"], markupOf)).toEqual(["/a", "/c", "/d"]);
});

test("markup that differs otherwise on a second fetch is no lead", () => {
  let visits = 0;
  expect(openedAfter(["/a"], () => `<p>Visit ${++visits}</p>`)).toEqual([]);
});

test("more records of a kind are fetched, but only those that may be", () => {
  const markupOf = (path, isNew) => `<p>${isNew && path === "/beds/3" ? 4 : 3} notes</p>`;
  const waiting = ["/beds/2", "/beds/3"].map(fetchOf);
  expect(openedAfter(["/beds/1"], markupOf, { waiting })).toEqual(["/beds/3"]);
  expect(openedAfter(["/beds/1"], markupOf, { waiting, mayFetch: () => false })).toEqual([]);
});

test("a page is promising for a new form, for a link to a fragment, or if a script draws it", () => {
  const leads = new PageLeads(new Patterns(), () => true);
  const form = "<form><input name=kind></form>";
  const pages = {
    "/a": form,
    "/b": form,
    "/c": form.replace("<form", "<form action=/update"),
    "/list": "<a href=/edit>Edit</a>",
  };
  for (const [path, body] of Object.entries(pages)) {
    const html = `<title>App</title><a href=/a>Home</a>${body}`;
    leads.note(fetchOf(path), html, html);
  }
  leads.note(fetchOf("/edit"), form, form);
  leads.note(fetchOf("/drawn"), "<title>App</title>", "<title>App</title>");
  const paths = ["/a", "/b", "/c", "/list", "/edit", "/drawn", "/unknown"];
  expect(paths.filter((path) => !leads.isPromising(APP + path))).toEqual(["/b"]);
});

test("a page that opens slowly is slow, also at the address that it takes later", () => {
  const time = new TimeBudget(1000);
  for (const [path, ms] of Object.entries({ "/a": 500, "/b": 600, "/editor": 4000 }))
    time.note({ task: fetchOf(path), looks: [{ effect: { url: path } }] }, ms);
  const saved = taskAt("/draft", { route: { url: `${APP}/draft`, via: { url: `${APP}/editor` } } });
  expect([taskAt("/a"), taskAt("/editor"), saved].map((task) => time.isSlow(task))).toEqual([false, true, true]);
});
