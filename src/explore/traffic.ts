import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page, Request } from "playwright-core";
import { type Body, bodyOf } from "./body.js";
import type { Redactor } from "./redactor.js";
import type { Endpoint } from "./result.js";

const ENDPOINT_TYPES = new Set(["document", "xhr", "fetch", "eventsource", "ping"]);
/** A page that polls would fill the memory; of one address, this many exchanges are kept. */
const REPEATS_KEPT = 25;
const ANSWER_MS = 3000;
const POLL_MS = 30;

export interface Exchange {
  role: string;
  cause: Endpoint["causedBy"];
  method: string;
  url: string;
  startedAt: number;
  headers: Record<string, string>;
  body?: Body;
  response?: { status: number; statusText: string; headers: Record<string, string>; ms: number };
  /** It was held back, or given up before an answer. */
  aborted?: boolean;
}

/** Records the requests of a run, each with the action that was under way. */
export class Traffic {
  readonly exchanges: Exchange[] = [];
  cause: Endpoint["causedBy"] = { description: "open the start page" };
  /** How many replies have said 401. */
  unauthorized = 0;
  private readonly repeats = new Map<string, number>();

  constructor(private readonly redactor: Redactor) {}

  watch(context: BrowserContext, role: string): void {
    const open = new WeakMap<Request, Exchange>();
    context.on("request", (request) => {
      if (!ENDPOINT_TYPES.has(request.resourceType()) || !request.url().startsWith("http")) return;
      const headers = this.masked(request.headers());
      const body = bodyOf(request.postData(), headers["content-type"] ?? "", this.redactor);
      open.set(request, this.record({ role, method: request.method(), url: request.url(), headers, body }));
    });
    context.on("response", (response) => {
      const exchange = open.get(response.request());
      if (!exchange) return;
      const [status, statusText, headers] = [response.status(), response.statusText(), this.masked(response.headers())];
      exchange.response = { status, statusText, headers, ms: Date.now() - exchange.startedAt };
      if (status === 401) this.unauthorized++;
    });
    context.on("requestfailed", (request) => {
      const exchange = open.get(request);
      if (exchange) exchange.aborted = !exchange.response;
    });
    context.on("page", (page: Page) =>
      page.on("websocket", (socket) => this.record({ role, method: "WS", url: socket.url(), headers: {} })),
    );
  }

  /** Waits a little for the requests made since a moment. */
  async answered(since: number, signal: AbortSignal): Promise<void> {
    const isOpen = ({ startedAt, response, aborted, method }: Exchange): boolean =>
      startedAt >= since && !response && !aborted && method !== "WS";
    const deadline = Date.now() + ANSWER_MS;
    do await sleep(POLL_MS, undefined, { signal });
    while (this.exchanges.some(isOpen) && Date.now() < deadline);
  }

  private record(request: Omit<Exchange, "cause" | "startedAt">): Exchange {
    const exchange = { ...request, cause: this.cause, startedAt: Date.now() };
    for (const [name, value] of new URL(request.url).searchParams) this.redactor.field(name, value);
    const key = `${request.role} ${request.method} ${request.url} ${request.body?.names}`;
    const repeats = this.repeats.get(key) ?? 0;
    this.repeats.set(key, repeats + 1);
    if (repeats < REPEATS_KEPT) this.exchanges.push(exchange);
    return exchange;
  }

  private masked(headers: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, this.redactor.field(name, value)]));
  }
}
