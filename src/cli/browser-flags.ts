// The flags that every command shares, and the page that they describe.
import { type Command, InvalidArgumentError } from "commander";
import type { Page, ViewportSize } from "playwright-core";
import { blamingStorageState, launch, readStorageState } from "../index.js";

const LARGEST_VIEWPORT_PX = 10_000;

export interface BrowserFlags {
  headed?: boolean;
  cdp?: string;
  storageState?: string;
  viewport?: ViewportSize;
  locale?: string;
}

export function withBrowserFlags(command: Command): Command {
  return command
    .optionsGroup("Browser options:")
    .option("--headed", "show the browser's window")
    .option("--cdp <url>", "use a running browser, in a new tab; the browser stays open")
    .option("--storage-state <file>", "start with the cookies and storage that Playwright saved")
    .option("--viewport <size>", "the size of the page, such as 1280x720", parseViewport)
    .option("--locale <tag>", "the browser's language, such as en-GB", parseLocale);
}

function parseViewport(text: string): ViewportSize {
  const [width = 0, height = 0] = /^\s*(\d+)\s*[x×,*]\s*(\d+)\s*$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) > 0 && Math.max(width, height) <= LARGEST_VIEWPORT_PX) return { width, height };
  throw new InvalidArgumentError(`Write it like 1280x720, with sides of 1 to ${LARGEST_VIEWPORT_PX}.`);
}

function parseLocale(text: string): string {
  try {
    // The shell's form, `en_GB.UTF-8`, names the same locale.
    return new Intl.Locale(text.trim().replace(/\..*/, "").replaceAll("_", "-")).toString();
  } catch {
    throw new InvalidArgumentError("Write it like en-GB.");
  }
}

/** Gives `use` a new page, and leaves nothing of its own running afterwards. */
export async function withPage<T>(flags: BrowserFlags, use: (page: Page) => Promise<T>): Promise<T> {
  const { cdp, headed, viewport, locale } = flags;
  const storageState = flags.storageState === undefined ? undefined : await readStorageState(flags.storageState);
  const browser = await launch({ cdpUrl: cdp, headless: !headed });
  let page: Page | undefined;
  const close = async (): Promise<void> => {
    if (cdp && browser.isConnected()) await page?.close();
    // For an attached browser this only disconnects.
    await browser.close();
  };
  // Playwright ends a browser that it started; a tab in the user's own is ours to close.
  const interrupt = (): void => void close().finally(() => process.exit(130));
  if (cdp) process.once("SIGINT", interrupt);
  try {
    // The user's own context has their logins, and serves unless the flags ask for what it cannot give.
    const own = cdp && !storageState && !locale ? browser.contexts()[0] : undefined;
    const context =
      own ?? (await blamingStorageState(flags.storageState, browser.newContext({ storageState, locale })));
    page = await context.newPage();
    if (viewport) await page.setViewportSize(viewport);
    return await use(page);
  } finally {
    process.off("SIGINT", interrupt);
    await close();
  }
}
