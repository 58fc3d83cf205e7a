// Makes a clone ready to run: packages, a build and a browser. It does only what is missing, and reports on stderr.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const modified = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(command, args, env = {}) {
  // On Windows `npm` is a batch file, which only a shell starts.
  const shell = process.platform === "win32" && command === "npm";
  const options = { cwd: root, shell, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } };
  return spawnSync(command, args, options).status === 0;
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

function installPackages() {
  if (modified("node_modules/.package-lock.json") >= modified("package-lock.json")) return;
  console.error("Installing packages...");
  if (!run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]))
    fail("The packages were not installed. Run: npm ci");
}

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
  const hasApt = existsSync("/usr/bin/apt-get");
  const fromDebian = () =>
    run("apt-get", ["update", "-qq"]) &&
    run("apt-get", ["install", "-y", "-qq", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
  const fromPlaywright = () =>
    run(process.execPath, ["node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"]);

  let path = await find();
  for (const install of hasApt && process.getuid() === 0 ? [fromDebian, fromPlaywright] : [fromPlaywright]) {
    if (path) break;
    console.error("No browser was found. Installing Chromium...");
    if (install()) path = await find();
  }
  const command = hasApt ? "sudo apt-get install chromium" : "npx playwright-core install chromium";
  return path ?? fail(`No browser could be installed. Run: ${command}`);
}

installPackages();
build();
export const browser = await getBrowser();
