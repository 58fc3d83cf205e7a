// What every tool is started with, so that all drive the same browser at the same size.
import { fileURLToPath } from "node:url";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { browserPath } from "../../dist/index.js";
import { connectOver } from "../../tests/support/mcp-client.js";

export const BROWSER = await browserPath();
export const VIEWPORT = "1280x720";
export const AS_ROOT = process.getuid?.() === 0;

export const peer = (path) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));

/** A real MCP client, on a server that is started for it. */
export const connectTo = ([command, ...args], cwd, env = {}) =>
  connectOver(new StdioClientTransport({ command, args, cwd, env: { ...process.env, ...env }, stderr: "ignore" }));
