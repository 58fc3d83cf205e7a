import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { z } from "zod";
import { comparisonSchema } from "../../src/compare/format.ts";
import { compare } from "../../src/compare.ts";
import { flowOf } from "../../src/flow/format/format.ts";
import { replay, writeFlow } from "../../src/flow.ts";
import { test } from "../support/browser.js";
import { expectOneError, runHere } from "../support/command.js";
import { serveApp } from "../support/explore.js";
import { LOGIN, NOISY, resetOf, startLedger } from "../support/ledger.js";
import { deadUrl } from "../support/site.js";

const toldIn = ({ changes }) =>
  changes.map(({ kind, summary }) => `${kind}: ${summary.replace(/sample\d+|Abruf \d+/g, "…")}`);

test("each regression is one change, worst first, whose flow passes on the old version and fails on the new", async ({
  folder,
  browser,
}) => {
  const edits = {
    breaksPage: true,
    killsButton: true,
    dropsNote: true,
    miscounts: true,
    losesLink: true,
    restyles: true,
  };
  const setup = { hasLogin: true, counters: ["Abruf"] };
  const [old, now] = [await startLedger({}, setup), await startLedger(edits, setup)];
  const result = await compare(old.url, now.url, { out: folder, roles: [LOGIN], reset: resetOf(old, now) });
  expect(toldIn(result)).toMatchInlineSnapshot(`
    [
      "broke: After click button "Hilfe" on /summe, nothing happens.",
      "broke: On /bericht, the page now answers 500.",
      "went: On /, link "Kontakt" is gone.",
      "went: On /beet/3, "…" is gone from "Notiz: …".",
      "differs: On /summe, "11" is now "7" in "Fläche gesamt: 11 m², …".",
    ]
  `);
  expect(result.changes.filter(({ replayed }) => !replayed)).toEqual([]);
  expect(result.changes.find(({ summary }) => summary.includes("Kontakt")).places.length).toBeGreaterThan(3);
  expect(comparisonSchema.parse(JSON.parse(readFileSync(join(folder, "changes.json"), "utf8")))).toEqual(result);
  for (const { flow } of result.changes)
    for (const app of [old, now]) {
      app.reset();
      const options = {
        browser,
        baseUrl: app.url,
        secrets: { PASSWORD: LOGIN.password },
        timeout: app === old ? 5000 : 300,
      };
      expect([flow, (await replay(join(folder, flow), options)).passed]).toEqual([flow, app === old]);
    }
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.includes("."));
  expect(files.filter((name) => readFileSync(join(folder, name), "utf8").includes(LOGIN.password))).toEqual([]);
});

test("without a reset no write is sent, and it is compared as it would have been; a new page is explored", async ({
  folder,
}) => {
  const [old, now] = [await startLedger(), await startLedger({ sendsOther: true, addsPage: true })];
  const result = await compare(old.url, now.url, { out: folder });
  expect(toldIn(result)).toMatchInlineSnapshot(`
    [
      "broke: On /wetter, a script fails with "ReferenceError: regen is not defined".",
      "differs: After click button "Anlegen" on /neu, it sends art="Topf", and no longer art="Beet".",
      "came: On /, link "Wetter" is new.",
    ]
  `);
  expect([...old.writes, ...now.writes]).toEqual([]);
});

test("a flow that fails on the old version too is left out, and one that would set a password is not replayed", async ({
  folder,
}) => {
  // Enter sends no form with two fields and no button. The explorer asks the browser to, which a flow cannot.
  const search = "<form action=/suche><input name=a aria-label=Sorte><input name=b aria-label=Farbe></form>";
  const versionWith = (hits, kind) =>
    serveApp({
      "/": `${search}<a href=/konto>Konto</a>`,
      "/suche": `<p>Treffer im Lager: ${hits}`,
      "/konto": `<form method=post action=/api/wort><input type=password name=wort aria-label=Wort>
        <input type=hidden name=art value=${kind}><button>Los</button></form>`,
    });
  const [old, now] = [await versionWith(3, "kurz"), await versionWith(4, "lang")];
  const { changes } = await compare(old.url, now.url, { out: folder, reset: async () => {} });
  const told = changes.map(({ summary, flow, replayed }) => [
    /Treffer|art=/.exec(summary)?.[0],
    Boolean(flow),
    replayed,
  ]);
  expect(told.sort()).toEqual([
    ["Treffer", false, undefined],
    ["art=", true, undefined],
  ]);
  expect([old.called(), now.called()]).toEqual([[], []]);
});

test("a link that only the new version follows to its anchor has a flow", async ({ folder }) => {
  const versionWith = (handler) => serveApp({ "/": `<a href="#" onclick="${handler}">Mir zuweisen</a>` });
  const [old, now] = [await versionWith("return false"), await versionWith("")];
  const { changes } = await compare(old.url, now.url, { out: folder });
  expect(changes).toMatchObject([{ after: ["leads to /#"], replayed: true }]);
});

test("a flow on the page after the sign-in names its controls as the retrial has met them", async ({ folder }) => {
  // The explorer names a button by a row that the retrial does not meet.
  let rows = ["Lauch", "Kohl"];
  const onProgress = ({ doing }) => {
    if (doing === "try a difference again") rows = ["Dill"];
  };
  const rowOf = (name) => `<li><b>${name} im Nordbeet</b> <button onclick="mehr.hidden = false">Mehr</button>`;
  const versionWith = async (beds) => {
    const app = await startLedger({}, { hasLogin: true });
    app.intercept = (_, response) =>
      response.req.headers.cookie &&
      response.setHeader("content-type", "text/html").end(`<button onclick="liste.hidden = false">Beete</button>
        <ul id=liste hidden>${rows.map(rowOf).join("")}</ul><p id=mehr hidden>
        <button onclick="zahl.value = '${beds} Beete'">Summe</button> <output id=zahl></output>`);
    return app;
  };
  const [old, now] = [await versionWith(3), await versionWith(4)];
  const { changes } = await compare(old.url, now.url, { out: folder, roles: [LOGIN], onProgress });
  expect(changes).toMatchObject([{ summary: expect.stringContaining('"3" is now "4"'), replayed: true }]);
});

test("counters, tokens and wrappers are no change, nor is what the user ignores", async ({ folder }) => {
  const [old, now] = [await startLedger({}, NOISY), await startLedger({ restyles: true, losesLink: true }, NOISY)];
  const { status, stdout } = await runHere([
    "compare",
    old.url,
    now.url.slice("http://".length),
    "--out",
    folder,
    "--ignore",
    "Kontakt",
  ]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^No change in \d+ actions\.\n/)]);
  expectOneError(await runHere(["compare", old.url, now.url, "--out", folder]), /holds another comparison/, 2);
});

test("an interrupted comparison goes on in two lanes, and sends no write twice", async ({ folder }) => {
  const [old, now] = [await startLedger(), await startLedger({ breaksPage: true })];
  const stop = new AbortController();
  now.intercept = (path) => void (path === "/summe" && stop.abort());
  const options = { out: folder, reset: resetOf(old, now), concurrency: 2 };
  expect(await compare(old.url, now.url, { ...options, signal: stop.signal })).toMatchObject({
    interrupted: true,
    same: false,
  });
  const result = await compare(old.url, now.url, { ...options, resume: true });
  expect([result.interrupted, result.notReached, toldIn(result)]).toEqual([
    false,
    [],
    [expect.stringMatching(/^broke: .*bericht.*500/)],
  ]);
  expect([old.writes, now.writes]).toEqual([["/beete"], ["/beete"]]);
});

test("a version that is down, or goes down, is an error and no list of changes", async ({ folder }) => {
  const [old, now] = [await startLedger(), await startLedger()];
  const compareWith = (url, name) =>
    runHere(["compare", old.url, url, "--out", join(folder, name), "--max-actions", "2"]);
  expectOneError(await compareWith(await deadUrl(), "dead"), /127\.0\.0\.1/, 2);
  let isDown = false;
  now.intercept = (path, response) => {
    isDown ||= path.startsWith("/beet/");
    return isDown && response.writeHead(500, { "content-type": "text/html" }).end("No database");
  };
  expectOneError(await compareWith(now.url, "failing"), /start page of .* answers 500/, 2);
});

test("a recorded flow is compared too, and needs a reset", async ({ folder }) => {
  const [old, now] = [await startLedger(), await startLedger({ dropsNote: true })];
  const fill = (label, value) => ({ action: "fill", target: { role: "textbox", label }, value });
  const click = (role, label) => ({ action: "click", target: { role, label } });
  const steps = [
    { action: "open", url: "/neu" },
    fill("Sorte", "Mangold"),
    fill("Notiz", "gießen"),
    click("button", "Anlegen"),
    click("link", "Mangold"),
  ];
  const path = join(folder, "task.json");
  await writeFlow(path, flowOf({ baseUrl: old.url, steps }));
  const options = { out: join(folder, "out"), flows: [path], maxActions: 1 };
  await expect(compare(old.url, now.url, options)).rejects.toThrow(/needs --reset/);
  const result = await compare(old.url, now.url, { ...options, reset: resetOf(old, now) });
  expect(toldIn(result)).toEqual([expect.stringMatching(/^differs: In task\.json, step 5: .*gießen/)]);
  expect(result.notReached).not.toEqual([]);
});

test("the schema in the manual is that of changes.json", async () => {
  const schema = `${JSON.stringify(z.toJSONSchema(comparisonSchema), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot("../../docs/changes.schema.json");
});
