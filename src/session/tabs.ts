import type { BrowserContext, Page, Request } from "playwright-core";
import { isBorrowed } from "../browser/attach/user-tabs.js";
import { isOfUnopenedTab } from "../browser/events/event-log.js";
import { unlessGone } from "../browser/frames/gone.js";
import { withinTimeLimit } from "../browser/time-limit.js";
import { type Observer, observe, PagedeltaError } from "../index.js";
import { Lazy } from "../model/lazy.js";
import { SerialQueue } from "../model/serial-queue.js";
import { shorten } from "../model/words.js";
import { Masker } from "../secrets/masker.js";
import { quote } from "../snapshot/style.js";
import { saveDownload } from "./files/files.js";
import type { Metrics } from "./metrics.js";
import type { News } from "./news.js";
import type { SessionSettings } from "./settings.js";
import type { ContextKind, SharedBrowser } from "./shared-browser.js";
import { Tab } from "./tab.js";

const URL_LENGTH = 200;

/** A session's browser context, and the tabs in it. */
export class Tabs {
  readonly all = new Map<string, Tab>();
  current: Tab | undefined;
  kind: ContextKind = "own";
  /** Told of each tab when it begins to be observed. */
  onObserver: ((page: Page, observer: Observer) => void) | undefined;
  /** Set while a person has one of the tabs. */
  endHandover: (() => Promise<unknown>) | undefined;

  private readonly context = new Lazy(() => this.createContext());
  private readonly adopted = new WeakMap<Page, Tab>();
  private readonly choosing = new SerialQueue();
  private readonly masker: Masker;
  private readonly opening = new Set<Promise<Tab>>();
  /** What a person has typed. */
  private readonly typed = new Set<string>();
  private tabsSeen = 0;

  constructor(
    private readonly settings: SessionSettings,
    private readonly browser: SharedBrowser,
    private readonly news: News,
    private readonly metrics: Metrics,
  ) {
    this.masker = new Masker(settings.secrets);
  }

  get hasOpened(): boolean {
    return this.tabsSeen > 0;
  }

  get hasConcealed(): boolean {
    return this.typed.size > 0;
  }

  /** Runs a job that picks a tab or changes which one later calls mean, after those that came before it. */
  choose<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    return this.choosing.run(async () => {
      // A client that has left must not get a new context, which nobody would close.
      signal.throwIfAborted();
      await this.context.get();
      signal.throwIfAborted();
      return job();
    });
  }

  named(tabId: string): Tab {
    const tab = this.all.get(tabId.trim().replace(/^(?=\d)/, "t"));
    if (tab) return tab;
    const open =
      this.all.size > 0 ? `The open tabs are ${[...this.all.keys()].join(", ")}; pass one, or` : "To open one,";
    const { tabArgument } = this.settings.advice;
    throw new PagedeltaError("not-found", `There is no tab ${quote(tabId)}. ${open} leave ${tabArgument} out.`);
  }

  /** A pop-up becomes a tab once the browser has named its opener. */
  async of(page: Page): Promise<Tab> {
    await page.opener();
    const tab = this.adopted.get(page);
    if (!tab) throw new PagedeltaError("closed", "The new tab has closed.");
    return tab;
  }

  async newTab(signal: AbortSignal): Promise<Tab> {
    const context = await this.context.get();
    const { viewport } = this.settings.context;
    const create = async (): Promise<Tab> => {
      // Every later call waits for this, whichever tab it is for.
      const page = await withinTimeLimit("Opening a tab", context.newPage(), signal);
      if (viewport && this.kind === "borrowed") await page.setViewportSize(viewport);
      return this.adopt(page);
    };
    const creating = create();
    this.opening.add(creating);
    this.current = await creating.finally(() => this.opening.delete(creating));
    return this.current;
  }

  /** Closes a tab that is stuck, and opens a new current one. */
  replace(stuck: Tab, signal: AbortSignal): Promise<Tab> {
    return this.choose(signal, async () => {
      // First, or the new tab might be given the stuck one's process.
      this.all.delete(stuck.id);
      this.metrics.retire(stuck.stats);
      await withinTimeLimit("Closing the tab", stuck.close(), signal);
      const tab = await this.newTab(signal);
      this.news.add(`tab ${stuck.id} was stuck, and was closed; the current tab is ${tab.id}`);
      return tab;
    });
  }

  /** For text from a page that did not come through an observer. */
  mask(text: string): string {
    return [...this.all.values()].reduce((rest, tab) => tab.mask(rest), this.masker.maskUrl(text));
  }

  /** Masks what a person has typed, in every tab from now on. */
  conceal(text: string): void {
    if (this.typed.has(text)) return;
    this.typed.add(text);
    this.masker.addTyped(text);
    for (const tab of this.all.values()) tab.conceal(text);
  }

  /** An address as a reply may show it. */
  shownUrl(url: string): string {
    return url.startsWith("data:") ? "data:" : shorten(this.mask(url), URL_LENGTH);
  }

  async close(): Promise<void> {
    await this.endHandover?.();
    const context = await this.context.ifMade();
    if (this.kind === "borrowed") await Promise.all([...this.all.values()].map((tab) => unlessGone(tab.release())));
    else if (context) await unlessGone(context.close());
  }

  private async createContext(): Promise<BrowserContext> {
    const { cdp, advice } = this.settings;
    const { context, kind } = await this.browser.context();
    this.kind = kind;
    const pages = context.pages().map((page) => this.adopt(page));
    if (kind === "profile") [this.current] = pages;
    context.on("page", (page) => void this.adoptOpened(page));
    context.on("requestfailed", (request) => this.noteBlocked(request));
    context.on("close", () => {
      this.context.forget();
      const fate = cdp ? "went away" : advice.restarts ? "crashed, and is restarted" : "crashed";
      this.news.replaceWith(`The browser ${fate}. Its tabs and logins are lost; ${advice.open} again.`);
    });
    return context;
  }

  /** For a tab that a page or the user has opened. */
  private async adoptOpened(page: Page): Promise<void> {
    const opener = await page.opener();
    // The browser tells of a tab that `newTab` asked for before it hands that over.
    if (!opener) await Promise.allSettled(this.opening);
    // A tab with no address turned out to be a download, which its opener hears of.
    if (page.isClosed() || this.adopted.has(page) || page.url() === "") return;
    const tab = this.adopt(page);
    if (tab.borrowed && !(opener && this.adopted.get(opener)?.inUse)) return;
    const use = `pass ${this.settings.advice.tabArgument} "${tab.id}" to use it`;
    this.news.add(`tab ${tab.id} opened at ${quote(this.shownUrl(page.url()))}; ${use}`);
    // Its dialogs need an answer from now on. A failure is met again by the first call on the tab.
    if (!tab.borrowed) tab.observer().catch(() => {});
  }

  private adopt(page: Page): Tab {
    const borrowed = isBorrowed(page);
    const tab = new Tab(`t${++this.tabsSeen}`, page, borrowed, () => this.startObserving(page));
    this.all.set(tab.id, tab);
    this.adopted.set(page, tab);
    page.on("close", () => this.drop(tab, "closed"));
    page.on("crash", () => {
      this.drop(tab, `crashed at ${quote(this.shownUrl(page.url()))}, and was closed`);
      if (!borrowed) void page.close();
    });
    page.on("download", (download) => {
      if (tab.inUse) this.news.addDownload(saveDownload(download, this.settings.fence).then((line) => this.mask(line)));
    });
    return tab;
  }

  private async startObserving(page: Page): Promise<Observer> {
    const { profile, secrets, observer: options } = this.settings;
    await this.browser.claim(page);
    const observed = await observe(page, { ...options, planningProfile: profile, secrets });
    for (const text of this.typed) observed.conceal(text);
    this.onObserver?.(page, observed);
    return observed;
  }

  private drop(tab: Tab, fate: string): void {
    if (!this.all.delete(tab.id) || !tab.inUse) return;
    this.metrics.retire(tab.stats);
    if (this.current === tab) this.current = [...this.all.values()].findLast(({ inUse }) => inUse);
    this.news.add(`tab ${tab.id} ${fate}${this.current ? `; the current tab is ${this.current.id}` : ""}`);
  }

  private noteBlocked(request: Request): void {
    const objection = request.isNavigationRequest() && this.settings.fence.objection(request.url());
    if (!objection || request.failure()?.errorText !== "net::ERR_ABORTED") return;
    // The fence stops nothing in the user's other tabs, and where they go is none of the agent's business.
    if (!isOfUnopenedTab(request) && this.adopted.get(request.frame().page())?.inUse === false) return;
    this.news.add(`blocked ${quote(this.shownUrl(request.url()))}: ${objection}`);
  }
}
