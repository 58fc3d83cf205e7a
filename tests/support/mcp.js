import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { settingsOf } from "../../src/cli/flags/session-flags.ts";
import { mcpCommand } from "../../src/cli/mcp.ts";
import { recording } from "../../src/flow/command.ts";
import { createServer } from "../../src/mcp/server.ts";
import { MCP_ADVICE } from "../../src/mcp/tools.ts";
import { Session } from "../../src/session/session.ts";
import { SharedBrowser } from "../../src/session/shared-browser.ts";
import { test as base } from "./browser.js";
import { connect, connectOver } from "./mcp-client.js";

/** What `pagedelta mcp` makes of these flags. */
async function settingsFrom(args) {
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
  /** Starts a server with these flags in the test's own process, whose working folder is `folder` until the test ends. */
  serve: async ({ folder, observerOptions }, use) => {
    const [cwd, opened] = [process.cwd(), []];
    process.chdir(folder);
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
    try {
      for (const part of opened) await part.close();
    } finally {
      process.chdir(cwd);
    }
  },
  /** Starts the real command in `folder`. That takes over a second more, so it is for tests of the process and its pipes. */
  serveOnStdio: async ({ folder }, use) => {
    const started = [];
    await use(async (...flags) => {
      started.push(await connect(flags, folder));
      return started.at(-1);
    });
    await Promise.all(started.map(({ client }) => client.close()));
  },
});
