// Tests the framework apps. Arguments go to Vitest.
import { headlessShell } from "./headless-shell.mjs";
import { fail, installPackages, LEAN, NEEDS, provide, run } from "./install.mjs";

const FOLDER = "tests/frameworks";

installPackages(FOLDER, ["--ignore-scripts"]);
if (!provide(NEEDS.webforms, LEAN))
  fail(
    `ASP.NET needs Mono and lighttpd. On Debian, run: sudo apt-get install ${Object.keys(NEEDS.webforms).join(" ")}`,
  );
const args = ["node_modules/vitest/vitest.mjs", "run", "--root", FOLDER, ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: headlessShell }) ? 0 : 1;
