// The MCP servers, each behind a real client. Every call gives the text from which a model would know the page.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { browserPath } from "../dist/index.js";
import { COMMAND, connectOver } from "../tests/support/mcp-client.js";

export const BROWSER = await browserPath();
const VIEWPORT = "1280x720";
export const AS_ROOT = process.getuid?.() === 0;

export const peer = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));

/** Whether the whole page is now other than a reply said, refs aside. */
const differs = (reply, now, start, refs) => {
  const pageIn = (text) =>
    text
      .slice(text.indexOf(start))
      .replace(refs, "")
      .replace(/\n(?:```|## ).*/s, "")
      .trim();
  return pageIn(reply) !== pageIn(now);
};

const pagedelta = {
  args: [COMMAND, "mcp", "--viewport", VIEWPORT],
  control: /\[(?<ref>[a-z]{2}\d{3})\] (?<role>\w+) "(?<label>[^"]*)"/g,
  calls: (ask) => ({
    open: (url) => ask("navigate", { url }),
    click: (ref) => ask("interact", { ref }),
    fill: (ref, value) => ask("interact", { ref, action: "fill", value }),
    hasChangedSince: async () => !(await ask("observe")).startsWith("nothing changed"),
  }),
};

const playwright = (...flags) => ({
  args: [
    peer("@playwright/mcp/cli.js"),
    "--headless",
    "--isolated",
    "--executable-path",
    BROWSER,
    "--viewport-size",
    VIEWPORT,
    ...(AS_ROOT ? ["--no-sandbox"] : []),
    ...flags,
  ],
  control: /- '?(?<role>\w+) "(?<label>[^"]*)".*?\[ref=(?<ref>\w+)\]/g,
  calls(ask, folder) {
    // A reply names the file that holds its snapshot, which a model must then read.
    const withSnapshot = async (...call) =>
      (await ask(...call)).replace(
        /- \[Snapshot\]\((.*)\)/,
        (_, file) => `\n${readFileSync(join(folder, file))}\n\`\`\``,
      );
    return {
      open: (url) => withSnapshot("browser_navigate", { url }),
      click: (target) => withSnapshot("browser_click", { target }),
      fill: (target, text) => withSnapshot("browser_type", { target, text }),
      hasChangedSince: async (reply) => differs(reply, await ask("browser_snapshot"), "\n- generic", / \[ref=\w+\]/g),
    };
  },
});

const devtools = {
  args: [
    peer("chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js"),
    "--headless",
    "--isolated",
    "--no-usage-statistics",
    "--no-performance-crux",
    `--executablePath=${BROWSER}`,
    `--viewport=${VIEWPORT}`,
    ...(AS_ROOT ? ["--chromeArg=--no-sandbox"] : []),
  ],
  control: /uid=(?<ref>\w+) (?<role>\w+) "(?<label>[^"]*)"/g,
  calls(ask) {
    const onPage = (tool, args) => ask(tool, { pageId: 1, ...args });
    return {
      open: async (url) => `${await onPage("navigate_page", { url })}\n${await onPage("take_snapshot")}`,
      click: (uid) => onPage("click", { uid, includeSnapshot: true }),
      fill: (uid, value) => onPage("fill", { uid, value, includeSnapshot: true }),
      hasChangedSince: async (reply) => differs(reply, await onPage("take_snapshot"), "RootWebArea", /uid=\w+/g),
    };
  },
};

export const SERVERS = { pagedelta, "Playwright MCP": playwright(), "DevTools MCP": devtools };
export const NO_WAIT = { "Playwright MCP with no wait": playwright("--timeout-settle", "0") };

/** Starts a server, and drives it by labels, taking each ref from the latest reply that has it. */
export async function start({ args, control, calls }) {
  const cwd = mkdtempSync(join(tmpdir(), "pagedelta-bench-"));
  const env = { ...process.env, CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" };
  const { client, ask } = await connectOver(
    new StdioClientTransport({ command: process.execPath, args, cwd, env, stderr: "ignore" }),
  );
  const { open, click, fill, hasChangedSince } = calls(ask, cwd);
  const replies = [];
  const refOf = (wanted) => {
    const controls = replies.toReversed().flatMap((reply) => [...reply.matchAll(control)]);
    const found = controls.find(({ groups: { role, label } }) => wanted.test(`${role} ${label.trim()}`));
    if (!found) throw new Error(`No ${wanted} in:\n${replies.at(-1)}`);
    return found.groups.ref;
  };
  return {
    replies,
    refOf,
    open: async (url) => replies.splice(0, Number.POSITIVE_INFINITY, await open(url)),
    act: async (ref, value) => replies.push(await (value === undefined ? click(ref) : fill(ref, value))),
    hasChanged: () => hasChangedSince(replies.at(-1)),
    async close() {
      await client.close();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** `{ name: server }` as `{ name: side }`, for a round. */
export const sidesOf = (servers, side) =>
  Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, () => side(server, name)]));

/** Runs `use` on a server that is started for it. */
export async function using(server, use) {
  const running = await start(server);
  try {
    return await use(running);
  } finally {
    await running.close();
  }
}

/** The smaller of the two peers' results, with their default settings. */
export const betterPeer = (results) => Math.min(results["Playwright MCP"], results["DevTools MCP"]);

export const listed = (results, unit) =>
  Object.entries(results)
    .sort()
    .map(([name, value]) => `${name} ${Math.round(value).toLocaleString("en")}${unit}`)
    .join(", ");
