#!/usr/bin/env node
// A command for a running session is only passed on, and must start fast. So all else is loaded once it is needed.
import { forward } from "./shell/client.js";

// A reader such as `head` may stop early. Playwright ends its browser on exit.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const args = process.argv.slice(2);
process.exitCode = (await forward(args)) ?? (await (await import("./program.js")).runProgram(args));
