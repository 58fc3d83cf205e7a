// Runs an app's programs on the loopback, and leaves none of them behind.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const START_TRIES = 1200;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const scratchFolders = [];
process.once("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A folder that is removed when this process ends. */
export function scratchFolder() {
  scratchFolders.push(mkdtempSync(join(tmpdir(), "pagedelta-bench-")));
  return scratchFolders.at(-1);
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const isListening = (port) =>
  new Promise((answer) => {
    const socket = connect(port, "127.0.0.1", () => answer(Boolean(socket.destroy())));
    socket.on("error", () => answer(false));
  });

/** Resolves when the program listens on the port, to the function that stops it and its workers. */
export async function startProgram([program, ...args], port, options = {}) {
  const child = spawn(program, args, { ...options, detached: true, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk) => {
    log = `${log}${chunk}`.slice(-2000);
  });
  await once(child, "spawn");
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const stop = () => {
    process.off("exit", stop);
    if (isRunning()) process.kill(-child.pid);
  };
  process.prependListener("exit", stop);
  for (let tries = 0; !(await isListening(port)); tries++) {
    if (tries === START_TRIES || !isRunning()) throw new Error(`${program} did not start:\n${log}`);
    await sleep(100);
  }
  return stop;
}

/** PHP's own server, with workers, as a page asks for several things at once. */
export async function startPhp(root, { env = {}, flags = [] }) {
  const port = await freePort();
  const command = ["php", "-d", "display_errors=0", ...flags, "-S", `127.0.0.1:${port}`, "-t", root];
  const stop = await startProgram(command, port, { env: { ...process.env, PHP_CLI_SERVER_WORKERS: "3", ...env } });
  return { url: `http://127.0.0.1:${port}/`, stop };
}

/** `$name['key'] = value;` for each setting. JSON's scalars and lists are PHP's too. */
export const phpSettings = (name, settings) =>
  `<?php\n${Object.entries(settings)
    .map(([key, value]) => `$${name}['${key}'] = ${JSON.stringify(value)};\n`)
    .join("")}`;
