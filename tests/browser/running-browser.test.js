import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { attach } from "../../src/browser/attach/attach.ts";
import { findRunningBrowser } from "../../src/browser/attach/running-browser.ts";
import { userDataFolders } from "../../src/browser/attach/user-data-folders.ts";
import { browserPath } from "../../src/index.ts";
import { expectOneError } from "../support/command.js";
import { test } from "../support/shell.js";
import { deadUrl, startSite } from "../support/site.js";

const EVENTUALLY = { timeout: 60_000 };

/** From now on this process, and those that it starts, find only the browsers in `folder`. */
function liveIn(folder) {
  for (const [name, value] of Object.entries({
    HOME: folder,
    XDG_CONFIG_HOME: undefined,
    CHROME_CONFIG_HOME: undefined,
  }))
    vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return (name, text, age = 0) => {
    const data = userDataFolders(process.platform, folder, {}).find((one) => one.name === name).folder;
    const file = join(data, "DevToolsActivePort");
    mkdirSync(data, { recursive: true });
    writeFileSync(file, text);
    utimesSync(file, new Date(), new Date(Date.now() - age));
    return data;
  };
}

test.for([
  ["linux", { XDG_CONFIG_HOME: "/c" }, "chrome-dev", "/c/google-chrome-unstable"],
  ["linux", {}, "chromium", "/h/snap/chromium/common/chromium"],
  ["linux", {}, "brave", "/h/.var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser"],
  ["darwin", {}, "edge-beta", "/h/Library/Application Support/Microsoft Edge Beta"],
  ["win32", { LOCALAPPDATA: "C:\\L" }, "chrome-canary", "C:\\L\\Google\\Chrome SxS\\User Data"],
])("on %s with %o, %s is sought in %s", ([platform, env, name, folder]) => {
  expect(userDataFolders(platform, "/h", env)).toContainEqual({ name, folder });
});

test("no browser, a stale port file and several browsers are told apart", async ({ folder, site }) => {
  const write = liveIn(folder);
  const other = await startSite();
  onTestFinished(other.close);
  const fileFor = (url) => `${new URL(url).port}\n/devtools/browser/1`;
  write("brave", "nonsense");
  await expect(findRunningBrowser("")).rejects.toThrow(/No running Chrome.*chrome:\/\/inspect/);
  await expect(findRunningBrowser("egde")).rejects.toThrow(/neither a user data folder nor one of chrome,/);
  write("chrome", fileFor(await deadUrl()));
  await expect(findRunningBrowser("")).rejects.toThrow(/chrome has quit.*chrome:\/\/inspect/);

  write("chrome", fileFor(site.origin), 60_000);
  await expect(attach("attach://")).rejects.toThrow(/chrome has quit/);
  write("edge", fileFor(site.origin));
  expect(await findRunningBrowser("")).toMatchObject({ name: "edge" });
  await expect(findRunningBrowser("chrome")).rejects.toThrow(/chrome has quit/);
  write("brave", fileFor(other.origin));
  await expect(findRunningBrowser("")).rejects.toThrow(/Several browsers.*edge.*brave.*--attach-to/);
  expect(await findRunningBrowser("Brave")).toMatchObject({ name: "brave" });
});

const hasDisplay = ["Xvfb", "xdotool"].every((name) => existsSync(`/usr/bin/${name}`));

test.skipIf(!hasDisplay)(
  "--attach finds a browser that was started plainly, whose user is asked once",
  async ({ folder, site, shell }) => {
    // The browser takes its port from this file, and 0 is any free one.
    const data = liveIn(folder)("chromium", "0\n");
    // The switch at chrome://inspect/#remote-debugging.
    writeFileSync(join(data, "Local State"), '{"devtools":{"remote_debugging":{"user-enabled":true}}}');
    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24"]);
    const env = { ...process.env, DISPLAY: `:${String((await once(display.stdout, "data"))[0]).trim()}` };
    let isOpen = false;
    const signIn = site.add((_, response) => {
      response.writeHead(200, { "set-cookie": "user=ada" }).end();
      isOpen = true;
    });
    const flags = [
      "--no-sandbox",
      "--no-first-run",
      "--password-store=basic",
      "--window-position=0,0",
      "--window-size=800,600",
    ];
    const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
    const browser = spawn(await browserPath(), [...flags, offline, `--user-data-dir=${data}`, signIn], {
      env,
      detached: true,
      stdio: "ignore",
    });

    const heights = [240, 265, 290, 315, 340, 365];
    /** Clicks down the column of one of the dialog's buttons, as its height depends on the fonts. */
    const answering = async (x, args) => {
      const { child, ended } = shell.begin(args);
      // The dialog takes clicks that follow each other faster for a slip of the hand.
      for (let tries = 0; child.exitCode === null; tries++) {
        const click = ["mousemove", x, heights[tries % heights.length], "click", "--delay", 700, 1].map(String);
        await promisify(execFile)("xdotool", click, { env });
      }
      return ended;
    };
    try {
      await vi.waitFor(
        () =>
          expect([isOpen, readFileSync(join(data, "DevToolsActivePort"), "utf8")]).toEqual([
            true,
            expect.stringContaining("/devtools"),
          ]),
        EVENTUALLY,
      );
      const open = ["open", "--attach", site.add("<script>document.write(document.cookie)</script>")];
      expectOneError(await answering(475, open), /Allow remote debugging.*refused/);
      expect((await answering(565, open)).stdout).toContain("user=ada");
      expect(await shell.ask("tabs", "new", site.add("Second"))).toContain("Second");
      await shell.ask("close");
      await expect(attach("attach://chromium", 500)).rejects.toThrow(/not answered in time/);
    } finally {
      process.kill(-browser.pid, "SIGKILL");
      display.kill();
      await once(browser, "close");
    }
  },
);
