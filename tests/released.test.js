// What has been released keeps working. Add to these lists with each release, and take nothing away.
import { expect } from "vitest";
import * as explorer from "../src/explore.ts";
import * as library from "../src/index.ts";
import { runHere } from "./support/command.js";
import { test } from "./support/mcp.js";

const namesIn = (text) => text.trim().split(/\s+/);

const LIBRARY = `ACTIONS ChangeDetector ElementTracker PagedeltaError SCROLL_DIRECTIONS VERSION browserPath collectElements
  estimateTokens launch observe waitForSettled`;
const OBSERVER = "stats read recall outline mask act watch goto changes waitFor find locator close";
const BROWSER = "headed cdp storage-state viewport locale";
const FLAGS = {
  read: `do profile filter scope urls max-tokens cursor json dialogs settle max-wait timeout ${BROWSER}`,
  mcp: `profile max-tokens secrets allow-origin folder no-javascript port max-clients idle-timeout ${BROWSER}`,
  explore: `out values role login-url resume concurrency max-rate redis max-time max-states max-actions max-depth
    allow-origin allow-destructive read-only model model-url max-model-calls max-model-tokens ${BROWSER}`,
  worker: "redis concurrency headed cdp",
  doctor: "headed cdp",
};
const TOOLS = {
  navigate: "url planningProfile tabId",
  read_page: "mode planningProfile filter scope urls maxTokens cursor format tabId",
  interact: "ref query role action value to dialog promptText steps tabId",
  observe: "waitFor timeout planningProfile tabId",
  javascript_tool: "code tabId",
  tabs: "action url tabId",
  screenshot: "ref fullPage path tabId",
  logs: "kind all tabId",
  login: "action path",
  metrics: "",
};

test("every released export is there", async ({ open }) => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(namesIn(LIBRARY)));
  expect(Object.keys(explorer)).toEqual(
    expect.arrayContaining(namesIn("diffResults explore flowToState readResult work")),
  );
  const { observer } = await open("Hi");
  for (const name of namesIn(OBSERVER)) expect(observer[name], name).toBeDefined();
});

test.for(Object.entries(FLAGS))("every released flag of %s is there", async ([command, flags]) => {
  const { stdout } = await runHere([command, "--help"]);
  for (const flag of namesIn(flags)) expect(stdout).toContain(`\n  --${flag} `);
});

test("every released tool is listed by default, with its arguments and no new required one", async ({
  serveOnStdio,
}) => {
  const { tools } = await (await serveOnStdio()).client.listTools();
  for (const [name, released] of Object.entries(TOOLS)) {
    const { properties, required = [] } = tools.find((tool) => tool.name === name).inputSchema;
    const names = namesIn(released).filter(Boolean);
    expect(Object.keys(properties), name).toEqual(expect.arrayContaining(names));
    expect(names, name).toEqual(expect.arrayContaining(required));
  }
});
