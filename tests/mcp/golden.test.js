import { LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { serveApp } from "../../examples/app/server.mjs";
import { TOOLS } from "../../src/mcp/tools.ts";
import { test } from "../support/mcp.js";

test("the tool list is as in its golden file, and costs at most 2,000 tokens", async ({ serveOnStdio }) => {
  const { client, revision } = await serveOnStdio();
  expect(revision).toBe(LATEST_PROTOCOL_VERSION);
  const { tools } = await client.listTools();
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(2000);
  const listed = tools.map(
    ({ name, description, inputSchema }) => `${name}\n${description}\n${JSON.stringify(inputSchema)}\n`,
  );
  await expect([`${client.getInstructions()}\n`, ...listed].join("\n")).toMatchFileSnapshot("golden/tools.txt");
});

test("a task's replies are as in their golden file", async ({ serve }) => {
  const app = await serveApp();
  const { call } = await serve();
  const calls = [
    ["navigate", { url: app.url }],
    ["interact", { query: "Cancel" }],
    ["interact", { steps: [{ query: "Account" }, { query: "Security" }, { query: "Enable 2FA" }] }],
    ["interact", { steps: [{ action: "fill", query: "Code", value: 12 }, { query: "Verify" }, { query: "Help" }] }],
    ["interact", { steps: [{ action: "fill", query: "Code", value: "123456" }, { query: "Verify" }] }],
    ["observe", {}],
    ["read_page", { filter: "interactive", planningProfile: "stable" }],
    ["logs", { kind: "requests" }],
    ["tabs", {}],
  ];
  let transcript = "";
  for (const [name, args] of calls) {
    const { text, isError } = await call(name, args);
    transcript += `> ${name} ${JSON.stringify(args)}\n${isError ? "(error) " : ""}${text}\n\n`;
  }
  app.close();
  await expect(transcript.replaceAll(app.url, "http://app.test/")).toMatchFileSnapshot("golden/task.txt");
});

/** The fields of Gemini's `Schema` that the tools need. https://ai.google.dev/api/caching#Schema */
const GEMINI_FIELDS = ["type", "description", "enum", "properties", "required", "items"];

function expectPortable(schema, path) {
  if (schema.anyOf) expect(Object.keys(schema), path).toEqual(["anyOf"]);
  else {
    expect(GEMINI_FIELDS, path).toEqual(expect.arrayContaining(Object.keys(schema)));
    expect(["string", "number", "integer", "boolean", "array", "object"], path).toContain(schema.type);
    expect(Object.keys(schema.properties ?? {}).length > 0, path).toBe(schema.type === "object");
    expect("items" in schema, path).toBe(schema.type === "array");
    if (schema.enum) expect(schema.type, path).toBe("string");
  }
  const inner = { ...schema.anyOf, ...schema.properties, ...(schema.items && { "[]": schema.items }) };
  for (const [name, one] of Object.entries(inner)) expectPortable(one, `${path}.${name}`);
}

test("every tool's schema is one that Gemini accepts", async ({ serve }) => {
  const { client, call } = await serve("--tools", "all");
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toContain("route");
  for (const { name, inputSchema } of tools) expectPortable(inputSchema, name);
  expect((await call("metrics", { unused: true })).isError).toBe(false);
  expect((await call("flow", { action: "save", set: ["name"] })).text).toContain("expected NAME=VALUE");
  const { input } = TOOLS.find(({ command }) => command.name === "flow");
  for (const set of [["sum=1=1"], { sum: "1=1" }])
    expect(input.parse({ action: "run", set }).set).toEqual({ sum: "1=1" });
});
