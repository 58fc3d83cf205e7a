// The time of one shell command on an open browser, for each command line that keeps one.
import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { COMMAND } from "../../tests/support/mcp-client.js";
import { urlOf } from "../pages.mjs";
import { listed } from "../results.mjs";
import { inRounds, medianOf, timed } from "../timing.mjs";
import { AGENT_BROWSER } from "../tools/agent-browser.mjs";
import { AS_ROOT, BROWSER, peer } from "../tools/launch.mjs";

const ROUNDS = 15;
/** A browser is busy for a while after its start. */
const REST_MS = 3000;
const NODE = process.execPath;
const NO_SANDBOX = AS_ROOT ? ["--no-sandbox"] : [];

/** `idle` needs only the browser, and `look` asks the page what it shows. */
const toolsFor = (url) => ({
  pagedelta: { program: [NODE, COMMAND], open: [["open", url]], idle: ["tabs"], look: ["changes"], close: ["close"] },
  "Playwright CLI": {
    program: [NODE, peer("@playwright/cli/playwright-cli.js")],
    open: [["open", url, "--config", "playwright.json"]],
    ...{ idle: ["tab-list"], look: ["snapshot"], close: ["close"] },
  },
  "DevTools CLI": {
    program: [NODE, peer("chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools.js")],
    open: [
      [
        "start",
        "--headless",
        "--isolated",
        "--no-usage-statistics",
        "--no-performance-crux",
        `--executablePath=${BROWSER}`,
        ...NO_SANDBOX.map((flag) => `--chromeArg=${flag}`),
      ],
      ["navigate_page", "1", "--url", url],
    ],
    ...{ idle: ["list_pages"], look: ["take_snapshot", "1"], close: ["stop"] },
  },
  "agent-browser": {
    program: [AGENT_BROWSER],
    open: [["open", url]],
    idle: ["tab", "list"],
    look: ["diff", "snapshot"],
    close: ["close"],
  },
});

export async function commands({ allPages }) {
  const cwd = mkdtempSync(join(tmpdir(), "pd-bench-"));
  // Extra certificates add the same long delay to each start of Node, which would flatter every ratio.
  const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
  const env = {
    ...inherited,
    // No session of the user's own is touched.
    ...{ HOME: cwd, XDG_RUNTIME_DIR: cwd, XDG_CACHE_HOME: cwd, PAGEDELTA_SOCKETS: cwd, CHROME_PATH: BROWSER },
    ...{ AGENT_BROWSER_EXECUTABLE_PATH: BROWSER, AGENT_BROWSER_ARGS: String(NO_SANDBOX) },
    ...{ CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1", NO_UPDATE_NOTIFIER: "1" },
  };
  const launchOptions = { executablePath: BROWSER, chromiumSandbox: !AS_ROOT };
  writeFileSync(join(cwd, "playwright.json"), JSON.stringify({ browser: { browserName: "chromium", launchOptions } }));
  chmodSync(AGENT_BROWSER, 0o755);
  const run = ([file, ...first], args) => promisify(execFile)(file, [...first, ...args], { cwd, env });

  /** One browser at a time, as the others would take the processors from it. */
  async function roundsOf({ program, open, idle, look, close }) {
    try {
      for (const args of open) await run(program, args);
      await sleep(REST_MS);
      return await inRounds(ROUNDS, {
        idle: () => timed(() => run(program, idle)),
        look: () => timed(() => run(program, look)),
        bare: () => timed(() => run([NODE], ["-e", "0"])),
      });
    } finally {
      await run(program, close);
    }
  }

  const rounds = {};
  for (const [name, tool] of Object.entries(toolsFor(urlOf(allPages, "tables.html"))))
    rounds[name] = await roundsOf(tool);
  rmSync(cwd, { recursive: true, force: true });
  const figureOf = (kind, name) => {
    const medians = Object.fromEntries(Object.entries(rounds).map(([tool, own]) => [tool, medianOf(own, kind)]));
    const note = listed({ ...medians, "node -e 0": medianOf(rounds.pagedelta, "bare") }, " ms");
    return { name, values: rounds.pagedelta.map((round) => round[kind] / round.bare), most: 1.6, note };
  };
  return [
    figureOf("idle", "a command that lists tabs, times a bare start of Node"),
    figureOf("look", "one that asks an idle page what it shows"),
  ];
}
