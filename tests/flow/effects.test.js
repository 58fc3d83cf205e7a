import { createHash } from "node:crypto";
import { expect } from "vitest";
import { Replayer } from "../../src/flow/replay/replayer.ts";
import { FlowRecorder, replay } from "../../src/flow.ts";
import { observe } from "../../src/index.ts";
import { test } from "../support/browser.js";

/**
 * Records steps on a page, which a function may write anew for each visit. What it gives replays them with some `[old, new]`
 * edits to that page, in the same tab. A run that is to fail judges each step once it has settled, and does not wait for more.
 */
async function recorded({ page, site }, html, steps) {
  let [edits, visits] = [[], 0];
  const serve = (_, response) =>
    response
      .writeHead(200, { "content-type": "text/html; charset=utf-8" })
      .end(edits.reduce((text, edit) => text.replaceAll(...edit), typeof html === "string" ? html : html(++visits)));
  for (const id of [11, 12]) site.add("Done", `/users/${id}`);
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await observer.goto(site.add(serve));
  for (const step of steps) await (typeof step === "function" ? step(observer) : observer.act(step));
  let flow = recorder.flow();
  const tab = { first: page, observerOf: async () => observer };
  const run = (changes, options) => {
    edits = changes;
    return new Replayer(flow, tab, options ?? {}).run();
  };
  return {
    flow,
    run,
    fault: async (...changes) => (await run(changes, { timeout: 0, stopAtFirst: true })).failure?.differences[0].actual,
    passes: async (...changes) => expect((await run(changes)).failure).toBeUndefined(),
    async learn() {
      const result = await replay(flow, { browser: page.context().browser(), mode: "learn", timeout: 0 });
      expect(result.failure).toBeUndefined();
      flow = result.flow;
    },
  };
}

const click = (query, within) => ({ action: "click", query, in: within });
const post = (path, body = "{}") => `fetch('${path}', { method: 'POST', body: JSON.stringify(${body}) })`;

test("a row is known by its checkbox's label, and a filter in the fragment by the rows that go", async ({
  page,
  site,
}) => {
  const row = (name) =>
    `<li id=${name}><label><input type=checkbox>${name}</label> <button onclick="parentNode.remove()">Delete</button>`;
  const html = `<ul>${["Dog", "Rent", "Bins", "Tea"].map(row).join("")}</ul><a href="#open" onclick="Dog.hidden = true">Open</a>`;
  const { passes, fault } = await recorded({ page, site }, html, [click("Delete", "Rent"), click("Open")]);
  await passes(["<ul>", `<ul>${row("Tax")}`]);
  expect(await fault(["Dog.hidden = true", ""])).toBe("it is still there");
  expect(await fault(["parentNode.remove()", "Tea.remove(); parentNode.remove()"])).toBe("the page does not show it");
});

test("what a modal's last step did is told against the page beneath it", async ({ page, site }) => {
  const html = `<table>${["Ann", "Bob"].map((name) => `<tr id=${name}><td>${name}<td><button onclick="ask.showModal()">Delete</button>`).join("")}</table>
    <dialog id=ask><button onclick="${post("/users/12")}; Bob.remove(); ask.close()">Confirm</button></dialog>`;
  const { passes, fault } = await recorded({ page, site }, html, [click("Delete", "Bob"), click("Confirm")]);
  await passes(["<table>", "<table><tr><td>Zed<td><button>Delete</button>"]);
  expect(await fault(["Bob.remove();", ""])).toBe("it is still there");
  expect(await fault(["/12", "/11"])).toBe("request: POST /users/11 200");
  expect(await fault(["Bob.remove();", `${post("/users/12", "{ key: 7 }")}; Bob.remove();`])).toBe(
    "it was sent once more",
  );
});

test("a link's address, a query, a new button's state and another host's failure all count", async ({ page, site }) => {
  const elsewhere = site
    .add((request, response) =>
      response.writeHead(request.url.endsWith("down") ? 503 : 200, { "access-control-allow-origin": "*" }).end(),
    )
    .replace("127.0.0.1", "localhost");
  const html = `<ul id=list><li>Kale 2<li>Leek 3</ul><div id=out></div><button onclick="fetch('/users/11?page=2'); fetch('${elsewhere}?up');
    out.innerHTML = '<a href=/users/12>Bob</a> <button>Send</button>'">Find</button>`;
  const { passes, fault } = await recorded({ page, site }, html, [click("Find")]);
  await passes(["?page=2", "?from=top&page=2"], ["?up", "?other"]);
  expect(await fault(["href=/users/12", "href=/users/11"])).toBe('link "Bob" to /users/11');
  expect(await fault(["page=2", "page=3"])).toBe("request: GET /users/11?page=3 200");
  expect(await fault(["<button>Send", "<button disabled>Send"])).toBe('button "Send" not enabled');
  expect(await fault(["?up", "?down"])).toMatch(/localhost.* 503$/);
  expect(await fault(["out.inner", "list.lastChild.remove(); out.inner"])).toBe("- | Leek 3");
});

test("a message on a socket is checked, and its heartbeat is not", async ({ page, site }) => {
  site.server.on("upgrade", ({ headers }, socket) => {
    const accept = createHash("sha1")
      .update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
      .digest("base64");
    socket.on("error", () => {}).resume();
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
  });
  const html = `<script>const chat = new WebSocket(location.href.replace("http", "ws")); const say = (one) => chat.send(JSON.stringify(one));
    chat.onopen = () => { say({ beat: 1 }); b.disabled = false }</script>
    <button id=b disabled onclick="say({ beat: 2 }); say({ text: 'Hello' }); this.after('Sent')">Greet</button>`;
  const ready = (observer) => page.waitForSelector("#b:enabled").then(() => observer.changes());
  const { flow, run } = await recorded({ page, site }, html, [ready, click("Greet")]);
  expect(flow.steps[1].effect.requests).toMatchObject([{ method: "WS", sent: { text: "Hello" } }]);
  const { failures } = await run([["'Hello'", "'Hullo'"]]);
  expect(failures).toMatchObject([{ differences: [{ actual: 'it sent text="Hullo"' }] }]);
});

test("a list that others add to is learnt, and the flow's own row in it is still checked", async ({ page, site }) => {
  const names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"];
  const html = (visit) => `<p>${names[visit]} says hello to ${names[visit + 1]}</p><input aria-label=Note id=note>
    <button onclick="list.insertAdjacentHTML('afterbegin', '<li>' + note.value + ' <i>open</i> <button>Edit</button>')">Add</button>
    <ul id=list>${names
      .slice(visit, visit + 3)
      .map((name) => `<li>${name} wrote <button>Edit</button>`)
      .join("")}</ul>`;
  const { learn, passes, fault } = await recorded({ page, site }, html, [
    { action: "fill", query: "Note", value: "Sow leeks" },
    click("Add"),
  ]);
  await learn();
  await passes();
  expect(await fault(["<i>open", "<i>closed"])).toBe("| Sow leeks closed | Edit");
  expect(await fault(["says hello", "says no"])).toMatch(/says no/);
});

test("a text that gave way before the next step, and a route that moved on, are not the step's effect", async ({
  page,
  site,
}) => {
  const html = `<p id=out></p><button onclick="out.textContent = 'Please wait'; window.quick && arrive()">Load</button>
    <button onclick="this.after('Thanks')">Rate</button>
    <script>function arrive() { out.textContent = "3 results"; history.pushState(null, "", "?found=3") }</script>`;
  const { passes, fault } = await recorded({ page, site }, html, [
    click("Load"),
    () => page.evaluate("arrive()"),
    click("Rate"),
  ]);
  await passes(["window.quick &&", ""]);
  expect(await fault(["window.quick &&", ""], ["3 results", "4 results"])).toBe("| 4 results");
});

test("a replay goes on past a difference, tells each, and passes over what the user ignores", async ({
  page,
  site,
}) => {
  const html = `<p>Version 1.2</p><button onclick="this.after('Total 12.00')">Sum</button><button onclick="this.after('Done')">End</button>`;
  const { run } = await recorded({ page, site }, html, [click("Sum"), click("End")]);
  const edits = [
    ["1.2", "1.3"],
    ["12.00", "21.00"],
  ];
  const { failures, left } = await run(edits, { timeout: 0 });
  expect([failures.map(({ step }) => step), left]).toEqual([[1, 2], []]);
  expect((await run(edits, { timeout: 0, ignore: ["/version \\d/"] })).failures).toMatchObject([{ step: 2 }]);
});

test("a check sees a message that the last step showed, though it has gone", async ({ open, page }) => {
  const { observer, click } = await open(
    `<div role=status id=s></div><button onclick="s.textContent = 'Profile saved.'">Save</button><button>Next</button>`,
  );
  await click("Save");
  await page.evaluate("s.textContent = ''");
  await observer.expect("saved");
  await observer.expect("saved", { absent: true });
  await click("Next");
  await expect(observer.expect("saved")).rejects.toThrow('The page does not show "saved".');
});

test("a parameter is followed into its other spellings", async ({ page, site }) => {
  const html = `<input aria-label=Name id=n><button onclick="history.pushState(null, '', '?page=' + n.value.replaceAll(' ', '_') + '&q=' + n.value.replaceAll(' ', '+'));
    this.after('File ' + n.value.toLowerCase().replaceAll(' ', '-') + '.txt')">Make</button>`;
  const [observer, recorder] = [await observe(page), new FlowRecorder()];
  recorder.attach(page, observer);
  await observer.goto(site.add(html));
  await observer.act({ action: "fill", query: "Name", value: "Beet 1001" });
  await observer.act(click("Make"));
  const flow = recorder.flow({ parameters: { name: "Beet 1001" } });
  expect(JSON.stringify(flow.steps)).not.toContain("1001");
  expect(
    (await replay(flow, { browser: page.context().browser(), set: { name: "Red Chard 7" } })).failure,
  ).toBeUndefined();
});

test("added content passes, unless it is an error, a row's double or no result of the search", async ({
  page,
  site,
}) => {
  const html = `<input aria-label=Suche id=q><button onclick="out.innerHTML = '<p>2 Treffer</p><ul><li>Kohl rot<li>Kohl grün</ul>'">Los</button><div id=out></div>`;
  const { passes, fault } = await recorded({ page, site }, html, [
    { action: "fill", query: "Suche", value: "Kohl" },
    click("Los"),
  ]);
  await passes(["</ul>", "<li>Kohl weiß</ul><p>Tipp: Sortieren hilft"]);
  expect(await fault(["</ul>", "</ul><p>Das Laden ist fehlgeschlagen"])).toBe("| Das Laden ist fehlgeschlagen");
  expect(await fault(["Treffer", "Treffer in undefined"])).toBe("| 2 Treffer in undefined");
  expect(await fault(["</ul>", "<li>Kohl grün</ul>"])).toBe("| Kohl grün");
  expect(await fault(["</ul>", "<li>Lauch</ul>"])).toBe("| Lauch");
});

test("a list of bare links may move as a whole, and may not be sorted another way", async ({ page, site }) => {
  const html = `<div id=side><p>About us</p><p>Opening hours</p></div><div id=out></div><script>
    out.innerHTML = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"].map((name) => "<div><a href=#" + name + ">" + name + "</a></div>").join("")</script>`;
  const { passes, fault } = await recorded({ page, site }, html, []);
  await passes(["out.inner", "out.after(side); out.inner"]);
  expect(await fault(["].map", "].reverse().map"])).toBe("they are in the other order");
});

test("a draft's id that each run makes must be the same in every link", async ({ page, site }) => {
  const html = (visit) =>
    `<h1>Draft</h1><a href="/view?p=${400 + visit}">View</a><script>history.replaceState(0, "", "?post=${400 + visit}")</script>`;
  const { learn, passes, fault } = await recorded({ page, site }, html, []);
  await learn();
  await passes();
  expect(await fault(["/view?p=4", "/view?p=3"])).toBe('link "View" to /view?p=305');
});
