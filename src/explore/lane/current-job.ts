import { blankReport, type Cause, type Held, type JobReport } from "../protocol/queue.js";
import type { HoldReason } from "../protocol/result.js";
import type { Situation } from "../safety/rules.js";

/** The job that a lane is doing, and the report that it is writing. */
export class CurrentJob {
  role = "";
  signal: AbortSignal = new AbortController().signal;
  /** What the requests that now begin are put down to. */
  cause: Cause = { description: "open the start page" };
  report = blankReport();
  /** What decides whether those requests may leave. */
  readonly situation: Situation = {};

  hold(held: Omit<Held, "role">): void {
    if (this.report.held.some(({ what }) => what === held.what)) return;
    this.report.held.push({ state: this.cause.state, ...held, role: this.role });
  }

  /** A mere confirmation gives way to any other reason, as its dry run may end with its step. */
  beginDryRun(reason: HoldReason | undefined): void {
    const { dryRun = "write" } = this.situation;
    if (reason && dryRun === "write") this.situation.dryRun = reason;
  }

  /** Ends the report. What happens from now on goes into the next. */
  takeReport(): JobReport {
    const { report } = this;
    this.report = blankReport();
    return report;
  }
}
