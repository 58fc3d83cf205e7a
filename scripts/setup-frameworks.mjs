// Installs what the framework apps need, if it is missing.
import { existsSync } from "node:fs";
import { fail, fromDebian, installPackages } from "./setup.mjs";

export const FOLDER = "tests/frameworks";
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
