import type { Outcome } from "../../index.js";
import { controlText } from "../graph/labels.js";
import { blankReport, type JobReport, type RequestCause } from "../protocol/queue.js";
import type { Held, HoldReason } from "../protocol/result.js";
import type { AppRequest } from "../safety/request.js";
import type { Situation } from "../safety/rules.js";
import { revealedBy } from "./revealed.js";

/** Of the controls that one action reveals or removes, this many are named. */
const CONTROLS_NAMED = 40;

/** The job that a lane is doing, and the report that it is writing. */
export class CurrentJob {
  role = "";
  signal: AbortSignal = new AbortController().signal;
  /** What the requests that now begin are put down to. */
  cause: RequestCause = { description: "open the start page" };
  report = blankReport();
  /** What decides whether those requests may leave. Only this class begins and ends its dry run. */
  readonly situation: Situation = {};
  /** A write of its own action has left. The record of the traffic may learn of that later than the app does. */
  hasWritten = false;

  /** `reason` is why it was held back, if it was. */
  noteRequest(request: AppRequest, isWrite: boolean, reason: HoldReason | undefined): void {
    const { signingIn } = this.situation;
    if (typeof signingIn === "object") signingIn.note(request, reason !== undefined);
    this.hasWritten ||= isWrite && !reason && this.cause.action !== undefined;
  }

  hold(held: Omit<Held, "role">): void {
    if (this.report.held.some(({ what }) => what === held.what)) return;
    this.report.held.push({ state: this.cause.state, ...held, role: this.role });
  }

  /** Adds the controls that a step has revealed or removed to the report. */
  noteControls(outcome: Outcome): void {
    const { action } = this.report;
    action.appeared = [...action.appeared, ...revealedBy(outcome).map(controlText)].slice(0, CONTROLS_NAMED);
    action.vanished = [...action.vanished, ...outcome.diff.removed.map(controlText)].slice(0, CONTROLS_NAMED);
  }

  /** A mere confirmation gives way to any other reason, as its dry run may end with its step. */
  beginDryRun(reason: HoldReason | undefined): void {
    const { dryRun = "write" } = this.situation;
    if (reason && dryRun === "write") Object.assign(this.situation, { dryRun: reason });
  }

  /** A confirmation may have been a cookie notice, so its dry run ends once the step has nothing left to send. */
  endStep({ settled, laterTimers }: Outcome): void {
    if (this.situation.dryRun === "write" && settled && laterTimers.length === 0)
      Object.assign(this.situation, { dryRun: undefined });
  }

  /** Call it when the page has gone, and so can send nothing more. */
  endPage(): void {
    Object.assign(this.situation, { dryRun: undefined, permits: [] });
  }

  /** Ends the report. What happens from now on goes into the next. */
  takeReport(): JobReport {
    const { report } = this;
    [this.report, this.hasWritten] = [blankReport(), false];
    return report;
  }
}
