// Finds the browser for tests that need only pages. Chromium's headless shell opens one in about half the CPU time.
import { existsSync } from "node:fs";
import { browser, fromDebian } from "./setup.mjs";

/** The command of the same name is a script that would stay as the browser's parent process. */
const DEBIANS_SHELL = "/usr/lib/chromium/chromium-headless-shell";

const usesDebians = browser === "/usr/bin/chromium" && !process.env.CHROME_PATH;
if (usesDebians && !existsSync(DEBIANS_SHELL)) fromDebian(["chromium-headless-shell"]);

/** With CHROME_PATH set, or with no shell of the same build at hand, this is the full browser. */
export const headlessShell = usesDebians && existsSync(DEBIANS_SHELL) ? DEBIANS_SHELL : browser;
