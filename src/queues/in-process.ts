import { setTimeout as sleep } from "node:timers/promises";
import { Crew } from "../explore/lane/crew.js";
import type { Pace } from "../explore/lane/gate.js";
import type { BrowserChoice } from "../explore/lane/guarded-browser.js";
import type { Brief, Job, Queue, Report } from "../explore/queue.js";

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
  private readonly crew: Crew;

  constructor(
    brief: Brief,
    browser: BrowserChoice,
    readonly capacity: number,
  ) {
    this.crew = new Crew(brief, browser, localPace());
  }

  run(job: Job, signal: AbortSignal): Promise<Report> {
    return this.crew.do(job, signal);
  }

  close(): Promise<void> {
    return this.crew.close();
  }
}
