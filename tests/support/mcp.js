import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { settingsOf } from "../../src/cli/flags/session-flags.ts";
import { mcpCommand } from "../../src/cli/mcp.ts";
import { recording } from "../../src/flow/command.ts";
import { browserPath } from "../../src/index.ts";
import { createServer } from "../../src/mcp/server.ts";
import { MCP_ADVICE } from "../../src/mcp/settings.ts";
import { Session } from "../../src/session/session.ts";
import { SharedBrowser } from "../../src/session/shared-browser.ts";
import { test as base } from "./browser.js";
import { lend } from "./lent-browser.js";
import { connect, connectOver } from "./mcp-client.js";

/** What `pagedelta mcp` makes of these flags. */
export async function settingsFrom(args) {
  const command = mcpCommand().exitOverride();
  const flags = command
    .action(() => {})
    .parse(args, { from: "user" })
    .opts();
  return { ...(await settingsOf(flags, MCP_ADVICE)), extraTools: flags.tools ?? [] };
}

export const test = base.extend({
  /** Limits for the pages of `serve`, which no flag sets. */
  observerOptions: undefined,
  /** What runs in the test's own process gets the worker's browser, and has `folder` as its working folder. */
  inProcess: async ({ browser, folder }, use) => {
    const [cwd, takeBack] = [process.cwd(), lend(browser, await browserPath())];
    process.chdir(folder);
    await use();
    process.chdir(cwd);
    takeBack();
  },
  /** Starts a server with these flags in the test's own process. */
  serve: async ({ inProcess: _, observerOptions }, use) => {
    const opened = [];
    await use(async (...flags) => {
      const settings = { observer: observerOptions, ...(await settingsFrom(flags)) };
      const browser = new SharedBrowser(settings, true);
      const session = recording(new Session(settings, browser));
      const server = createServer(session, settings);
      opened.push(server, session, browser);
      const [near, far] = InMemoryTransport.createLinkedPair();
      await server.connect(far);
      return connectOver(near);
    });
    for (const part of opened) await part.close();
  },
  /** Starts the real command in `folder`. That takes a second more, so it is for tests of the process and its pipes. */
  serveOnStdio: async ({ folder }, use) => {
    const started = [];
    await use(async (...flags) => {
      started.push(await connect(flags, folder));
      return started.at(-1);
    });
    await Promise.all(started.map(({ client }) => client.close()));
  },
});
