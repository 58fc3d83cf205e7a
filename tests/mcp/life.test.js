import { once } from "node:events";
import { chromium } from "playwright-core";
import { expect, onTestFinished, vi } from "vitest";
import { browserPath } from "../../src/index.ts";
import { SharedBrowser } from "../../src/session/shared-browser.ts";
import { settingsFrom, test } from "../support/mcp.js";
import { childrenOf, stillRunning } from "../support/processes.js";
import { deadUrl, startSite } from "../support/site.js";

const EVENTUALLY = { timeout: 20_000 };

test.for([
  ["close", "unused"],
  ["SIGTERM", "used"],
  ["SIGKILL", "used"],
])("no process is left after %s, with the browser %s", async ([end, use], { serveOnStdio, site }) => {
  const { client, transport, ask } = await serveOnStdio();
  const { pid } = transport;
  if (use === "used") await ask("navigate", { url: site.add("Hi") });
  await vi.waitFor(() => expect(childrenOf(pid)).not.toEqual([]), EVENTUALLY);
  const processes = [pid, ...childrenOf(pid, true)];
  if (end === "close") await client.close();
  else process.kill(pid, end);
  await vi.waitFor(() => expect(stillRunning(processes)).toEqual([]), EVENTUALLY);
});

test("a browser starts ahead only if nobody would notice, and goes if no call comes", async ({ inProcess: _ }) => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const startedAhead = async (...flags) => {
    const shared = new SharedBrowser(await settingsFrom(flags), true);
    shared.startAhead();
    return [shared, await shared.running.ifMade()];
  };
  for (const flags of [["--headed"], ["--user-data-dir", "profile"], ["--cdp", await deadUrl()]])
    expect((await startedAhead(...flags))[0].unused, String(flags)).toBeUndefined();
  const [shared, browser] = await startedAhead();
  const gone = once(browser, "disconnected");
  timers.mock.calls[timers.mock.results.findIndex(({ value }) => value === shared.unused)][0]();
  await gone;
  expect((await shared.context()).kind).toBe("own");
  await shared.close();
});

test("a browser that was killed is restarted and told of once, and one that is killed during a click fails it", async ({
  serveOnStdio,
  site,
}) => {
  const { transport, ask, call } = await serveOnStdio();
  const url = site.add("<button>Go</button>");
  await ask("navigate", { url });
  const [browser] = childrenOf(transport.pid);
  process.kill(browser, "SIGKILL");
  await vi.waitFor(() => expect(stillRunning([browser])).toEqual([]), EVENTUALLY);
  const replies = [(await call("observe")).text, await ask("navigate", { url })];
  expect(replies.join("\n").match(/The browser crashed, and is restarted/g)).toHaveLength(1);
  expect(await ask("interact", { query: "Go" })).toBe('click button "Go": nothing changed.');

  const kill = site.add(() => process.kill(childrenOf(transport.pid)[0], "SIGKILL"));
  await ask("navigate", { url: site.add(`<button onclick="fetch('${kill}')">Go</button>`) });
  expect((await call("interact", { query: "Go" })).isError).toBe(true);
});

test("calls on one tab run in the order sent, while another tab goes on", async ({ serve, site }) => {
  const { ask } = await serve();
  let release;
  const held = site.add((_, response) => (release = () => response.end()));
  const [, , , value] = await Promise.all([
    ask("navigate", { url: site.add('<input aria-label="Name">') }),
    ask("interact", { action: "fill", query: "Name", value: "a" }),
    ask("interact", { action: "press", value: "b" }),
    ask("javascript_tool", { code: "document.querySelector('input').value" }),
  ]);
  expect(value).toBe('"ab"');
  const waiting = ask("javascript_tool", { code: `(await fetch("${held}")).status` });
  expect(await ask("tabs", { action: "new", url: site.add("<h1>Other</h1>") })).toContain("# Other");
  await vi.waitFor(() => release(), EVENTUALLY);
  expect(await waiting).toBe("200");
});

test("a cancelled navigation, script, wait or list of steps stops, and the tab goes on", async ({ serve, site }) => {
  const { ask, call } = await serve();
  let reached;
  const signal = site.add(() => reached());
  const cancel = async (name, args, start = () => {}) => {
    const stop = new AbortController();
    reached = () => stop.abort();
    const cancelled = call(name, args, { signal: stop.signal });
    await start();
    await expect(cancelled).rejects.toThrow();
  };
  const url = site.add(
    `<button onclick="fetch('${signal}?' + Math.random()); this.after('Began')">First</button><button onclick="this.after('Went on')">Second</button>`,
  );
  await ask("navigate", { url });

  await cancel("navigate", { url: signal });
  await cancel("javascript_tool", {
    // The second loop has not begun when the first is stopped.
    code: `navigator.sendBeacon("${signal}"); setTimeout(() => { for (;;); }); await new Promise((go) => setTimeout(go)); for (;;);`,
  });
  await cancel("observe", { waitFor: "Never", timeout: 300_000 }, () => ask("tabs").then(reached));
  await cancel("interact", { steps: [{ query: "First" }, { query: "Second" }] });
  const text = await ask("observe");
  expect(text).toContain("Began");
  expect(text).not.toContain("Went on");

  await cancel("interact", { steps: [{ query: "Second" }, { query: "First" }] });
  expect(await ask("observe")).toContain("Went on");
});

test("--cdp works in a tab of its own, fences only that, and leaves the browser and its tabs", async ({
  serveOnStdio,
  site,
  folder,
}) => {
  const { port } = new URL(await deadUrl());
  const options = { executablePath: await browserPath(), args: [`--remote-debugging-port=${port}`] };
  const users = await chromium.launchPersistentContext(folder, options);
  const [own] = users.pages();
  const [home, foreign] = [
    site.add("<script>document.cookie = 'who=ada'</script><h1>Mine</h1>"),
    site.crossSite(site.add("Far")),
  ];
  await own.goto(home);

  const { client, ask } = await serveOnStdio("--cdp", port, "--allow-origin", site.origin);
  expect(
    await ask("navigate", {
      url: site.add(`<script>document.write(document.cookie)</script><a href="${foreign}">Out</a>`),
    }),
  ).toContain("who=ada");
  expect(await ask("interact", { query: "Out" })).toMatch(/^blocked/);
  expect(await ask("tabs")).toContain(`t1 "${home}" the user's own`);
  await own.goto(foreign);
  await client.close();
  await vi.waitFor(() => expect(users.pages().map((page) => page.url())).toEqual([foreign]), EVENTUALLY);
  await users.close();
});

test("--cdp fences the frames that were open before, also inside another process", async ({ serve, site, folder }) => {
  const { port } = new URL(await deadUrl());
  const options = {
    executablePath: await browserPath(),
    args: [`--remote-debugging-port=${port}`, "--site-per-process"],
  };
  const users = await chromium.launchPersistentContext(folder, options);
  let hits = 0;
  const foreign = await startSite((_, response) => response.end(String(++hits)));
  const framed = (label, inner = "") => site.add(`<a href="${foreign.origin}">${label}</a>${inner}`);
  const frame = (url) => `<iframe style="height: 300px; width: 400px" src="${url}"></iframe>`;
  const remote = site.crossSite(framed("Remote", frame(site.crossSite(framed("Nested")))));
  await users.pages()[0].goto(site.add(frame(framed("Local")) + frame(remote)));

  const { ask } = await serve("--cdp", port, "--allow-origin", `${site.origin},${site.crossSite(site.origin)}`);
  await ask("read_page", { tabId: "t1" });
  for (const query of ["Local", "Nested", "Remote"]) await ask("interact", { query, tabId: "t1" });
  expect(hits).toBe(0);
  await users.close();
  foreign.close();
});

test("a cancelled screenshot or login frees a tab that hangs", async ({ serve, site }) => {
  const { ask, call } = await serve();
  const held = site.add(() => {});
  await ask("navigate", { url: site.add("Hi") });
  const hang = `const request = new XMLHttpRequest(); request.open("GET", "${held}", false); request.send();`;
  await ask("javascript_tool", { code: `void setTimeout(() => { ${hang} })` });
  // The server may get the request before the browser has announced it, so the wait is for the announcement.
  await vi.waitFor(async () => expect(await ask("logs")).toContain(held), EVENTUALLY);
  for (const [name, args] of [["screenshot"], ["login", { action: "save", path: "me.json" }]]) {
    const stop = new AbortController();
    const cancelled = call(name, args, { signal: stop.signal });
    await ask("tabs");
    stop.abort();
    await expect(cancelled).rejects.toThrow();
    expect(await ask("logs")).toContain("unanswered");
  }
});

test("a call that is cancelled while the browser starts opens no tab", async ({ serve }) => {
  const { ask, call } = await serve();
  const stop = new AbortController();
  const cancelled = call("tabs", { action: "new" }, { signal: stop.signal });
  stop.abort();
  await expect(cancelled).rejects.toThrow();
  expect(await ask("tabs")).toContain("No tab is open");
});

test("code that a navigation cuts off says so", async ({ serve, site }) => {
  const { ask, call } = await serve();
  await ask("navigate", { url: site.add("Hi") });
  const { text } = await call("javascript_tool", {
    code: "location.reload(); await new Promise((go) => (self.go = go))",
  });
  expect(text).toContain("The page navigated before the code ended");
});

test("a call whose tab is closed under it says so", async ({ serve, site }) => {
  const { ask, call } = await serve();
  let closing;
  const held = site.add(() => (closing = ask("tabs", { action: "close" })));
  await ask("navigate", { url: site.add("Hi") });
  const { text } = await call("javascript_tool", { code: `await fetch("${held}")` });
  await closing;
  expect(text).toContain("Tab t1 went away before the call ended");
});
