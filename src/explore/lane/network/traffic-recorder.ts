import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Response } from "playwright-core";
import type { GuardedRequest } from "../../../browser/network/guard.js";
import type { RateLimiter } from "../../../browser/network/rate-limiter.js";
import { type LoggedRequest, RequestLog } from "../../../browser/network/request-log.js";
import { within } from "../../../browser/time-limit.js";
import type { Masker } from "../../../secrets/masker.js";
import { type Exchange, hasWritten, isBusy, type JobReport, type RequestCause } from "../../protocol/queue.js";
import type { HoldReason } from "../../protocol/result.js";
import { AppRequest } from "../../safety/request.js";
import type { Safety } from "../../safety/rules.js";
import type { CurrentJob } from "../current-job.js";
import { bodyOf } from "./body.js";
import { isBlankPage } from "./fetcher.js";
import { replayEntryOf } from "./replay-entry.js";
import type { ResponseMiner } from "./response-miner.js";

const ENDPOINT_TYPES = new Set(["document", "xhr", "fetch", "eventsource", "ping"]);
/** No endpoints, but a page that was refused one is not the page. */
const VITAL_TYPES = new Set(["script", "stylesheet"]);
/** These only keep a file out of caches. */
const VERSION_PARAMETER = /^(?:v|ver|version|t|ts|_|h|hash|rev|cb|build|\d+|[\da-f]{8,})$/i;
const CONNECTION_LOST = /ERR_(?:CONNECTION_(?:REFUSED|RESET|CLOSED|ABORTED)|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)/;
/** A page that polls while its lane is idle would fill the memory. */
const NEWS_KEPT = 2000;
const ANSWER_MS = 3000;
/** How long a page's requests may wait for their turns, before the page is taken as it is. */
const TURNS_MS = 30_000;
const POLL_MS = 30;

/** Records the requests of a lane, each with the action that was under way. */
export class TrafficRecorder {
  /** How many replies have said 401. */
  unauthorized = 0;
  /** Those that were made or answered since the last report. */
  private readonly news = new Set<Exchange>();
  /** By method and URL, what the guard has seen of a request. Only it is shown a body with a file in it. */
  private readonly guarded = new Map<string, { sent: GuardedRequest; reason?: HoldReason }>();
  private readonly assets = new Set<string>();
  private recordings: Promise<object | undefined>[] = [];

  constructor(
    private readonly job: CurrentJob,
    private readonly masker: Masker,
    private readonly miner: ResponseMiner,
    private readonly safety: Safety,
    private readonly limiter: RateLimiter,
    private readonly replayHar: boolean,
  ) {}

  watch(context: BrowserContext, role: string): void {
    const open = new WeakMap<LoggedRequest, Exchange>();
    const isFirstOfAsset = new WeakSet<LoggedRequest>();
    new RequestLog(context, {
      onStart: (logged) => {
        const { url, type } = logged;
        if (!url.startsWith("http") || isBlankPage(url)) return;
        this.miner.noteRequest(logged);
        const isNewAsset = !ENDPOINT_TYPES.has(type) && !this.assets.has(`${role} ${url}`);
        if (isNewAsset) {
          this.assets.add(`${role} ${url}`);
          isFirstOfAsset.add(logged);
        }
        if (ENDPOINT_TYPES.has(type) || (isNewAsset && this.takesParameters(url)))
          open.set(logged, this.begin(logged, role));
      },
      onAnswer: (logged, response) => {
        const exchange = open.get(logged) ?? (isBusy(logged.status) ? this.beginIfVital(logged, role) : undefined);
        if (exchange)
          this.amend(exchange, { ...this.lateBody(exchange), ...this.answerOf(logged, response, exchange) });
      },
      onEnd: (logged) => {
        const { response, failure, url, type } = logged;
        const isLost =
          !response && CONNECTION_LOST.test(failure ?? "") && this.safety.origins.has(url) && canFailPage(type);
        const exchange = open.get(logged) ?? (isLost ? this.beginIfVital(logged, role) : undefined);
        const { reason, sent } = this.guarded.get(keyOf(logged)) ?? {};
        if (exchange && !response)
          this.amend(exchange, {
            ...this.lateBody(exchange),
            ...(reason && !isLost ? heldFor(reason) : { failure, turnedAway: isLost || undefined }),
          });
        if (!response || isBlankPage(url)) return;
        // A pop-up's first request has no frame yet.
        const pageUrl = logged.request.isNavigationRequest() ? url : logged.request.frame().url();
        if (!isBlankPage(pageUrl)) this.miner.readLater(logged, response, pageUrl);
        // The tab may close before its headers are told.
        if (this.replayHar && (exchange || isFirstOfAsset.has(logged)))
          this.recordings.push(replayEntryOf(logged, response, sent).catch(() => undefined));
      },
    });
    const opened = { role, method: "WS", headers: {}, isWrite: false };
    context.on("page", (page) => page.on("websocket", (socket) => this.record({ ...opened, url: socket.url() })));
  }

  noteGuarded(request: GuardedRequest, reason: HoldReason | undefined): void {
    this.guarded.delete(keyOf(request));
    this.guarded.set(keyOf(request), { sent: request, reason });
    if (this.guarded.size > NEWS_KEPT) this.guarded.delete(this.guarded.keys().next().value as string);
  }

  noteWithheldMessage(url: string, message: string, reason: HoldReason): void {
    const body = bodyOf(message, "", this.masker);
    this.record({ role: this.job.role, method: "WS", url, headers: {}, body, isWrite: true, ...heldFor(reason) });
  }

  /** Whether the job that is under way has sent a write. */
  get hasWritten(): boolean {
    return hasWritten([...this.news]);
  }

  async takeNews(): Promise<Pick<JobReport, "exchanges" | "recordings">> {
    const entries = await Promise.all(this.recordings.splice(0).map((entry) => within(ANSWER_MS, entry)));
    const exchanges = [...this.news].map((exchange) => ({ ...exchange }));
    this.news.clear();
    return { exchanges, recordings: entries.filter((entry) => entry !== undefined) };
  }

  /** Drops the record of a guess that was wrong. A sign that the app is busy or down stays. */
  forget(cause: RequestCause): void {
    for (const exchange of this.news) if (exchange.cause === cause && !exchange.turnedAway) this.news.delete(exchange);
  }

  /** Whether requests must take turns. */
  get isPaced(): boolean {
    return this.limiter.gap > 0;
  }

  /** Waits until no request waits for its turn, and a little for the answers to those made since a moment. */
  async answered(since: number, signal: AbortSignal): Promise<void> {
    const deadline = Date.now() + TURNS_MS;
    const isHeldUp = (): boolean => !this.limiter.isClear && Date.now() < deadline;
    do {
      do await sleep(POLL_MS, undefined, { signal });
      while (isHeldUp());
      await this.until(({ startedAt }) => startedAt >= since, signal);
    } while (isHeldUp());
  }

  /** The browser tells of an answer or a failure a moment after the page has heard of it. */
  caughtUp(cause: RequestCause, signal: AbortSignal): Promise<void> {
    return this.until((exchange) => exchange.cause === cause, signal);
  }

  private async until(isAwaited: (exchange: Exchange) => boolean, signal: AbortSignal): Promise<void> {
    const isOpen = ({ response, aborted, failure, method }: Exchange): boolean =>
      !(response || aborted || failure) && method !== "WS";
    const deadline = Date.now() + ANSWER_MS;
    while ([...this.news].some((one) => isAwaited(one) && isOpen(one)) && Date.now() < deadline)
      await sleep(POLL_MS, undefined, { signal });
  }

  private takesParameters(url: string): boolean {
    const parameters = [...new URL(url).searchParams];
    return this.safety.origins.has(url) && parameters.some(([name, value]) => value && !VERSION_PARAMETER.test(name));
  }

  private begin({ request, method, url, type }: LoggedRequest, role: string): Exchange {
    const sent = { method, url, type, headers: request.headers(), body: request.postData() ?? undefined };
    const headers = this.masked(sent.headers);
    const body = bodyOf(sent.body, headers["content-type"] ?? "", this.masker);
    const isWrite = this.safety.isWrite(new AppRequest(sent), this.job.situation);
    return this.record({ role, method, url, headers, body, isWrite });
  }

  private beginIfVital(logged: LoggedRequest, role: string): Exchange | undefined {
    return VITAL_TYPES.has(logged.type) ? Object.assign(this.begin(logged, role), { isAsset: true }) : undefined;
  }

  private lateBody(exchange: Exchange): Partial<Exchange> {
    const raw = exchange.body ? undefined : this.guarded.get(keyOf(exchange))?.sent.body;
    return raw ? { body: bodyOf(raw, exchange.headers["content-type"] ?? "", this.masker) } : {};
  }

  private answerOf({ type }: LoggedRequest, response: Response, { startedAt, url }: Exchange): Partial<Exchange> {
    const [status, statusText, headers] = [response.status(), response.statusText(), this.masked(response.headers())];
    if (status === 401) this.unauthorized++;
    const turnedAway = (isBusy(status) && this.safety.origins.has(url) && canFailPage(type)) || undefined;
    return { response: { status, statusText, headers, ms: Date.now() - startedAt }, turnedAway };
  }

  private record(request: Omit<Exchange, "id" | "cause" | "startedAt">): Exchange {
    const id = randomBytes(9).toString("base64url");
    const exchange = { ...request, id, cause: this.job.cause, startedAt: Date.now() };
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

const keyOf = ({ method, url }: { method: string; url: string }): string => `${method} ${url}`;

const heldFor = (reason: HoldReason): Partial<Exchange> => ({
  aborted: true,
  isWithheld: ["write", "destructive", "sign-out", "credential"].includes(reason) || undefined,
});

const canFailPage = (type: string): boolean => ENDPOINT_TYPES.has(type) || VITAL_TYPES.has(type);
