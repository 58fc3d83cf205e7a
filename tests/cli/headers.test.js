import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { secretsIn } from "../../src/browser/launch/context-options.ts";
import { expectOneError } from "../support/command.js";
import { outputIn } from "../support/explore.js";
import { test } from "../support/shell.js";
import { startSite } from "../support/site.js";

const FLAGS = ["--header", "Plot: leek-4471-row", "--header", "X-Debug: 1", "--http-credentials", "ada:quince-jam-77"];
const SECRETS = /leek-4471|quince|YWRhOnF1/;

/** An app that repeats what it is sent, and leads to another origin in every way. Both ask for credentials. */
async function startOrigins() {
  const leaked = [];
  const other = await startSite(({ headers, url }, response) => {
    if (headers.plot ?? headers["x-debug"] ?? headers.authorization) leaked.push(url);
    if (url === "/locked") response.writeHead(401, { "www-authenticate": "Basic" }).end();
    else response.writeHead(200, { "content-type": "text/html" }).end("Elsewhere");
  });
  const app = await startSite(({ headers, url }, response) => {
    if (url.startsWith("/to/")) return response.writeHead(307, { location: other.origin + url.slice(3) }).end();
    if (!headers.authorization) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const parts = `<img src="${other.origin}/img"><img src="/to/locked"><iframe src="/to/frame"></iframe>`;
    const script = '<script>fetch("/to/fetch", { mode: "no-cors" })</script>';
    const text = `<title>Bed 1 has ${headers.plot}</title><p>By ${headers.authorization}</p><input aria-label="Note">`;
    return response.writeHead(200, { "content-type": "text/html" }).end(text + parts + script);
  });
  onTestFinished(app.close);
  onTestFinished(other.close);
  return { app: app.origin, other: other.origin, leaked };
}

test("headers of any name and credentials stay with the first origin, and no reply or flow shows them", async ({
  serve,
  folder,
}) => {
  const { app, other, leaked } = await startOrigins();
  const { client, ask, call } = await serve(...FLAGS);
  const replies = [
    JSON.stringify(await client.listTools()),
    await ask("navigate", { url: app }),
    await ask("request", { id: 1 }),
    await ask("javascript_tool", { code: "document.body.innerText" }),
  ];
  expect(replies[0]).not.toContain("Plot");
  expect(replies[1]).toContain("Bed 1 has {{Plot header}}");
  expect(replies[2]).toContain('x-debug: "********"');
  await call("interact", { action: "fill", query: "Note", value: "{{Plot header}}" });
  expect(await ask("javascript_tool", { code: 'document.querySelector("input").value.includes("leek")' })).toBe(
    "false",
  );

  expect(await ask("navigate", { url: other })).toContain(`were not sent: they go only to ${app}`);
  await ask("navigate", { url: `${app}/to/page` });
  await call("tabs", { url: `${other}/locked` });
  await ask("flow", { action: "save", path: "flow.json" });
  expect([...replies, readFileSync(join(folder, "flow.json"))].join("\n")).not.toMatch(SECRETS);
  expect(leaked).toEqual([]);
});

test("a flow that goes on to another origin takes none along, when it is run or replayed", async ({ here }) => {
  const { app, other, leaked } = await startOrigins();
  await here.ask("open", app, ...FLAGS);
  await here.ask("open", other);
  await here.ask("flow", "save", "flow.json");
  await here.ask("flow", "run", "flow.json");
  await here.ask("close");
  await here.ask("replay", "flow.json", ...FLAGS);
  expect(leaked).toEqual([]);
});

test("read sends them to allowed origins too", async ({ here }) => {
  const { app, other, leaked } = await startOrigins();
  expect(await here.ask("read", app, ...FLAGS)).not.toMatch(SECRETS);
  expect(leaked).toEqual([]);
  await here.ask("read", app, ...FLAGS, "--allow-origin", `${app},${other}`);
  expect(leaked).toContain("/img");
});

test("an exploration keeps them at home, and out of its files", async ({ here, folder }) => {
  const { app, leaked } = await startOrigins();
  await here.ask("explore", app, "--out", folder, ...FLAGS, "--header", "X-Bed: marigold");
  expect(outputIn(folder)).toContain("Bed 1 has ********");
  expect(outputIn(folder)).not.toMatch(SECRETS);
  expect(outputIn(folder)).not.toContain("marigold");
  expect(leaked).toEqual([]);
});

test("a header replaces the browser's own, or is refused if it cannot", async ({ here, site }) => {
  const headers = { "user-agent": "Mole/2", "accept-language": "nb", referer: "http://localhost/shed" };
  let received;
  const url = site.add((request, response) => {
    received = request.headers;
    response.end("Here");
  });
  await here.ask("read", url, ...Object.entries(headers).flatMap((header) => ["--header", header.join(": ")]));
  expect(received).toMatchObject(headers);
  expectOneError(await here.run("read", url, "--header", "Host: shed"), /lets nobody set Host/, 2);
});

test.for([
  ["X-Debug", "1", []],
  ["X-Env", "Production", []],
  ["Api-Version", "2024-06-01", []],
  ["Accept", "application/json", []],
  ["Referer", "http://localhost:3000/", []],
  ["X-Api-Key", "marigold", ["marigold"]],
  ["Klucz", "48213907", ["48213907"]],
  ["Klucz", "qRxTbWzk", ["qRxTbWzk"]],
  ["Klucz", "open the gate", ["open the gate"]],
  ["Authorization", "SSWS 00ab-cd34", ["00ab-cd34"]],
  ["Authorization", "Basic YWRhOmphbS03Nzc=", ["YWRhOmphbS03Nzc=", "jam-777"]],
  ["Cookie", "lang=english; s=81fc02aa", ["81fc02aa"]],
])("of the header %s: %s, a page may not repeat %j", ([name, value, secrets]) => {
  expect(secretsIn({ headers: { [name]: value } })).toEqual(secrets);
});
