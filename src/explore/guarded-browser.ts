import type { Browser, BrowserContext, Page } from "playwright-core";
import { blamingStorageState, guardRequests, launch, type RequestGuard, readStorageState } from "../index.js";
import type { Role, Settings } from "./options.js";
import type { HoldReason } from "./result.js";
import type { Safety } from "./safety.js";

/** The kinds of request that can act on an app. Pictures, scripts and styles pass unasked. */
const GUARDED = (["Document", "XHR", "Fetch", "Ping", "EventSource", "Other"] as const).map((resourceType) => ({
  resourceType,
}));

/** The browser of a run, in which every request passes the safety rules. It is started again if it has gone. */
export class GuardedBrowser {
  signingIn = false;
  private running: { browser: Browser; guard: RequestGuard } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly safety: Safety,
    private readonly onHeld: (what: string, reason: HoldReason) => void,
  ) {}

  get connected(): boolean {
    return this.running?.browser.isConnected() ?? false;
  }

  async newContext({ storageState: path }: Role): Promise<BrowserContext> {
    const { viewport, locale, readOnly } = this.settings;
    const storageState = path === undefined ? undefined : await readStorageState(path);
    const { browser } = this.running && this.connected ? this.running : await this.start();
    const options = { storageState, viewport, locale, acceptDownloads: false, serviceWorkers: "block" } as const;
    const context = await blamingStorageState(path, browser.newContext(options));
    // Nothing says whether a message only reads.
    if (readOnly) {
      await context.routeWebSocket(/./, (socket) => {
        socket.connectToServer();
        socket.onMessage(() => this.onHeld(`a message to ${socket.url()}`, "write"));
      });
    }
    return context;
  }

  async newPage(context: BrowserContext): Promise<Page> {
    const page = await context.newPage();
    await this.running?.guard.include(page);
    return page;
  }

  async close(): Promise<void> {
    await this.running?.browser.close();
  }

  private async start(): Promise<{ browser: Browser; guard: RequestGuard }> {
    const { headless, cdpUrl, signal } = this.settings;
    const browser = await launch({ headless, cdpUrl, handleSignals: signal === undefined });
    const guard = await guardRequests(browser, { patterns: GUARDED, everyTab: cdpUrl === undefined }, (request) => {
      const reason = this.safety.ofRequest(request, this.signingIn);
      if (reason) this.onHeld(`${request.method} ${request.url}`, reason);
      return reason === undefined;
    });
    this.running = { browser, guard };
    return this.running;
  }
}
