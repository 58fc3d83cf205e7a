// Tests explorations that are spread over workers. Arguments go to Vitest.
import { headlessShell } from "./headless-shell.mjs";
import { run } from "./setup.mjs";
import "./setup-redis.mjs";

const args = ["node_modules/vitest/vitest.mjs", "run", "--mode", "redis", ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: headlessShell }) ? 0 : 1;
