import { untilAborted, within } from "../browser/time-limit.js";
import { PagedeltaError } from "../index.js";

/** Clients give up on a call after a minute or so. */
const TIME_LIMIT_MS = 30_000;

/** Stops waiting when the time is up or the call is cancelled, since a page that hangs would hold its tab's turn for ever. */
export async function withinTimeLimit<T>(what: string, job: Promise<T>, signal: AbortSignal): Promise<T> {
  const ended = await within(
    TIME_LIMIT_MS,
    untilAborted(job, signal).then((result) => ({ result })),
  );
  if (!ended) throw new PagedeltaError("unresponsive", `${what} did not end within ${TIME_LIMIT_MS / 1000} s.`);
  return ended.result;
}
