import type { Page } from "playwright-core";
import { closeUnlessUnsaved } from "../browser/attach/user-tabs.js";
import { unlessGone } from "../browser/frames/gone.js";
import { type Observer, PagedeltaError, type Stats } from "../index.js";
import { Lazy } from "../model/lazy.js";
import { SerialQueue } from "../model/serial-queue.js";
import { TabLog } from "./tab-log.js";

/** One page, as an agent knows it. */
export class Tab {
  readonly queue = new SerialQueue();
  readonly log: TabLog;
  private isClosing = false;
  private readonly observing: Lazy<Observer>;
  private observed: Observer | undefined;

  /** A tab that is `borrowed` is the user's own: it is not touched until an agent names it, and stays open afterwards. */
  constructor(
    readonly id: string,
    readonly page: Page,
    readonly borrowed: boolean,
    startObserving: () => Promise<Observer>,
  ) {
    this.log = new TabLog(page);
    this.observing = new Lazy(async () => {
      this.observed = await startObserving();
      return this.observed;
    });
  }

  get inUse(): boolean {
    return !this.borrowed || this.observing.started !== undefined;
  }

  get stats(): Stats | undefined {
    return this.observed?.stats;
  }

  observer(): Promise<Observer> {
    return this.observing.get();
  }

  conceal(typed: string): void {
    this.observed?.conceal(typed);
  }

  /** A text without the passwords that this tab's fields have held. */
  mask(text: string): string {
    return this.observed?.mask(text) ?? text;
  }

  async close(): Promise<void> {
    this.isClosing = true;
    if (!this.borrowed) return this.page.close();
    if (await closeUnlessUnsaved(this.page)) return;
    this.isClosing = false;
    throw new PagedeltaError(
      "not-allowed",
      `Tab ${this.id} is the user's own and warns of unsaved changes, so it stays open.`,
    );
  }

  /** Whether the page closed its own window, as a pop-up does. A browser that has gone answers nothing. */
  async hasClosedItself(): Promise<boolean> {
    if (this.isClosing || !this.page.isClosed()) return false;
    return (await unlessGone(this.page.context().cookies())) !== undefined;
  }

  async release(): Promise<void> {
    await (this.borrowed ? this.observed?.close() : this.close());
  }
}
