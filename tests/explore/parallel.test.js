import { expect, onTestFinished, vi } from "vitest";
import { retryAfterMs } from "../../src/explore/coordinator/back-off.ts";
import { explore } from "../../src/explore.ts";
import { InProcessQueue } from "../../src/queues/in-process.ts";
import { test } from "../support/browser.js";
import { PASSWORDS, pathsOf, startClub } from "../support/explore.js";
import { endpointsOf, FARM_ENDPOINTS, ROLES, repeatsIn, startFarm } from "../support/farm.js";

test("tasks run at once, each signed in by itself, and find the same", async () => {
  const farm = await startFarm();
  // Neither page answers until both have been asked for, which one lane alone would never do.
  const waiting = [];
  farm.intercept = (path) =>
    ["/barn", "/shed"].includes(path) &&
    new Promise((resolve) => waiting.push(resolve) >= 2 && waiting.map((answer) => answer(false)));
  const result = await explore(farm.url, { disposable: true, roles: ROLES, concurrency: 3 });
  expect(endpointsOf(result)).toEqual(FARM_ENDPOINTS);
  expect(result.actions.filter(({ error }) => error)).toEqual([]);
  expect([farm.sessions.size, repeatsIn(farm)]).toEqual([3, []]);
  expect(result.heldBack.map(({ reason }) => reason).sort()).toEqual(["destructive", "sign-out"]);
});

test("with several lanes a read-only run signs in and sends no other write, and roles are compared", async () => {
  const club = await startClub();
  const roles = ["bob", "ada"].map((name) => ({ name, user: name, password: PASSWORDS[name] }));
  const result = await explore(club.url, { roles, readOnly: true, concurrency: 2 }).finally(club.close);
  expect(club.requests.filter((request) => !request.includes(" GET "))).toEqual([]);
  expect(club.requests).toContain("ada GET /admin");
  expect(result.heldBack).toContainEqual(
    expect.objectContaining({ what: `POST ${club.url}api/audit`, reason: "write" }),
  );
  expect(result.roles[0].lacks.states).toEqual([`${club.url}admin`, `${club.url}books`]);
});

test("a task that meets 429, 503 or a server that is down is done again, and an endpoint that stays shut is given up", async () => {
  const farm = await startFarm();
  const refusals = new Map([
    ["/login", [429, { "retry-after": "0" }]],
    ["/api/prune", [429, { "retry-after": "2" }]],
    ["/meadow", [503, {}]],
  ]);
  farm.intercept = (path, response) => {
    const refusal = path === "/api/mend" ? [503, { "retry-after": "86400" }] : refusals.get(path);
    refusals.delete(path);
    return refusal && response.writeHead(...refusal).end("Busy");
  };
  const notices = [];
  const result = await explore(farm.url, {
    disposable: true,
    roles: ROLES,
    onProgress: ({ doing }) => doing.includes("Pond") && farm.close(),
    onNotice: (notice) => notices.push(notice) && notice.includes("no connection") && farm.reopen(),
  });
  expect(notices.sort()).toEqual([
    "The app answered 429. Waiting 0 s.",
    "The app answered 429. Waiting 2 s.",
    "The app answered 503. Waiting 1 s.",
    "The app answered 503. Waiting 1 s.",
    "The app took no connection. Waiting 1 s.",
  ]);
  expect(endpointsOf(result)).toEqual(FARM_ENDPOINTS);
  expect(result.endpoints.filter(({ status }) => status >= 400).map(({ url }) => url)).toEqual([`${farm.url}api/mend`]);
  expect(result.states.filter(({ status }) => status >= 400)).toEqual([]);
  expect(result.notes).toContainEqual(expect.stringContaining("api/mend kept turning requests away"));
});

test("a page whose requests must wait for their turns is still read whole", async ({ site }) => {
  const url = site.add(`<button id="late" hidden onclick="fetch('/reply?action=late')">Use</button>
    <script>Promise.all([1, 2, 3, 4].map((n) => fetch("/reply?n=" + n))).then(() => (late.hidden = false))</script>`);
  expect(pathsOf(await explore(url, { maxRate: 1 }))).toContain("/reply?action=late");
});

test("a task whose report was lost finds the same when it is done again", async ({ site }) => {
  const { run } = InProcessQueue.prototype;
  const twice = vi.spyOn(InProcessQueue.prototype, "run").mockImplementation(async function (job, signal) {
    if (job.kind === "task") await run.call(this, job, signal);
    return run.call(this, { ...job, again: job.kind === "task" }, signal);
  });
  onTestFinished(() => twice.mockRestore());
  const url = site.add(`<button onclick="late.hidden = false">Tools</button>
    <button id="late" hidden onclick="fetch('/reply?action=' + id)">Use</button>`);
  expect(pathsOf(await explore(url))).toContain("/reply?action=late");
});

test("Retry-After is seconds or a date", () => {
  const date = "Mon, 10 Mar 2031 10:30:00 GMT";
  const headers = ["7", "Mon, 10 Mar 2031 10:30:09 GMT", "Mon, 10 Mar 2031 10:00:00 GMT", "soon", undefined];
  expect(headers.map((header) => retryAfterMs({ "retry-after": header, date }))).toEqual([
    7000,
    9000,
    0,
    undefined,
    undefined,
  ]);
});
