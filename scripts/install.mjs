// Installs packages from npm and from Debian, if they are missing.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function run(command, args, env = {}) {
  // On Windows `npm` is a batch file, which only a shell starts.
  const shell = process.platform === "win32" && command === "npm";
  const options = { cwd: root, shell, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } };
  return spawnSync(command, args, options).status === 0;
}

export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

export function installPackages(folder = ".", flags = []) {
  if (modified(`${folder}/node_modules/.package-lock.json`) >= modified(`${folder}/package-lock.json`)) return;
  // `npm ci` would empty the folder that a link leads to, which is another checkout's.
  if (lstatSync(join(root, folder, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  console.error("Installing packages...");
  if (!run("npm", ["ci", "--prefix", folder, "--include=dev", "--no-audit", "--no-fund", ...flags]))
    fail(`The packages were not installed. Run: npm ci --prefix ${folder}`);
}

export const hasApt = existsSync("/usr/bin/apt-get");

/** Only root may. */
export const fromDebian = (packages) =>
  hasApt &&
  process.getuid() === 0 &&
  run("apt-get", ["update", "-qq"]) &&
  run("apt-get", ["install", "-y", "-qq", ...packages], {
    DEBIAN_FRONTEND: "noninteractive",
  });

/** The command of the same name is a script that would stay as the browser's parent process. */
export const DEBIANS_SHELL = "/usr/lib/chromium/chromium-headless-shell";

/** What the tests need from Debian: each package, with a file that shows it to be installed. */
export const NEEDS = {
  browser: { chromium: "/usr/bin/chromium" },
  shell: { "chromium-headless-shell": DEBIANS_SHELL },
  /** Without these, the test that answers the browser's own dialog is skipped. */
  display: { xvfb: "/usr/bin/Xvfb", xdotool: "/usr/bin/xdotool" },
  webforms: {
    "mono-fastcgi-server4": "/usr/bin/fastcgi-mono-server4",
    "libmono-system-web-extensions4.0-cil": "/usr/lib/mono/gac/System.Web.Extensions",
    "mono-mcs": "/usr/bin/mcs",
    lighttpd: "/usr/sbin/lighttpd",
  },
  redis: { "redis-server": "/usr/bin/redis-server" },
};

/** A browser wants the fonts and the sandbox that it recommends. A server for tests wants nothing more. */
export const LEAN = "--no-install-recommends";

/** Installs the packages of a need that are missing, and tells whether all are there. */
export function provide(need, ...flags) {
  const missing = Object.keys(need).filter((name) => !existsSync(need[name]));
  return missing.length === 0 || fromDebian([...flags, ...missing]);
}
