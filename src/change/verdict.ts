import type { ChangeResult, Signals, Thresholds } from "../model/outcome.js";

export const DEFAULT_THRESHOLDS: Thresholds = { mutationThreshold: 50, visibilityThreshold: 10 };

export function judge(signals: Signals, newDocument: boolean, thresholds: Thresholds): ChangeResult {
  const sweeping =
    newDocument ||
    signals.mutations > thresholds.mutationThreshold ||
    signals.visibilityDelta > thresholds.visibilityThreshold;
  const changed = sweeping || Object.values(signals).some((signal) => signal !== 0);
  return { changed, verdict: sweeping ? "full-scan" : changed ? "scan" : "skip", signals };
}
