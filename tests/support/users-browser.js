import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browserPath } from "../../src/index.ts";
import { test as base } from "./shell.js";

const FLAGS = [
  ...["--no-sandbox", "--no-first-run", "--disable-background-networking", "--remote-debugging-port=0"],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
const WINDOWS = ["--ozone-platform=headless", "--ozone-override-screen-size=1280,800", "--window-size=1000,700"];

export const test = base.extend({
  /** Whether it has windows, which are on no display. */
  hasWindows: [false, { scope: "file" }],
  /** A browser for the whole file, which no Playwright drives. `open` opens a tab as its user would, and `downloads` is their folder. */
  users: [
    async ({ hasWindows }, use) => {
      const folder = mkdtempSync(join(tmpdir(), "pagedelta-"));
      const [profile, downloads] = [join(folder, "chrome"), join(folder, "their-files")];
      for (const path of [join(profile, "Default"), downloads]) mkdirSync(path, { recursive: true });
      writeFileSync(
        join(profile, "Default/Preferences"),
        JSON.stringify({ download: { default_directory: downloads } }),
      );
      const args = [...(hasWindows ? WINDOWS : ["--headless"]), ...FLAGS, `--user-data-dir=${profile}`, "about:blank"];
      const child = spawn(await browserPath(), args, { detached: true, stdio: ["ignore", "ignore", "pipe"] });
      const ended = once(child, "close");
      const cdpUrl = await new Promise((resolve) => {
        let log = "";
        child.stderr.on("data", (part) => {
          log += part;
          const host = /ws:\/\/([\d.:]+)\//.exec(log)?.[1];
          if (host) resolve(`http://${host}`);
        });
      });
      const open = (url) => fetch(`${cdpUrl}/json/new?${url}`, { method: "PUT" });
      const urls = async () => (await (await fetch(`${cdpUrl}/json/list`)).json()).map(({ url }) => url);
      await use({ cdpUrl, profile, downloads, open, urls });
      process.kill(-child.pid, "SIGKILL");
      await ended;
      rmSync(folder, { recursive: true });
    },
    { scope: "file" },
  ],
});
