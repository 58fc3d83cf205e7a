// The background process of one run. It keeps the apps and the MCP server, and answers commands on a socket.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { APPS, withApps } from "../apps/index.mjs";
import { PlaySession } from "./session.mjs";
import { TASKS } from "./tasks.mjs";

const COMMANDS = ["tools", "next", "call", "file", "done", "score", "stop"];
/** A run that was abandoned ends by itself. */
const IDLE_MS = 30 * 60_000;

const [socketPath, serverName, part = ""] = process.argv.slice(2);
const tasks = TASKS.filter(({ name }) => name.includes(part));
const wanted = APPS.filter(({ name }) => tasks.some(({ app }) => app === name));

async function answer(session, { command, args }) {
  try {
    if (!COMMANDS.includes(command)) throw new Error(`There is no command ${command}. There are: ${COMMANDS}.`);
    return { text: await session[command](...args) };
  } catch (error) {
    return { text: error.message, isError: true };
  }
}

async function host(apps) {
  const playable = tasks.filter(({ app }) => apps.some(({ name }) => name === app));
  const session = new PlaySession(serverName, playable, apps);
  const server = createServer({ allowHalfOpen: true });
  const idle = setTimeout(() => session.stop().then(() => server.close()), IDLE_MS);
  let queue = Promise.resolve();
  server.on("connection", (socket) => {
    const chunks = [];
    // A shell may end a command before its reply comes.
    socket.on("error", () => socket.destroy());
    socket.on("data", (chunk) => chunks.push(chunk));
    socket.on("end", () => {
      const request = JSON.parse(Buffer.concat(chunks));
      idle.refresh();
      queue = queue.then(async () => {
        socket.end(JSON.stringify(await answer(session, request)));
        if (request.command === "stop") server.close();
      });
    });
  });
  rmSync(socketPath, { force: true });
  await once(server.listen(socketPath), "listening");
  const skipped = wanted.filter((app) => app.missing()).map((app) => `Skipped ${app.name}: ${app.missing()}.\n`);
  process.send({ text: `${skipped.join("")}Ready, with ${playable.length} tasks.` });
  await once(server, "close");
}

try {
  await withApps(host, wanted);
  process.exit(0);
} catch (error) {
  process.send({ text: error.stack, isError: true }, () => process.exit(1));
}
