import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { afterAll, beforeAll, expect } from "vitest";
import { FINDING_KINDS } from "../../src/explore/protocol/result.ts";
import { explore, readResult } from "../../src/explore.ts";
import { replay } from "../../src/flow.ts";
import { test } from "../support/browser.js";
import { runHere } from "../support/command.js";
import { serveApp } from "../support/explore.js";
import { startSite } from "../support/site.js";

const out = mkdtempSync(join(tmpdir(), "pagedelta-"));
const button = (label, code) => `<button onclick="${code}">${label}</button>`;
const say = (text) => `note.textContent = '${text}'`;
const NOTE = "<p id=note role=alert></p>";
const form = (action, fields) => `<form method=post action=${action}>${fields}<button>Send</button></form>`;
const field = (name, value = "") => `<input name=${name} aria-label=${name} value="${value}">`;

let isMended = false;
let site;
let result;

beforeAll(async () => {
  const [notes, profile] = [[], {}];
  site = await startSite(async (request, response) => {
    const sent = new URLSearchParams(await textOf(request));
    const unless = (fault, mended = say("Done")) => (isMended ? mended : fault);
    const chart = `<script>${unless("drawChart()", "")}</script>`;
    const pages = {
      "/": `${NOTE}${button("Ring", `fetch('/ring', { method: 'POST' }).then((reply) => { ${unless(say("Error"))}; return reply.json() })`)}
        ${button("Sync", unless(say("Could not sync")))}${button("Weigh", unless("alert('Weighing failed')"))}
        ${button("Export", unless(""))}<a href=# onclick="${unless("", `${say("Sorted")}; return false`)}">Sort</a>
        <a href=${unless("/old", "/beds")}>Archive</a> <a href=/beds>Beds</a> <a href=/trees>Trees</a>
        <a href=/notes>Notes</a> <a href=/profile>Profile</a>`,
      "/beds": `Beds${chart}`,
      "/trees": `Trees${chart}`,
      "/notes": `${form("/notes", field("Note"))}${notes.map((note) => `<p>${note}`).join("")}`,
      "/profile": form("/profile", field("Name", profile.name) + field("Motto", profile.motto)),
    };
    if (request.url === "/ring") return response.writeHead(isMended ? 200 : 500).end(isMended ? "{}" : "");
    if (request.method === "POST") {
      if (sent.has("Note") && isMended) notes.push(sent.get("Note"));
      if (sent.has("Name"))
        Object.assign(profile, { name: sent.get("Name"), motto: isMended ? sent.get("Motto") : "" });
      return response.writeHead(303, { location: request.url }).end();
    }
    return response
      .writeHead(request.url in pages ? 200 : 404, { "content-type": "text/html" })
      .end(pages[request.url] ?? "None");
  });
  await explore(site.origin, { disposable: true, out });
  result = await readResult(out);
});

afterAll(() => {
  site.close();
  rmSync(out, { recursive: true });
});

test("each cause is one finding, with its places", () => {
  const told = result.findings.map(
    ({ kind, summary, places }) => `${kind}: ${summary.replaceAll(site.origin, "")}, ${places.length}`,
  );
  expect(told.toSorted()).toEqual([
    'broken-link: link "Archive" leads to /old, which answers 404, 1',
    'dead-control: button "Export" does nothing, 1',
    'dead-control: link "Sort" does nothing, 1',
    'error-message: The page says "Could not sync", 1',
    'error-message: The page says "Weighing failed", 1',
    'not-saved: The app accepted "Motto", and shows it nowhere after a reload, 1',
    'not-saved: The app accepted "Note", and shows it nowhere after a reload, 1',
    'script-error: A script threw "ReferenceError: drawChart is not defined", 2',
    "server-error: POST /ring answered 500, 1",
  ]);
  expect(readdirSync(join(out, "findings"))).toHaveLength(told.length);
});

const REASONS = {
  "server-error": /POST \/ring 500/,
  "script-error": /drawChart/,
  "not-saved": /does not show/,
  "error-message": /Could not sync|Weighing failed/,
  "broken-link": /\/old 404/,
  "dead-control": /nothing happened/,
};

test.for(FINDING_KINDS)(
  "the flow of each %s fails while the fault is there, and passes once it is mended",
  async (kind, { browser }) => {
    const own = result.findings.filter((finding) => finding.kind === kind);
    expect(own).not.toEqual([]);
    for (const { id } of own) {
      const path = join(out, "findings", `${id}.json`);
      isMended = false;
      const { failure } = await replay(path, { browser, timeout: 1000 });
      expect(failure.differences.map(({ actual }) => actual).join()).toMatch(REASONS[kind]);
      isMended = true;
      expect((await replay(path, { browser })).failures).toEqual([]);
    }
  },
);

test("what an app means to do is no finding, and neither is the explorer's own trouble", async () => {
  const stored = [];
  const app = await serveApp({
    "/": `${NOTE}<button role=tab aria-selected=true>Now</button><button aria-pressed=true>All</button>
      <button style="cursor: move">Grip</button> <a href=/vague>Vague</a>
      ${button("Download", "Object.assign(document.createElement('a'), { href: 'data:,x', download: 'x.txt' }).click()")}
      ${button("Down", "window.scrollTo(0, 400)")}${button("Greet", say("Welcome back"))}
      ${button("Water", `fetch('/api/water', { method: 'PUT' }).catch((error) => { ${say("Could not water")}; throw error })`)}
      <span style="position: relative">${button("Hidden", "")}<span style="position: absolute; inset: -9px; background: grey"></span></span>
      <a href=/help>Help</a> <a href=/strict>Strict</a> <a href=/terse>Terse</a> <a href=/new>New</a> <a href=/board>Board</a> <a href=/shed>Shed</a><div style="height: 3000px"></div>`,
    "/help": "<h1>Help</h1><p>An error has a code.<script>const old = '/api-v1/plots.json'</script>",
    "/strict": (_, __, body) => `${body && "<p role=alert>Error: Plot is taken</p>"}${form("/strict", field("Plot"))}`,
    "/terse": (_, __, body) =>
      `${body && "<ul><li>Too short<li>Not a number</ul>"}${form("/terse", field("Tag", new URLSearchParams(body).get("Tag") ?? ""))}`,
    "/new": form("/add", field("Title") + field("Details")),
    "/add": (_, response, body) => {
      stored.push(new URLSearchParams(body).get("Title"));
      response.writeHead(303, { location: "/list" }).end();
    },
    "/board": form("/beds/7/remarks", field("Remark")),
    "/beds/7/remarks": (_, response) => response.writeHead(303, { location: "/board" }).end(),
    "/shed": `${form("/contact", field("Wish"))}<details><summary>More</summary><details><summary>Filter</summary>${form("/filters", field("Filter"))}`,
    "/filters": (_, response) => response.writeHead(303, { location: "/shed" }).end(),
    "/contact": () => "Thanks",
    "/vague": (_, __, body) => `${body && "<p>Unable to do that</p>"}${form("/vague", field("Guest"))}`,
    "/list": () => `<p>${stored}`,
  });
  const { findings, failures } = await explore(app.url);
  expect(app.asked).toEqual(
    expect.arrayContaining([
      "POST /strict",
      "POST /terse",
      "POST /add",
      "POST /beds/7/remarks",
      "POST /filters",
      "POST /contact",
      "POST /vague",
    ]),
  );
  expect(findings).toEqual([]);
  expect(failures.map(({ description, finding }) => [description, finding])).toEqual([
    ['click button "Hidden"', undefined],
  ]);
});

test("--fail-on gives status 1 for its kinds only, and --junit lists the findings", async ({ folder }) => {
  const app = await serveApp({ "/": `${button("Export &lt;all>", "")}${button("Draw", "draw()")}` });
  const run = (name, ...flags) => runHere(["explore", app.url, "--out", join(folder, name), ...flags]);
  const junit = join(folder, "junit.xml");
  const { status, stdout } = await run("a", "--fail-on", "broken-link,dead-control", "--junit", junit);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/2 findings.* 0 not done[\s\S]*f2 dead-control: button "Export <all>" does nothing/),
  ]);
  expect(readFileSync(junit, "utf8")).toMatch(
    /tests="6" failures="1"[\s\S]*<failure message="button &#34;Export &#60;all&#62;/,
  );
  expect((await run("b", "--fail-on", "server-error")).status).toBe(0);
  expect(await run("c", "--fail-on", "typo")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("dead-control"),
  });
});
