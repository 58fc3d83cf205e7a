import { spawn } from "node:child_process";
import { Console } from "node:console";
import { once } from "node:events";
import { expect, vi } from "vitest";
import { runProgram } from "../../src/cli/program.ts";
import { COMMAND } from "./mcp-client.js";

const NO_COLOUR_CHOICE = { FORCE_COLOR: undefined, NO_COLOR: undefined };
const STREAMS = ["stdout", "stderr"];

/** Starts the real command, or another script, as a process. */
export function start(args, env = {}, script = COMMAND, cwd = undefined) {
  const child = spawn(process.execPath, [script, ...args], {
    cwd,
    env: { ...process.env, ...NO_COLOUR_CHOICE, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of STREAMS) child[name].on("data", (chunk) => (output[name] += chunk));
  return { child, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

let isRunning = false;

/**
 * Gives what `start(...).ended` gives, but runs the command in the test's own process, which saves half a second.
 * It is for a command that needs no session and gets no signal, and takes one at a time.
 */
export async function runHere(args, env = {}, cwd = process.cwd()) {
  if (isRunning) throw new Error("Another command has this process's output. Use `start`.");
  const before = { cwd: process.cwd(), console };
  const listening = ["SIGINT", "SIGTERM"].map((signal) => [signal, process.listeners(signal)]);
  const output = { stdout: "", stderr: "" };
  const spies = STREAMS.map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((chunk) => {
      output[name] += chunk;
      return true;
    }),
  );
  try {
    isRunning = true;
    globalThis.console = new Console(process.stdout, process.stderr);
    for (const [name, value] of Object.entries({ ...NO_COLOUR_CHOICE, ...env })) vi.stubEnv(name, value);
    process.chdir(cwd);
    const status = await runProgram(args);
    return { status, ...output };
  } finally {
    isRunning = false;
    globalThis.console = before.console;
    vi.unstubAllEnvs();
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
    for (const [signal, earlier] of listening)
      for (const listener of process.listeners(signal)) if (!earlier.includes(listener)) process.off(signal, listener);
  }
}

export function expectOneError({ status, stderr }, message, expectedStatus = 1) {
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(message);
  expect(status).toBe(expectedStatus);
}
