// Tests the framework apps. Arguments go to Vitest.
import { browser, run } from "./setup.mjs";
import { FOLDER } from "./setup-frameworks.mjs";

const args = ["node_modules/vitest/vitest.mjs", "run", "--root", FOLDER, ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: browser }) ? 0 : 1;
