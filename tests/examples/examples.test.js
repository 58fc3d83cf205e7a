import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import { test } from "../support/browser.js";
import { start } from "../support/command.js";

async function outputOf(script, args = [], env = {}) {
  const { status, stdout, stderr } = await start(args, env, script).ended;
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test("the agent loop reaches its goal from one reading and the outcomes", async () => {
  const output = await outputOf("examples/agent-loop.mjs");
  expect(output).toContain("Two-factor sign-in is on.");
  expect(output.match(/profile=default/g)).toHaveLength(1);
});

test("the agent loop tells a model why its step was refused", async () => {
  const answers = ['{"action":"click","ref":"zz000"}', "null"];
  const heard = [];
  const model = createServer(async (request, response) => {
    heard.push((await json(request)).messages.at(-1).content);
    const choices = [{ message: { role: "assistant", content: answers.shift() }, finish_reason: "stop" }];
    response.setHeader("content-type", "application/json").end(JSON.stringify({ choices }));
  });
  await once(model.listen(0, "127.0.0.1").unref(), "listening");
  await outputOf("examples/agent-loop.mjs", [], {
    MODEL_URL: `http://127.0.0.1:${model.address().port}`,
    MODEL: "scripted",
  });
  expect(heard).toEqual([expect.stringContaining('button "Account"'), expect.stringContaining('Unknown ref "zz000"')]);
});

test("the crawler skips a click that changed nothing, and follows what others reveal", async () => {
  const output = await outputOf("examples/crawler.mjs");
  expect(output).toContain("Cancel: skip\n");
  expect(output).toContain("Enable 2FA: scan, found Code, Verify\n");
});

test("the Playwright Test passes", async ({ folder }) => {
  const args = ["test", "examples/two-factor", "--output", folder];
  expect(await outputOf("node_modules/@playwright/test/cli.js", args)).toContain("1 passed");
});
