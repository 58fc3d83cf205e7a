import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "vitest";

export function start(args, env = {}, script = "dist/cli/main.js", cwd = undefined) {
  const { FORCE_COLOR: _forced, NO_COLOR: _off, ...inherited } = process.env;
  const child = spawn(process.execPath, [script, ...args], { cwd, env: { ...inherited, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  return { child, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

export function expectOneError({ status, stderr }, message, expectedStatus = 1) {
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(message);
  expect(status).toBe(expectedStatus);
}
