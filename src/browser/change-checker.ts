import { judge } from "../change/verdict.js";
import type { Snapshot } from "../model/line.js";
import type { ChangeResult, PageEvents, Thresholds } from "../model/outcome.js";
import { UnreportedChanges } from "./probe/unreported.js";
import type { Span } from "./settle/span.js";

export interface Check {
  snapshot: Snapshot;
  change: ChangeResult;
  events: PageEvents;
  /** Messages that the action put up, whether or not the page showed them before. */
  repeats: string[];
}

/** Collects the signals and events since its baseline, and gives the verdict on them. */
export class ChangeChecker {
  private baseline = { document: 0, controls: 0 };

  constructor(
    private readonly span: Span,
    private readonly thresholds: Thresholds,
  ) {}

  /** Judges what has happened since the last check, up to a snapshot just taken, or else up to now. */
  async check(latest?: Snapshot): Promise<Check> {
    const { span } = this;
    const { scanner, watchdog } = span;
    const snapshot = latest ?? (await span.snapshot());
    const view = span.acting && !watchdog.navigation ? scanner.view() : [];
    if (span.acting || !span.requests.spanIsEmpty) await span.end();
    const { events: requests, caused } = span.requests.take();
    const { signals, newDocument } = scanner.unreported;
    const elementCountDelta = Math.abs(scanner.controls.size - this.baseline.controls);
    const change = judge({ ...signals, networkRequests: caused, elementCountDelta }, newDocument, this.thresholds);
    const { messages, repeats, validation } = scanner.unreported;
    scanner.unreported = new UnreportedChanges();
    this.baseline = { document: snapshot.document, controls: scanner.controls.size };
    return { snapshot, change, repeats, events: { ...span.events.take(), requests, messages, validation, view } };
  }

  /** Makes the page as it was last scanned the baseline. Events are kept, as a reading does not tell them. */
  async rebase(): Promise<void> {
    const { span } = this;
    const { scanner, requests } = span;
    const { messages, validation } = scanner.unreported;
    scanner.unreported = Object.assign(new UnreportedChanges(), { messages, validation });
    this.baseline = { document: scanner.snapshot?.document ?? 0, controls: scanner.controls.size };
    if (!requests.spanIsEmpty && !span.acting) await span.begin(false);
    requests.dismiss();
  }
}
