import { asRecorded } from "../effect/text.js";
import type { FileResult } from "../flow/replay/replay.js";
import { verdictLines } from "../flow/replay/verdict-text.js";
import { ShownSecrets } from "../flow/secrets/shown.js";
import { stepText } from "../snapshot/targets/text.js";
import { documentOf } from "./document.js";

/** What the report knows of one flow. The flow itself stays out, as one that was written by hand may enter a token in clear. */
export interface ReplayedFlow extends Pick<FileResult, "path" | "passed" | "seconds" | "failures"> {
  /** Its place among the flows as they were given, from 1. */
  id: string;
  accepted: string[];
  steps: string[];
  /** How many of the steps were tried. */
  taken: number;
}

export function replayReportOf(results: FileResult[]): Iterable<string> {
  const flows = results.map(({ path, passed, seconds, failures, accepted, flow, left }, index): ReplayedFlow => {
    const shown = new ShownSecrets();
    return {
      ...{ id: String(index + 1), path, passed, seconds, failures },
      accepted: verdictLines({ accepted, failures: [] }),
      steps: flow.steps.map((step) => shown.conceal(stepText(asRecorded(step)))),
      taken: flow.steps.length - left.length,
    };
  });
  return documentOf(
    "replay",
    flows,
    results.map(({ screenshot }, index) => [String(index + 1), screenshot]),
  );
}
