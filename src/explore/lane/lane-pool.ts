import type { Pace } from "../../browser/network/rate-limiter.js";
import { untilAborted } from "../../browser/time-limit.js";
import type { Job, JobReport, RunConfig } from "../protocol/queue.js";
import { Lane, type LaneSetup } from "./lane.js";
import type { BrowserChoice } from "./network/guarded-browser.js";
import { TimerPolicy } from "./timer-policy.js";

/** The lanes of one process: as many as it is given jobs at once. */
export class LanePool {
  private readonly setup: LaneSetup;
  /** The last has been free for the shortest time. */
  private idle: Lane[] = [];
  private readonly closings: Promise<void>[] = [];

  constructor(config: RunConfig, browser: BrowserChoice, pace: Pace) {
    this.setup = { config, browser, pace, timers: new TimerPolicy(), pictured: new Set(), plainLinks: new Set() };
  }

  async do(job: Job, signal: AbortSignal): Promise<JobReport> {
    signal.throwIfAborted();
    const lane = this.idle.findLast((one) => one.isPlacedFor(job)) ?? this.idle.at(-1) ?? new Lane(this.setup);
    this.idle = this.idle.filter((one) => one !== lane);
    try {
      // Not every call into the browser heeds a signal, so a lane that is stopped is given up.
      const report = await untilAborted(lane.do(job, signal), signal);
      this.idle.push(lane);
      return report;
    } catch (error) {
      this.closings.push(lane.close());
      throw error;
    }
  }

  /** Call it when no job is under way. */
  async close(): Promise<void> {
    await Promise.all([...this.closings.splice(0), ...this.idle.splice(0).map((lane) => lane.close())]);
  }
}
