// Installs what the framework apps need, if it is missing, and tests them. Arguments go to Vitest.
import { existsSync } from "node:fs";
import { browser, fail, fromDebian, installPackages, run } from "./setup.mjs";

const FOLDER = "tests/frameworks";
const WEBFORMS = ["mono-fastcgi-server4", "libmono-system-web-extensions4.0-cil", "mono-mcs", "lighttpd"];
const WEBFORMS_FILES = [
  "/usr/bin/fastcgi-mono-server4",
  "/usr/lib/mono/gac/System.Web.Extensions",
  "/usr/bin/mcs",
  "/usr/sbin/lighttpd",
];

installPackages(FOLDER, ["--ignore-scripts"]);
if (!WEBFORMS_FILES.every(existsSync) && !fromDebian(["--no-install-recommends", ...WEBFORMS]))
  fail(`ASP.NET needs Mono and lighttpd. On Debian, run: sudo apt-get install ${WEBFORMS.join(" ")}`);

const args = ["node_modules/vitest/vitest.mjs", "run", "--root", FOLDER, ...process.argv.slice(2)];
process.exitCode = run(process.execPath, args, { CHROME_PATH: browser }) ? 0 : 1;
