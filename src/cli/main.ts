#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { PagedeltaError, VERSION } from "../index.js";

const EXIT = { failed: 1, misused: 2, interrupted: 130, terminated: 143 };

const COMMANDS: Record<string, () => Promise<Command>> = {
  read: async () => (await import("./read.js")).readCommand(),
  mcp: async () => (await import("./mcp.js")).mcpCommand(),
  explore: async () => (await import("./explore.js")).exploreCommand(),
  worker: async () => (await import("./worker.js")).workerCommand(),
  doctor: async () => (await import("./doctor.js")).doctorCommand(),
};

const program = new Command("pagedelta")
  .description("Read a page once, then only what changed.")
  .version(VERSION)
  .exitOverride();

let interrupted = false;
// While a browser runs, its owner closes it and then exits. With nobody else listening, there is nothing to wait for.
process.on("SIGINT", () => {
  interrupted = true;
  if (process.listenerCount("SIGINT") === 1) process.exit(EXIT.interrupted);
});
// A reader such as `head` may stop early. Playwright ends its browser on exit.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : EXIT.failed));

function report(error: unknown): number {
  if (interrupted) return EXIT.interrupted;
  // Only SIGTERM is left to have aborted a command.
  if (error instanceof Error && error.name === "AbortError") return EXIT.terminated;
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.misused;
  if (process.env.PAGEDELTA_DEBUG) console.error(error);
  if (error instanceof PagedeltaError) {
    console.error(`error: ${error.message}`);
    return error.code === "bad-input" ? EXIT.misused : EXIT.failed;
  }
  const [summary] = String(error instanceof Error ? error.message : error).split("\n");
  console.error(`error: ${summary} (unexpected; set PAGEDELTA_DEBUG=1 for the details)`);
  return EXIT.failed;
}

// A command starts sooner without the code of the others. Help needs them all.
const named = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS))
  program.addCommand((await load()).copyInheritedSettings(program));

process.exitCode = await program.parseAsync().then(() => 0, report);
