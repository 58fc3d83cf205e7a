import { tmpdir } from "node:os";
import { join } from "node:path";
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  LaunchOptions as PlaywrightLaunchOptions,
} from "playwright-core";
import { PagedeltaError } from "../../model/errors.js";
import { attach } from "../attach/attach.js";
import { SWITCH_ON } from "../attach/running-browser.js";
import { type LaunchOptions, launchOptions, parse } from "../options.js";
import { loadPlaywright } from "../playwright.js";
import { COOKIE_STORES, keyringFault, PASSWORD_STORES, sitesLockedIn } from "../profile/keyring.js";
import { removeAtExit, temporaryFolder } from "../profile/temporary-folder.js";
import { blamingPermissions } from "./context-options.js";
import { crawlingArgs, HEADLESS_ARGS } from "./features.js";
import { findBrowser, findHeadlessShell, isExecutable } from "./find-browser.js";
import { SANDBOX_FAULT, sandboxNeedsPackage, whyNoSandbox } from "./sandbox.js";
import { folderSharedWith } from "./snap.js";

const START_TIMEOUT_MS = 30_000;

/** What Playwright's long launch log says, and what to do about it. */
const START_FAULTS: [RegExp, string][] = [
  [
    /ProcessSingleton|already in use|existing browser session/i,
    "another browser is using its profile folder; close that first",
  ],
  [/Missing X server|headed browser without/, "there is no display for a headed browser"],
  [/No usable sandbox|sandboxing failed|SUID sandbox helper/i, SANDBOX_FAULT],
  [
    /error while loading shared libraries|missing dependencies/,
    "it lacks system libraries; run `npx playwright-core install-deps chromium`",
  ],
];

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
  const found = findBrowser(loadPlaywright().chromium.executablePath(), sandboxNeedsPackage());
  if (found) return found;
  throw new PagedeltaError(
    "no-browser",
    "No Chrome or Chromium browser was found. Run `npx playwright-core install chromium`, or set CHROME_PATH to one.",
  );
}

/** Starts Chromium, sandboxed unless this is root or `PAGEDELTA_NO_SANDBOX` is 1, or attaches to a running one. */
export function launch(options: LaunchOptions = {}): Promise<Browser> {
  return launchWith(options, HEADLESS_ARGS);
}

/** Like `launch`, for thousands of loads that nobody watches. It prefers the headless shell, unless a browser is named. */
export function launchForCrawling(options: LaunchOptions): Promise<Browser> {
  const mayChoose = options.headless !== false && !process.env.CHROME_PATH && !sandboxNeedsPackage();
  return launchWith({ executablePath: mayChoose ? findHeadlessShell() : undefined, ...options }, crawlingArgs());
}

async function launchWith(options: LaunchOptions, headlessArgs: string[]): Promise<Browser> {
  const { executablePath, headless = true, cdpUrl, handleSignals = true } = parse(launchOptions, options, "launch");
  if (cdpUrl) return connect(cdpUrl);
  return start({ executablePath, headless, handleSignals }, headlessArgs, async (settings) => {
    const browser = await loadPlaywright().chromium.launch(settings);
    // The answer waits for the GPU process, and the first page need not.
    removeProfileAtExit(browser).catch(() => {});
    return browser;
  });
}

/** Playwright removes its temporary profile unless this process is killed, and does not say where that is. */
async function removeProfileAtExit(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const { commandLine } = await session.send("SystemInfo.getInfo");
  await session.detach();
  const name = /playwright_\w+_profile-\w+/.exec(commandLine)?.[0];
  if (name) removeAtExit(join(tmpdir(), name));
}

/** Starts Chromium on a profile folder that lasts. Its one context has what earlier runs left there. */
export async function launchProfile(
  folder: string,
  options: LaunchOptions,
  context: BrowserContextOptions,
): Promise<BrowserContext> {
  if (sitesLockedIn(folder, [...COOKIE_STORES, ...PASSWORD_STORES]).length > 0) throw keyringFault(folder);
  return launchOn(folder, options, context);
}

/** Like `launchProfile`, for a folder that may lose its logins. */
export function launchOn(
  folder: string,
  options: LaunchOptions,
  context: BrowserContextOptions,
): Promise<BrowserContext> {
  return start(options, HEADLESS_ARGS, (settings) =>
    blamingPermissions(loadPlaywright().chromium.launchPersistentContext(folder, { ...settings, ...context })),
  );
}

async function start<T extends Browser | BrowserContext>(
  { executablePath, headless = true, handleSignals = true }: LaunchOptions,
  headlessArgs: string[],
  run: (settings: PlaywrightLaunchOptions) => Promise<T>,
): Promise<T> {
  const path = await browserPath(executablePath);
  const chromiumSandbox = whyNoSandbox() === undefined;
  const artifacts = temporaryFolder("artifacts", folderSharedWith(path));
  try {
    const signals = { handleSIGINT: handleSignals, handleSIGTERM: handleSignals, handleSIGHUP: handleSignals };
    const started = await run({
      executablePath: path,
      headless,
      args: headless ? headlessArgs : [],
      chromiumSandbox,
      artifactsDir: artifacts.path,
      timeout: START_TIMEOUT_MS,
      ...signals,
    });
    const made: Browser | BrowserContext = started;
    ("contexts" in made ? made : made.browser())?.on("disconnected", artifacts.remove);
    return started;
  } catch (error) {
    artifacts.remove();
    if (error instanceof PagedeltaError) throw error;
    const fault = START_FAULTS.find(([pattern]) => pattern.test(String(error)))?.[1] ?? firstLine(error);
    throw new PagedeltaError("no-browser", `The browser at ${JSON.stringify(path)} did not start: ${fault}.`, {
      cause: error,
    });
  }
}

async function connect(typed: string): Promise<Browser> {
  try {
    return await attach(typed);
  } catch (error) {
    if (error instanceof PagedeltaError) throw error;
    const advice = `For your everyday browser, ${SWITCH_ON} and pass --attach. Start any other with --remote-debugging-port and --user-data-dir.`;
    // `fetch` says only that it failed, and its cause says why.
    const reason = firstLine(error instanceof TypeError ? (error.cause ?? error) : error);
    throw new PagedeltaError("no-browser", `No browser answers at ${JSON.stringify(typed)} (${reason}). ${advice}`, {
      cause: error,
    });
  }
}
