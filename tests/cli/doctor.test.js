import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { browserPath } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { expectOneError, start } from "../support/command.js";

test("doctor names the browser and its version, and has used it", async ({ browser }) => {
  const { status, stdout } = await start(["doctor"]).ended;
  expect(status).toBe(0);
  for (const fact of [await browserPath(), browser.version(), "can be read and clicked"])
    expect(stdout).toContain(fact);
});

test("doctor fails, and says why, for a browser that is missing or does not start", async ({ folder }) => {
  const path = join(folder, "chrome");
  expectOneError(await start(["doctor"], { CHROME_PATH: path }).ended, /No browser at .* Point it at Chrome/);
  writeFileSync(path, "#!/bin/sh\nexit 1\n");
  chmodSync(path, 0o755);
  const broken = await start(["doctor"], { CHROME_PATH: path }).ended;
  expectOneError(broken, /did not start/);
  expect(broken.stdout).toContain(path);
});
