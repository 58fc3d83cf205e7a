import { within } from "../../browser/time-limit.js";
import { PagedeltaError } from "../../index.js";
import {
  blankReport,
  hasWritten,
  isBusy,
  type JobReport,
  mayHaveChanged,
  type Queue,
  type Work,
} from "../protocol/queue.js";
import type { TabState } from "../protocol/task.js";
import { BackOff } from "./back-off.js";
import type { Run } from "./run.js";

/** How soon a worker that has just joined is given something to do. */
const CAPACITY_CHECK_MS = 250;
/** Under a limit on requests, more lanes would only wait longer for their turns, until their pages time out. */
const LONGEST_TURN_MS = 2000;

/** Starts a task, if there is one. `tabState` is that of a lane that has become free, and the task gives the next such. */
type Starter = (underWay: number, tabState: TabState | undefined) => Promise<TabState | undefined> | undefined;

/** The one loop: it keeps a queue as busy as the queue and the app can bear. */
export class Dispatcher {
  private readonly backOff: BackOff;

  /** `patience` is how long the app may answer nothing at all before that is an error, in ms. */
  constructor(
    private readonly run: Run,
    private readonly queue: Queue,
    private readonly patience = Number.POSITIVE_INFINITY,
  ) {
    this.backOff = new BackOff(run);
  }

  private get width(): number {
    const { concurrency = Number.POSITIVE_INFINITY } = this.run.settings;
    return Math.min(concurrency, this.queue.capacity, Math.ceil(LONGEST_TURN_MS / this.backOff.gap));
  }

  /**
   * Starts tasks until none is under way and none is left. No more are started than lanes are free, so the lane that
   * gets a task is mostly the one that it was chosen for. After a failure, those under way are still waited for.
   */
  async drain(signal: AbortSignal, first: TabState | undefined, start: Starter): Promise<void> {
    const tabStates = [first];
    const failures: unknown[] = [];
    const underWay = new Set<Promise<unknown>>();
    for (;;) {
      while (failures.length === 0 && !signal.aborted && underWay.size < this.width) {
        const task = start(underWay.size, tabStates.shift());
        if (!task) break;
        const ended: Promise<unknown> = task
          .then((tabState) => tabStates.push(tabState))
          .catch((error: unknown) => failures.push(error))
          .finally(() => underWay.delete(ended));
        underWay.add(ended);
      }
      if (underWay.size === 0) break;
      await within(CAPACITY_CHECK_MS, Promise.race(underWay));
    }
    if (failures.length > 0) throw failures.find((failure) => failure !== signal.reason) ?? signal.reason;
    signal.throwIfAborted();
  }

  /** Has some work done, and again for as long as the app turns it away, unless that would repeat a write. */
  async report(work: Work, signal: AbortSignal): Promise<JobReport> {
    const { backOff, queue, run } = this;
    const tries = { isStart: work.kind === "enter", isFirst: true, refusals: new Map<string, number>() };
    let earlier: JobReport | undefined;
    let answeredAt = Date.now();
    for (;;) {
      const round = await backOff.passed(signal);
      const job = { ...work, gap: backOff.gap, again: !tries.isFirst };
      const report = (await queue.run(job, signal)) ?? lostReport();
      for (const secret of report.secrets) run.masker.addSecret(secret);
      const isTurnedAway = backOff.judge(report, round, tries);
      const hasAnswered = report.exchanges.some(({ response, turnedAway }) => response && !turnedAway);
      // What the app did answer has happened, and may not happen again.
      report.exchanges.unshift(...(earlier?.exchanges.filter(({ turnedAway }) => !turnedAway) ?? []));
      report.renewals += earlier?.renewals ?? 0;
      report.mined.unshift(...(earlier?.mined ?? []));
      report.recordings.unshift(...(earlier?.recordings ?? []));
      const isCutOff = report.exchanges.some(({ turnedAway, response }) => turnedAway && !response);
      // The error page of a gateway, or of the browser, is no part of the app.
      report.sightings = report.sightings.filter(
        ({ view: { page } }) => !isBusy(page.status) && (Boolean(page.status) || !isCutOff),
      );
      // The way to whatever such a page shows would send the write again.
      if (report.exchanges.some((one) => one.turnedAway && mayHaveChanged(one))) report.sightings = [];
      if (!isTurnedAway || hasWritten(report.exchanges)) return report;
      if (hasAnswered) answeredAt = Date.now();
      if (Date.now() - answeredAt > this.patience)
        throw new PagedeltaError("unreachable", `${new URL(run.config.startUrl).origin} has stopped answering.`);
      earlier = report;
      tries.isFirst = false;
    }
  }
}

function lostReport(): JobReport {
  const report = blankReport();
  return {
    ...report,
    ending: "ends-browser",
    action: { ...report.action, error: "Each worker that took it was lost." },
  };
}
