import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { explore, readResult } from "../../src/explore.ts";
import { test } from "../support/browser.js";
import { expectOneError } from "../support/command.js";
import { API_KEY, endpointsOf, FARM_ENDPOINTS, LOGIN, ROLES, repeatsIn, resultIn, startFarm } from "../support/farm.js";
import { startLedger } from "../support/ledger.js";
import { childrenOf } from "../support/processes.js";

/** The journal of a run that was killed at `/api/mow`, in the first format. It must open for ever, so never rewrite it. */
const FIRST_FORMAT = { folder: new URL("fixtures/run-1", import.meta.url), url: "http://127.0.0.1:28417/" };

/** The stored runs have digests of their address. The farm answers for it as a proxy, so no fixed port is bound. */
const resumeOn = (farm, options) =>
  explore(FIRST_FORMAT.url, { proxy: farm.url, roles: ROLES, resume: true, ...options });

const journalIn = (folder) => join(folder, "journal.jsonl");
const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

function expectNoSecret(folder, farm) {
  const text = Object.values(filesIn(folder)).join("\n");
  const asValue = [`=${LOGIN.PAGEDELTA_PASSWORD}`, JSON.stringify(LOGIN.PAGEDELTA_PASSWORD)];
  for (const secret of [...asValue, API_KEY, ...farm.sessions]) expect(text).not.toContain(secret);
}

test("an unbroken run finds the whole farm, and resuming it does nothing more", async ({ folder }) => {
  const farm = await startFarm();
  const first = await farm.exploreHere(folder, "--resume");
  expect([first.status, first.stderr]).toEqual([0, expect.stringContaining("no run to resume")]);
  const result = resultIn(folder);
  expect(endpointsOf(result)).toEqual(FARM_ENDPOINTS);
  expectNoSecret(folder, farm);

  expect((await farm.exploreHere(folder, "--resume")).status).toBe(0);
  const { states, actions, heldBack, startedAt } = result;
  expect(resultIn(folder)).toMatchObject({ states, actions, heldBack, startedAt, stopReason: "complete" });
  expect(repeatsIn(farm)).toEqual([]);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toContain('id="picture-s1"');
});

test("a run that is killed again and again, and resumed in two lanes, finds the same and repeats nothing finished", async ({
  folder,
}) => {
  const farm = await startFarm();
  // Behind a button, behind a link with a token, and in a page's load.
  const moments = new Set(["/api/prune", "/api/oil", "/meadow/pond"]);
  while (moments.size > 0) {
    const run = farm.explore(folder, "--resume");
    farm.intercept = (path) => moments.delete(path) && run.child.kill("SIGKILL");
    expect((await run.ended).status).toBe(null);
    expect(existsSync(join(folder, "result.json"))).toBe(false);
    appendFileSync(journalIn(folder), '[{"type":"note","text":"torn');
  }

  expect((await farm.exploreHere(folder, "--resume", "--concurrency", "2")).status).toBe(0);
  const result = resultIn(folder);
  expect(endpointsOf(result)).toEqual(FARM_ENDPOINTS);
  expect(repeatsIn(farm)).toEqual([]);
  expect(result.actions.filter(({ error }) => error)).toEqual([]);
  expect(new Set(result.actions.map(({ id }) => id)).size).toBe(result.actions.length);
  expectNoSecret(folder, farm);
});

test("a run goes on after a budget, a browser crash, Ctrl-C and a full disk", async ({ folder }) => {
  const farm = await startFarm();
  expect((await farm.exploreHere(folder, "--max-actions", "2")).stdout).toContain("with a higher --max-actions");

  const interrupted = farm.explore(folder, "--resume");
  farm.hangAt("/barn", () => {
    process.kill(childrenOf(interrupted.child.pid)[0], "SIGKILL");
    farm.hangAt("/api/stable", () => interrupted.child.kill("SIGINT"));
  });
  expect((await interrupted.ended).status).toBe(130);
  expect(resultIn(folder)).toMatchObject({ stopReason: "interrupted", notes: [expect.stringContaining("crashed")] });

  // A limit on the size of its files fails a write halfway, as a full disk does. The browser has started without it.
  const full = farm.explore(folder, "--resume");
  farm.intercept = (path) => {
    if (path === "/api/mow")
      execFileSync("prlimit", [`--pid=${full.child.pid}`, `--fsize=${statSync(journalIn(folder)).size + 50}`]);
  };
  expectOneError(await full.ended, /no room left.*--resume/);
  expect(readFileSync(journalIn(folder), "utf8")).not.toMatch(/\n$/);

  farm.intercept = () => false;
  expect((await farm.exploreHere(folder, "--resume")).status).toBe(0);
  expect(endpointsOf(resultIn(folder))).toEqual(FARM_ENDPOINTS);
  expect(repeatsIn(farm)).toEqual(["/api/mow"]);
});

test("a write that is under way when the run is stopped is not sent again", async ({ folder }) => {
  const app = await startLedger();
  const stop = new AbortController();
  app.intercept = (path) => void (path === "/beete" && stop.abort());
  expect((await explore(app.url, { out: folder, signal: stop.signal })).stopReason).toBe("interrupted");
  expect((await explore(app.url, { out: folder, resume: true })).stopReason).toBe("complete");
  expect(app.writes).toEqual(["/beete"]);
});

test("a second run is kept out of a folder, and --max-time leaves a run that can go on", async ({ folder }) => {
  const farm = await startFarm();
  const isUnderWay = new Promise((resolve) => farm.hangAt("/barn", resolve));
  const stop = new AbortController();
  const first = explore(farm.url, { disposable: true, out: folder, roles: ROLES, signal: stop.signal });
  await isUnderWay;
  await expect(explore(farm.url, { disposable: true, out: folder, roles: ROLES, resume: true })).rejects.toThrow(
    /another run is at work/,
  );
  expectOneError(await farm.explore(folder, "--resume").ended, /another run is at work/, 2);
  stop.abort();
  await first;

  const resumed = (maxTime) =>
    explore(farm.url, { disposable: true, out: folder, roles: ROLES, resume: true, maxTime });
  expect((await resumed(0.001)).stopReason).toBe("max-time");
  expect(endpointsOf(await resumed(600))).toEqual(FARM_ENDPOINTS);
});

test("a run in the first format is resumed, and gets today's report", async ({ folder, page }) => {
  cpSync(FIRST_FORMAT.folder, folder, { recursive: true });
  const farm = await startFarm();
  expect(endpointsOf(await resumeOn(farm, { disposable: true, out: folder }))).toEqual(FARM_ENDPOINTS);
  expect(farm.served).not.toContain("/api/water");
  await page.goto(`${pathToFileURL(join(folder, "report.html"))}#/states/s1`);
  await page.getByRole("link", { name: "POST /api/water" }).waitFor();
  expect(await page.getByRole("img").evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(1280);
});

test("a run of release 0.2.0 opens, and goes on by default without a write that does not add", async ({ folder }) => {
  cpSync(new URL("fixtures/run-0.2.0", import.meta.url), folder, { recursive: true });
  const before = await readResult(folder);
  expect(before).toMatchObject({ ...resultIn(folder), findings: [] });
  const farm = await startFarm();
  const after = await resumeOn(farm, { out: folder });
  expect(endpointsOf(after)).toEqual(expect.arrayContaining([...endpointsOf(before), "POST /api/mow"]));
  expect(farm.served.filter((path) => path.startsWith("/api/")).sort()).toEqual(["/api/fish", "/api/stable"]);
});

test.for([
  ["without --resume", { resume: false }, /holds another run. Pass --resume/],
  ["at another URL", { path: "barn" }, /its run began at "http:..127.0.0.1:28417."/],
  ["as another role", { roles: undefined }, /its run began as "ada"/],
  ["without its login", { roles: [{ name: "ada" }] }, /its run began with other logins/],
  ["under other rules", { allowDestructive: true }, /its run began without --allow-destructive/],
  ["in a newer format", { edit: (text) => text.replace('"version":1', '"version":2') }, /format 2.*Upgrade/],
  ["with a damaged line", { edit: (text) => text.replace("\n[", "\n?") }, /damaged at line 2/],
  ["with some other file", { edit: () => "mine\n" }, /no journal of pagedelta/],
])(
  "a folder is refused %s, and stays as it was",
  async ([, { path = "", edit = String, ...options }, message], { folder }) => {
    cpSync(FIRST_FORMAT.folder, folder, { recursive: true });
    writeFileSync(journalIn(folder), edit(readFileSync(journalIn(folder), "utf8")));
    const before = filesIn(folder);
    const url = FIRST_FORMAT.url + path;
    await expect(
      explore(url, {
        proxy: (await startFarm()).url,
        disposable: true,
        out: folder,
        roles: ROLES,
        resume: true,
        ...options,
      }),
    ).rejects.toThrow(message);
    expect(filesIn(folder)).toEqual(before);
  },
);
