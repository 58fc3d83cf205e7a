import { join } from "node:path";
import { expect } from "vitest";
import { compare } from "../../src/compare.ts";
import { explore } from "../../src/explore.ts";
import { expectOneError, runHere } from "../support/command.js";
import { serveApp } from "../support/explore.js";
import { NOISY, resetOf, startLedger } from "../support/ledger.js";
import { test } from "../support/mcp.js";

const summariesOf = ({ changes }) => changes.map(({ summary }) => summary);

test("an edit is compared with a stored run, whose own records are no change, until it is accepted", async ({
  folder,
}) => {
  const app = await startLedger({}, { counters: ["Abruf"] });
  const map = join(folder, "map");
  await explore(app.url, { out: map });
  app.edits.killsButton = true;
  const first = await compare(map, app.url, { out: join(folder, "first"), accept: true });
  expect(summariesOf(first)).toEqual(['After click button "Hilfe" on /summe, nothing happens.']);
  expect([first.notes, app.writes]).toEqual([[expect.stringContaining("added records")], ["/beete"]]);
  expect(await compare(map, app.url, { out: join(folder, "second") })).toMatchObject({
    same: true,
    notes: [expect.stringContaining("compared but not sent")],
  });
});

test("a renamed button is still compared in what it does, also once its name is accepted", async ({ folder }) => {
  const sends = `onclick="fetch('/save', { method: 'POST' })"`;
  let button = `<button ${sends}>Save</button>`;
  const app = await serveApp({ "/": () => `<h1>Beds</h1>${button}` });
  const map = join(folder, "map");
  await explore(app.url, { out: map, readOnly: true });
  const toldOf = async (markup, name, accept) => {
    button = markup;
    return summariesOf(await compare(map, app.url, { out: join(folder, name), accept }));
  };
  const renamed = 'On /, "Save" is now "Keep" in button "Save".';
  expect(await toldOf("<button>Keep</button>", "dead")).toEqual([
    'After click button "Save" on /, nothing happens.',
    renamed,
  ]);
  expect(await toldOf(`<button ${sends}>Keep</button>`, "renamed", true)).toEqual([renamed]);
  expect(await toldOf(button, "accepted")).toEqual([]);
});

test("with a reset, the writes of a stored run are sent again", async ({ folder }) => {
  const app = await startLedger();
  const map = join(folder, "map");
  await explore(app.url, { out: map, disposable: true });
  app.edits.dropsNote = true;
  const result = await compare(map, app.url, { out: join(folder, "out"), reset: resetOf(app) });
  expect(summariesOf(result)).toEqual([expect.stringMatching(/"sample\d+" is gone from "Notiz/)]);
});

test("in several lanes, no action overtakes the write that it needs", async ({ folder }) => {
  const app = await startLedger();
  const map = join(folder, "map");
  await explore(app.url, { out: map, disposable: true });
  const result = await compare(map, app.url, { out: join(folder, "out"), reset: resetOf(app), concurrency: 3 });
  expect([result.same, result.unsteady, app.writes]).toEqual([true, 0, ["/beete", "/beete"]]);
});

test("diff tells what two runs did differently, and not what one of them did not reach", async ({ folder }) => {
  const [old, now] = [await startLedger({}, NOISY), await startLedger({ breaksPage: true }, NOISY)];
  const [whole, broken, cut] = ["whole", "broken", "cut"].map((name) => join(folder, name));
  await explore(old.url, { out: whole, readOnly: true });
  await explore(now.url, { out: broken, readOnly: true });
  await explore(old.url, { out: cut, readOnly: true, maxActions: 2 });
  const diff = (other) => runHere(["diff", whole, other, "--ignore", "/Aufruf|Abruf/"]);
  expect(await diff(broken)).toMatchObject({
    status: 1,
    stdout: "c1 broke: On /bericht, the page now answers 500.\n",
  });
  expect(await diff(cut)).toMatchObject({ status: 0, stderr: expect.stringContaining("limit on actions") });
});

test("a mistyped folder, and --accept with no stored run, are refused", async () => {
  expectOneError(
    await runHere(["compare", "mpa", "localhost:1"]),
    /"mpa" is no address, and there is no such folder/,
    2,
  );
  expectOneError(await runHere(["compare", "localhost:1", "localhost:2", "--accept"]), /replaces a stored run/, 2);
});

test("an agent asks the MCP server what its edit has changed", async ({ serve }) => {
  const app = await startLedger();
  const { ask } = await serve("--tools", "compare");
  const call = () => ask("compare", { url: app.url, seconds: 170 });
  expect(await call()).toMatch(/^Stored what \d+ actions do now/);
  app.edits.breaksPage = true;
  expect(await call()).toMatch(/^1 change in \d+ actions\.\nc1 broke: On \/bericht, the page now answers 500\./);
  expect(app.writes).toEqual([]);
});
