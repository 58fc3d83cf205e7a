import { randomBytes } from "node:crypto";
import { Command } from "commander";
import { OriginList, type PlanningProfile, readStorageState } from "../index.js";
import { Fence } from "../mcp/fence.js";
import { readSecrets } from "../mcp/secrets.js";
import type { Settings } from "../mcp/settings.js";
import { type BrowserFlags, withBrowserFlags } from "./browser-flags.js";
import { collected, numberBetween, profileOption } from "./flag-values.js";

interface McpFlags extends BrowserFlags {
  profile: PlanningProfile;
  maxTokens: number;
  secrets?: string;
  allowOrigin?: string[];
  folder: string;
  javascript: boolean;
  port?: number;
  maxClients: number;
  idleTimeout: number;
}

/** Clients refuse replies from about 25,000 tokens. */
const REPLY_TOKENS = 20_000;
const WEEK_S = 7 * 24 * 3600;

export function mcpCommand(): Command {
  const command = new Command("mcp")
    .description("give an MCP client a browser, on stdio or HTTP")
    .addOption(profileOption())
    .option("--max-tokens <n>", "cut a reply at about this many tokens", numberBetween(200, 1_000_000), REPLY_TOKENS)
    .option("--secrets <file>", "NAME=value lines; the agent writes {{NAME}} and never sees the value")
    .option("--allow-origin <origin>", "open only pages of this origin; may be repeated", collected)
    .option("--folder <dir>", "the only folder for file: URLs, uploads and saved files", ".")
    .option("--no-javascript", "remove javascript_tool")
    .optionsGroup("HTTP options:")
    .option(
      "--port <n>",
      "serve HTTP on the loopback; the token is PAGEDELTA_TOKEN, or printed",
      numberBetween(0, 65_535),
    )
    .option("--max-clients <n>", "how many clients at once", numberBetween(1, 1000), 8)
    .option("--idle-timeout <seconds>", "end a client that makes no call for this long", numberBetween(1, WEEK_S), 1800)
    .action(serve);
  return withBrowserFlags(command);
}

async function serve(flags: McpFlags): Promise<void> {
  const { storageState: path, allowOrigin, port } = flags;
  const settings: Settings = {
    ...flags,
    secrets: flags.secrets === undefined ? {} : await readSecrets(flags.secrets),
    fence: new Fence(flags.folder, allowOrigin && new OriginList(allowOrigin)),
    login: path === undefined ? undefined : { path, state: await readStorageState(path) },
  };
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  // The SDK is loaded only here, so that the other commands start without it.
  if (port === undefined) return (await import("../mcp/stdio.js")).serveStdio(settings, stopped);

  const given = process.env.PAGEDELTA_TOKEN?.trim();
  const token = given || randomBytes(24).toString("base64url");
  const onListening = (url: string): void =>
    console.error(`Serving MCP at ${url}${given ? "" : `\nAuthorization: Bearer ${token}`}`);
  const http = { port, token, onListening, maxClients: flags.maxClients, idleMs: flags.idleTimeout * 1000 };
  return (await import("../mcp/http.js")).serveHttp(settings, http, stopped);
}
