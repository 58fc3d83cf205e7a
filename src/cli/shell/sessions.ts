import { existsSync, readdirSync } from "node:fs";
import { Command } from "commander";
import { PagedeltaError } from "../../model/errors.js";
import { count, quote } from "../../snapshot/style.js";
import { DEFAULT_SESSION, objectionTo, SOCKET_SUFFIX, socketFolder } from "./address.js";
import { send } from "./client.js";
import type { StatusAnswer } from "./protocol.js";

const PATIENCE_MS = 3000;

/** With no `pid`, it does not answer. */
type ListedSession = { name: string } & Partial<StatusAnswer>;

export function sessionsCommand(): Command {
  return new Command("sessions")
    .description("list the open browsers")
    .option("--json", "print one JSON object")
    .action(list);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const objection = objectionTo(DEFAULT_SESSION);
  if (objection) throw new PagedeltaError("bad-input", objection);
  const files = existsSync(socketFolder()) ? readdirSync(socketFolder()).sort() : [];
  const names = files.flatMap((file) => (file.endsWith(SOCKET_SUFFIX) ? file.slice(0, -SOCKET_SUFFIX.length) : []));
  const sessions = (await Promise.all(names.map(ask))).flat();
  console.log(json ? JSON.stringify({ sessions }) : sessions.map(lineOf).join("\n") || "No browser is open.");
}

async function ask(name: string): Promise<ListedSession[]> {
  const exchange = await send<StatusAnswer>(name, "status", AbortSignal.timeout(PATIENCE_MS));
  if (typeof exchange === "string") return exchange === "lost" ? [{ name }] : [];
  exchange.confirm();
  return [{ name, ...exchange.answer }];
}

function lineOf({ name, pid, tabs }: ListedSession): string {
  if (!tabs) return `${name} does not answer`;
  const url = tabs.find(({ current }) => current)?.url;
  return `${name}: ${count(tabs.length, "tab")}${url ? `, at ${quote(url)}` : ""}, process ${pid}`;
}
