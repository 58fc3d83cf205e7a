#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { PagedeltaError, VERSION } from "../index.js";
import { doctorCommand } from "./doctor.js";
import { exploreCommand } from "./explore.js";
import { mcpCommand } from "./mcp.js";
import { readCommand } from "./read.js";
import { workerCommand } from "./worker.js";

const EXIT = { failed: 1, misused: 2, interrupted: 130, terminated: 143 };

const program = new Command("pagedelta")
  .description("Read a page once, then only what changed.")
  .version(VERSION)
  .exitOverride();
for (const command of [readCommand(), mcpCommand(), exploreCommand(), workerCommand(), doctorCommand()])
  program.addCommand(command.copyInheritedSettings(program));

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

process.exitCode = await program.parseAsync().then(() => 0, report);
