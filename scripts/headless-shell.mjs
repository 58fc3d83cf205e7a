// Finds the browser for tests that need only pages. Chromium's headless shell opens one in about half the CPU time.
import { DEBIANS_SHELL, NEEDS, provide } from "./install.mjs";
import { browser } from "./setup.mjs";

const usesDebians = browser === NEEDS.browser.chromium && !process.env.CHROME_PATH;

/** With CHROME_PATH set, or with no shell of the same build at hand, this is the full browser. */
export const headlessShell = usesDebians && provide(NEEDS.shell) ? DEBIANS_SHELL : browser;
