import type { BrowserContext, Page } from "playwright-core";
import { bringToFront } from "../../../browser/foreground.js";
import { within } from "../../../browser/time-limit.js";
import { type Observer, observe } from "../../../index.js";
import { SAMPLE_WORD } from "../../graph/patterns.js";
import type { RoleConfig } from "../../protocol/queue.js";
import type { Safety } from "../../safety/rules.js";
import type { CurrentJob } from "../current-job.js";
import { type Fetched, fetchFrom } from "../network/fetcher.js";
import type { GuardedBrowser } from "../network/guarded-browser.js";
import { LONGEST_BODY } from "../network/response-miner.js";

/** A new document gets this many times the time that a page may fail to respond. */
const LOAD_TIMEOUTS = 3;
/** And a page that is slow, and not stuck in a script, this many times. */
const SLOW_TIMEOUTS = 12;
/** A tab that is closed in the middle of a navigation may never confirm it. It goes with the browser. */
const CLOSE_MS = 5000;

/** One role's cookies and storage in a lane's browser, and the tabs that use them. */
export class RoleContext {
  private context: BrowserContext | undefined;
  private fetchingPage: Page | undefined;

  constructor(
    private readonly browser: GuardedBrowser,
    private readonly role: RoleConfig,
    private readonly job: CurrentJob,
    private readonly safety: Safety,
    readonly timeout: number,
  ) {}

  get hasBrowser(): boolean {
    return this.browser.connected;
  }

  async openTab(): Promise<{ page: Page; observer: Observer }> {
    const { job, timeout } = this;
    const page = await this.newPage();
    page.on("popup", (popup) => {
      if (job.situation.signingIn === "flow") return;
      job.report.popups.push(popup.url());
      // It may have closed itself.
      popup.close().catch(() => {});
    });
    page.on("filechooser", () => (job.report.opensChooser = true));
    const limits = { timeout, navigationTimeout: LOAD_TIMEOUTS * timeout, slowTimeout: SLOW_TIMEOUTS * timeout };
    const observer = await observe(page, { ...limits, planningProfile: "stable", dialogs: (one) => this.answer(one) });
    return { page, observer };
  }

  async fetch(url: string, credentials?: "omit"): Promise<Fetched | undefined> {
    if (!this.fetchingPage || this.fetchingPage.isClosed()) {
      const [tab] = this.context?.pages() ?? [];
      this.fetchingPage = await this.newPage();
      // A tab that lies behind another is drawn only once a second.
      if (tab) await bringToFront(tab);
    }
    const timeout = LOAD_TIMEOUTS * this.timeout;
    return fetchFrom(this.fetchingPage, { url, credentials, timeout, longest: LONGEST_BODY });
  }

  /** A browser that has gone has none. */
  async cookies(): Promise<{ value: string }[]> {
    const cookies = this.context?.cookies().catch(() => []);
    return (cookies && (await within(CLOSE_MS, cookies))) ?? [];
  }

  /** Closes a tab, or with `all` the whole context. The browser may have gone, and have taken them with it. */
  async close(tab: Page | undefined, all: boolean): Promise<void> {
    const closing = (all ? this.context : tab)?.close();
    if (all) [this.context, this.fetchingPage] = [undefined, undefined];
    await within(CLOSE_MS, Promise.allSettled([closing]));
  }

  private async newPage(): Promise<Page> {
    this.context ??= await this.browser.newContext(this.role);
    return this.browser.newPage(this.context);
  }

  /** Answers one of the browser's own dialogs. Where a yes may do harm, it is given only in a dry run. */
  private answer({ type, message }: { type: string; message: string }): boolean | string {
    const { job, safety } = this;
    const isQuestion = (type === "confirm" || type === "prompt") && !job.situation.signingIn;
    const reason = isQuestion ? safety.ofDialog(message, job.situation.language) : undefined;
    if (reason && reason !== "write") job.hold({ what: `the dialog ${JSON.stringify(message)}`, reason });
    if (reason && !safety.allowsDryRun(reason)) return false;
    job.beginDryRun(reason);
    return type !== "prompt" || SAMPLE_WORD;
  }
}
