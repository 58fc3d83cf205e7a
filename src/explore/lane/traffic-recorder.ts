import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page, Response } from "playwright-core";
import type { OriginList } from "../../internal.js";
import { type LoggedRequest, type Masker, RequestLog } from "../../internal.js";
import type { Cause, Exchange } from "../protocol/queue.js";
import { bodyOf } from "./body.js";

const ENDPOINT_TYPES = new Set(["document", "xhr", "fetch", "eventsource", "ping"]);
/** No endpoints, but a page that was refused one is not the page. */
const VITAL_TYPES = new Set(["script", "stylesheet"]);
/** A page that polls while its lane is idle would fill the memory. */
const NEWS_KEPT = 2000;
const ANSWER_MS = 3000;
const POLL_MS = 30;

export const isBusy = (status: number | undefined): boolean => status === 429 || status === 503;

/** Records the requests of a lane, each with the action that was under way. */
export class TrafficRecorder {
  cause: Cause = { description: "open the start page" };
  /** How many replies have said 401. */
  unauthorized = 0;
  /** Those that were made or answered since the last report. */
  private readonly news = new Set<Exchange>();

  constructor(
    private readonly masker: Masker,
    private readonly origins: OriginList,
  ) {}

  watch(context: BrowserContext, role: string): void {
    const open = new WeakMap<LoggedRequest, Exchange>();
    const begin = ({ request, method, url }: LoggedRequest): Exchange => {
      const headers = this.masked(request.headers());
      const body = bodyOf(request.postData(), headers["content-type"] ?? "", this.masker);
      return this.record({ role, method, url, headers, body });
    };
    new RequestLog(context, {
      onStart: (logged) => {
        if (ENDPOINT_TYPES.has(logged.type) && logged.url.startsWith("http")) open.set(logged, begin(logged));
      },
      onAnswer: (logged, response) => {
        const exchange = open.get(logged);
        if (exchange) this.amend(exchange, this.answerOf(response, exchange));
        else if (isBusy(logged.status) && VITAL_TYPES.has(logged.type)) {
          const asset = begin(logged);
          this.amend(asset, { ...this.answerOf(response, asset), isAsset: true });
        }
      },
      onEnd: (logged) => {
        const exchange = open.get(logged);
        if (!exchange || exchange.response) return;
        const isDown = logged.failure === "net::ERR_CONNECTION_REFUSED" && this.origins.has(exchange.url);
        this.amend(exchange, { aborted: true, turnedAway: isDown || undefined });
      },
    });
    context.on("page", (page: Page) =>
      page.on("websocket", (socket) => this.record({ role, method: "WS", url: socket.url(), headers: {} })),
    );
  }

  takeNews(): Exchange[] {
    const news = [...this.news].map((exchange) => ({ ...exchange }));
    this.news.clear();
    return news;
  }

  /** Waits a little for the requests made since a moment. */
  async answered(since: number, signal: AbortSignal): Promise<void> {
    const isOpen = ({ startedAt, response, aborted, method }: Exchange): boolean =>
      startedAt >= since && !response && !aborted && method !== "WS";
    const deadline = Date.now() + ANSWER_MS;
    do await sleep(POLL_MS, undefined, { signal });
    while ([...this.news].some(isOpen) && Date.now() < deadline);
  }

  private answerOf(response: Response, { startedAt, url }: Exchange): Partial<Exchange> {
    const [status, statusText, headers] = [response.status(), response.statusText(), this.masked(response.headers())];
    if (status === 401) this.unauthorized++;
    const turnedAway = (isBusy(status) && this.origins.has(url)) || undefined;
    return { response: { status, statusText, headers, ms: Date.now() - startedAt }, turnedAway };
  }

  private record(request: Omit<Exchange, "id" | "cause" | "startedAt">): Exchange {
    const exchange = { ...request, id: randomBytes(9).toString("base64url"), cause: this.cause, startedAt: Date.now() };
    for (const [name, value] of new URL(request.url).searchParams) this.masker.field(name, value);
    this.amend(exchange, {});
    return exchange;
  }

  private amend(exchange: Exchange, change: Partial<Exchange>): void {
    this.news.add(Object.assign(exchange, change));
    if (this.news.size > NEWS_KEPT) this.news.delete(this.news.values().next().value as Exchange);
  }

  private masked(headers: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, this.masker.field(name, value)]));
  }
}
