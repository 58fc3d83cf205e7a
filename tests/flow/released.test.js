// The fixture is a flow as release 0.2.0 wrote it. Never record it again.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { readFlow, replay } from "../../src/flow.ts";
import { test } from "../support/browser.js";
import { serveApp } from "../support/explore.js";
import { KEY, keysApp } from "./fixtures/keys-app.js";

const PATH = "tests/flow/fixtures/flow-0.2.0.json";
const secrets = { PASSWORD: "plum-tart-88" };

test("a released flow opens whole, and passes", async ({ browser }) => {
  expect(await readFlow(PATH)).toEqual(JSON.parse(readFileSync(PATH, "utf8")));
  const { url } = await serveApp(keysApp());
  const { failure, flow } = await replay(PATH, { browser, secrets, baseUrl: url, set: { name: "Backup" } });
  expect(failure).toBeUndefined();
  expect(JSON.stringify(flow)).not.toContain(KEY);
  expect((await replay(flow, { browser, secrets, baseUrl: url })).failure).toBeUndefined();
});

test("a released flow still checks the token that it holds", async ({ browser }) => {
  const { url } = await serveApp(keysApp("T5gB7nYu2Mk8Lo1Pz4Xc6Vd9Wq"));
  expect((await replay(PATH, { browser, secrets, baseUrl: url, timeout: 1500 })).failure).toMatchObject({ step: 6 });
});
