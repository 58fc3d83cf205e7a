// Tests explorations that are spread over workers. Arguments go to Vitest.
import { spawnSync } from "node:child_process";
import { headlessShell } from "./headless-shell.mjs";
import { fail, LEAN, NEEDS, provide, run } from "./install.mjs";

if (spawnSync("redis-server", ["--version"]).status !== 0 && !provide(NEEDS.redis, LEAN))
  fail("These tests start redis-server. On Debian, run: sudo apt-get install redis-server");
const args = ["node_modules/vitest/vitest.mjs", "run", "--mode", "redis", ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: headlessShell }) ? 0 : 1;
