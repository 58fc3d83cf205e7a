// A small app behind a login, for runs that are disturbed and must still find all of it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { runHere, start } from "./command.js";

/** The password is also a word in the app's addresses, as on many a test instance. */
export const LOGIN = { PAGEDELTA_USER: "ada", PAGEDELTA_PASSWORD: "meadow" };
export const ROLES = [{ name: "ada", user: "ada", password: "meadow" }];
/** Shown in a link on the first page, and only much later sent as what it is. */
export const API_KEY = "k3y-0f-the-p0nd";

const post = (label, name, more = "") =>
  `<button ${more} onclick="fetch('/api/${name}', { method: 'POST' })">${label}</button>`;

const pagesFor = (token) => ({
  "/": `${post("Water", "water")}<button onclick="prune.hidden = false">Tools</button>${post("Prune", "prune", 'id="prune" hidden')}
    ${post("Delete the farm", "trap")}<a href="/barn?from=${API_KEY}">Barn</a> <a href="/meadow">Meadow</a>
    <a href="/shed?token=${token}">Shed</a> <a href="/trap/logout">Sign out</a>`,
  "/barn":
    '<form method="post" action="/api/stable"><input name="horse" aria-label="Horse"><button>Stable</button></form>',
  "/meadow": `${post("Mow", "mow")}<a href="/meadow/pond">Pond</a>`,
  "/meadow/pond": `<button onclick="fetch('/api/fish', { headers: { 'x-api-key': '${API_KEY}' } })">Fish</button>`,
  "/shed": `${post("Oil", "oil")}${post("Mend", "mend")}`,
});

/** What an undisturbed run finds; a test checks that. */
export const FARM_ENDPOINTS = [
  ...["/", "/api/fish", "/barn", "/login", "/meadow", "/meadow/pond", "/shed"].map((path) => `GET ${path}`),
  ...["mend", "mow", "oil", "prune", "stable", "water"].map((name) => `POST /api/${name}`),
  "POST /login",
];

export const endpointsOf = ({ endpoints }) =>
  endpoints.map(({ method, pattern }) => `${method} ${pattern.replace(/^\w+:\/\/[^/]+/, "")}`).sort();

export const resultIn = (folder) => JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));

/** `intercept` sees each request first, and gives true if it has dealt with it. `served` lists the others. */
export async function startFarm() {
  const sessions = new Set();
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, "http://farm.test");
    const send = (status, html, headers) =>
      response.writeHead(status, { "content-type": "text/html", ...headers }).end(html);
    if (path === "/favicon.ico") return send(404);
    if (await farm.intercept(path, response)) return;
    if (path === "/login" && new URLSearchParams(await textOf(request)).get("word") === LOGIN.PAGEDELTA_PASSWORD) {
      const session = `f00d${sessions.size}cafe42beef`;
      sessions.add(session);
      return send(303, "", { location: "/", "set-cookie": `visit=${session}` });
    }
    if (path === "/login")
      return send(
        200,
        '<form method="post"><input name="who" aria-label="User"><input name="word" type="password" aria-label="Password"><button>Sign in</button></form>',
      );
    const session = /visit=(\w+)/.exec(request.headers.cookie)?.[1];
    if (!sessions.has(session)) return send(302, "", { location: "/login" });
    if (path === "/shed" && !sessions.has(searchParams.get("token"))) return send(403, "Forbidden");
    farm.served.push(path);
    return send(200, pagesFor(session)[path] ?? "Done");
  });
  // As a proxy, it gets Node's requests through a tunnel.
  server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  const listen = (at) => once(server.listen(at, "127.0.0.1"), "listening");
  await listen(0);
  const { port: own } = server.address();
  const farm = {
    url: `http://127.0.0.1:${own}/`,
    sessions,
    served: [],
    intercept: () => false,
    /** The first request for a path calls `disturb`, and is never answered. */
    hangAt(wanted, disturb) {
      farm.intercept = (path) => {
        if (path !== wanted) return false;
        farm.intercept = () => false;
        disturb();
        return true;
      };
    },
    explore(out, ...flags) {
      const run = start(["explore", farm.url, "--out", out, "--disposable", ...flags], LOGIN);
      onTestFinished(() => void run.child.kill("SIGKILL"));
      return run;
    },
    exploreHere: (out, ...flags) => runHere(["explore", farm.url, "--out", out, "--disposable", ...flags], LOGIN),
    close: () => server.close().closeAllConnections(),
    reopen: () => listen(own),
  };
  onTestFinished(farm.close);
  return farm;
}

/** The calls to the farm's API that were served more than once. */
export const repeatsIn = ({ served }) =>
  served.filter((path, index) => path.startsWith("/api/") && served.indexOf(path) < index);
