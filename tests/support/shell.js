import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { runHere, start } from "./command.js";
import { test as base } from "./mcp.js";
import { COMMAND } from "./mcp-client.js";

function askingBy(run) {
  return async (...args) => {
    const { status, stdout, stderr } = await run(...args);
    if (status !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
    return stdout.trimEnd();
  };
}

export const test = base.extend({
  /** Like `shell`, for commands that need no session. They run in the test's own process. */
  here: async ({ folder }, use) => {
    const run = (...args) => runHere(args, { PAGEDELTA_SOCKETS: folder }, folder);
    await use({ run, ask: askingBy(run) });
  },
  /** The real command, in `folder` and with sessions of its own. `ask` gives the output of one that must succeed. */
  shell: async ({ folder }, use) => {
    const sockets = mkdtempSync(join(tmpdir(), "pd-"));
    const begin = (args, env = {}, cwd = folder) => start(args, { PAGEDELTA_SOCKETS: sockets, ...env }, COMMAND, cwd);
    const run = (...args) => begin(args).ended;
    const ask = askingBy(run);
    const json = async (...args) => JSON.parse(await ask(...args, "--json"));
    await use({ sockets, begin, run, ask, json });
    const open = readdirSync(sockets, { withFileTypes: true }).filter((entry) => entry.isSocket());
    for (const { name } of open) await run("close", "--session", basename(name, ".sock"));
    rmSync(sockets, { recursive: true });
  },
});
