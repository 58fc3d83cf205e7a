import type { Snapshot } from "../../model/line.js";
import type { EventLog } from "../events/event-log.js";
import { unlessGone } from "../frames/gone.js";
import type { PageWatchdog } from "../frames/watchdog.js";
import type { RequestTracker } from "../network/request-tracker.js";
import type { PageScanner } from "../probe/page-scanner.js";
import { within } from "../time-limit.js";
import { type DrawnFrame, nextFrame, type Watched } from "./activity-poller.js";
import { type SettleRule, settle } from "./settle.js";

/** How long a child frame may take to answer. */
const FRAME_PATIENCE_MS = 1000;

export interface Settled {
  /** What was still going on when the wait ran out. */
  pending: string[];
  /** The page as the wait left it, if that was looked at. */
  snapshot?: Snapshot;
}

/** The stretch of time whose work counts as caused by one action, or by none; and the wait for that work. */
export class Span implements Watched {
  acting = false;
  laterTimers: number[] = [];
  /** The signal of the call that is running. */
  signal: AbortSignal | undefined;
  private firstFrame: Promise<DrawnFrame> | undefined;

  constructor(
    readonly watchdog: PageWatchdog,
    readonly scanner: PageScanner,
    readonly requests: RequestTracker,
    readonly events: EventLog,
    private readonly rule: SettleRule,
  ) {}

  /** From now on, work that is already running in the page counts as earlier, and is not waited for. */
  async begin(acting: boolean): Promise<void> {
    await this.watchdog.unlessNavigating(() => this.tellProbes(acting));
    this.start(acting);
  }

  /** Begins an action's span if the page is one document in which nothing but styles can have changed. Tells whether it did. */
  async beginIfClean(): Promise<boolean> {
    const [only, other] = this.scanner.documents();
    if (!only || other) return false;
    const asked = performance.now();
    const origins = await this.watchdog.unlessNavigating(() => unlessGone(only.probe.call("beginIfClean")));
    this.scanner.ms += performance.now() - asked;
    if (!origins) return false;
    this.requests.explain(origins);
    this.start(true);
    return true;
  }

  /** Begins the span of an action that was under way before the page was watched. */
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
    if (!this.requests.spanIsEmpty || this.watchdog.navigation) return this.begin(false);
    // Calls are served in order, and a page that fails this one fails the next too.
    this.tellProbes(false).catch(() => {});
    this.start(false);
  }

  /** For an action whose last input has just been sent, and that has more to ask the page. The wait starts meanwhile. */
  startSettling(): void {
    this.firstFrame = nextFrame(this, this.rule.maxWait);
    // A failure surfaces in the wait, if it comes to that.
    this.firstFrame.catch(() => {});
  }

  /** After a refusal or an error no outcome has ended the action's span. */
  async endAction(): Promise<void> {
    if (this.acting && this.watchdog.responsive) await this.begin(false);
  }

  /** Waits for what the span caused. */
  async settle(maxWait = this.rule.maxWait): Promise<Settled> {
    const deadline = performance.now() + maxWait;
    const { firstFrame } = this;
    this.firstFrame = undefined;
    const pending = await settle(this, { ...this.rule, maxWait }, firstFrame);
    if (pending.length > 0 || this.rule.settle === "quiet") return { pending };
    // Only a scan finds a frame that the action added, or a listener that awaits the end of an animation.
    const known = new Map(this.scanner.documents().map((document) => [document, document.hearsEnds]));
    const snapshot = await this.snapshot();
    const left = deadline - performance.now();
    const mayGoOn = this.scanner.documents().some((one) => !known.has(one) || (one.hearsEnds && !known.get(one)));
    return mayGoOn && left > 0 ? this.settle(left) : { pending, snapshot };
  }

  /** For an action with several parts: the page once the last part has had its effect. */
  async settledSnapshot(): Promise<Snapshot> {
    return (await this.settle()).snapshot ?? this.scanner.latest("check");
  }

  /** The page as it is now. Input nearly always restyles something, so asking whether it did would only add a round trip. */
  snapshot(): Promise<Snapshot> {
    return this.scanner.latest(this.acting ? "scan" : "check");
  }

  private tellProbes(acting: boolean): Promise<unknown> {
    return Promise.all(
      this.scanner.documents().map(async ({ probe }, index) => {
        const begun = unlessGone(probe.call("begin", acting));
        this.requests.explain((await (index === 0 ? begun : within(FRAME_PATIENCE_MS, begun))) ?? []);
      }),
    );
  }

  private start(acting: boolean): void {
    this.requests.beginSpan(acting);
    this.events.beginSpan(acting);
    this.acting = acting;
    this.firstFrame = undefined;
  }
}
