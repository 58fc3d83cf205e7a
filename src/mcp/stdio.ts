import { finished } from "node:stream/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createServer } from "./server.js";
import type { Settings } from "./settings.js";
import { SharedBrowser } from "./shared-browser.js";
import { Workspace } from "./workspace.js";

/** Serves one client until it closes stdin, or `stopped` settles. */
export async function serveStdio(settings: Settings, stopped: Promise<unknown>): Promise<void> {
  const browser = new SharedBrowser(settings);
  const workspace = new Workspace(settings, browser, true);
  const server = createServer(workspace);
  await server.connect(new StdioServerTransport());
  try {
    await Promise.race([finished(process.stdin, { writable: false }), stopped]);
  } finally {
    await server.close();
    await workspace.close();
    await browser.close();
  }
}
