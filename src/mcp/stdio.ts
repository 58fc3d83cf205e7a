import { finished } from "node:stream/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { recording } from "../flow/command.js";
import { Session } from "../session/session.js";
import { SharedBrowser } from "../session/shared-browser.js";
import type { McpSettings } from "./server.js";
import { createServer } from "./server.js";

/** Serves one client until it closes stdin, or `stopped` settles. */
export async function serveStdio(settings: McpSettings, stopped: Promise<unknown>): Promise<void> {
  const browser = new SharedBrowser(settings, true);
  const session = recording(new Session(settings, browser));
  const server = createServer(session, settings);
  await server.connect(new StdioServerTransport());
  try {
    await Promise.race([finished(process.stdin, { writable: false }), stopped]);
  } finally {
    await server.close();
    await session.close();
    await browser.close();
  }
}
