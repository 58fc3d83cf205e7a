// Shares a run's budgets among its roles.
import { setMaxListeners } from "node:events";
import { PagedeltaError } from "../../index.js";
import type { Queue } from "../protocol/queue.js";
import type { ExploreResult } from "../protocol/result.js";
import { Dispatcher } from "./dispatcher.js";
import { RoleExplorer } from "./role-explorer.js";
import type { Run } from "./run.js";
import { resultOf } from "./summary.js";

/** With several roles, this share of the time is kept for trying each role on the others' pages. */
const CROSS_CHECK_SHARE = 0.15;
/** However short the budget, a role has this long to get in, so that there is a result. */
const LEAST_ENTRY_MS = 30_000;

/** `onStarted` is called once every role has got in, and before anything in the app is changed. */
export async function coordinate(run: Run, queue: Queue, onStarted: () => Promise<void>): Promise<ExploreResult> {
  const { roles, maxTime, signal = new AbortController().signal } = run.settings;
  const dispatcher = new Dispatcher(run, queue);
  const explorers = roles.map(({ name }) => new RoleExplorer(run, dispatcher, name));
  const deadline = Date.now() + maxTime * 1000;

  /** Tells whether the work ended within its time, and without an interruption. */
  async function inTime(ms: number, work: (limit: AbortSignal) => Promise<unknown>): Promise<boolean> {
    const share = new AbortController();
    const timer = setTimeout(() => share.abort(), Math.max(0, ms));
    const limit = AbortSignal.any([signal, share.signal]);
    setMaxListeners(0, limit);
    try {
      await work(limit);
      return true;
    } catch (error) {
      const isCutShort = limit.aborted && (error === limit.reason || (error as Error).name === "AbortError");
      if (!isCutShort) throw error;
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Gives each explorer in turn an equal share of the time that is left until `end`. */
  async function inShares(
    end: number,
    work: (explorer: RoleExplorer, limit: AbortSignal, waiting: number) => Promise<unknown>,
  ): Promise<void> {
    for (const [index, explorer] of explorers.entries()) {
      const waiting = explorers.length - index;
      if (await inTime((end - Date.now()) / waiting, (limit) => work(explorer, limit, waiting))) continue;
      explorer.stopReason ??= signal.aborted ? "interrupted" : "max-time";
    }
  }

  for (const explorer of explorers) {
    if (await inTime(Math.max(LEAST_ENTRY_MS, deadline - Date.now()), (limit) => explorer.enter(limit))) continue;
    signal.throwIfAborted();
    throw new PagedeltaError("unreachable", "The time was up before the start page could be opened.");
  }
  await onStarted();
  const reserve = roles.length > 1 ? maxTime * 1000 * CROSS_CHECK_SHARE : 0;
  await inShares(deadline - reserve, (explorer, limit, waiting) => explorer.explore(limit, waiting));
  await inShares(deadline, (explorer, limit) => explorer.crossCheck(limit));
  return resultOf(run, explorers);
}
