import { SAMPLE_WORD } from "../../graph/patterns.js";
import type { Safety } from "../../safety/rules.js";
import type { CurrentJob } from "../current-job.js";

/** Answers one of the browser's own dialogs. Where a yes may do harm, it is given only in a dry run. */
export function answerTo(
  { type, message }: { type: string; message: string },
  job: CurrentJob,
  safety: Safety,
): boolean | string {
  const isQuestion = (type === "confirm" || type === "prompt") && !job.situation.signingIn;
  const reason = isQuestion ? safety.ofDialog(message, job.situation.language) : undefined;
  if (reason && reason !== "write") job.hold({ what: `the dialog ${JSON.stringify(message)}`, reason });
  if (reason && !safety.allowsDryRun(reason)) return false;
  job.beginDryRun(reason);
  return type !== "prompt" || SAMPLE_WORD;
}
