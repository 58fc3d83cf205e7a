import type { Brief, Job, Report } from "../queue.js";
import { untilAborted } from "../until-aborted.js";
import type { Pace } from "./gate.js";
import type { BrowserChoice } from "./guarded-browser.js";
import type { Commons } from "./kit.js";
import { Lane } from "./lane.js";
import { Patience } from "./patience.js";

/** The lanes of one process: as many as it is given jobs at once. */
export class Crew {
  private readonly commons: Commons;
  /** The last has been free for the shortest time. */
  private idle: Lane[] = [];
  private readonly closings: Promise<void>[] = [];

  constructor(brief: Brief, browser: BrowserChoice, pace: Pace) {
    this.commons = { brief, browser, pace, patience: new Patience(), pictured: new Set() };
  }

  async do(job: Job, signal: AbortSignal): Promise<Report> {
    signal.throwIfAborted();
    const lane = this.idle.findLast((one) => one.isPlacedFor(job)) ?? this.idle.at(-1) ?? new Lane(this.commons);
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
