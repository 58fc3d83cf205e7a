// Installs the package as a user does, in an empty folder. It needs the package registry.
import { execFile, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serveApp } from "../../examples/app/server.mjs";
import { expectOneError, start } from "../support/command.js";
import { connectOver } from "../support/mcp-client.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL_MS = 900_000;
const PROGRAM = `import { ChangeDetector, launch, observe, type Outcome } from "pagedelta";
import { explore } from "pagedelta/explore";
// Every released type.
import type {
  ActionName, CallOptions, ChangeResult, Constraints, Control, DetectorOptions, DialogAnswer, DialogEvent,
  DialogPolicy, ElementDiff, ErrorCode, FindOptions, HoverSpot, LaunchOptions, LineDiff,
  LocatorResult, ObserveOptions, Observer, OpenDialog, Outline, PageElement, PageEvents, PlanningProfile,
  Reading, ReadingMeta, ReadOptions, RequestEvent, Signals, StateChange, Stats,
  Surroundings, Thresholds, ValidationEvent, Verdict, WaitOptions,
} from "pagedelta";
import type { Endpoint, ExploreOptions, ExploreResult, ModelOptions, Progress, Role, WorkOptions } from "pagedelta/explore";

const page = await (await launch()).newPage();
const observer: Observer = await observe(page, { planningProfile: "stable" });
const outcome: Outcome = await observer.act({ action: "click", ref: (await observer.read()).elements[0].ref });
await new ChangeDetector().install(page);
console.log(outcome.diff.added.map(({ label }) => label.length), explore.length);
// @ts-expect-error
await observer.act({ action: "fly" });
`;

const OLDEST_PLAYWRIGHT = "playwright-core@1.50.0";
const WITH_OLD_PAGE = `import { chromium, type Locator } from "old-playwright";
import { browserPath, ChangeDetector, collectElements, observe, waitForSettled } from "pagedelta";

const browser = await chromium.launch({ executablePath: await browserPath() });
const page = await browser.newPage();
const observer = await observe(page);
await observer.goto(process.argv[2]);
const locator: Locator = (await observer.locator((await observer.find("Account")).ref)).locator;
await new ChangeDetector().install(page);
console.log((await observer.act({ action: "click", query: "Account" })).text, await locator.count());
console.log(await waitForSettled(page), (await collectElements(page)).length > 0);
await browser.close();
`;

const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 })).stdout;
const tool = (cwd, name, ...args) => spawnSync(join(ROOT, "node_modules/.bin", name), args, { cwd, encoding: "utf8" });

const scratch = mkdtempSync(join(tmpdir(), "pagedelta-"));
const source = join(scratch, "source");
let app;
let packed;

function install(name, specifier) {
  const home = join(scratch, name);
  mkdirSync(home, { recursive: true });
  return run(home, "npm", "install", "--prefix", ".", "--prefer-offline", "--no-audit", "--no-fund", specifier);
}

// A copy is packed, since packing builds anew, and since git would install only what has been committed.
beforeAll(async () => {
  const files = (await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.test"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "--no-gpg-sign", "-m", "Copy"]])
    await run(source, "git", ...args);
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
  const fromTarball = async () => {
    [packed] = JSON.parse(await run(source, "npm", "pack", "--json"));
    await install("a tarball", join(source, packed.filename));
  };
  await Promise.all([fromTarball(), install("git", `git+${pathToFileURL(source)}`)]);
  app = await serveApp();
}, INSTALL_MS);

afterAll(() => {
  app?.close();
  rmSync(scratch, { recursive: true, force: true });
});

test("the package holds only the build, and publint has nothing to say of it", () => {
  const others = packed.files.map(({ path }) => path).filter((path) => !/^dist\/.*\.(?:js|d\.ts)$/.test(path));
  expect(others.sort()).toEqual(["CHANGELOG.md", "LICENSE", "README.md", "package.json", "skills/pagedelta/SKILL.md"]);
  const { status, stdout } = tool(source, "publint", "run", packed.filename, "--strict");
  expect(status, stdout).toBe(0);
});

/** Each file of the installed package, with its text. */
function filesIn(name) {
  const folder = join(scratch, name, "node_modules/pagedelta");
  return Object.fromEntries(packed.files.map(({ path }) => [path, readFileSync(join(folder, path), "utf8")]));
}

test("installed from git, it has the files of the tarball, and runs", async () => {
  const [fromGit, fromTarball] = [filesIn("git"), filesIn("a tarball")];
  expect(Object.keys(fromGit).filter((path) => fromGit[path] !== fromTarball[path])).toEqual([]);
  const command = join(scratch, "git/node_modules/.bin/pagedelta");
  expect(await start(["doctor"], {}, command).ended).toMatchObject({ status: 0 });
});

describe("installed from a tarball", () => {
  const name = "a tarball";
  const home = join(scratch, name);
  const command = join(home, "node_modules/.bin/pagedelta");

  test("doctor finds the browser, and read reads", async () => {
    expect(await start(["doctor"], {}, command).ended).toMatchObject({ status: 0 });
    const { stdout } = await start(["read", app.url, "--do", 'click "Account"'], {}, command).ended;
    expect(stdout).toMatch(/\+ +\[\w+\] menuitem "Security"/);
  });

  test("mcp serves a client", async () => {
    const { client, ask } = await connectOver(
      new StdioClientTransport({ command, args: ["mcp"], cwd: home, env: process.env }),
    );
    expect(await ask("navigate", { url: app.url })).toContain("# Orders");
    await client.close();
  });

  test("explore writes its result and its report", async () => {
    const out = join(home, "map");
    expect(await start(["explore", app.url, "--out", out, "--disposable"], {}, command).ended).toMatchObject({
      status: 0,
    });
    expect(readdirSync(out)).toContain("report.html");
    expect(readFileSync(join(out, "result.json"), "utf8")).toContain("/api/2fa/verify");
  });

  test("the skill is there, and a model or Redis says which packages it needs", async () => {
    expect((await start(["skill"], {}, command).ended).stdout).toContain("name: pagedelta");
    const explore = (...flags) =>
      start(["explore", app.url, "--out", join(home, "other"), ...flags], {}, command).ended;
    expectOneError(await explore("--model", "anthropic:any"), /npm install ai@/, 2);
    expectOneError(await explore("--redis", app.url.replace("http", "redis")), /npm install bullmq@/, 2);
  });

  test("a program type-checks against the library, with its declarations checked too", () => {
    writeFileSync(join(home, "program.mts"), PROGRAM);
    const { status, stdout } = tool(home, "tsc", "--noEmit", "--strict", "--module", "nodenext", "program.mts");
    expect(status, stdout).toBe(0);
  });

  test("a page of the oldest supported Playwright type-checks, and is read and clicked", async () => {
    await install(name, `old-playwright@npm:${OLDEST_PLAYWRIGHT}`);
    writeFileSync(join(home, "old.mts"), WITH_OLD_PAGE);
    const { status, stdout } = tool(home, "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "old.mts");
    expect(status, stdout).toBe(0);
    expect((await start([app.url], {}, join(home, "old.mjs")).ended).stdout).toMatch(
      /menuitem "Security".* 1\ntrue true/s,
    );
  });
});
