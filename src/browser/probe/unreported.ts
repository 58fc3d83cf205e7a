import type { ValidationEvent } from "../../model/outcome.js";
import type { PageSignals, ScanReport } from "../../model/probe.js";

/** What the scans have found since the caller was last told. */
export class UnreportedChanges {
  signals: PageSignals = { mutations: 0, visibilityDelta: 0, stateChanges: 0 };
  newDocument = false;
  messages: string[] = [];
  repeats: string[] = [];
  validation: ValidationEvent[] = [];

  add({ signals, messages, repeats, validation }: ScanReport): void {
    this.signals.mutations += signals.mutations;
    this.signals.visibilityDelta += signals.visibilityDelta;
    this.signals.stateChanges += signals.stateChanges;
    this.messages.push(...messages);
    this.repeats.push(...repeats);
    this.validation.push(...validation);
  }
}
