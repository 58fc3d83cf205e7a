// Makes a clone ready to run: packages, a build and a browser. It does only what is missing, and reports on stderr.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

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
  console.error("Installing packages...");
  if (!run("npm", ["ci", "--prefix", folder, "--include=dev", "--no-audit", "--no-fund", ...flags]))
    fail(`The packages were not installed. Run: npm ci --prefix ${folder}`);
}

const hasApt = existsSync("/usr/bin/apt-get");

/** Only root may. */
export const fromDebian = (packages) =>
  hasApt &&
  process.getuid() === 0 &&
  run("apt-get", ["update", "-qq"]) &&
  run("apt-get", ["install", "-y", "-qq", ...packages], { DEBIAN_FRONTEND: "noninteractive" });

function build() {
  const sources = readdirSync(join(root, "src"), { recursive: true }).map((file) => join("src", file));
  const newest = Math.max(...[...sources, "package-lock.json", "tsconfig.json", "scripts/build.mjs"].map(modified));
  if (modified("dist/index.js") >= newest) return;
  console.error("Building...");
  if (!run(process.execPath, ["scripts/build.mjs"])) fail("The build failed. Run: npm run build");
}

async function getBrowser() {
  const { browserPath } = await import("../dist/index.js");
  const find = () =>
    browserPath().catch((error) => {
      if (error.code !== "no-browser") throw error;
      // Installing another browser would not mend a wrong CHROME_PATH.
      if (process.env.CHROME_PATH) fail(error.message);
    });
  const fromPlaywright = () =>
    run(process.execPath, ["node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"]);

  let path = await find();
  if (!path) console.error("No browser was found. Installing Chromium...");
  for (const install of [() => fromDebian(["chromium"]), fromPlaywright]) {
    if (path) break;
    if (install()) path = await find();
  }
  const command = hasApt ? "sudo apt-get install chromium" : "npx playwright-core install chromium";
  return path ?? fail(`No browser could be installed. Run: ${command}`);
}

installPackages();
build();
export const browser = await getBrowser();
