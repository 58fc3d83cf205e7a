// The order in which the old version is explored, for when the time does not allow every action.
import { RANK } from "../explore/coordinator/ranking.js";
import type { Guide } from "../explore/coordinator/role-explorer.js";
import { type QueuedTask, submitsForm } from "../explore/protocol/task.js";
import type { TimeBudget } from "./time-budget.js";

/** New pages and forms go before other controls for at most this share of the time. */
const OPENING_SHARE = 0.6;

/** `begin` and `end` are the shares of the time that its roles divide among them. */
interface Round extends Pick<Guide, "admits"> {
  begin: number;
  end: number;
  /** The leads wait until it is over, as it is what finds them. */
  isSweep?: boolean;
}

/** Fields that no form or dialog holds together. */
const isLoose = (queued: QueuedTask): boolean =>
  queued.sendsForm === true && !submitsForm(queued) && queued.place.dialog === undefined;

/** The sweep; the forms that are known by then; new pages with their forms; other controls; and the slow pages. */
export function roundsOf(time: TimeBudget): Round[] {
  const opens: Guide["admits"] = (queued, rank) => rank <= RANK.opening && !isLoose(queued) && !time.isSlow(queued);
  const early = { begin: 0, end: OPENING_SHARE };
  const late = { begin: OPENING_SHARE, end: 1 };
  return [
    { ...early, admits: (_, rank) => rank === RANK.sweep, isSweep: true },
    { ...early, admits: (queued, rank) => opens(queued, rank) && submitsForm(queued) },
    { ...early, admits: opens },
    { ...late, admits: (queued) => !time.isSlow(queued) },
    { ...late, admits: () => true },
  ];
}
