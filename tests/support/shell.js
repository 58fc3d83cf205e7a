import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { ShellHost } from "../../src/cli/shell/host.ts";
import { runHere, start } from "./command.js";
import { test as base } from "./mcp.js";
import { COMMAND } from "./mcp-client.js";

/** `ask` gives the output of a command that must succeed, and `json` its JSON. */
function shellOf(run) {
  const ask = async (...args) => {
    const { status, stdout, stderr } = await run(...args);
    if (status !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
    return stdout.trimEnd();
  };
  return { run, ask, json: async (...args) => JSON.parse(await ask(...args, "--json")) };
}

export const test = base.extend({
  /** Like `shell`, with the commands and their session in the test's own process. `runIn` takes another working folder. */
  here: async ({ inProcess: _, folder }, use) => {
    const ending = [];
    let host;
    const newHost = () => {
      const own = new ShellHost((_cause, closeBrowser) => {
        if (host === own) host = undefined;
        ending.push(closeBrowser);
      });
      return own;
    };
    const runIn = async (cwd, ...args) => {
      if (args[0] === "open") host ??= newHost();
      let answer = "declined";
      await host?.answer({ args, cwd, colour: false }, async (given) => (answer = given), new AbortController().signal);
      if (answer === "declined") return runHere(args, { PAGEDELTA_SOCKETS: folder }, cwd);
      const textOn = (wanted) => answer.output.flatMap(([stream, text]) => (stream === wanted ? `${text}\n` : []));
      return { status: answer.status, stdout: textOn("stdout").join(""), stderr: textOn("stderr").join("") };
    };
    await use({ runIn, ...shellOf((...args) => runIn(folder, ...args)) });
    host?.stop();
    for (const closeBrowser of ending) await closeBrowser();
  },
  /** The real command, in `folder` and with sessions of its own. */
  shell: async ({ folder }, use) => {
    const sockets = mkdtempSync(join(tmpdir(), "pd-"));
    const begin = (args, env = {}, cwd = folder) => start(args, { PAGEDELTA_SOCKETS: sockets, ...env }, COMMAND, cwd);
    const run = (...args) => begin(args).ended;
    await use({ sockets, begin, ...shellOf(run) });
    const open = readdirSync(sockets, { withFileTypes: true }).filter((entry) => entry.isSocket());
    for (const { name } of open) await run("close", "--session", basename(name, ".sock"));
    rmSync(sockets, { recursive: true });
  },
});
