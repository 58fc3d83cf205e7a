import { estimateTokens, type Observer, type Outcome } from "../../../index.js";
import type { CurrentJob } from "../current-job.js";

/** Adds the scans and the tokens of one observer to the report of the job that is running. */
export class CostMeter {
  private counted: Observer["stats"];

  constructor(
    private readonly observer: Observer,
    private readonly job: CurrentJob,
  ) {
    this.counted = observer.stats;
  }

  /** Counts the scans since the last call. */
  countScans(): void {
    const { stats } = this.observer;
    for (const key of ["skips", "scans", "fullScans"] as const)
      this.job.report.costs[key] += stats[key] - this.counted[key];
    this.counted = stats;
  }

  /** `whole` is the size in tokens of the reading that the outcome has made unnecessary. */
  countTokens({ text }: Outcome, whole: number): void {
    const { costs } = this.job.report;
    const told = Math.min(whole, estimateTokens(text));
    costs.tokensRead += told;
    costs.tokensSaved += whole - told;
  }
}
