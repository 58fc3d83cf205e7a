import type { Browser, BrowserContext, Page } from "playwright-core";
import { blamingPermissions, playwrightOptionsOf } from "../browser/launch/context-options.js";
import { launch, launchProfile } from "../browser/launch/launch.js";
import { blamingStorageState } from "../browser/launch/storage-state.js";
import { guardRequests, type RequestGuard } from "../browser/network/guard.js";
import { sendLogins } from "../browser/network/logins.js";
import { PagedeltaError } from "../model/errors.js";
import { Lazy } from "../model/lazy.js";
import type { SessionSettings } from "./settings.js";

/** `own` is made for one session. `profile` is that of a profile folder, and `borrowed` the user's, with their tabs. */
export type ContextKind = "own" | "profile" | "borrowed";

/** A browser that was started ahead of its first use is closed if that has not come by then. */
const UNUSED_MS = 60_000;

/** The one browser of a process. It starts on first use, and again after it has gone. */
export class SharedBrowser {
  private readonly running = new Lazy(() => this.start());
  private guards: (RequestGuard | undefined)[] = [];
  private unused: NodeJS.Timeout | undefined;
  private dismissed: Promise<void> | undefined;

  /** `alone`: only one session uses it, which may therefore have an attached browser's own context. */
  constructor(
    private readonly settings: SessionSettings,
    private readonly alone: boolean,
    private readonly onGone: () => void = () => {},
  ) {}

  /** Starts it now, unless the user would notice: by a window, a locked profile, or their own browser's question. */
  startAhead(): void {
    const { cdp, headed, userDataDir } = this.settings;
    if (cdp || headed || userDataDir !== undefined) return;
    // The first use meets a failure again, and tells it.
    this.running.get().catch(() => {});
    const dismiss = (): void => {
      this.dismissed = this.close();
    };
    this.unused = setTimeout(dismiss, UNUSED_MS).unref();
  }

  async context(): Promise<{ context: BrowserContext; kind: ContextKind }> {
    clearTimeout(this.unused);
    await this.dismissed;
    const { cdp, userDataDir, login } = this.settings;
    const options = playwrightOptionsOf(this.settings.context);
    const browser = await this.running.get();
    const [first] = browser.contexts();
    if (first && userDataDir !== undefined) return { context: first, kind: "profile" };
    // The user's context has their logins, and serves unless the settings ask for what it cannot give.
    const needsOwn = login !== undefined || Object.keys(options).some((name) => name !== "viewport");
    if (first && cdp && this.alone && !needsOwn) return { context: first, kind: "borrowed" };
    const creating = blamingPermissions(browser.newContext({ ...options, storageState: login?.state }));
    return { context: await blamingStorageState(login?.path, creating), kind: "own" };
  }

  /** Puts a tab inside the fence. In the user's own browser, all others are left alone. */
  async claim(page: Page): Promise<void> {
    await Promise.all(this.guards.map((guard) => guard?.include(page)));
  }

  /** The caller has asked for this address itself, so its origin gets the logins if it is the first. The fence may refuse it. */
  trust(url: string): string {
    const objection = this.settings.fence.admit(url);
    if (objection) throw new PagedeltaError("not-allowed", `Cannot open that address: ${objection}.`);
    return url;
  }

  /** For an attached browser this only disconnects. */
  async close(): Promise<void> {
    await (await this.running.ifMade())?.close();
  }

  private async start(): Promise<Browser> {
    const { cdp, headed, userDataDir, fence, context } = this.settings;
    const options = { cdpUrl: cdp, headless: !headed, handleSignals: false };
    const browser =
      userDataDir === undefined
        ? await launch(options)
        : ((await launchProfile(userDataDir, options, playwrightOptionsOf(context))).browser() as Browser);
    browser.on("disconnected", () => {
      this.running.forget();
      this.onGone();
    });
    const everyTab = !cdp;
    const patterns = [{ urlPattern: "file:*" }, ...(fence.origins ? [{ resourceType: "Document" as const }] : [])];
    const isTrusted = (url: string): boolean => fence.trusted?.has(url) ?? false;
    this.guards = await Promise.all([
      guardRequests(browser, { patterns, everyTab }, ({ url }) => !fence.objection(url)),
      sendLogins(browser, context, everyTab, isTrusted),
    ]);
    return browser;
  }
}
