import type { Browser, CDPSession } from "playwright-core";
import type { OriginList } from "../navigation/origins.js";

/** Resolves when one more request may be sent, at least `gap` ms after the one before it, whichever lane sent that. */
export type Pace = (gap: number) => Promise<void>;

/** The kinds of request that can act on an app. Pictures, scripts and styles pass unasked. */
export const ACTING = (["Document", "XHR", "Fetch", "Ping", "EventSource", "Other"] as const).map((resourceType) => ({
  resourceType,
}));

/** Holds one browser's requests to the app, and lets them out at the run's pace. Until a gap is set it costs nothing. */
export class RateLimiter {
  gap = 0;
  private browser: Browser | undefined;
  private readonly waiting: (() => Promise<boolean>)[] = [];
  private isLettingOut = false;

  constructor(
    private readonly pace: Pace,
    private readonly origins: OriginList,
  ) {}

  get isClear(): boolean {
    return !this.isLettingOut;
  }

  /** `isOurs` tells the frames of the run from those of a user whose browser it is. */
  async guard(browser: Browser, isOurs: (frameId: string) => Promise<boolean>): Promise<void> {
    if (this.gap === 0 || this.browser === browser) return;
    const session = await browser.newBrowserCDPSession();
    session.on("Fetch.requestPaused", async ({ requestId, frameId, request, resourceType }) => {
      const send = (): Promise<boolean> => release(session, requestId);
      if (this.gap === 0 || !this.origins.has(request.url) || !(await isOurs(frameId))) return void send();
      // A page that polls must not keep the next page waiting.
      this.waiting[resourceType === "Document" ? "unshift" : "push"](send);
      if (!this.isLettingOut) void this.letOut();
    });
    await session.send("Fetch.enable", { patterns: ACTING });
    this.browser = browser;
  }

  private async letOut(): Promise<void> {
    this.isLettingOut = true;
    while (this.waiting.length > 0) {
      await this.pace(this.gap);
      // A request whose page has gone leaves its turn to the next.
      while ((await this.waiting.shift()?.()) === false);
    }
    this.isLettingOut = false;
  }
}

/** Tells whether the request, its tab and its browser were still there. */
const release = (session: CDPSession, requestId: string): Promise<boolean> =>
  session.send("Fetch.continueRequest", { requestId }).then(
    () => true,
    () => false,
  );
