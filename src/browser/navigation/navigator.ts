import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession, Page, Request } from "playwright-core";
import { type ErrorCode, PagedeltaError } from "../../model/errors.js";
import type { Masker } from "../../secrets/masker.js";
import type { EventLog } from "../events/event-log.js";
import { unlessGone } from "../frames/gone.js";
import { listen } from "../frames/listen.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import { within } from "../time-limit.js";
import { halt } from "./halt.js";
import { historyOf } from "./history.js";
import { loadError } from "./load-error.js";

const POLL_MS = 20;
/** How long a load that was stopped, or a move in the history, may take to show. */
const AFTERMATH_MS = 1000;
/** From the answer for a document until the tab has its address. */
const COMMIT_MS = 200;
/** A page that begins this many navigations while it is being left is not going to stop. */
const RESTLESS = 4;
const UNREADABLE: ErrorCode[] = ["unresponsive", "unreachable", "too-large"];

/** Takes a tab from its page to another, whatever the page does about it. */
export class TabNavigator {
  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
    private readonly watchdog: PageWatchdog,
    private readonly events: EventLog,
    private readonly masker: Masker,
  ) {}

  /**
   * Starts to load a page, and returns once its document has begun. A reply with an error status is a page too.
   * `url` may be `back`, `forward` or `reload`. `begin` gets the present page ready for being left.
   */
  async navigate(url: string, begin: () => Promise<void>): Promise<void> {
    const { page, watchdog, session, events } = this;
    const { signal } = watchdog;
    const timeout = watchdog.limits.navigationTimeout;
    // While a document is awaited the page answers nothing, so a load that is given up must be stopped.
    const stop = (): void => void unlessGone(session.send("Page.stopLoading"));
    signal?.addEventListener("abort", stop);
    try {
      await events.whileLeaving(() => this.leaveFor(url, begin));
    } catch (error) {
      watchdog.assertAlive();
      signal?.throwIfAborted();
      // For an error with no body the browser shows a page of its own, and calls that a failure.
      if (String(error).includes("ERR_HTTP_RESPONSE_CODE_FAILURE")) {
        if (!page.url().startsWith("chrome-error:")) await page.waitForEvent("framenavigated", { timeout });
        return;
      }
      if (error instanceof Error && error.name === "TimeoutError") stop();
      throw loadError(error, this.masker.maskUrl(url), timeout);
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }

  private async leaveFor(place: string, begin: () => Promise<void>): Promise<void> {
    const { page, session, watchdog, events } = this;
    // A stuck page would otherwise be given up on just as it is being left.
    const patience = watchdog.limits.timeout / 2;
    const address = page.url();
    // Playwright would take the end of an earlier load for the failure of this one.
    if (watchdog.navigation) await Promise.all([unlessGone(session.send("Page.stopLoading")), this.loadHasEnded()]);
    const isMove = place === "back" || place === "forward";
    const entry = isMove ? await this.historyEntry(place === "back" ? -1 : 1) : undefined;
    if (isMove && entry === undefined) throw new PagedeltaError("not-found", `This tab has no page to go ${place} to.`);

    // A dialog that opens while the next document commits can no longer be answered, and blocks the tab for good.
    const isReady = !(await events.keepsOpeningDialogs()) && (await within(patience, this.becomesReady(begin)));
    watchdog.signal?.throwIfAborted();
    if (isReady && (await this.goesThrough(place, patience))) return;
    if (isReady && isMove && (await this.loadHasEnded()) && entry === (await this.historyEntry(0))) return;
    await halt(page, session);
    watchdog.signal?.throwIfAborted();
    await begin();
    await this.start(place === "reload" ? address : place);
  }

  /**
   * A page that got stuck before it had a probe is asked nothing by `begin`, so it is pinged too. Once the next document
   * waits to commit in a stuck process, the browser holds back every command that could free it.
   */
  private async becomesReady(begin: () => Promise<void>): Promise<boolean> {
    const { session, watchdog } = this;
    try {
      await begin();
      await watchdog.unlessNavigating(() => unlessGone(session.send("Runtime.evaluate", { expression: "0" })));
      return true;
    } catch (error) {
      if (error instanceof PagedeltaError && UNREADABLE.includes(error.code)) return false;
      throw error;
    }
  }

  private async loadHasEnded(): Promise<boolean> {
    const { watchdog } = this;
    for (let waited = 0; watchdog.navigation && waited < AFTERMATH_MS; waited += POLL_MS) await sleep(POLL_MS);
    return !watchdog.navigation;
  }

  /** The id of the entry at some distance from the present one. */
  private async historyEntry(distance: number): Promise<number | undefined> {
    const { session, watchdog } = this;
    const history = await historyOf(session, (waited) => {
      watchdog.assertAlive();
      return waited < watchdog.limits.timeout;
    });
    return history?.entries[history.currentIndex + distance]?.id;
  }

  /** False if the old page cuts in with a navigation of its own, or holds things up while no server is being waited for. */
  private async goesThrough(place: string, patience: number): Promise<boolean> {
    const { page, watchdog } = this;
    let navigations = watchdog.navigation ? 1 : 0;
    const unlisten = listen(page, {
      request: (request: Request) => {
        if (request === watchdog.navigation && !request.redirectedFrom()) navigations++;
      },
    });
    const address = page.url();
    const hasLeft = async (): Promise<boolean> => {
      await sleep(COMMIT_MS);
      return page.url() !== address;
    };
    const ended = new AbortController();
    const stalls = async (): Promise<false> => {
      for (let idle = 0; idle < patience && navigations < RESTLESS; idle = watchdog.navigation ? 0 : idle + POLL_MS)
        await sleep(POLL_MS, undefined, { signal: ended.signal });
      return false;
    };
    try {
      if (!(await Promise.race([this.start(place).then(() => true), stalls()]))) return false;
      // What the old page began while the new one was committing is carried out afterwards.
      return navigations <= 1 || ((await this.loadHasEnded()) && (await hasLeft()));
    } catch (error) {
      const isCutIn = /interrupted by another|Not attached to an active/.test(String(error));
      if (isCutIn || (navigations > 1 && /ERR_ABORTED/.test(String(error)))) return false;
      throw error;
    } finally {
      ended.abort();
      unlisten();
    }
  }

  private start(place: string): Promise<unknown> {
    const { page, watchdog } = this;
    const options: Parameters<Page["goto"]>[1] = { waitUntil: "commit", timeout: watchdog.limits.navigationTimeout };
    if (place === "reload") return page.reload(options);
    if (place === "back") return page.goBack(options);
    return place === "forward" ? page.goForward(options) : page.goto(place, options);
  }
}
