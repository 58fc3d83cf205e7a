import { setTimeout as sleep } from "node:timers/promises";
import type { Snapshot } from "../../model/line.js";
import type { RequestOrigin } from "../../model/probe.js";
import type { EventLog } from "../events/event-log.js";
import { unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { RequestTracker } from "../network/request-tracker.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Probe } from "../probe/probe.js";
import { within } from "../time-limit.js";
import { ActivityPoller, byCause, byQuiet, type DrawnFrame } from "./activity-poller.js";

const POLL_MS = 10;
/** A page cannot settle while it waits for a reply, so until that comes it is asked this seldom. */
const REPLY_POLL_MS = 250;
/** A page that is not being drawn has no next frame. */
const NEXT_FRAME_MS = 50;
/** How long a child frame may take to answer. */
const FRAME_PATIENCE_MS = 1000;

/** A page that shows nothing gets this many times the usual wait, for as long as it works. */
const BLANK_WAITS = 10;
/** It is taken to be empty after this many calm looks. A busy page answers each more slowly, and so gets longer. */
const BLANK_LOOKS = { calm: 10, apartMs: 50 };

const isBlank = ({ lines }: Snapshot): boolean => lines.every(({ pieces }) => pieces.length === 0);

export interface Settled {
  /** What was still going on when the wait ran out. */
  pending: string[];
  /** The page as the wait left it, if that was looked at. */
  snapshot?: Snapshot;
}

interface SettleRule {
  settle: "cause" | "quiet";
  maxWait: number;
  quietPeriod: number;
}

/** Divides time into periods, each an action or the pause between two, and waits for the work that a period caused. */
export class Settler {
  acting = false;
  private firstFrame: Promise<DrawnFrame> | undefined;
  private laterTimers: number[] = [];

  constructor(
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly requests: RequestTracker,
    private readonly events: EventLog,
    private readonly rule: SettleRule,
  ) {}

  get hasSentRequest(): boolean {
    return this.requests.anyStarted;
  }

  /** The period has sent a request or set a long timer, so the page may yet react. */
  get mayBeAtWork(): boolean {
    return this.hasSentRequest || this.laterTimers.length > 0;
  }

  takeLaterTimers(): number[] {
    return this.laterTimers.splice(0);
  }

  /** From now on, work that is already running in the page counts as earlier, and is not waited for. */
  async begin(acting: boolean): Promise<void> {
    await this.watchdog.unlessNavigating(() => this.tellProbes((probe) => probe.call("begin", acting)));
    this.start(acting);
  }

  /** Begins an action's period if nothing but styles can have changed in any document, and tells whether it did. */
  async beginIfClean(): Promise<boolean> {
    const asked = performance.now();
    const answers = await this.watchdog.unlessNavigating(() => this.tellProbes((probe) => probe.call("beginIfClean")));
    this.scanner.ms += performance.now() - asked;
    const isClean = answers?.length === [...this.scanner.main.frames()].length && answers.every(Boolean);
    if (isClean) this.start(true);
    else if (answers?.includes(true)) await this.begin(false);
    return isClean;
  }

  /** Begins the period of an action that was under way before the page was watched. */
  async join(): Promise<void> {
    this.start(true);
    await this.scanner.refresh("full");
    const joined = this.scanner
      .documents()
      .map(({ probe }) => within(FRAME_PATIENCE_MS, unlessGone(probe.call("joinAction"))));
    await Promise.all(joined);
  }

  /** Like `begin`, for the pause after an outcome. The probes' answer matters only if there are requests to explain. */
  async end(): Promise<void> {
    if (this.requests.anyStarted || this.watchdog.navigation) return this.begin(false);
    // Calls are served in order, and a page that fails this one fails the next too.
    this.tellProbes((probe) => probe.call("begin", false)).catch(() => {});
    this.start(false);
  }

  /** For an action whose last input has just been sent, and that has more to ask the page. The wait starts meanwhile. */
  startSettling(): void {
    this.firstFrame = this.nextFrame(this.rule.maxWait);
    // A failure surfaces in the wait, if it comes to that.
    this.firstFrame.catch(() => {});
  }

  /** After a refusal or an error no outcome has ended the action's period. */
  async endAction(): Promise<void> {
    if (this.acting && this.watchdog.responsive) await this.begin(false);
  }

  /** Waits for what the period caused. An app that has drawn nothing yet may be at work in ways that no hook sees. */
  async settle(): Promise<Settled> {
    const { rule, requests, watchdog, scanner } = this;
    const deadline = performance.now() + rule.maxWait * BLANK_WAITS;
    let settled = await this.settleWithin(rule.maxWait);
    for (let calm = 0; calm < BLANK_LOOKS.calm && performance.now() < deadline; ) {
      if (!requests.anyScripted || watchdog.navigation || !isBlank(settled.snapshot ?? (await this.snapshot()))) break;
      const [since, mutations] = [performance.now(), scanner.mutations];
      await sleep(BLANK_LOOKS.apartMs);
      settled = await this.settleWithin(rule.maxWait);
      const isAtWork = settled.pending.length > 0 || requests.lastActiveAt > since || scanner.mutations !== mutations;
      calm = isAtWork ? 0 : calm + 1;
    }
    return settled;
  }

  async settleWithin(maxWait = this.rule.maxWait): Promise<Settled> {
    const deadline = performance.now() + maxWait;
    const { firstFrame } = this;
    this.firstFrame = undefined;
    const pending = await this.poll(maxWait, firstFrame);
    if (pending.length > 0 || this.rule.settle === "quiet") return { pending };
    // Only a scan finds a frame that the action added, or a listener that awaits the end of an animation.
    const known = new Map(this.scanner.documents().map((document) => [document, document.hearsEnds]));
    const snapshot = await this.snapshot();
    const left = deadline - performance.now();
    const mayGoOn = this.scanner.documents().some((one) => !known.has(one) || (one.hearsEnds && !known.get(one)));
    return mayGoOn && left > 0 ? this.settleWithin(left) : { pending, snapshot };
  }

  /** For an action with several parts: the page once the last part has had its effect. */
  async settledSnapshot(): Promise<Snapshot> {
    return (await this.settleWithin()).snapshot ?? this.scanner.latest("check");
  }

  /** The page as it is now. Input nearly always restyles something, so asking whether it did would only add a round trip. */
  snapshot(): Promise<Snapshot> {
    return this.scanner.latest(this.acting ? "scan" : "check");
  }

  /** Gives what was still pending if the wait ran out, and otherwise nothing. `first` has been asked since the last input. */
  private async poll(maxWait: number, first: Promise<DrawnFrame> | undefined): Promise<string[]> {
    const { watchdog, requests, rule } = this;
    const poller = new ActivityPoller(watchdog, this.scanner, requests, this.events, rule.settle === "cause");
    const judge = rule.settle === "cause" ? byCause() : byQuiet(requests, rule.quietPeriod);
    const started = performance.now();
    const lastChance = started + Math.max(watchdog.limits.navigationTimeout, maxWait);
    let deadline = started + maxWait;
    const patience = (): number => Math.max(0, deadline - performance.now());
    for (let pending: string[] | undefined = [], asked = first; ; asked = undefined) {
      if (pending.length > 0) await pause(poller, deadline);
      const drawn: DrawnFrame | undefined =
        pending.length > 0 ? undefined : await (asked ?? this.nextFrame(patience()));
      watchdog.signal?.throwIfAborted();
      const result = await poller.take(patience(), drawn);
      const now = performance.now();
      this.laterTimers = result.laterTimers ?? this.laterTimers;
      // A navigation has its own limit, and the new page gets the whole wait.
      if (result.navigating) deadline = Math.min(lastChance, now + Math.max(maxWait, POLL_MS));
      pending = judge(result);
      if (!pending || now >= deadline) return pending ?? [];
    }
  }

  /** Transitions, scroll events and resize observers all start with a frame. */
  private async nextFrame(patience: number): Promise<DrawnFrame> {
    const askedAt = performance.now();
    const [main, ...others] = this.scanner.main.frames();
    const ask = (frame: FrameReader | undefined, method: "activity" | "activityAfterFrame") => {
      const asked = frame?.document?.probe.call(method, patience, frame.document.hearsEnds);
      return asked && within(NEXT_FRAME_MS, unlessGone(asked));
    };
    // A message to another process may still be on its way after one frame.
    const areLocal = !others.some(({ runsApart }) => runsApart);
    const [activity, othersBefore] = await Promise.all([
      ask(main, "activityAfterFrame"),
      areLocal ? Promise.all(others.map((frame) => ask(frame, "activity"))) : undefined,
    ]);
    return { askedAt, activity, othersBefore };
  }

  /** Tells for each probe whether it has begun a period. */
  private tellProbes(begin: (probe: Probe) => Promise<RequestOrigin[] | null>): Promise<boolean[]> {
    return Promise.all(
      this.scanner.documents().map(async ({ probe }, index) => {
        const begun = unlessGone(begin(probe));
        const origins = await (index === 0 ? begun : within(FRAME_PATIENCE_MS, begun));
        this.requests.explain(origins ?? []);
        return Boolean(origins);
      }),
    );
  }

  private start(acting: boolean): void {
    this.requests.beginPeriod(acting);
    this.events.beginPeriod(acting);
    this.acting = acting;
    this.firstFrame = undefined;
  }
}

async function pause(poller: ActivityPoller, deadline: number): Promise<void> {
  const until = Math.min(deadline, performance.now() + REPLY_POLL_MS);
  do await sleep(POLL_MS);
  while (poller.awaitsReply && performance.now() < until);
}
