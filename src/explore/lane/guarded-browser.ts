import type { Browser, BrowserContext, Page, WebSocketRoute } from "playwright-core";
import { blamingPermissions, playwrightOptionsOf } from "../../browser/context-options.js";
import { type GuardedRequest, guardRequests, type RequestGuard } from "../../browser/network/guard.js";
import { sendLogins } from "../../browser/network/logins.js";
import { OriginList } from "../../browser/origins.js";
import { blamingStorageState } from "../../browser/storage-state.js";
import { type LaunchOptions, launch } from "../../index.js";
import { entriesOfBody } from "../../model/payload.js";
import { operationsOf } from "../graph/patterns.js";
import type { RunConfig } from "../protocol/queue.js";
import type { Safety } from "../safety/rules.js";
import type { CurrentJob } from "./current-job.js";
import { ACTING, type RateLimiter } from "./rate-limiter.js";
import type { TrafficRecorder } from "./traffic-recorder.js";

/** The browser prefetches what such rules name past every guard, sign-out links included. */
const NO_SPECULATION = `new MutationObserver(() => {
  for (const script of [...document.scripts]) if (script.type.toLowerCase() === "speculationrules") script.remove();
}).observe(document, { childList: true, subtree: true })`;

export type BrowserChoice = Pick<LaunchOptions, "headless" | "cdpUrl" | "handleSignals">;

/**
 * The browser of a lane, in which every request passes the safety rules. It is started again if it has gone.
 * Lanes do not share one: a paused request does not name its context, and one lane's sign-in must not excuse another's write.
 */
export class GuardedBrowser {
  signingIn = false;
  private running: { browser: Browser; guards: (RequestGuard | undefined)[] } | undefined;
  private starting: Promise<unknown> | undefined;
  private isClosed = false;

  constructor(
    private readonly config: RunConfig,
    private readonly choice: BrowserChoice,
    private readonly safety: Safety,
    private readonly limiter: RateLimiter,
    private readonly job: CurrentJob,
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
    await this.limiter.guard(this.browser);
  }

  async newContext({
    name,
    storageState: path,
    saved: storageState,
  }: RunConfig["roles"][number]): Promise<BrowserContext> {
    const { readOnly, include, exclude } = this.config;
    const options = {
      ...playwrightOptionsOf(this.config.context),
      storageState,
      acceptDownloads: false,
      serviceWorkers: "block",
    } as const;
    const context = await blamingStorageState(path, blamingPermissions(this.browser.newContext(options)));
    this.traffic.watch(context, name);
    await context.addInitScript(NO_SPECULATION);
    // No guard sees a WebSocket.
    if (readOnly || include.length + exclude.length > 0)
      await context.routeWebSocket(/./, (socket) => this.routeSocket(socket));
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

  private routeSocket(socket: WebSocketRoute): void {
    const url = socket.url();
    if (this.safety.ofLink(url.replace(/^ws/, "http")) === "out-of-scope") {
      this.job.hold({ what: `WS ${url}`, reason: "out-of-scope" });
      void socket.close();
      return;
    }
    socket.connectToServer();
    // Nothing says whether a message only reads.
    if (this.config.readOnly) socket.onMessage(() => this.job.hold({ what: `a message to ${url}`, reason: "write" }));
  }

  private get browser(): Browser {
    return (this.running as { browser: Browser }).browser;
  }

  private async start(): Promise<void> {
    const browser = await launch(this.choice);
    const everyTab = this.choice.cdpUrl === undefined;
    // A script may send a command as a picture's address, and an excluded path is not asked for anything.
    const patterns =
      this.config.exclude.length > 0 ? [{ urlPattern: "*" }] : [...ACTING, { resourceType: "Image" as const }];
    const guard = await guardRequests(browser, { patterns, everyTab }, (request) => {
      const reason = this.safety.ofRequest(request, this.signingIn);
      this.traffic.noteGuarded(request, reason !== undefined);
      if (reason) this.job.hold({ what: requestText(request), url: request.url, reason });
      return reason === undefined;
    });
    const origins = new OriginList(this.config.origins);
    const logins = await sendLogins(browser, this.config.context, everyTab, (url) => origins.has(url));
    this.running = { browser, guards: [guard, logins] };
  }
}

function requestText({ method, url, body = "", headers }: GuardedRequest): string {
  const type = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-type")?.[1] ?? "";
  return [method, url, ...operationsOf(entriesOfBody(body, type))].join(" ");
}
