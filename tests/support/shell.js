import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { start } from "./command.js";
import { test as base } from "./mcp.js";
import { COMMAND } from "./mcp-client.js";

export const test = base.extend({
  /** The real command, in `folder` and with sessions of its own. `ask` gives the output of one that must succeed. */
  shell: async ({ folder }, use) => {
    const sockets = mkdtempSync(join(tmpdir(), "pd-"));
    const begin = (args, env = {}, cwd = folder) => start(args, { PAGEDELTA_SOCKETS: sockets, ...env }, COMMAND, cwd);
    const run = (...args) => begin(args).ended;
    const ask = async (...args) => {
      const { status, stdout, stderr } = await run(...args);
      if (status !== 0) throw new Error(`${args[0]} failed: ${stderr}`);
      return stdout.trimEnd();
    };
    const json = async (...args) => JSON.parse(await ask(...args, "--json"));
    await use({ sockets, begin, run, ask, json });
    for (const { name } of (await json("sessions")).sessions) await run("close", "--session", name);
    rmSync(sockets, { recursive: true });
  },
});
