// Makes a clone ready to run: packages, a build and a browser. It does only what is missing, and reports on stderr.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, hasApt, installPackages, modified, NEEDS, provide, root, run } from "./install.mjs";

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
  for (const install of [() => provide(NEEDS.browser), fromPlaywright]) {
    if (path) break;
    if (install()) path = await find();
  }
  const command = hasApt ? "sudo apt-get install chromium" : "npx playwright-core install chromium";
  return path ?? fail(`No browser could be installed. Run: ${command}`);
}

installPackages();
build();
export const browser = await getBrowser();
