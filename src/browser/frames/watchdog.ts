import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request, Response } from "playwright-core";
import { PagedeltaError, TimeLimitError } from "../../model/errors.js";
import { tidy } from "../../model/words.js";
import { listen, type Unlisten } from "./listen.js";

interface TimeLimits {
  timeout: number;
  navigationTimeout: number;
  slowTimeout?: number;
}

export const closedError = (): PagedeltaError => new PagedeltaError("closed", "The page has been closed.");

const slownessError = (ms: number): PagedeltaError =>
  new TimeLimitError("unresponsive", `The page was still busy after ${ms / 1000} s. It may be very large.`);

/** Makes every call into a page end: with its result, or with the reason why the page cannot give one. */
export class PageWatchdog {
  /** The main frame's request for a new document. Until it is answered, the browser holds back all calls into the page. */
  navigation: Request | undefined;
  /** Set once there is a session to ask through. */
  isRunningScript: (() => Promise<boolean>) | undefined;
  /** Cancels the call that is running. */
  signal: AbortSignal | undefined;
  private silent = false;
  private answeredAt = 0;
  private failure: PagedeltaError | undefined;
  private readonly onFailure = new Set<(error: PagedeltaError) => void>();
  private readonly onNavigation = new Set<() => void>();
  private readonly unlisten: Unlisten;

  constructor(
    private readonly page: Page,
    readonly limits: TimeLimits,
  ) {
    const end = (request: Request): void => {
      if (request === this.navigation) this.navigation = undefined;
    };
    this.unlisten = listen(page, {
      close: () => this.fail(closedError()),
      crash: () => this.noteCrash(),
      request: (request: Request) => {
        if (!request.isNavigationRequest() || request.frame() !== page.mainFrame()) return;
        this.navigation = request;
        for (const notify of this.onNavigation) notify();
      },
      response: (response: Response) => end(response.request()),
      requestfailed: end,
    });
  }

  get alive(): boolean {
    return !this.failure && !this.page.isClosed();
  }

  /** Alive, and its last call did not time out: tidying up after a failure is worth trying. */
  get responsive(): boolean {
    return this.alive && !this.silent;
  }

  noteCrash(): void {
    this.fail(new PagedeltaError("crashed", "The tab has crashed. Open the page in a new tab."));
  }

  /** A read of many frames may take longer than the limit, and is not stuck while they keep answering. */
  noteAnswer(): void {
    this.answeredAt = performance.now();
  }

  assertAlive(): void {
    if (!this.alive) throw this.failure ?? closedError();
  }

  guard<T>(work: Promise<T>): Promise<T> {
    const { timeout, slowTimeout = timeout } = this.limits;
    return new Promise<T>((resolve, reject) => {
      const started = performance.now();
      let isOver = false;
      const expire = async (): Promise<void> => {
        const end = this.navigation ? started + this.limits.navigationTimeout : this.answeredAt + timeout;
        const left = end - performance.now();
        if (left > 0) {
          timer = setTimeout(expire, Math.min(left, timeout));
          return;
        }
        // A page that is busy with anything but its own script is slow, and gets more time.
        const mayBeSlow = !this.navigation && slowTimeout > timeout;
        const wasLooping = !mayBeSlow || ((await this.isRunningScript?.()) ?? true);
        if (isOver) return;
        const silence = performance.now() - Math.max(started, this.answeredAt);
        if (!wasLooping && silence < slowTimeout) timer = setTimeout(expire, Math.min(timeout, slowTimeout - silence));
        else {
          this.silent = true;
          fail(wasLooping ? this.silenceError(timeout) : slownessError(slowTimeout));
        }
      };
      let timer = setTimeout(expire, timeout);
      const stop = (): void => {
        isOver = true;
        clearTimeout(timer);
        this.onFailure.delete(fail);
      };
      const fail = (error: unknown): void => {
        stop();
        reject(this.explain(error));
      };
      this.onFailure.add(fail);
      work.then((value) => {
        stop();
        this.silent = false;
        resolve(value);
      }, fail);
      if (!this.alive) fail(this.failure ?? closedError());
    });
  }

  /** Like `guard`, but gives undefined as soon as the page is waiting for a new document. */
  async unlessNavigating<T>(work: () => Promise<T>): Promise<T | undefined> {
    this.assertAlive();
    if (this.navigation) return undefined;
    let notify = (): void => {};
    const navigating = new Promise<undefined>((resolve) => {
      notify = () => resolve(undefined);
    });
    this.onNavigation.add(notify);
    try {
      return await this.guard(Promise.race([work(), navigating]));
    } finally {
      this.onNavigation.delete(notify);
    }
  }

  /** Waits for `ms`, or until the call is cancelled. */
  async pause(ms: number | undefined): Promise<void> {
    const { signal } = this;
    if (ms) await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }

  dispose(): void {
    this.unlisten();
    this.fail(new PagedeltaError("closed", "This observer has been closed. Call observe() for a new one."));
  }

  private fail(error: PagedeltaError): void {
    this.failure ??= error;
    for (const notify of [...this.onFailure]) notify(this.failure);
  }

  /** Playwright's own error for a closed page may come before the event that says so. */
  private explain(error: unknown): unknown {
    if (this.failure) return this.failure;
    const closed = error instanceof Error && /Target page, context or browser has been closed/.test(error.message);
    return closed || this.page.isClosed() ? closedError() : error;
  }

  private silenceError(timeout: number): PagedeltaError {
    if (this.navigation) {
      const { host } = new URL(this.navigation.url());
      return new TimeLimitError(
        "unreachable",
        `${tidy(host)} did not answer within ${this.limits.navigationTimeout / 1000} s.`,
      );
    }
    return new PagedeltaError(
      "unresponsive",
      `The page did not respond within ${timeout / 1000} s. A script in it may be stuck in an endless loop.`,
    );
  }
}
