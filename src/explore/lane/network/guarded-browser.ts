import type { Browser, BrowserContext, Page } from "playwright-core";
import { blamingPermissions, playwrightOptionsOf } from "../../../browser/launch/context-options.js";
import { launchForCrawling } from "../../../browser/launch/launch.js";
import { blamingStorageState } from "../../../browser/launch/storage-state.js";
import { guardRequests, type RequestGuard } from "../../../browser/network/guard.js";
import { sendLogins } from "../../../browser/network/logins.js";
import { ACTING, type RateLimiter } from "../../../browser/network/rate-limiter.js";
import type { LaunchOptions } from "../../../index.js";
import type { RoleConfig, RunConfig } from "../../protocol/queue.js";
import type { RequestJudge } from "./request-judge.js";
import type { TrafficRecorder } from "./traffic-recorder.js";

/** The browser prefetches what such rules name past every guard, sign-out links included. */
const NO_SPECULATION = `new MutationObserver(() => {
  for (const script of [...document.scripts]) if (script.type.toLowerCase() === "speculationrules") script.remove();
}).observe(document, { childList: true, subtree: true })`;

/** No rule would see what a page sends through these. Pages must do without them in other browsers too. */
const NO_UNSEEN_CHANNELS = "delete self.SharedWorker; delete self.WebSocketStream; delete self.WebTransport";

interface Running {
  browser: Browser;
  guards: (RequestGuard | undefined)[];
  isOurs(frameId: string): Promise<boolean>;
}

export type BrowserChoice = Pick<LaunchOptions, "headless" | "cdpUrl" | "handleSignals">;

/**
 * The browser of a lane, in which every request passes the safety rules. It is started again if it has gone.
 * Lanes do not share one: a paused request does not name its context, and one lane's sign-in must not excuse another's write.
 */
export class GuardedBrowser {
  private running: Running | undefined;
  private starting: Promise<unknown> | undefined;
  private isClosed = false;

  constructor(
    private readonly config: RunConfig,
    private readonly choice: BrowserChoice,
    private readonly judge: RequestJudge,
    private readonly limiter: RateLimiter,
    private readonly traffic: TrafficRecorder,
  ) {}

  get connected(): boolean {
    return this.running?.browser.isConnected() ?? false;
  }

  get hasCrashed(): boolean {
    return this.running !== undefined && !this.connected;
  }

  async prepare(): Promise<void> {
    if (!this.connected && !this.isClosed) this.starting = this.start();
    await this.starting;
    await this.limiter.guard(this.browser, (this.running as Running).isOurs);
  }

  async newContext({ name, storageState: path, saved: storageState }: RoleConfig): Promise<BrowserContext> {
    const limits = { acceptDownloads: false, serviceWorkers: "block" } as const;
    const options = { ...playwrightOptionsOf(this.config.context), storageState, ...limits };
    const context = await blamingStorageState(path, blamingPermissions(this.browser.newContext(options)));
    this.traffic.watch(context, name);
    await context.addInitScript(`${NO_SPECULATION}; ${NO_UNSEEN_CHANNELS}`);
    await this.judge.watch(context, name);
    return context;
  }

  async newPage(context: BrowserContext): Promise<Page> {
    const page = await context.newPage();
    for (const guard of this.running?.guards ?? []) await guard?.include(page);
    return page;
  }

  /** For good, even if it is only just starting. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.starting]);
    await this.running?.browser.close();
  }

  private get browser(): Browser {
    return (this.running as Running).browser;
  }

  private async start(): Promise<void> {
    const browser = await launchForCrawling(this.choice);
    const everyTab = this.choice.cdpUrl === undefined;
    // A script may send a command as any resource's address, and an excluded path is not asked for anything.
    const resources = [{ resourceType: "Image" }, { resourceType: "Script" }] as const;
    const patterns = this.config.exclude.length > 0 ? [{ urlPattern: "*" }] : [...ACTING, ...resources];
    const guard = await guardRequests(browser, { patterns, everyTab }, (request) => this.judge.allows(request));
    const logins = await sendLogins(browser, this.config.context, everyTab, (url) => this.judge.trusts(url));
    this.running = { browser, guards: [guard, logins], isOurs: guard.guards };
  }
}
