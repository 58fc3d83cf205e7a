import { setTimeout as sleep } from "node:timers/promises";
import { ActivityPoller, type DrawnFrame, nextFrame, type PollResult, type Watched } from "./activity-poller.js";

const POLL_MS = 10;
/** A page cannot settle while it waits for a reply, so until that comes it is asked this seldom. */
const REPLY_POLL_MS = 250;
/** Work hands over to other work, and a poll may fall in the gap; so it takes two calm ones, a frame apart. */
const CALM_POLLS = 2;
/** Changes from a source that the hook cannot see, such as IndexedDB, earn up to this many more. */
const CALM_POLLS_WHILE_CHANGING = 6;

export interface SettleRule {
  settle: "cause" | "quiet";
  maxWait: number;
  quietPeriod: number;
}

/** Gives what is still awaited, or undefined once the page has settled. */
type Judge = (result: PollResult) => string[] | undefined;

function byCause(): Judge {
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
function byQuiet({ requests }: Watched, quietPeriod: number): Judge {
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

async function pause(poller: ActivityPoller, deadline: number): Promise<void> {
  const until = Math.min(deadline, performance.now() + REPLY_POLL_MS);
  do await sleep(POLL_MS);
  while (poller.awaitsReply && performance.now() < until);
}

/** Waits until the page has settled. Gives what was still pending if the wait ran out, and otherwise nothing. `first` has been asked since the last input. */
export async function settle(page: Watched, rule: SettleRule, first?: Promise<DrawnFrame>): Promise<string[]> {
  const poller = new ActivityPoller(page, rule.settle === "cause");
  const judge = rule.settle === "cause" ? byCause() : byQuiet(page, rule.quietPeriod);
  const started = performance.now();
  const lastChance = started + Math.max(page.watchdog.limits.navigationTimeout, rule.maxWait);
  let deadline = started + rule.maxWait;
  const patience = (): number => Math.max(0, deadline - performance.now());
  for (let pending: string[] | undefined = [], asked = first; ; asked = undefined) {
    if (pending.length > 0) await pause(poller, deadline);
    const drawn: DrawnFrame | undefined = pending.length > 0 ? undefined : await (asked ?? nextFrame(page, patience()));
    page.signal?.throwIfAborted();
    const result = await poller.take(patience(), drawn);
    const now = performance.now();
    // A navigation has its own limit, and the new page gets the whole wait.
    if (result.navigating) deadline = Math.min(lastChance, now + Math.max(rule.maxWait, POLL_MS));
    pending = judge(result);
    if (!pending || now >= deadline) return pending ?? [];
  }
}
