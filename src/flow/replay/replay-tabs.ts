import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { type Observer, PagedeltaError } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { TabTraffic } from "../traffic.js";
import { POLL_MS, type ReplayTab } from "./step-runner.js";

/** The tabs that a flow is run in, which may be a session's. */
export interface FlowBrowser {
  first: Page;
  newPage(): Promise<Page>;
  observerOf(page: Page): Promise<Observer>;
  /** Refuses an address or a file that is not allowed, and gives it whole. */
  allowUrl?(url: string): string;
  allowFile?(path: string): string;
}

/** The tabs of one replay, numbered as they open. */
export class ReplayTabs {
  /** The tab of the last step that was tried. */
  current: Page;
  private readonly pages: Page[];
  private readonly tabs = new Map<Page, ReplayTab>();

  constructor(private readonly browser: FlowBrowser) {
    this.current = browser.first;
    this.pages = [browser.first];
  }

  get latest(): ReplayTab | undefined {
    return this.tabs.get(this.current);
  }

  async tabFor({ tab: number = 1, action, viewport }: StoredStep, timeout: number): Promise<ReplayTab> {
    if (action === "open" && number === this.pages.length + 1) this.pages.push(await this.browser.newPage());
    const deadline = performance.now() + timeout;
    while (this.pages.length < number && performance.now() < deadline) await sleep(POLL_MS);
    const page = this.pages[number - 1];
    if (!page || page.isClosed())
      throw new PagedeltaError("not-found", `Tab ${number} ${page ? "has closed" : "has not opened"}.`);
    let tab = this.tabs.get(page);
    if (!tab) {
      const observer = await this.browser.observerOf(page);
      tab = { page, observer, traffic: new TabTraffic(page, (text) => observer.mask(text)) };
      this.tabs.set(page, tab);
      page.on("popup", this.onPopup);
    }
    if (viewport) await page.setViewportSize(viewport);
    if (viewport || page !== this.current) await tab.observer.changes();
    this.current = page;
    return tab;
  }

  dispose(): void {
    for (const { page, traffic } of this.tabs.values()) {
      traffic.dispose();
      page.off("popup", this.onPopup);
    }
  }

  private readonly onPopup = (page: Page): void => void this.pages.push(page);
}
