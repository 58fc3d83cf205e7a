// Runs the project's tests, then the shared cases if they lie beside it. Arguments go to Vitest, which then runs alone.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { headlessShell } from "./headless-shell.mjs";
import { browser, root } from "./setup.mjs";

const CASES = "../shared/cases/run.mjs";
const FOLDERS = ["../shared/cases/pages", "../shared/cases/widgets"];

function passes(...args) {
  const env = { ...process.env, CHROME_PATH: browser, PAGEDELTA_HEADLESS_SHELL: headlessShell };
  return spawnSync(process.execPath, args, { cwd: root, env, stdio: "inherit" }).status === 0;
}

const filters = process.argv.slice(2);
let passed = passes("node_modules/vitest/vitest.mjs", "run", ...filters);
if (filters.length === 0) {
  if (existsSync(join(root, CASES)))
    passed = FOLDERS.map((pages) => passes(CASES, "--pages", pages, "--jobs", "2")).every(Boolean) && passed;
  else console.log(`Skipped the shared cases: ${CASES} is absent.`);
}
process.exitCode = passed ? 0 : 1;
