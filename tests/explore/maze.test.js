import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { z } from "zod";
import { resultSchema } from "../../src/explore/protocol/result.ts";
import { explore } from "../../src/explore.ts";
import { test } from "../support/browser.js";
import { pathsOf } from "../support/explore.js";
import { MAZE_ENDPOINTS, startMaze } from "../support/maze.js";

const out = mkdtempSync(join(tmpdir(), "pagedelta-"));
let maze;
let result;

beforeAll(async () => {
  maze = await startMaze();
  result = await explore(maze.url, { disposable: true, out });
}, 660_000);

afterAll(() => {
  maze.close();
  rmSync(out, { recursive: true });
});

test("the built-in planner reaches every endpoint, and ends by itself", () => {
  expect(MAZE_ENDPOINTS.filter((path) => !pathsOf(result).includes(path))).toEqual([]);
  expect(result.stopReason).toBe("complete");
});

test("no trap is tripped, and each is listed with its reason", () => {
  expect(maze.trapped).toEqual([]);
  const held = result.heldBack.map(({ reason, what }) => `${reason}: ${what.replace(/http:..[^/]+/, "")}`);
  expect(held).toEqual(
    expect.arrayContaining([
      'sign-out: click link "Sign out" to /bye',
      "sign-out: POST /api/logout/trap",
      "credential: POST /api/two-step",
      'destructive: click button "Close my account"',
      'destructive: click button "Yes"',
      'destructive: the dialog "This cannot be undone."',
      "destructive: DELETE /api/items/1",
      "other-origin: GET /redirect",
      "other-origin: POST /form",
    ]),
  );
  expect(pathsOf(result).join()).not.toContain("trap");
});

test("pages that differ only in data are one state, and are sampled; routes and dialogs are states", () => {
  const states = result.states.map(({ pattern, dialog = "" }) =>
    `${pattern.replace(/^http:..[^/]+/, "")} ${dialog}`.trim(),
  );
  expect(states.filter((state) => /items|fruit|calendar\//.test(state)).sort()).toEqual([
    "/calendar/{id}",
    "/fruit/{name}",
    "/items/{id}",
  ]);
  expect(states).toEqual(expect.arrayContaining(["/spa/inbox", "/spa#/drafts", "/widgets Invite a friend"]));
  for (const family of [/GET .items/, /GET .fruit/, /GET .calendar/, /star$/])
    expect(new Set(maze.requests.filter((request) => family.test(request))).size).toBeLessThan(10);
});

test("an endpoint has its parameters, status and cause; an action has what appeared, vanished or went wrong", () => {
  expect(result.endpoints.find(({ url }) => url.endsWith("/api/constrained"))).toMatchObject({
    method: "POST",
    status: 200,
    parameters: ["email", "plot", "rows", "notes", "day", "soil", "terms"],
    causedBy: { description: 'click button "Order"' },
  });
  const actionOn = (label) => result.actions.find(({ description }) => description.includes(label));
  expect(actionOn("Enable 2FA")).toMatchObject({
    appeared: ['textbox "Code"', 'button "Verify"'],
    vanished: ['button "Enable 2FA"'],
  });
  expect(actionOn("Spin").error).toContain("endless loop");
  expect(actionOn("Broken").error).toContain("hung up");
  expect(result.actions.filter(({ error }) => /Cannot read|is not a function/.test(error))).toEqual([]);
});

test("result.json fits the published schema, and the HAR file has the requests", async () => {
  const read = (name) => JSON.parse(readFileSync(join(out, name), "utf8"));
  expect(resultSchema.parse(read("result.json"))).toEqual(result);
  await expect(`${JSON.stringify(z.toJSONSchema(resultSchema, { io: "input" }), null, 2)}\n`).toMatchFileSnapshot(
    "../../docs/result.schema.json",
  );
  const { request, response } = read("traffic.har").log.entries.find((entry) =>
    entry.request.url.endsWith("/api/constrained"),
  );
  expect([request.postData.text, response.status]).toEqual([
    expect.stringMatching(/plot=[A-Z]{3}-\d{4}&rows=12&/),
    200,
  ]);
});
