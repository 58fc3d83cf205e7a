// The two rules by which a series of polls shows that a page has settled.
import type { RequestTracker } from "../network/request-tracker.js";
import type { PollResult } from "./activity-poller.js";

/** Work hands over to other work, and a poll may fall in the gap; so it takes two calm ones, a frame apart. */
const CALM_POLLS = 2;
/** Changes from a source that the hook cannot see, such as IndexedDB, earn up to this many more. */
const CALM_POLLS_WHILE_CHANGING = 6;

/** Gives what is still awaited, or undefined once the page has settled. */
type PollJudge = (result: PollResult) => string[] | undefined;

export function byCause(): PollJudge {
  let calm = 0;
  let mutatedAt = 0;
  return (result) => {
    const pending = [...result.transfers, ...result.work];
    const changing = result.mutatedAt !== mutatedAt;
    mutatedAt = result.mutatedAt;
    calm = pending.length > 0 ? 0 : calm + (result.steady && !changing ? CALM_POLLS : 1);
    return calm >= (changing ? CALM_POLLS_WHILE_CHANGING : CALM_POLLS) ? undefined : pending;
  };
}

/** Only the time between two polls is known to have been quiet, however long each took to be answered. */
export function byQuiet(requests: Pick<RequestTracker, "lastActiveAt">, quietPeriod: number): PollJudge {
  const started = performance.now();
  let watchedSince: number | undefined;
  let calm = 0;
  return ({ transfers, askedAt, mutatedAt }) => {
    const activeAt = Math.max(mutatedAt, requests.lastActiveAt);
    const seemsQuiet = watchedSince !== undefined && performance.now() - Math.max(started, activeAt) >= quietPeriod;
    watchedSince ??= performance.now();
    // A page that was stalled may answer a poll before it runs its overdue timers.
    calm = transfers.length === 0 && askedAt - Math.max(watchedSince, activeAt) >= quietPeriod ? calm + 1 : 0;
    if (calm >= CALM_POLLS) return undefined;
    // If the wait runs out before the quiet is confirmed, nothing is pending.
    return transfers.length > 0 || seemsQuiet ? transfers : [`${quietPeriod} ms without a request or a mutation`];
  };
}
