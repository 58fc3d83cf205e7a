import { setTimeout as sleep } from "node:timers/promises";
import type { Pace } from "../browser/network/rate-limiter.js";
import { untilAborted } from "../browser/time-limit.js";
import { Lane, type LaneSetup } from "../explore/lane/lane.js";
import type { BrowserChoice } from "../explore/lane/network/guarded-browser.js";
import { TimerPolicy } from "../explore/lane/timer-policy.js";
import type { Job, JobReport, Queue, RunConfig } from "../explore/protocol/queue.js";

/** A job that has sent a write gets this long to end after a stop. Without its report, a resumed run sends the write again. */
const FINISH_MS = 20_000;

/** For the lanes of one process. */
export function localPace(): Pace {
  let last = Promise.resolve(0);
  return async (gap) => {
    // Counted from when the turn before really came, so that a late timer does not bunch two requests.
    last = last.then(async (before) => {
      await sleep(Math.max(0, Math.ceil(before + gap - Date.now())), undefined, { ref: false });
      return Date.now();
    });
    await last;
  };
}

/** Does jobs in this process, in as many lanes as it is given jobs at once. */
export class InProcessQueue implements Queue {
  private readonly setup: LaneSetup;
  /** The last has been free for the shortest time. */
  private idle: Lane[] = [];
  private readonly closings: Promise<void>[] = [];

  constructor(
    config: RunConfig,
    browser: BrowserChoice,
    readonly capacity: number,
    pace = localPace(),
  ) {
    this.setup = { config, browser, pace, timers: new TimerPolicy(), pictured: new Set() };
  }

  async run(job: Job, signal: AbortSignal): Promise<JobReport> {
    signal.throwIfAborted();
    const lane = this.idle.findLast((one) => one.isPlacedFor(job)) ?? this.idle.at(-1) ?? new Lane(this.setup);
    this.idle = this.idle.filter((one) => one !== lane);
    const givenUp = new AbortController();
    const giveUp = (): void => givenUp.abort(signal.reason);
    const stop = (): void => void (lane.hasWritten ? setTimeout(giveUp, FINISH_MS).unref() : giveUp());
    signal.addEventListener("abort", stop, { once: true });
    let report: JobReport | undefined;
    try {
      // Not every call into the browser heeds a signal, so a lane that is stopped is given up.
      report = await untilAborted(lane.do(job, givenUp.signal), givenUp.signal);
      return report;
    } finally {
      signal.removeEventListener("abort", stop);
      if (report && !signal.aborted) this.idle.push(lane);
      else this.closings.push(lane.close());
    }
  }

  /** Call it when no job is under way. */
  async close(): Promise<void> {
    await Promise.all([...this.closings.splice(0), ...this.idle.splice(0).map((lane) => lane.close())]);
  }
}
