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
  const { version: _, ...released } = JSON.parse(readFileSync(PATH, "utf8"));
  expect(await readFlow(PATH)).toMatchObject({ ...released, version: 2 });
  const { url } = await serveApp(keysApp());
  const { failure, flow } = await replay(PATH, { browser, secrets, baseUrl: url, set: { name: "Backup" } });
  expect(failure).toBeUndefined();
  expect(JSON.stringify(flow)).not.toContain(KEY);
  expect((await replay(flow, { browser, secrets, baseUrl: url })).failure).toBeUndefined();
});

test("a released flow still checks the token that it holds", async ({ browser }) => {
  const { url } = await serveApp(keysApp("T5gB7nYu2Mk8Lo1Pz4Xc6Vd9Wq"));
  expect((await replay(PATH, { browser, secrets, baseUrl: url, timeout: 100 })).failure).toMatchObject({ step: 6 });
});

test("a flow of format 1 whose target has a mark that no step made reaches the recorded record", async ({
  browser,
}) => {
  const row = (id) => `<li>Order ${id} <button onclick="fetch('/api/${id}', { method: 'POST' })">Cancel ${id}</button>`;
  const app = await serveApp({ "/": `<ul>${[1041, 1042, 1043].map(row).join("")}</ul>` });
  const shows = [1041, 1042, 1043].map((id) => ({ text: `Order {{~${id}}}` }));
  const steps = [
    { action: "open", url: "/", effect: { url: "/", shows } },
    { action: "click", target: { role: "button", label: "Cancel {{~1042}}" }, effect: {} },
  ];
  const { passed } = await replay({ format: "pagedelta flow", version: 1, baseUrl: app.url, steps }, { browser });
  expect([passed, app.called()]).toEqual([true, ["1042"]]);
});
