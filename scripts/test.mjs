// Runs the project's tests, and the shared cases if they lie beside it. Arguments go to Vitest, which then runs alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { headlessShell } from "./headless-shell.mjs";
import { root } from "./install.mjs";
import { browser } from "./setup.mjs";

const CASES = "../shared/cases/run.mjs";
const FOLDERS = ["../shared/cases/pages", "../shared/cases/widgets", "../shared/cases/promises"];

async function passes(args, env) {
  const child = spawn(process.execPath, args, { cwd: root, env: { ...process.env, ...env }, stdio: "inherit" });
  const [status] = await once(child, "close");
  return status === 0;
}

async function casesPass() {
  if (!existsSync(join(root, CASES))) {
    console.log(`Skipped the shared cases: ${CASES} is absent.`);
    return true;
  }
  const results = [];
  for (const pages of FOLDERS) results.push(await passes([CASES, "--pages", pages], { CHROME_PATH: headlessShell }));
  return !results.includes(false);
}

const filters = process.argv.slice(2);
const browsers = { CHROME_PATH: browser, PAGEDELTA_HEADLESS_SHELL: headlessShell };
const [testsPassed, casesPassed] = await Promise.all([
  passes(["node_modules/vitest/vitest.mjs", "run", ...filters], browsers),
  filters.length > 0 || casesPass(),
]);
// The cases end long before Vitest does, whose summary would otherwise be the last word.
if (!casesPassed) console.log('Some shared cases failed. See the lines above that begin with "FAIL".');
process.exitCode = testsPassed && casesPassed ? 0 : 1;
