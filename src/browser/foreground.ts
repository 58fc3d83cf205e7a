// Chromium draws a tab that lies behind another once a second, and each move of the mouse waits for that frame.
import type { CDPSession, Page } from "playwright-core";
import { unlessGone } from "./frames/gone.js";
import { within } from "./time-limit.js";

/** A tab that stays behind is only slower, so a browser that does not answer is not waited for. */
const PATIENCE_MS = 1000;

export async function bringToFront(page: Page): Promise<void> {
  await within(PATIENCE_MS, unlessGone(page.bringToFront()));
}

/** Brings a tab before the others, unless the browser has windows in which someone may be at work. */
export class Foreground {
  private isHeadless: boolean | undefined;

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {}

  async enter(): Promise<void> {
    if (this.page.context().pages().length < 2) return;
    this.isHeadless ??= await within(PATIENCE_MS, unlessGone(this.askIfHeadless()));
    if (this.isHeadless) await bringToFront(this.page);
  }

  private async askIfHeadless(): Promise<boolean> {
    return (await this.session.send("Browser.getVersion")).userAgent.includes("Headless");
  }
}
