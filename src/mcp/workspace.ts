import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Download, Page, Request } from "playwright-core";
import { blamingStorageState, PagedeltaError, quote, Secrets, shorten, Turns } from "../index.js";
import { saveDownload } from "./downloads.js";
import { Metrics } from "./metrics.js";
import { Pager } from "./pager.js";
import type { Settings } from "./settings.js";
import type { SharedBrowser } from "./shared-browser.js";
import { Tab } from "./tab.js";
import { withinTimeLimit } from "./time-limit.js";

/** A reply waits this long for a download to end; a slower one is told with a later reply. */
const DOWNLOAD_PATIENCE_MS = 2000;
/** A page may try a blocked address in a loop. */
const NEWS_KEPT = 20;
const URL_LENGTH = 200;

/** What one client has: a browser context, its tabs, and the news that it has not been told yet. */
export class Workspace {
  readonly tabs = new Map<string, Tab>();
  readonly metrics = new Metrics();
  readonly pager: Pager;
  current: Tab | undefined;
  /** The context is the user's own, with their logins. */
  borrowed = false;

  private context: Promise<BrowserContext> | undefined;
  private readonly adopted = new WeakMap<Page, Tab>();
  private readonly choosing = new Turns();
  private readonly secrets: Secrets;
  private readonly saving = new Set<Promise<unknown>>();
  private news = new Set<string>();
  private opening = 0;
  private tabsSeen = 0;

  /** `alone`: no other client shares the browser, so an attached one's own context may be used. */
  constructor(
    readonly settings: Settings,
    private readonly browser: SharedBrowser,
    private readonly alone: boolean,
  ) {
    this.secrets = new Secrets(settings.secrets);
    this.pager = new Pager(settings.maxTokens);
  }

  /** Runs a job on a tab, after the jobs that were given for that tab before. With no current tab, one is opened. */
  async on<T>(tabId: string | undefined, signal: AbortSignal, job: (tab: Tab) => Promise<T>): Promise<T> {
    const { done } = await this.choose(signal, async () => {
      const tab = tabId === undefined ? (this.current ?? (await this.newTab(signal))) : this.named(tabId);
      const run = (): Promise<T> => {
        signal.throwIfAborted();
        return job(tab).catch((error: unknown) => {
          if (error instanceof PagedeltaError || !tab.page.isClosed()) throw error;
          throw new PagedeltaError(
            "closed",
            `Tab ${tab.id} went away before the call ended. Use another, or navigate.`,
          );
        });
      };
      // In an object, so that the next call's choice does not wait for this job.
      return { done: tab.turns.take(run) };
    });
    return done;
  }

  /** Runs a job that changes which tab later calls mean. */
  choose<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    return this.choosing.take(async () => {
      // A client that has left must not get a new context, which nobody would close.
      signal.throwIfAborted();
      await this.open();
      signal.throwIfAborted();
      return job();
    });
  }

  named(tabId: string): Tab {
    const tab = this.tabs.get(tabId.trim().replace(/^(?=\d)/, "t"));
    if (tab) return tab;
    const advice =
      this.tabs.size > 0 ? `The open tabs are ${[...this.tabs.keys()].join(", ")}; pass one, or` : "To open one,";
    throw new PagedeltaError("not-found", `There is no tab ${quote(tabId)}. ${advice} leave tabId out.`);
  }

  async newTab(signal: AbortSignal): Promise<Tab> {
    const context = await this.open();
    this.opening++;
    try {
      // Every later call waits for this, whichever tab it is for.
      const page = await withinTimeLimit("Opening a tab", context.newPage(), signal);
      if (this.settings.viewport) await page.setViewportSize(this.settings.viewport);
      this.current = this.adopt(page, false);
      return this.current;
    } finally {
      this.opening--;
    }
  }

  open(): Promise<BrowserContext> {
    this.context ??= this.createContext().catch((error: unknown) => {
      this.context = undefined;
      throw error;
    });
    return this.context;
  }

  /** For text from a page that did not come through an observer. */
  mask(text: string): string {
    return [...this.tabs.values()].reduce((rest, tab) => tab.mask(rest), this.secrets.maskUrl(text));
  }

  urlText(url: string): string {
    return quote(url.startsWith("data:") ? "data:" : shorten(this.mask(url), URL_LENGTH));
  }

  async takeNews(): Promise<string[]> {
    if (this.saving.size > 0)
      await Promise.race([Promise.all(this.saving), sleep(DOWNLOAD_PATIENCE_MS, undefined, { ref: false })]);
    const news = [...this.news, ...(this.saving.size > 0 ? ["a download is still running"] : [])];
    this.news = new Set();
    return news;
  }

  async close(): Promise<void> {
    // A context that could not be made has been reported to whoever asked for it.
    const context = await this.context?.catch(() => undefined);
    if (this.borrowed) await Promise.all([...this.tabs.values()].map((tab) => tab.release()));
    else await context?.close();
  }

  private tell(news: string): void {
    if (this.news.size < NEWS_KEPT) this.news.add(news);
  }

  private async createContext(): Promise<BrowserContext> {
    const { cdp, login, locale } = this.settings;
    const browser = await this.browser.get();
    const own = cdp && this.alone && !login && !locale ? browser.contexts()[0] : undefined;
    const context =
      own ?? (await blamingStorageState(login?.path, browser.newContext({ storageState: login?.state, locale })));
    this.borrowed = own !== undefined;
    // With no listener Playwright would dismiss the dialogs of the user's own tabs.
    own?.on("dialog", () => {});
    for (const page of context.pages()) this.adopt(page, true);
    context.on("page", (page) => void this.welcome(page));
    context.on("requestfailed", (request) => this.noteBlocked(request));
    context.on("close", () => {
      this.context = undefined;
      this.news = new Set([
        `The browser ${cdp ? "went away" : "crashed, and is restarted"}. Its tabs and logins are lost; navigate again.`,
      ]);
    });
    return context;
  }

  private async welcome(page: Page): Promise<void> {
    const requested = this.opening > 0;
    const opener = await page.opener();
    if (page.isClosed() || (requested && !opener)) return;
    const parent = opener ? this.adopted.get(opener) : undefined;
    // A tab with no address turned out to be a download, which its opener hears of.
    if (page.url() === "") return;
    const tab = this.adopt(page, this.borrowed && !parent?.inUse);
    if (tab.borrowed) return;
    this.tell(`tab ${tab.id} opened at ${this.urlText(page.url())}; pass tabId "${tab.id}" to use it`);
    // Its dialogs need an answer from now on. A failure is met again by the first call on the tab.
    tab.observer().catch(() => {});
  }

  private adopt(page: Page, borrowed: boolean): Tab {
    const tab = new Tab(`t${++this.tabsSeen}`, page, borrowed, this.settings, (own) => this.browser.claim(own));
    this.tabs.set(tab.id, tab);
    this.adopted.set(page, tab);
    page.on("close", () => this.drop(tab, "closed"));
    page.on("crash", () => {
      this.drop(tab, `crashed at ${this.urlText(page.url())}, and was closed`);
      if (!borrowed) void page.close();
    });
    page.on("download", (download) => tab.inUse && this.save(download));
    return tab;
  }

  private drop(tab: Tab, fate: string): void {
    if (!this.tabs.delete(tab.id) || !tab.inUse) return;
    this.metrics.retire(tab.stats);
    if (this.current === tab) this.current = [...this.tabs.values()].findLast(({ inUse }) => inUse);
    this.tell(`tab ${tab.id} ${fate}${this.current ? `; the current tab is ${this.current.id}` : ""}`);
  }

  private save(download: Download): void {
    const saved = saveDownload(download, this.settings.fence).then((news) => {
      this.saving.delete(saved);
      this.tell(this.mask(news));
    });
    this.saving.add(saved);
  }

  private noteBlocked(request: Request): void {
    const objection = request.isNavigationRequest() && this.settings.fence.objection(request.url());
    if (!objection || request.failure()?.errorText !== "net::ERR_ABORTED") return;
    this.tell(`blocked ${this.urlText(request.url())}: ${objection}`);
  }
}
