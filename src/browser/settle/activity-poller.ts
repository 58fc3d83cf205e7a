// Polls of a page, and the two rules by which a series of them shows that it has settled.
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
import type { PageScanner } from "../probe/page-scanner.js";
import { within } from "../time-limit.js";

/** A cross-site frame that is slower than this to answer is busy, and is asked again in the next round. */
const FRAME_ANSWER_MS = 250;
const REQUESTS_NAMED = 3;
const URL_LENGTH = 100;

interface PollResult {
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
}

/** What the main frame was doing once it had been drawn. */
export interface DrawnFrame {
  askedAt: number;
  /** Absent if it was not drawn. */
  activity?: Activity;
  /** What the other frames were doing before that. Absent if one of them is in another process. */
  othersBefore?: (Activity | undefined)[];
}

const IDLE: Activity = { pending: [], later: [], requests: [], loading: false, mutations: 0, downloads: 0 };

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
  async take(patience: number, drawn?: DrawnFrame): Promise<PollResult> {
    const { watchdog, scanner, requests, events } = this;
    const askedAt = drawn?.askedAt ?? performance.now();
    const activities = await watchdog.unlessNavigating(() => this.askFrames(patience, drawn?.activity));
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
    };
  }

  private askFrames(patience: number, ofMain: Activity | undefined): Promise<Activity[]> {
    const { main } = this.scanner;
    const busy: Activity = { ...IDLE, pending: ["a frame that does not answer"] };
    return Promise.all(
      [...main.frames()].map(async (frame) => {
        if (frame === main && ofMain) return ofMain;
        const asked = unlessGone(
          frame.withDocument(({ probe, hearsEnds }) => probe.call("activity", patience, hearsEnds)),
        ).then((one) => one ?? IDLE);
        return frame.runsApart ? ((await within(FRAME_ANSWER_MS, asked)) ?? busy) : asked;
      }),
    );
  }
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

/** Work hands over to other work, and a poll may fall in the gap; so it takes two calm ones, a frame apart. */
const CALM_POLLS = 2;
/** Changes from a source that the hook cannot see, such as IndexedDB, earn up to this many more. */
const CALM_POLLS_WHILE_CHANGING = 6;

/** Gives what is still awaited, or undefined once the page has settled. */
type PollJudge = (result: PollResult) => string[] | undefined;

export function byCause(): PollJudge {
  let calm = 0;
  let mutatedAt = 0;
  return (result) => {
    const pending = [...result.transfers, ...result.work];
    const changing = result.mutatedAt !== mutatedAt;
    mutatedAt = result.mutatedAt;
    calm = pending.length > 0 ? 0 : calm + (result.steady && !changing ? CALM_POLLS : 1);
    return calm >= (changing ? CALM_POLLS_WHILE_CHANGING : CALM_POLLS) ? undefined : pending;
  };
}

/** Only the time between two polls is known to have been quiet, however long each took to be answered. */
export function byQuiet(requests: Pick<RequestTracker, "lastActiveAt">, quietPeriod: number): PollJudge {
  const started = performance.now();
  let watchedSince: number | undefined;
  let calm = 0;
  return ({ transfers, askedAt, mutatedAt }) => {
    const activeAt = Math.max(mutatedAt, requests.lastActiveAt);
    const seemsQuiet = watchedSince !== undefined && performance.now() - Math.max(started, activeAt) >= quietPeriod;
    watchedSince ??= performance.now();
    // A page that was stalled may answer a poll before it runs its overdue timers.
    calm = transfers.length === 0 && askedAt - Math.max(watchedSince, activeAt) >= quietPeriod ? calm + 1 : 0;
    if (calm >= CALM_POLLS) return undefined;
    // If the wait runs out before the quiet is confirmed, nothing is pending.
    return transfers.length > 0 || seemsQuiet ? transfers : [`${quietPeriod} ms without a request or a mutation`];
  };
}
