import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Request } from "playwright-core";
import type { RequestEvent } from "../../model/outcome.js";
import type { Activity } from "../../model/probe.js";
import { shorten } from "../../model/words.js";
import type { Masker } from "../../secrets/masker.js";
import { word } from "../../snapshot/style.js";
import type { EventLog } from "../events/event-log.js";
import { unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { RequestTracker } from "../network/request-tracker.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { within } from "../time-limit.js";

/** A cross-site frame that is slower than this to answer is busy, and is asked again in the next round. */
const FRAME_ANSWER_MS = 250;
const REQUESTS_NAMED = 3;
const URL_LENGTH = 100;

export interface PollResult {
  /** The main frame waits for its document, or is still parsing it. */
  navigating: boolean;
  /** Requests, tabs and downloads. */
  transfers: string[];
  /** Timers, animations and messages. */
  work: string[];
  /** The delays of timers too long to wait for. Absent if the page could not be asked. */
  laterTimers?: number[];
  /** What the poll tells is no older than this. */
  askedAt: number;
  /** When the DOM last changed, as far as the polls saw. */
  mutatedAt: number;
  /** It stands for two polls, a frame apart. */
  steady?: boolean;
  /** A document has changed since its last scan. */
  isUnscanned?: boolean;
}

/** What the main frame was doing once it had been drawn. */
export interface DrawnFrame {
  askedAt: number;
  /** Absent if it was not drawn. */
  activity?: Activity;
  /** What the other frames were doing before that. Absent if one of them is in another process. */
  othersBefore?: (Activity | undefined)[];
  /** It has not waited for its grace, so a last poll follows. */
  isEarly: boolean;
}

/** `change` is one that shows no work, such as a clock's tick or a field's new value. */
export type Aftermath = "nothing" | "change" | "work";

const IDLE: Activity = { pending: [], later: [], requests: [], loading: false, mutations: 0, downloads: 0 };
const BUSY: Activity = { ...IDLE, pending: ["a frame that does not answer"] };

/** Asks every frame, and the browser, what is still going on. */
export class ActivityPoller {
  private mutations: number | undefined;
  private mutatedAt = 0;
  private open = new Set<RequestEvent>();

  constructor(
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly requests: RequestTracker,
    private readonly events: EventLog,
    private readonly awaitBodies: boolean,
  ) {}

  /** A request that the last poll found open still has no reply. Telling this takes no call into the page. */
  get awaitsReply(): boolean {
    const open = this.requests.pending(this.mutatedAt, this.awaitBodies);
    return open.some((request) => request.status === undefined && this.open.has(request));
  }

  /** With `drawn`, the main frame has answered already, after a frame. */
  take(patience: number, drawn?: DrawnFrame): Promise<PollResult> {
    const known = [drawn?.activity, ...((drawn?.isEarly && drawn.othersBefore) || [])];
    return this.poll((frame, index) => known[index] ?? activityOf(frame, patience), drawn);
  }

  /** For a page that a `calm` poll found settled before its grace was over. Tells what has happened by the end of that. */
  async afterGrace({ askedAt, activity, isEarly }: DrawnFrame, calm: PollResult, patience: number): Promise<Aftermath> {
    const { lastActiveAt } = this.requests;
    // A page that has changed up to the last poll has had all the frames that it gets.
    if (!isEarly || calm.mutatedAt > askedAt) return "nothing";
    const ms = Math.max(0, activity?.graceLeft ?? 0);
    // The scan goes first.
    await setImmediate();
    // The timers of a child frame may be slowed down, as it need not be in sight.
    const last = await this.poll((frame) =>
      frame.owner ? sleep(ms).then(() => activityOf(frame, patience)) : activityOf(frame, patience, ms),
    );
    const isCalm = last.transfers.length + last.work.length === 0 && this.requests.lastActiveAt === lastActiveAt;
    const isSame = last.mutatedAt === calm.mutatedAt && String(last.laterTimers) === String(calm.laterTimers);
    return !isCalm || !isSame ? "work" : last.isUnscanned ? "change" : "nothing";
  }

  private async poll(
    ask: (frame: FrameReader, index: number) => Activity | Promise<Activity>,
    drawn?: DrawnFrame,
  ): Promise<PollResult> {
    const { watchdog, scanner, requests, events } = this;
    const askedAt = drawn?.askedAt ?? performance.now();
    const activities = await watchdog.unlessNavigating(() => Promise.all([...scanner.main.frames()].map(ask)));
    if (!activities) {
      const transfers = [navigationText(watchdog.navigation, scanner.masker)];
      return { navigating: true, transfers, work: [], askedAt, mutatedAt: performance.now() };
    }

    const sum = (key: "mutations" | "downloads"): number => activities.reduce((total, one) => total + one[key], 0);
    if (sum("mutations") !== (this.mutations ?? sum("mutations"))) this.mutatedAt = performance.now();
    this.mutations = sum("mutations");
    requests.explain(activities.flatMap((activity) => activity.requests));
    const open = requests.pending(this.mutatedAt, this.awaitBodies);
    this.open = new Set(open);
    const more = open.length > REQUESTS_NAMED ? [`${open.length - REQUESTS_NAMED} more requests`] : [];
    return {
      navigating: activities[0]?.loading ?? false,
      transfers: [
        ...(activities.some(({ loading }) => loading) ? ["a document to load"] : []),
        ...open.slice(0, REQUESTS_NAMED).map((request) => requestText(request, scanner.masker)),
        ...more,
        ...events.pending(sum("downloads")),
      ],
      work: [...new Set(activities.flatMap(({ pending }) => pending))],
      laterTimers: [...new Set(activities.flatMap(({ later }) => later))],
      askedAt,
      mutatedAt: this.mutatedAt,
      steady: drawn && isSteady(activities, drawn) && requests.lastActiveAt < drawn.askedAt,
      isUnscanned: activities.some(({ isUnscanned }) => isUnscanned),
    };
  }
}

/** Now, or in `ms`. */
async function activityOf(frame: FrameReader, patience: number, ms?: number): Promise<Activity> {
  const asked = unlessGone(
    frame.withDocument(({ probe, hearsEnds }) =>
      ms === undefined
        ? probe.call("activity", patience, hearsEnds)
        : probe.call("activityAfter", ms, patience, hearsEnds),
    ),
  ).then((one) => one ?? IDLE);
  return frame.runsApart ? ((await within(FRAME_ANSWER_MS, asked)) ?? BUSY) : asked;
}

function isSteady([main, ...others]: Activity[], { othersBefore }: DrawnFrame): boolean {
  const wasCalm = (before: Activity | undefined, at: number): boolean =>
    before?.pending.length === 0 && !before.loading && before.mutations === others[at]?.mutations;
  return main?.steady === true && othersBefore?.length === others.length && othersBefore.every(wasCalm);
}

function requestText({ method, url }: Pick<RequestEvent, "method" | "url">, masker: Masker): string {
  return `${word(method)} ${word(shorten(masker.maskUrl(url), URL_LENGTH))}`;
}

export function navigationText(request: Request | undefined, masker: Masker): string {
  return request
    ? `the page at ${requestText({ method: request.method(), url: request.url() }, masker)}`
    : "a new page";
}
