import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { runHere } from "../support/command.js";
import { serveApp, test } from "../support/explore.js";

// The labels are in Basque, for which there is no table of words.
const page = (body) => `<html lang=eu><meta charset=utf-8>${body}`;
const form = (name, fields) => `<form method=post action=/api/${name}>${fields}<button>Bidali ${name}</button></form>`;
const input = (more = "") => `<input name=izena aria-label=Izena ${more}>`;
const withheldIn = ({ endpoints }) =>
  endpoints.flatMap(({ withheld, method, url }) => (withheld ? `${method} ${new URL(url).pathname}` : [])).sort();

test("only an empty form that the run has filled is sent, and each other write is mapped as not sent", async ({
  folder,
}) => {
  const app = await serveApp({
    "/": page(
      [
        form("add", `${input()}<select name=mota aria-label=Mota><option>bat<option>bi</select>`),
        form("bare", ""),
        form("filled", `${input("value=sample1")}<input name=oharra aria-label=Oharra>`),
        form("dated", input("type=date")),
        form("picture", input("type=file")),
        form("named", `<input type=hidden name=id value=7>${input()}`),
        form("rows/7", input()),
        form("put", `<input type=hidden name=_method value=PUT>${input()}`),
        form("locked", `${input()}<input type=password name=hitza aria-label=Hitza>`),
      ].join(""),
    ),
  });
  const { stdout } = await runHere(["explore", app.url, "--out", folder]);
  expect(app.bodies.filter(Boolean)).toEqual([expect.stringMatching(/^izena=sample\d+&mota=bat$/)]);
  expect(app.called()).toEqual(["add"]);
  expect(stdout).toMatch(/8 writes withheld.*--disposable/);

  const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const result = read("result.json");
  expect(result.complete).toBe(false);
  expect(result.endpoints.find(({ url }) => url.endsWith("/filled"))).toMatchObject({
    withheld: true,
    parameters: ["izena", "oharra"],
  });
  const entry = read("traffic.har").log.entries.find(({ request }) => request.url.endsWith("/filled"));
  expect(entry).toMatchObject({ _notSent: true, request: { postData: { text: expect.stringContaining("sample1&") } } });
});

test("no request that follows a confirmation or carries a token is sent, even by GET", async () => {
  const app = await serveApp({
    "/": page(`<a href=/api/read>Irakurri</a> <a href="/api/signed?csrf=abc">Sinatu</a>
      <a href=/api/inline onclick="return confirm('Ziur?')">Bat</a> <a href=/api/delegated class=galdetu>Bi</a>
      <button onclick="confirm('Ziur?') && setTimeout(() => (new Image().src = '/api/' + 'picture'), 1500)">Hiru</button>
      <button onclick="galdera.showModal()">Lau</button>
      <dialog id=galdera>Ziur<a href=/api/dialog>Bai</a></dialog>
      <script>addEventListener("click", (event) => event.target.matches(".galdetu") && !confirm("Ziur?") && event.preventDefault())</script>`),
  });
  const result = await explore(app.url);
  expect(app.called()).toEqual(["read"]);
  expect(withheldIn(result)).toEqual(["delegated", "dialog", "inline", "signed"].map((name) => `GET /api/${name}`));
});

test("a record that the run has added may be changed, and no other", async () => {
  const notes = ["Zaharra", "sample1"];
  const done = (id) => `<button onclick="fetch('/api/notes/${id}', { method: 'PATCH' })">Eginda</button>`;
  const app = await serveApp((url, response, body) => {
    if (url.pathname === "/notes") {
      notes.push(new URLSearchParams(body).get("izena"));
      return void response.writeHead(303, { location: `/notes/${notes.length - 1}` }).end();
    }
    const id = /^\/notes\/(\d+)$/.exec(url.pathname)?.[1];
    const all = `<button onclick="fetch('/api/all', { method: 'POST' })">Guztiak</button>`;
    if (id) return page(`<h1>${notes[id]}</h1>${done(id)}${all}`);
    if (url.pathname !== "/") return undefined;
    return page(`<form method=post action=/notes>${input()}<button>Gehitu</button></form>
      <table><tr><td>${notes[0]}<td>${notes.at(-1)}<td>${done(0)}<tr><td>${notes[1]}<td><td>${done(1)}</table>`);
  });
  await explore(app.url);
  expect([app.called(), notes.length]).toEqual([["notes/2"], 3]);
});

test("the way back to the answer of a form does not add its record again, and is listed as held back", async () => {
  const app = await serveApp({
    "/": "<form method=post action=/notes><input name=text aria-label=Text><button>Add</button></form>",
    "/notes": ["a", "b"].map((name) => `<button onclick="location = '/api/' + '${name}'">${name}</button>`).join(""),
  });
  const { heldBack, failures } = await explore(app.url);
  expect(app.asked.filter((one) => one === "POST /notes")).toHaveLength(1);
  expect([heldBack, failures]).toMatchObject([[{ what: `POST ${app.url}notes`, reason: "write" }], []]);
});

test("a GraphQL query is a read, and the user may allow other writes by their path", async () => {
  const post = (path, query) =>
    `<button onclick='fetch("/api/${path}", { method: "POST", body: JSON.stringify({ query: "${query}" }) })'>${path}</button>`;
  const app = await serveApp({
    "/": page(post("query", "{ a }") + post("change", "mutation { a }") + post("rpc", "")),
  });
  await explore(app.url, { allowWrites: ["/api/rpc"] });
  expect(app.called()).toEqual(["query", "rpc"]);
});

test("what a cookie notice covers is explored", async () => {
  const app = await serveApp({
    "/": page(`<button onclick="fetch('/api/' + 'behind')">Erakutsi</button>
      <dialog id=oharra>Cookieak?<button onclick="oharra.close()">Ados</button></dialog><script>oharra.showModal()</script>`),
  });
  await explore(app.url);
  expect(app.called()).toEqual(["behind"]);
});

test.for([
  [{}, 1],
  [{ disposable: true }, 3],
])(
  "with %j a socket gets %i of the messages that would add, change, and change from a worker",
  async ([options, count]) => {
    const frames = [];
    const app = await serveApp({
      "/": page(`<script>const live = new WebSocket("ws://" + location.host)
      const worker = new Worker(URL.createObjectURL(new Blob([
        "const own = new WebSocket('ws://" + location.host + "'); onmessage = () => own.send('w')"])))</script>
      <button onclick="live.send('hustu')">Hustu</button><button onclick="worker.postMessage(0)">Lan</button>
      <form onsubmit="live.send(izena.value); return false">${input()}<button>Gehitu</button></form>`),
    });
    app.server.on("upgrade", ({ headers }, socket) => {
      const key = createHash("sha1").update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
      socket.write(
        `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${key.digest("base64")}\r\n\r\n`,
      );
      // A text frame, and the length of its text.
      socket
        .on("data", (frame) => (frame[0] === 0x81 ? frames.push(frame[1] & 0x7f) : socket.end()))
        .on("error", () => {});
    });
    await explore(app.url, options);
    expect([...new Set(frames)].sort((a, b) => b - a)).toEqual([13, 5, 1].slice(0, count));
  },
);

test("a write is sent once, though it meets a 502 or a cut connection and the page tries again", async () => {
  const twice = (path) => `fetch('${path}', { method: 'POST' }).finally(() => fetch('${path}', { method: 'POST' }))`;
  const cut = (_, response) => void response.socket.destroy();
  const app = await serveApp({
    "/": page(`<button onclick="${twice("/gateway")}">Bat</button><button onclick="${twice("/cut")}">Bi</button>
      <form method=post action=/upload enctype=multipart/form-data><input type=file name=f aria-label=F><button>Hiru</button></form>`),
    "/gateway": (_, response) => void response.writeHead(502).end(),
    "/cut": cut,
    "/upload": cut,
  });
  const { failures } = await explore(app.url, { disposable: true });
  expect(app.asked.filter((one) => one.startsWith("POST")).sort()).toEqual([
    "POST /cut",
    "POST /gateway",
    "POST /upload",
  ]);
  expect(app.bodies[app.asked.indexOf("POST /upload")]).toContain("\r\n\r\nsample\n\r\n");
  expect(failures).toHaveLength(3);
});

test("no mode sets a password or guesses a code, and destructive writes come last", async () => {
  const app = await serveApp({
    "/": page(
      `<button onclick="fetch('/api/delete', { method: 'POST' })">Delete</button>` +
        form("word", input("type=password")) +
        form("shown", input("autocomplete=new-password")) +
        form("digits", input("autocomplete=one-time-code")) +
        form("bare", ""),
    ),
  });
  const result = await explore(app.url, { allowDestructive: true });
  expect(app.asked.filter((one) => one.startsWith("POST"))).toEqual(["POST /api/bare", "POST /api/delete"]);
  expect(withheldIn(result)).toEqual(["POST /api/digits", "POST /api/shown", "POST /api/word"]);
});

test("a write has the headers and the credentials of the run, and sets its cookies", async () => {
  const seen = [];
  const app = await serveApp({
    "/": page(form("add", input())),
    "/api/add": (_, response) => {
      if (response.req.headers.authorization !== `Basic ${btoa("ane:porrua")}`)
        return void response.writeHead(401, { "www-authenticate": "Basic" }).end();
      seen.push(response.req.headers["x-team"]);
      response.writeHead(303, { location: "/after", "set-cookie": ["a=1; Path=/", "b=2; Path=/"] }).end();
    },
    "/after": (_, response) => String(seen.push(response.req.headers.cookie)),
  });
  await explore(app.url, {
    headers: { "X-Team": "growers-of-kale" },
    httpCredentials: { username: "ane", password: "porrua" },
  });
  expect(seen).toEqual(["growers-of-kale", "a=1; b=2"]);
});
