import { setTimeout as sleep } from "node:timers/promises";
import type { Pace } from "../browser/network/rate-limiter.js";
import { LanePool } from "../explore/lane/lane-pool.js";
import type { BrowserChoice } from "../explore/lane/network/guarded-browser.js";
import type { Job, JobReport, Queue, RunConfig } from "../explore/protocol/queue.js";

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

/** Does jobs in this process. */
export class InProcessQueue implements Queue {
  private readonly lanes: LanePool;

  constructor(
    config: RunConfig,
    browser: BrowserChoice,
    readonly capacity: number,
  ) {
    this.lanes = new LanePool(config, browser, localPace());
  }

  run(job: Job, signal: AbortSignal): Promise<JobReport> {
    return this.lanes.do(job, signal);
  }

  close(): Promise<void> {
    return this.lanes.close();
  }
}
