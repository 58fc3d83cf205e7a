// One tab of a recording: it follows what the tab does.
import type { Page, Request, Response } from "playwright-core";
import { watchDialogAnswers } from "../../browser/events/dialogs.js";
import { responseBodyOf } from "../../browser/network/response-body.js";
import { withoutNumbers } from "../../effect/marks.js";
import { type DialogAnswer, type Observer, type Outcome, observe } from "../../index.js";
import type { Masker } from "../../secrets/masker.js";
import type { Values } from "../format/parameters.js";
import { TabTraffic } from "../traffic.js";
import type { PageLook } from "./timeline.js";

/** A dialog waits for the person, and the page with it. */
const PATIENCE_MS = 3_600_000;
/** Of the texts that a page is sent unasked, so many of the latest are kept, up to this length. */
const POLLED = { count: 20, length: 100_000 };

export class WatchedTab {
  readonly traffic: TabTraffic;
  readonly answers: { time: number; answer: DialogAnswer }[] = [];
  readonly polled: string[] = [];
  closedAt: number | undefined;
  private observer: Observer | undefined;
  private readonly open = new Map<Request, number>();
  private readonly asked = new Set<string>();

  /** `typed` knows the passwords. An observer may have seen only the start of one before its form was sent. */
  constructor(
    readonly page: Page,
    readonly number: number,
    typed: Masker,
  ) {
    this.traffic = new TabTraffic(page, (whole) => {
      const masked = typed.maskUrl(whole);
      return this.observer?.mask(masked) ?? masked;
    });
    page.on("request", (request) => {
      if (/^(?:document|xhr|fetch)$/.test(request.resourceType())) this.open.set(request, performance.now());
    });
    page.on("response", (response) => this.answered(response));
    page.on("requestfailed", (request) => this.open.delete(request));
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => this.notePolled(String(payload))));
    page.on("close", () => {
      this.closedAt = performance.now();
    });
  }

  async observe(secrets: Values): Promise<Observer> {
    let answered = (_: DialogAnswer): void => {};
    await watchDialogAnswers(this.page, (answer, type) => {
      if (type !== "alert") this.answers.push({ time: performance.now(), answer });
      answered(answer);
    });
    const dialogs = (): Promise<DialogAnswer> =>
      new Promise((resolve) => {
        answered = resolve;
      });
    const limits = { timeout: PATIENCE_MS, navigationTimeout: PATIENCE_MS };
    this.observer = await observe(this.page, { secrets, dialogs, ...limits });
    return this.observer;
  }

  async look(read: () => Promise<Outcome>): Promise<PageLook> {
    const start = performance.now();
    // A reply that comes during the reading may be missing from it.
    const open = [...this.open.values()];
    const outcome = await read();
    // The browser may never report the end of a request whose document has left.
    if (outcome.loaded) for (const [request, time] of this.open) if (time < start) this.open.delete(request);
    const items = this.observer?.items() ?? [];
    return { tab: this.number, start, end: performance.now(), items, outcome, open: [...open, ...this.open.values()] };
  }

  private answered(response: Response): void {
    const request = response.request();
    if (!this.open.delete(request) || request.isNavigationRequest()) return;
    const pattern = withoutNumbers(request.url());
    // The body is gone if the page has left.
    if (request.method() === "GET" || this.asked.has(pattern))
      void responseBodyOf(response).then((body) => body && this.notePolled(String(body)));
    this.asked.add(pattern);
  }

  private notePolled(body: string): void {
    this.polled.splice(0, this.polled.push(body.slice(0, POLLED.length)) - POLLED.count);
  }
}
