// Installs Redis, if it is missing, and tests explorations that are spread over workers. Arguments go to Vitest.
import { spawnSync } from "node:child_process";
import { browser, fail, fromDebian, run } from "./setup.mjs";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
if (!hasRedis && !fromDebian(["--no-install-recommends", "redis-server"]))
  fail("These tests start redis-server. On Debian, run: sudo apt-get install redis-server");

const args = ["node_modules/vitest/vitest.mjs", "run", "--mode", "redis", ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: browser }) ? 0 : 1;
