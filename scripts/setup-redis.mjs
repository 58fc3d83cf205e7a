// Installs Redis, if it is missing.
import { spawnSync } from "node:child_process";
import { fail, fromDebian } from "./setup.mjs";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;
if (!hasRedis && !fromDebian(["--no-install-recommends", "redis-server"]))
  fail("These tests start redis-server. On Debian, run: sudo apt-get install redis-server");
