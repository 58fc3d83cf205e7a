// Lets a model that has only a shell play the tasks through an MCP server, and counts what it reads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const USAGE = `Usage: node bench/play.mjs RUN COMMAND
  RUN is pagedelta or playwright, with any suffix such as -2 for a further run at the same time.
  serve [PART]        seed the apps, in the background; with PART, play only the tasks whose names hold it
  tools               the server's instructions and tools
  next                the next task, in a new browser that is signed in
  call TOOL [JSON]    call a tool
  file PATH [PATTERN [CONTEXT]]
                      a file that a reply names, or its lines that match, with CONTEXT lines around each
  file PATH FROM-TO   those lines of it
  done [ANSWER]       end the task
  score               tasks won, calls and tokens
  stop                print the score, and stop the browser and the apps
Or: node bench/play.mjs verify [PART], which solves the tasks by script, to test their checks.`;

const [run = "", command, ...args] = process.argv.slice(2);
const folder = join(tmpdir(), `pagedelta-play-${userInfo().username}`);
const socketPath = join(folder, `${run}.sock`);

/** The host's first message says that it is ready, or why it is not. */
async function serve() {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const script = fileURLToPath(new URL("play/host.mjs", import.meta.url));
  const stdio = ["ignore", "ignore", "ignore", "ipc"];
  const host = spawn(process.execPath, [script, socketPath, run.split("-")[0], ...args], { detached: true, stdio });
  const ended = once(host, "exit").then(() => [{ text: "The run ended before it was ready.", isError: true }]);
  const [reply] = await Promise.race([once(host, "message"), ended]);
  if (host.connected) host.disconnect();
  host.unref();
  return reply;
}

async function send(request) {
  try {
    return JSON.parse(await text(connect(socketPath).end(JSON.stringify(request))));
  } catch (error) {
    if (!["ENOENT", "ECONNREFUSED"].includes(error.code)) throw error;
    return { text: `There is no run ${run}. Start it with: node bench/play.mjs ${run} serve`, isError: true };
  }
}

async function replyTo() {
  if (!/^(pagedelta|playwright)(-\w+)?$/.test(run) || !command) return { text: USAGE, isError: true };
  if (command !== "serve") return send({ command, args });
  const isServed = !(await send({ command: "score", args: [] })).isError;
  return isServed ? { text: `The run ${run} is going on. Stop it first.`, isError: true } : serve();
}

if (run === "verify") await (await import("./play/solutions.mjs")).verify(command);
else {
  const reply = await replyTo();
  console.log(reply.text);
  if (reply.isError) process.exitCode = 1;
}
