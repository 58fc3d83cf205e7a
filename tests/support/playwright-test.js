import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { browserPath } from "../../src/index.ts";
import { start } from "./command.js";

/** Runs some files, given by their paths, in a folder that has @playwright/test and no pagedelta. */
export async function playwrightTest(files, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pagedelta-"));
  const runner = fileURLToPath(new URL("../../node_modules/@playwright/test", import.meta.url));
  const config = {
    reporter: "list",
    workers: 2,
    use: { launchOptions: { executablePath: await browserPath() } },
  };
  mkdirSync(join(folder, "node_modules/@playwright"), { recursive: true });
  symlinkSync(runner, join(folder, "node_modules/@playwright/test"));
  writeFileSync(join(folder, "playwright.config.mjs"), `export default ${JSON.stringify(config)}`);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  try {
    return await start(["test"], env, join(runner, "cli.js"), folder).ended;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
