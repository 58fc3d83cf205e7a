import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { framePathOf } from "../../browser/actions/by-selector.js";
import { pathOf } from "../../effect/observation.js";
import { type Observer, PagedeltaError } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { inItsFrame } from "../../model/target.js";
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

  /** Chrome's Recorder names a pop-up, or a frame from another site, by its address. This gives the step its tab and frame. */
  async placed({ url: _, ...step }: StoredStep, address: string, timeout: number): Promise<StoredStep> {
    for (const deadline = performance.now() + timeout; performance.now() < deadline; await sleep(POLL_MS)) {
      const frames = this.pages.flatMap((page, index) =>
        page.isClosed() ? [] : page.frames().filter((frame) => index > 0 || frame.parentFrame()),
      );
      // A query may hold a value that is new on each run.
      const alike = frames.filter((frame) => pathOf(frame.url()) === pathOf(address));
      const found = alike.findLast((frame) => frame.url() === address) ?? (alike.length === 1 ? alike[0] : undefined);
      if (!found) continue;
      const [tab, path] = [this.pages.indexOf(found.page()) + 1, framePathOf(found)];
      const { target, effect } = step;
      const own = { ...step, tab: tab > 1 ? tab : undefined };
      if (path.length === 0) return own;
      const framed = target && { ...target, frame: [...path, ...(target.frame ?? [])] };
      // An effect's address is the tab's, and the asserted one is the frame's.
      return { ...own, target: inItsFrame(framed), effect: effect?.provisional ? undefined : effect };
    }
    throw new PagedeltaError("not-found", `No pop-up or frame is at ${pathOf(address)}.`);
  }

  dispose(): void {
    for (const { page, traffic } of this.tabs.values()) {
      traffic.dispose();
      page.off("popup", this.onPopup);
    }
  }

  private readonly onPopup = (page: Page): void => void this.pages.push(page);
}
