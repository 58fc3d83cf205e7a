import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { serveApp } from "../../examples/app/server.mjs";
import { test } from "../support/mcp.js";

test("the tool list is as in its golden file, and costs at most 2,000 tokens", async ({ serveOnStdio }) => {
  const { client } = await serveOnStdio();
  const { tools } = await client.listTools();
  expect(countTokens(JSON.stringify(tools))).toBeLessThan(2000);
  const listed = tools.map(
    ({ name, description, inputSchema }) => `${name}\n${description}\n${JSON.stringify(inputSchema)}\n`,
  );
  await expect([`${client.getInstructions()}\n`, ...listed].join("\n")).toMatchFileSnapshot("golden/tools.txt");
});

test("a task's replies are as in their golden file", async ({ serveOnStdio }) => {
  const app = await serveApp();
  const { call } = await serveOnStdio();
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
