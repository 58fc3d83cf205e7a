import { randomUUID } from "node:crypto";
import { text as textOf } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startSite } from "./site.js";

export const NOISY = { counters: ["Aufruf", "Abruf"] };
export const LOGIN = { name: "clerk", user: "clerk", password: "damson-cheese-41" };

const SIGN_IN = `<form method=post action=/login><input name=user aria-label=Benutzer>
  <input name=word type=password aria-label=Kennwort><button>Anmelden</button></form>`;

/**
 * A small app in German, with data that `reset` puts back. `edits` names what differs from its first version, and may be changed while
 * it runs. Each page has a random token. `counters` may name "Aufruf", on each page, and "Abruf", beside a sum. `writes` lists
 * what it was sent, apart from the sign-in.
 */
export async function startLedger(edits = {}, { hasLogin = false, counters = [] } = {}) {
  const app = { edits, writes: [], intercept: undefined };
  let [beds, sessions, views] = [[], new Set(), Math.floor(Math.random() * 1e6)];
  app.reset = () => {
    beds = [
      { id: 1, name: "Lauch", size: 4, note: "" },
      { id: 2, name: "Kohl", size: 7, note: "" },
    ];
    sessions = new Set();
  };
  app.reset();
  const counter = (name) => `${name} ${counters.includes(name) ? ++views : 1}`;
  const pages = {
    "/": () => `<h1>Beete</h1><table>${beds.map(({ id, name }) => `<tr><td><a href=/beet/${id}>${name}</a><td>Beet ${id}`).join("")}</table>
      <a href=/neu>Anlegen</a> <a href=/summe>Summe</a> <a href=/bericht>Bericht</a> ${edits.addsPage ? "<a href=/wetter>Wetter</a>" : ""}`,
    "/neu":
      () => `<form method=post action=/beete><label>Sorte <input name=name></label><label>Notiz <input name=note></label>
      <input type=hidden name=art value=${edits.sendsOther ? "Topf" : "Beet"}><button>Anlegen</button></form>`,
    "/summe":
      () => `<p>Fläche gesamt: ${beds.slice(edits.miscounts ? 1 : 0).reduce((sum, { size }) => sum + size, 0)} m², ${counter("Abruf")}</p>
      <button onclick="${edits.killsButton ? "" : "hilfe.showModal()"}">Hilfe</button>
      <dialog id=hilfe aria-label=Hilfe>Alle Beete zählen. <button onclick="mehr.hidden = false">Mehr</button><p id=mehr hidden>Auch leere.</dialog>`,
    "/bericht": () => (edits.breaksPage ? 500 : "<h1>Bericht</h1><p>Alles wächst.</p>"),
    "/wetter": () => edits.addsPage && "<h1>Wetter</h1><script>regen()</script>",
  };
  const site = await startSite(async (request, response) => {
    const [path, form] = [request.url.split("?")[0], new URLSearchParams(await textOf(request))];
    const send = (status, html, headers) =>
      response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers }).end(html);
    if (await app.intercept?.(path, response)) return;
    if (path === "/login" && form.get("word") === LOGIN.password) {
      const session = randomUUID();
      sessions.add(session);
      return send(303, "", { location: "/", "set-cookie": `s=${session}` });
    }
    if (hasLogin && !sessions.has(/s=([\w-]+)/.exec(request.headers.cookie)?.[1])) return send(200, SIGN_IN);
    if (request.method === "POST") {
      app.writes.push(path);
      beds.push({
        id: beds.length + 1,
        name: form.get("name"),
        size: 1,
        note: edits.dropsNote ? "" : form.get("note"),
      });
      return send(303, "", { location: "/" });
    }
    const bed = beds.find(({ id }) => path === `/beet/${id}`);
    const main = bed ? `<h1>${bed.name}</h1><p>Notiz: ${bed.note}</p>` : pages[path]?.();
    if (!main || main === 500) return send(main || 404, "Fehler");
    const footer = `${edits.losesLink ? "" : "<a href=mailto:garten@example.org>Kontakt</a>"} <p>${counter("Aufruf")}</p><p>${randomUUID()}</p>`;
    const body = edits.restyles ? `<div class=rahmen><div class=karte>${main}</div></div>` : main;
    return send(
      200,
      `<!doctype html><html lang=de><title>Garten</title><main>${body}</main><footer>${footer}</footer>`,
    );
  });
  onTestFinished(site.close);
  return Object.assign(app, { url: `${site.origin}/`, close: site.close });
}

/** For the option `reset`. */
export const resetOf =
  (...apps) =>
  async (url) =>
    apps.find((app) => app.url === url).reset();
