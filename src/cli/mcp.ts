import { randomBytes } from "node:crypto";
import { Command, InvalidArgumentError } from "commander";
import { EXTRA_TOOLS, MCP_ADVICE } from "../mcp/settings.js";
import { PagedeltaError } from "../model/errors.js";
import { SharedBrowser } from "../session/shared-browser.js";
import { idleTimeoutOption, numberBetween } from "./flags/flag-values.js";
import { type SessionFlags, settingsOf, withSessionFlags } from "./flags/session-flags.js";

interface McpFlags extends SessionFlags {
  tools?: string[];
  port?: number;
  maxClients: number;
  idleTimeout: number;
}

export function mcpCommand(): Command {
  const command = new Command("mcp")
    .description("give an MCP client a browser, on stdio or HTTP")
    .option("--tools <names>", `also list these tools: ${EXTRA_TOOLS.join(", ")}, or all`, parseTools)
    .optionsGroup("HTTP options:")
    .option(
      "--port <n>",
      "serve HTTP on the loopback; the token is PAGEDELTA_TOKEN, or printed",
      numberBetween(0, 65_535),
    )
    .option("--max-clients <n>", "how many clients at once", numberBetween(1, 1000), 8)
    .addOption(idleTimeoutOption("end a client that makes no call for this long", 1800))
    .action(serve);
  return withSessionFlags(command);
}

function parseTools(text: string, earlier: string[] = []): string[] {
  const names = (text.toLowerCase().match(/[^\s,]+/g) ?? []).flatMap((name) => (name === "all" ? EXTRA_TOOLS : name));
  if (names.every((name) => EXTRA_TOOLS.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Expected some of ${EXTRA_TOOLS.join(", ")}, or all.`);
}

async function serve(flags: McpFlags): Promise<void> {
  const { port } = flags;
  if (port !== undefined && flags.userDataDir !== undefined)
    throw new PagedeltaError("bad-input", "Clients over HTTP cannot share --user-data-dir. Give them --storage-state.");
  const settings = { ...(await settingsOf(flags, MCP_ADVICE)), extraTools: flags.tools ?? [] };
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  if (port === undefined) {
    const browser = new SharedBrowser(settings, true);
    // The browser starts while the tools and the SDK load, and the client shakes hands.
    browser.startAhead();
    return (await import("../mcp/server.js")).serveStdio(settings, browser, stopped);
  }

  const given = process.env.PAGEDELTA_TOKEN?.trim();
  const token = given || randomBytes(24).toString("base64url");
  const onListening = (url: string): void =>
    console.error(`Serving MCP at ${url}${given ? "" : `\nAuthorization: Bearer ${token}`}`);
  const http = { port, token, onListening, maxClients: flags.maxClients, idleMs: flags.idleTimeout * 1000 };
  return (await import("../mcp/http.js")).serveHttp(settings, http, stopped);
}
