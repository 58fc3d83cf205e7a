import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { browserPath } from "../../src/index.ts";
import { test as base } from "./browser.js";
import { lend } from "./lent-browser.js";
import { startSite } from "./site.js";

/** The first lane of a run gets the worker's browser, and starts none of its own. */
export const test = base.extend({
  lent: [
    async ({ browser }, use) => {
      const takeBack = lend(browser, await browserPath());
      await use();
      takeBack();
    },
    { auto: true },
  ],
});

/** The paths of the endpoints that the app was asked for. */
export const pathsOf = ({ endpoints }) =>
  endpoints.flatMap(({ pattern, withheld }) => (withheld ? [] : pattern.replace(/^\w+:\/\/[^/]+/, "")));

export const outputIn = (folder) =>
  ["result.json", "traffic.har", "report.html", "urls.txt", "openapi.json", "journal.jsonl"]
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");

/**
 * Serves pages by path. A page is HTML, `[type, body, headers]`, or a function that gives either or answers by itself.
 * Any other path under /api/ is answered, and the rest is 404. `asked` lists each request, and `bodies` what it carried.
 */
export async function serveApp(pages) {
  const [asked, bodies] = [[], []];
  const site = await startSite(async (request, response) => {
    const url = new URL(request.url, "http://app.test");
    const body = await textOf(request);
    asked.push(`${request.method} ${request.url}`);
    bodies.push(body);
    const given = typeof pages === "function" ? pages : pages[url.pathname];
    const page = typeof given === "function" ? await given(url, response, body) : given;
    if (response.writableEnded || response.destroyed || response.socket.destroyed) return;
    if (page === undefined) return void response.writeHead(url.pathname.startsWith("/api/") ? 200 : 404).end();
    const [type, text, headers] = Array.isArray(page) ? page : ["text/html", `<!doctype html>${page}`];
    response.writeHead(200, { "content-type": type, ...headers }).end(text);
  });
  onTestFinished(site.close);
  const called = () => [...new Set(asked.flatMap((one) => /^\w+ \/api\/([^?]*)/.exec(one)?.[1] ?? []))].sort();
  return { url: `${site.origin}/`, server: site.server, asked, bodies, called };
}

export const PASSWORDS = { ada: "quince-jam-77", bob: "plum-tart-88" };

/** An app with a sign-in form. `ada` is its administrator, and `/api/expire` ends every session. */
export async function startClub() {
  const [sessions, requests, secrets] = [new Map(), [], []];
  const post = (label, path) =>
    `<button onclick="fetch('${path}', { method: 'POST', headers: { 'x-csrf-token': csrf } })">${label}</button>`;
  const site = await startSite(async (request, response) => {
    const [path] = request.url.split("?");
    const send = (status, html, headers) =>
      response.writeHead(status, { "content-type": "text/html", ...headers }).end(html);
    const session = /visit=(\w+)/.exec(request.headers.cookie)?.[1];
    const user = sessions.get(session);
    if (path === "/login" && request.method === "POST") {
      const form = new URLSearchParams(await textOf(request));
      if (PASSWORDS[form.get("who")] === form.get("word")) {
        secrets.push(`f00d${secrets.length}cafe42beef`);
        sessions.set(secrets.at(-1), form.get("who"));
        return send(303, "", { location: "/", "set-cookie": `visit=${secrets.at(-1)}` });
      }
    }
    if (path === "/login")
      return send(
        200,
        '<form method="post"><input name="who" aria-label="User"><input name="word" type="password" aria-label="Password"><button>Sign in</button></form>',
      );
    if (!user) return path.startsWith("/api/") ? send(401, "") : send(302, "", { location: "/login" });
    requests.push(`${user} ${request.method} ${path}`);
    if (path === "/api/expire" && requests.filter((one) => one.endsWith(path)).length === 1) sessions.clear();
    if (path === "/door") sessions.delete(session);
    if (path === "/admin" && user !== "ada") return send(403, "Forbidden");
    if (path === "/books" && user !== "ada") return send(200, "<title>Sorry</title>Not for you.");
    const pages = {
      "/": `${post("Water", "/api/water")}${post("Rest", "/api/expire")}<a href="/door">Door</a> <a href="/plots?ticket=${session}">Plots</a>
        <a href="/profile">Profile</a> ${user === "ada" ? '<a href="/admin">Administration</a>' : ""}`,
      "/plots": `<p>Your visit is ${session}.</p>${post("Dig", "/api/dig")}`,
      "/profile":
        '<form method="post" action="/api/password"><input type="password" aria-label="New password"><button>Save</button></form>',
      "/admin": `${post("Audit", "/api/audit")}<a href="/books">Books</a>`,
      "/books": "<title>Books</title>All is paid.",
      "/door": '<a href="/login">Sign in</a>',
    };
    return send(200, `<script>const csrf = "0dd5and3nd5"</script>${pages[path] ?? ""}`);
  });
  return { ...site, url: `${site.origin}/`, requests, secrets };
}
