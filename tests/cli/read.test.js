import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { chromium } from "playwright-core";
import { expect, vi } from "vitest";
import { browserPath } from "../../src/index.ts";
import { expectOneError, runHere, start } from "../support/command.js";
import { test as base } from "../support/mcp.js";
import { deadUrl } from "../support/site.js";

const MENU =
  '<title>Shop</title><p>Fresh seeds</p><button onclick="m.hidden = false">Menu</button><a id="m" href="#" hidden>Basket</a>';

const ROOT = process.cwd();
const test = base.extend({ lending: [({ inProcess: _ }, use) => use(), { auto: true }] });

const read = (...args) => runHere(["read", ...args], {}, ROOT);
/** For a test that also shows that the process ends. */
const readApart = (...args) => start(["read", ...args]).ended;

const scratchFile = (content) => {
  const path = join(mkdtempSync(join(tmpdir(), "pagedelta-")), "state.json");
  writeFileSync(path, content);
  return path;
};

test("read prints the reading, then only what the click changed; colour only decorates that, in any process", async ({
  site,
}) => {
  const args = ["read", site.add(MENU).replace("http://", ""), "--do", 'click "Menu"'];
  const [{ stdout }, coloured] = [await runHere(args), await start(args, { FORCE_COLOR: "1" }).ended];
  const [reading, outcome] = stdout.split("\n\n");
  expect(reading).toMatch(/^page "Shop".*\| Fresh seeds\n\[\w+\] button "Menu"$/s);
  expect(outcome).toMatch(/^click button "Menu": 1 control added\..*\+ \[\w+\] link "Basket"/s);
  expect(outcome).not.toContain("Fresh seeds");
  expect(coloured).toMatchObject({ status: 0, stdout: expect.stringContaining("\u001b[32m+ ") });
  expect(stripVTControlCharacters(coloured.stdout)).toBe(stdout);
});

test("--do takes plain words, points and held keys", async ({ site }) => {
  const tell = "this.after([event.type, event.offsetX, event.shiftKey].join())";
  const url = site.add(`<div><p>Broad beans</p></div><canvas aria-label="Plan" onclick="${tell}"></canvas>`);
  const { status, stdout } = await read(url, "--do", "highlight beans", "--do", 'click "Plan" at 30,40 with Shift');
  expect(stdout).toMatch(/selected: "beans".*click,30,true/s);
  expect(status).toBe(0);
});

test("--json keeps what was done before a step failed", async ({ site }) => {
  const result = await read(site.add(MENU), "--json", "--profile", "stable", "--do", "click Menu", "--do", "click Pay");
  expect(JSON.parse(result.stdout)).toMatchObject({
    reading: { meta: { planningProfile: "stable", status: 200 } },
    outcomes: [{ diff: { added: [{ label: "Basket" }] } }],
    error: { code: "not-found" },
  });
  expectOneError(result, /No control on the page is labelled "Pay"/);
});

test.for(["<h1>No such seed</h1>", ""])(
  "an error page with the body %j is read, with its status",
  async (body, { site }) => {
    const url = `${site.origin}/reply?status=404&body=${encodeURIComponent(body)}`;
    const { status, stdout } = await read(url);
    expect(stdout.split("\n")[0]).toContain(`${url} status=404`);
    expect(status).toBe(0);
  },
);

test("the browser flags reach the page", async ({ site }) => {
  const url = site.add(
    "<script>document.write([innerWidth, innerHeight, navigator.language, document.cookie].join(' '))</script>",
  );
  const cookies = [{ name: "user", value: "7", url: site.origin }];
  const state = scratchFile(`\ufeff${JSON.stringify({ cookies }, null, 1).replaceAll("\n", "\r\n")}`);
  const { stdout } = await read(url, "--viewport", "800x600", "--locale", "de_DE.UTF-8", "--storage-state", state);
  expect(stdout).toContain("| 800 600 de-DE user=7");
});

test("--cdp reads in a running browser, and leaves it as it was", async ({ site }) => {
  const { port } = new URL(await deadUrl());
  const options = { executablePath: await browserPath(), args: [`--remote-debugging-port=${port}`] };
  const context = await chromium.launchPersistentContext("", options);
  await context.addCookies([{ name: "user", value: "7", url: site.origin }]);
  const { stdout } = await readApart(
    site.add("<script>document.write(document.cookie)</script>"),
    "--cdp",
    `127.0.0.1:${port}`,
  );
  expect(stdout).toContain("| user=7");
  await vi.waitFor(() => expect(context.pages()).toHaveLength(1));
  await context.close();
});

test("--help names the steps and the browser flags", async () => {
  const { status, stdout } = await read("--help");
  expect(stdout).toMatch(/--do <step>.*--storage-state <file>.*click "Menu"/s);
  expect(status).toBe(0);
});

test.for([
  [["ht!tp://x"], /Cannot open/],
  [["localhost", "--depth", "2"], /unknown option '--depth'/],
  [["localhost", "--do", "tap Menu"], /Unknown action "tap"/],
  [["localhost", "--viewport", "big"], /1280x720/],
  [["localhost", "--storage-state", "missing.json"], /no such file/],
  [["localhost", "--storage-state", "package.json"], /not what context.storageState\(\) saves/],
  [["localhost", "--storage-state", "LICENSE"], /not JSON/],
])("%j is one error and status 2", async ([args, message]) => expectOneError(await read(...args), message, 2));

test("a page that has not settled is read, with a warning beside the reading", async ({ site }) => {
  const { stdout, stderr } = await read(site.add('Early<script>fetch("/hang")</script>'), "--max-wait", "0");
  expect(stdout).toContain("Early");
  expect(stderr).toMatch(/^warning: not settled, still waiting for .*\n$/);
});

test("an unreachable URL is one error", async () =>
  expectOneError(await read(await deadUrl()), /nothing is listening/));

test("a missing browser is one error", async () => {
  expectOneError(await runHere(["read", "about:blank"], { CHROME_PATH: "/no/chrome" }), /No browser at "\/no\/chrome"/);
});

test("a page in an endless loop is one error", async ({ site }) => {
  expectOneError(await readApart(site.add("<script>for (;;);</script>"), "--timeout", "3000"), /endless loop/);
});

test.runIf(process.platform === "linux")("Ctrl-C prints nothing and leaves no browser", async ({ site }) => {
  // Each of the browser's processes has its profile, which lies in this folder, on its command line.
  const folder = mkdtempSync(join(tmpdir(), "pagedelta-"));
  const browsers = () =>
    readdirSync("/proc").filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(folder);
      } catch {
        return false;
      }
    });
  const asked = new Promise((resolve) => site.add(resolve, "/slow"));
  const { child, ended } = start(["read", `${site.origin}/slow`], { TMPDIR: folder });
  await asked;
  expect(browsers()).not.toEqual([]);
  child.kill("SIGINT");
  expect(await ended).toEqual({ status: 130, stdout: "", stderr: "" });
  await vi.waitFor(() => expect(browsers()).toEqual([]), 10_000);
});

test("npm start with no arguments compares two versions of the example app, and names the report", async () => {
  const { status, stdout } = await start([], {}, "scripts/start.mjs", ROOT).ended;
  expect(readFileSync(/Report: (.*)/.exec(stdout)[1], "utf8")).toContain("Can I return them?");
  expect(stdout.match(/^c\d \w+/gm)).toEqual(["c1 broke", "c2 went", "c3 differs"]);
  expect(status).toBe(0);
});
