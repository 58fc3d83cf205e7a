import { once } from "node:events";
import { request } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, vi } from "vitest";
import { serveHttp } from "../../src/mcp/http.ts";
import { start } from "../support/command.js";
import { test as base, settingsFrom } from "../support/mcp.js";
import { connectOver } from "../support/mcp-client.js";

const IDLE_MS = 1_234_000;

/** `join` connects one more client, which leaves when the test ends. */
function joining(url, authorization) {
  return async () => {
    const options = { requestInit: { headers: { authorization } } };
    const joined = await connectOver(new StreamableHTTPClientTransport(new URL(url), options));
    onTestFinished(() => joined.client.close());
    return joined;
  };
}

const test = base.extend({
  /** Starts a server for two clients in the test's own process, and gives its `join`. */
  join: async ({ inProcess: _ }, use) => {
    const [stop, settings] = [new AbortController(), await settingsFrom([])];
    let served;
    const url = await new Promise((onListening) => {
      const http = { port: 0, token: "t", maxClients: 2, idleMs: IDLE_MS, onListening };
      served = serveHttp(settings, http, once(stop.signal, "abort"));
    });
    await use(joining(url, "Bearer t"));
    stop.abort();
    await served;
  },
});

async function post(url, headers) {
  const [response] = await once(request(url, { method: "POST", headers }).end("{}"), "response");
  return `${response.statusCode} ${JSON.parse(await textOf(response)).error.message}`;
}

test("a missing or wrong token, a foreign Host and a page's Origin are refused with advice", async () => {
  const { child, ended } = start(["mcp", "--port", "0", "--max-clients", "1"], { PAGEDELTA_TOKEN: "" });
  onTestFinished(() => child.kill() && ended);
  const [, url, authorization] = /at (\S+)\nAuthorization: (.+)/.exec(await once(child.stderr, "data"));
  const join = joining(url, authorization);
  expect(await post(url, {})).toMatch(/^401 The token is missing. Send "Authorization: Bearer/);
  expect(await post(url, { authorization: `${authorization}x` })).toMatch(/^401 The token is wrong/);
  expect(await post(url, { authorization, host: "rebound.test" })).toMatch(/^403 .*Connect to 127.0.0.1/);
  for (const origin of ["http://localhost:3000", "null", "https://far.test"])
    expect(await post(url, { authorization, origin })).toMatch(/^403 .*no Origin/);
  expect(await post(url, { authorization, "mcp-session-id": "old" })).toMatch(/^404 .*Initialize a new one/);
  // A request that begins no session takes no client's place.
  expect(await post(url, { authorization })).toMatch(/^4/);
  expect((await (await join()).client.listTools()).tools).not.toEqual([]);
});

test("each client has its own cookies and tabs, up to the limit on clients", async ({ join, site }) => {
  const url = site.add("<script>document.write('Jar: ' + document.cookie + '.'); document.cookie = 'seen=1'</script>");
  const [first, second] = [await join(), await join()];
  expect(first.revision).toBe(LATEST_PROTOCOL_VERSION);
  await first.ask("navigate", { url });
  expect(await first.ask("navigate", { url })).toContain("Jar: seen=1.");
  expect(await second.ask("tabs")).toContain("No tab is open");
  expect(await second.ask("navigate", { url })).toContain("Jar: .");
  await expect(join()).rejects.toThrow("limit of 2 clients");
  await first.transport.terminateSession();
  await join();
});

test("an idle client is ended and frees its place, but not in the middle of a call", async ({ join, site }) => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  /** The limit runs out when the test says so. */
  const joinWithTimer = async () => {
    const client = await join();
    const at = timers.mock.calls.findLastIndex(([, ms]) => ms === IDLE_MS);
    return { ...client, runOut: timers.mock.calls[at][0], restart: vi.spyOn(timers.mock.results[at].value, "refresh") };
  };
  const asked = new Promise((resolve) => site.add((_, response) => resolve(response), "/held"));
  const [busy, idle] = [await joinWithTimer(), await joinWithTimer()];
  const call = busy.ask("navigate", { url: `${site.origin}/held` });
  const held = await asked;
  for (const { runOut } of [busy, idle]) runOut();
  await expect(idle.ask("tabs")).rejects.toThrow("This session has ended");
  await join();

  busy.restart.mockClear();
  held.end("Worth the wait");
  expect(await call).toContain("Worth the wait");
  expect(busy.restart).toHaveBeenCalled();
  busy.runOut();
  await expect(busy.ask("tabs")).rejects.toThrow("This session has ended");
  await join();
});
