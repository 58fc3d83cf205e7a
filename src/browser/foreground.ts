// Chromium draws a tab that lies behind another once a second, and each move of the mouse waits for that frame.
import type { CDPSession, Page } from "playwright-core";
import { unlessGone } from "./frames/gone.js";

/** Brings a tab before the others, unless the browser has windows in which someone may be at work. */
export class Foreground {
  private isHeadless: boolean | undefined;

  constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {}

  async enter(): Promise<void> {
    if (this.page.context().pages().length < 2) return;
    this.isHeadless ??= (await unlessGone(this.session.send("Browser.getVersion")))?.userAgent.includes("Headless");
    if (this.isHeadless) await unlessGone(this.session.send("Page.bringToFront"));
  }
}
