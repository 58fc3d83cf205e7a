import type { CDPSession, Frame, Page, Request, Response } from "playwright-core";
import type { RequestEvent } from "../../model/outcome.js";
import type { RequestOrigin } from "../../model/probe.js";
import { groupBy } from "../../snapshot/group-by.js";
import { unlessGone } from "../frames/gone.js";
import { listen, type Unlisten } from "../frames/listen.js";
import { Polling, patternOf } from "./polling.js";

/** Beacons tell the page nothing, and media loads for as long as it plays. */
const IGNORED_TYPES = new Set(["ping", "beacon", "cspreport", "csp_report", "media", "prefetch"]);
/** A span may last for hours; requests past this count are not followed. */
const REQUESTS_KEPT = 1000;
/** An event stream counts as staying open once the page has been still for this long after its headers. */
const STREAM_STILLNESS_MS = { eventsource: 200, fetch: 1000 };
/** The same request again after this long, with the first still under way, comes from an interval. */
const OVERLAP_MS = 50;

interface Entry {
  event: RequestEvent;
  frame: Frame;
  startedAt: number;
  answeredAt?: number;
  ended: boolean;
  isStream: boolean;
  looksPolled: boolean;
  redirectOf?: Entry;
  origin?: RequestOrigin;
}

const isCaused = ({ origin, looksPolled }: Entry): boolean =>
  origin?.cause === "input" || (origin?.cause !== "earlier" && !looksPolled);

const isByScript = ({ event }: Entry): boolean => event.type === "fetch" || event.type === "xhr";

const hasFailed = ({ event }: Entry): boolean => (event.status ?? 0) >= 400 || event.failure !== undefined;

/** The page's requests, sorted into those that the present span caused and the rest. */
export class RequestLog {
  /** When a request of this span last began, was answered or ended. */
  lastActiveAt = 0;
  private acting = false;
  private span: Entry[] = [];
  /** Caused in spans that have ended, and not yet told. */
  private untold: Entry[] = [];
  /** Requests that are told only if they fail: earlier work's, and those that outlasted their outcome. */
  private watched: Entry[] = [];
  private readonly toldFailures = new Set<string>();
  private readonly entries = new WeakMap<Request, Entry>();
  private readonly workerScripts = new Set<string>();
  private readonly polling = new Polling();
  private readonly unlisten: Unlisten;

  constructor(page: Page, session: CDPSession) {
    // The page announces the request for a shared worker's script, but only the worker hears its answer.
    session.on("Target.targetCreated", ({ targetInfo }) => this.workerScripts.add(targetInfo.url));
    void unlessGone(session.send("Target.setDiscoverTargets", { discover: true, filter: [{ type: "shared_worker" }] }));
    this.unlisten = listen(page, {
      request: (request: Request) => this.start(request),
      response: (response: Response) => this.answer(response),
      requestfinished: (request: Request) => this.end(request),
      requestfailed: (request: Request) => this.end(request),
      framedetached: (frame: Frame) => this.abandon((entry) => entry.frame === frame),
    });
  }

  get spanIsEmpty(): boolean {
    return this.span.length === 0;
  }

  /** Pairs this span's requests with what the hooks know of them, in order for each URL. */
  explain(origins: RequestOrigin[]): void {
    const byUrl = groupBy(origins.toReversed(), ({ url }) => url);
    for (const entry of this.span) {
      entry.origin = (entry.redirectOf ? entry.redirectOf.origin : byUrl.get(entry.event.url)?.pop()) ?? entry.origin;
    }
  }

  /** What comes before an action is not its doing, so of that only failures are told. */
  beginSpan(acting: boolean): void {
    for (const entry of this.span) {
      if (isCaused(entry) && !acting) this.untold.push(entry);
      else if (isByScript(entry)) this.watched.push(entry);
    }
    this.span = [];
    this.acting = acting;
  }

  /** The requests still awaited. With no hook to say who reads a body, a reply's headers end the wait. */
  pending(stillSince: number, awaitBodies: boolean): RequestEvent[] {
    const now = performance.now();
    const isAwaited = (entry: Entry): boolean => {
      if (entry.ended || !isCaused(entry) || this.workerScripts.has(entry.event.url)) return false;
      if (entry.answeredAt === undefined) return true;
      if (!awaitBodies || entry.origin?.unread) return false;
      const unknownReader = entry.event.type === "fetch" && !entry.origin;
      if (!entry.isStream && !unknownReader) return true;
      const stillness = STREAM_STILLNESS_MS[entry.event.type === "eventsource" ? "eventsource" : "fetch"];
      return now - Math.max(entry.answeredAt, stillSince) < stillness;
    };
    return this.span.filter(isAwaited).map(({ event }) => event);
  }

  /** The requests to tell, and how many of them are new and caused. Call `beginSpan` first. */
  take(): { events: RequestEvent[]; caused: number } {
    const isOpen = ({ ended, answeredAt }: Entry): boolean => !ended && answeredAt === undefined;
    // A poll that keeps failing is told once.
    const isFreshFailure = (entry: Entry): boolean => {
      const failure = patternOf(entry.event.method, entry.event.url);
      return hasFailed(entry) && !this.toldFailures.has(failure) && Boolean(this.toldFailures.add(failure));
    };
    if (this.toldFailures.size > REQUESTS_KEPT) this.toldFailures.clear();
    const told = [...this.watched.filter(isFreshFailure), ...this.untold];
    const caused = this.untold.length;
    this.watched = [...this.watched, ...this.untold].filter(isOpen).slice(-REQUESTS_KEPT);
    this.untold = [];
    return { events: told.map(({ event }) => ({ ...event })), caused };
  }

  /** A reading has shown what the requests so far brought, so of those only failures remain to be told. */
  dismiss(): void {
    this.watched = [...this.watched, ...this.untold.filter(isByScript)].slice(-REQUESTS_KEPT);
    this.untold = [];
  }

  dispose(): void {
    this.unlisten();
  }

  /** The browser may never report the end of a request whose document has left. */
  private abandon(test: (entry: Entry) => boolean): void {
    for (const entry of this.span) entry.ended ||= test(entry);
  }

  private start(request: Request): void {
    const event: RequestEvent = { method: request.method(), url: request.url(), type: request.resourceType() };
    if (IGNORED_TYPES.has(event.type) || this.span.length >= REQUESTS_KEPT) return;
    const startedAt = performance.now();
    const overlaps = (other: Entry): boolean =>
      other.event.url === event.url &&
      other.answeredAt === undefined &&
      !other.ended &&
      startedAt - other.startedAt > OVERLAP_MS;
    const inRhythm = this.polling.note(patternOf(event.method, event.url), startedAt, this.acting);
    const looksPolled = !request.isNavigationRequest() && (inRhythm || this.span.some(overlaps));
    const entry: Entry = { event, frame: request.frame(), startedAt, ended: false, isStream: false, looksPolled };
    const redirected = request.redirectedFrom();
    if (redirected) entry.redirectOf = this.entries.get(redirected);
    this.entries.set(request, entry);
    this.span.push(entry);
    if (!looksPolled) this.lastActiveAt = startedAt;
  }

  private answer(response: Response): void {
    const request = response.request();
    const entry = this.entries.get(request);
    if (!entry) return;
    const replacesDocument =
      request.isNavigationRequest() &&
      response.ok() &&
      response.status() !== 204 &&
      !response.headers()["content-disposition"];
    if (replacesDocument) this.abandon((other) => other !== entry && other.frame === entry.frame);
    entry.answeredAt = performance.now();
    // A reply whose body nobody reads may never be reported as ended.
    if (!entry.looksPolled) this.lastActiveAt = entry.answeredAt;
    entry.event.status = response.status();
    entry.isStream = /event-stream|multipart\/x-mixed-replace/.test(response.headers()["content-type"] ?? "");
  }

  private end(request: Request): void {
    const entry = this.entries.get(request);
    if (!entry?.looksPolled) this.lastActiveAt = performance.now();
    if (!entry) return;
    entry.ended = true;
    const failure = request.failure()?.errorText;
    // The page aborts requests on purpose, and the browser aborts a navigation that turns out to be a download.
    if (failure && failure !== "net::ERR_ABORTED" && entry.event.status === undefined) entry.event.failure = failure;
  }
}
