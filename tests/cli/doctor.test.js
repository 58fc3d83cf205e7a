import { spawnSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { browserPath } from "../../src/index.ts";
import { test } from "../support/browser.js";
import { expectOneError, runHere } from "../support/command.js";
import { COMMAND } from "../support/mcp-client.js";

test("doctor names the browser and its version, and has used it", async ({ browser }) => {
  const { status, stdout } = await runHere(["doctor"]);
  expect(status).toBe(0);
  for (const fact of [await browserPath(), browser.version(), "can be read and clicked"])
    expect(stdout).toContain(fact);
});

test("doctor fails, and says why, for a browser that is missing or does not start", async ({ folder }) => {
  const path = join(folder, "chrome");
  expectOneError(await runHere(["doctor"], { CHROME_PATH: path }), /No browser at .* Point it at Chrome/);
  writeFileSync(path, "#!/bin/sh\nexit 1\n");
  chmodSync(path, 0o755);
  const broken = await runHere(["doctor"], { CHROME_PATH: path });
  expectOneError(broken, /did not start/);
  expect(broken.stdout).toContain(path);
});

// A process that is no user in its user namespace is not root, and may create no further namespace, as on Ubuntu 24.04.
const restricted = (args, env) =>
  spawnSync("unshare", ["--user", ...args], { encoding: "utf8", env: { ...process.env, ...env } });

test.skipIf(restricted(["true"]).status !== 0)(
  "a browser that is denied its sandbox starts only if the user says so",
  () => {
    const doctor = (env) => restricted([process.execPath, COMMAND, "doctor"], env);
    expectOneError(doctor({ PAGEDELTA_NO_SANDBOX: "" }), /Install Google Chrome.*PAGEDELTA_NO_SANDBOX=1/);
    expect(doctor({ PAGEDELTA_NO_SANDBOX: "1" }).stdout).toMatch(
      /Sandbox: off, as PAGEDELTA_NO_SANDBOX.*read and clicked/s,
    );
  },
);
