import type { Browser, Page } from "playwright-core";
import { guardRequests, launch, type RequestGuard } from "../index.js";
import type { Settings } from "./settings.js";

/** The one browser of a server. It starts on first use, and again after it has gone. */
export class SharedBrowser {
  private running: Promise<Browser> | undefined;
  private guard: RequestGuard | undefined;

  constructor(private readonly settings: Settings) {}

  get(): Promise<Browser> {
    this.running ??= this.start().catch((error: unknown) => {
      this.running = undefined;
      throw error;
    });
    return this.running;
  }

  /** Puts a tab inside the fence. In the user's own browser, all others are left alone. */
  async claim(page: Page): Promise<void> {
    await this.guard?.include(page);
  }

  /** For an attached browser this only disconnects. */
  async close(): Promise<void> {
    // A browser that did not start has been reported to whoever asked for it.
    await (await this.running?.catch(() => undefined))?.close();
  }

  private async start(): Promise<Browser> {
    const { cdp, headed, fence } = this.settings;
    const browser = await launch({ cdpUrl: cdp, headless: !headed, handleSignals: false });
    browser.on("disconnected", () => {
      this.running = undefined;
    });
    const patterns = [{ urlPattern: "file:*" }, ...(fence.origins ? [{ resourceType: "Document" as const }] : [])];
    this.guard = await guardRequests(browser, { patterns, everyTab: !cdp }, ({ url }) => !fence.objection(url));
    return browser;
  }
}
