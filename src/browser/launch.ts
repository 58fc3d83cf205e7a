import { createRequire } from "node:module";
import type { Browser, BrowserType } from "playwright-core";
import { PagedeltaError } from "../model/errors.js";
import { HEADLESS_ARGS } from "./features.js";
import { findBrowser, isExecutable } from "./find-browser.js";
import { type LaunchOptions, launchOptions, parse } from "./options.js";

const START_TIMEOUT_MS = 30_000;
const CONNECT_TIMEOUT_MS = 10_000;

/** What Playwright's long launch log says, and what to do about it. */
const START_FAULTS: [RegExp, string][] = [
  [/Missing X server|headed browser without/, "there is no display for a headed browser"],
  [
    /No usable sandbox|sandboxing failed/i,
    "its sandbox is not available to this user; allow user namespaces, or start it yourself and attach over CDP",
  ],
  [
    /error while loading shared libraries|missing dependencies/,
    "it lacks system libraries; run `npx playwright-core install-deps chromium`",
  ],
];

/**
 * Playwright is loaded only here, so that a caller who brings a page of their own does not pay for a second copy.
 * An `import` would first have Node search its whole bundle for export names, which takes half as long again.
 */
const loadChromium = (): BrowserType => createRequire(import.meta.url)("playwright-core").chromium;

const firstLine = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).replace(/^\w+\.\w+: |\n.*/gs, "");

/** The browser that `launch` would start. It installs nothing. */
export async function browserPath(executablePath?: string): Promise<string> {
  const named = executablePath ?? (process.env.CHROME_PATH || undefined);
  if (named !== undefined) {
    if (isExecutable(named)) return named;
    const source = executablePath === undefined ? "CHROME_PATH" : "executablePath";
    throw new PagedeltaError(
      "no-browser",
      `No browser at ${JSON.stringify(named)}, which ${source} names. Point it at Chrome or Chromium.`,
    );
  }
  const found = findBrowser(loadChromium().executablePath());
  if (found) return found;
  throw new PagedeltaError(
    "no-browser",
    "No Chrome or Chromium browser was found. Run `npx playwright-core install chromium`, or set CHROME_PATH to one.",
  );
}

/** Starts Chromium, sandboxed unless this is root, or attaches to a running one. */
export async function launch(options: LaunchOptions = {}): Promise<Browser> {
  const { executablePath, headless = true, cdpUrl, handleSignals = true } = parse(launchOptions, options, "launch");
  if (cdpUrl) return connect(cdpUrl);
  const path = await browserPath(executablePath);
  const chromium = loadChromium();
  try {
    // Chromium refuses to start its sandbox as root.
    const chromiumSandbox = process.getuid?.() !== 0;
    const signals = { handleSIGINT: handleSignals, handleSIGTERM: handleSignals, handleSIGHUP: handleSignals };
    return await chromium.launch({
      executablePath: path,
      headless,
      args: headless ? HEADLESS_ARGS : [],
      chromiumSandbox,
      timeout: START_TIMEOUT_MS,
      ...signals,
    });
  } catch (error) {
    const fault = START_FAULTS.find(([pattern]) => pattern.test(String(error)))?.[1] ?? firstLine(error);
    throw new PagedeltaError("no-browser", `The browser at ${JSON.stringify(path)} did not start: ${fault}.`, {
      cause: error,
    });
  }
}

async function connect(typed: string): Promise<Browser> {
  const url = /^\d+$/.test(typed) ? `http://127.0.0.1:${typed}` : /^\w+:\/\//.test(typed) ? typed : `http://${typed}`;
  const chromium = loadChromium();
  try {
    return await chromium.connectOverCDP(url, { timeout: CONNECT_TIMEOUT_MS });
  } catch (error) {
    const advice = "Start Chrome with --remote-debugging-port.";
    throw new PagedeltaError(
      "no-browser",
      `No browser answers at ${JSON.stringify(typed)} (${firstLine(error)}). ${advice}`,
      { cause: error },
    );
  }
}
