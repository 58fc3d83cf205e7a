import { judge } from "../change/verdict.js";
import type { Snapshot } from "../model/line.js";
import type { ChangeResult, Outcome, PageEvents, Thresholds } from "../model/outcome.js";
import type { EventLog } from "./events/event-log.js";
import type { PageWatchdog } from "./frames/watchdog.js";
import type { RequestTracker } from "./network/request-tracker.js";
import type { PageScanner } from "./probe/page-scanner.js";
import { navigationText } from "./settle/activity-poller.js";
import type { Settled, Settler } from "./settle/settler.js";

interface Check extends Pick<Outcome, "pending" | "laterTimers"> {
  snapshot: Snapshot;
  change: ChangeResult;
  events: PageEvents;
  /** Messages that the action put up, whether or not the page showed them before. */
  repeats: string[];
}

/** Collects the signals and events since its baseline, and gives the verdict on them. */
export class ChangeChecker {
  private controlsBefore = 0;

  constructor(
    private readonly watchdog: PageWatchdog,
    private readonly scanner: PageScanner,
    private readonly requests: RequestTracker,
    private readonly events: EventLog,
    private readonly settler: Settler,
    private readonly thresholds: Thresholds,
  ) {}

  /** Judges what has happened since the last check, up to the snapshot that a wait ended with, or else up to now. */
  async check(settled: Settled = { pending: [] }): Promise<Check> {
    const { watchdog, scanner, settler } = this;
    this.events.rethrow();
    const snapshot = settled.snapshot ?? (await settler.snapshot());
    const view = settler.acting && !watchdog.navigation ? scanner.view() : [];
    if (settler.acting || this.requests.anyStarted) await settler.end();
    const { events: requests, caused } = this.requests.take();
    const { signals, newDocument, messages, repeats, validation } = scanner.takeUnreported();
    const elementCountDelta = Math.abs(scanner.controls.size - this.controlsBefore);
    this.controlsBefore = scanner.controls.size;
    const isNavigating = settled.pending.length === 0 && watchdog.navigation;
    return {
      snapshot,
      change: judge({ ...signals, networkRequests: caused, elementCountDelta }, newDocument, this.thresholds),
      events: { ...this.events.take(), requests, messages, validation, view },
      repeats,
      pending: isNavigating ? [navigationText(watchdog.navigation, scanner.masker)] : settled.pending,
      laterTimers: settler.takeLaterTimers(),
    };
  }

  /** Makes the page as it was last scanned the baseline. Events are kept, as a reading does not tell them. */
  async rebase(): Promise<void> {
    const { scanner, requests, settler } = this;
    scanner.dropSignals();
    this.controlsBefore = scanner.controls.size;
    if (requests.anyStarted && !settler.acting) await settler.begin(false);
    requests.dismiss();
  }
}
