import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../support/shell.js";

const SHOP = `<style>@media (max-width: 500px) { p { display: none } }</style><p>Wide</p><input type="password" aria-label="Key" id="key">
  <button onclick="fetch('/api/stock?page=1', { method: 'POST', body: JSON.stringify({ crop: 'kale', password: key.value }) })
    .then((reply) => reply.text(), () => 'Offline').then((text) => (out.textContent = text))">Load</button><div id="out"></div>`;

/** Each step is the tool's call, the same in a shell, and what both must answer. */
const stepsOf = (url) => [
  ["navigate", { url }, `open ${url}`, /Wide/],
  ["resize", { width: 390, height: 844 }, "resize 390x844", /- \| Wide/],
  ["interact", { action: "fill", query: "Key", value: "hush" }, "fill Key hush", /changed/],
  ["interact", { query: "Load" }, "click Load", /12 left/],
  [
    "request",
    { id: "/api/stock" },
    "request /api/stock",
    /\| \{"crop":"kale","password":"\*+"\}.*response body:\n\| 12 left$/s,
  ],
  ["route", { url: "/api/*", body: "Mocked" }, "route mock /api/* --body Mocked", /answered with 200/],
  ["interact", { query: "Load" }, "click Load", /Mocked/],
  ["route", { action: "block", url: "**/stock" }, "route block **/stock", /200, 1 request so far\n.*is blocked/],
  ["interact", { query: "Load" }, "click Load", /ERR_BLOCKED_BY_CLIENT.*Offline/s],
  ["route", { action: "remove" }, "route remove", /No route/],
  ["trace", { action: "start" }, "trace start", /running/],
  ["interact", { query: "Load" }, "click Load", /12 left/],
  ["trace", { action: "stop" }, "trace stop", /trace\.zip/],
  ["cookies", { action: "set", name: "who", value: "ada" }, "cookies set who ada", /"who"="ada"/],
  ["storage", { action: "set", name: "plot", value: "7" }, "storage set plot 7", /"plot"="7"/],
  [
    "javascript_tool",
    { code: "document.cookie+localStorage.plot" },
    "eval document.cookie+localStorage.plot",
    /who=ada7/,
  ],
  ["storage", { area: "session" }, "storage --area session", /No such items/],
  ["storage", { action: "clear" }, "storage clear", /No such items/],
  ["cookies", { action: "delete", name: "who" }, "cookies delete who", /No such cookies/],
  ["pdf", {}, "pdf", /page\.pdf/],
];

test.for(["MCP", "a shell"])(
  "resizing, bodies, routes, cookies, storage, a trace and a PDF work through %s",
  async (face, { serve, here, site, folder }) => {
    site.add((_, response) => response.end("12 left"), "/api/stock");
    const mcp = face === "MCP" && (await serve("--tools", "all"));
    for (const [tool, args, command, expected] of stepsOf(site.add(SHOP)))
      expect(await (mcp ? mcp.ask(tool, args) : here.ask(...command.split(" "))), command).toMatch(expected);
    expect(readFileSync(join(folder, "page.pdf"), "latin1")).toMatch(/^%PDF/);
    expect(readFileSync(join(folder, "trace.zip"), "latin1")).toContain("trace.network");
    expect(statSync(join(folder, "trace.zip")).mode & 0o077).toBe(0);
  },
);

test("rare tools are listed only on request, and write no secret to a file", async ({ serve, site, folder }) => {
  writeFileSync(join(folder, "s"), "KEY=tulip-bulb");
  const { client, ask, call } = await serve("--tools", "pdf,trace", "--secrets", "s");
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect([names.includes("pdf"), names.includes("cookies")]).toEqual([true, false]);
  await ask("navigate", { url: site.add('<input aria-label="Key" value="tulip-bulb">') });
  expect(await call("pdf")).toMatchObject({ isError: true, text: expect.stringContaining("shows a secret") });
  const shadow = '<p id=host></p><script>host.attachShadow({ mode: "closed" }).innerHTML = "tulip-bulb"</script>';
  await ask("navigate", { url: site.add(shadow) });
  expect(await call("pdf")).toMatchObject({ isError: true, text: expect.stringContaining("shows a secret") });
  expect(await call("trace", { action: "start" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("--secrets"),
  });
});

test("logs has the present page, from the form that led to it, and earlier pages on request", async ({
  serve,
  site,
  folder,
}) => {
  const { ask } = await serve();
  const file = site.add((_, response) =>
    response.writeHead(200, { "content-disposition": "attachment; filename=a.txt" }).end("a"),
  );
  const next = site.add(`<script>console.error("Second"); history.pushState(0, "", "/pushed")</script>`);
  const post = site.add((_, response) => response.writeHead(303, { location: next }).end());
  await ask("navigate", {
    url: site.add(
      `<script>console.error("First")</script><form method="post" action="${post}"><button>Go</button></form>`,
    ),
  });
  await ask("interact", { query: "Go" });
  expect(await ask("navigate", { url: file })).toMatch(/^saved the download as "downloads.a.txt"/);
  expect(readFileSync(join(folder, "downloads/a.txt"), "utf8")).toBe("a");
  const text = await ask("logs");
  expect(text).toMatch(/POST .* 303 id=\d+.*Second/s);
  expect(text).not.toContain("First");
  expect(await ask("logs", { earlier: true })).toMatch(/First.*Second/s);
});
