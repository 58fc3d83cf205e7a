// What `explore` prints at its end.
import { ENDINGS } from "../explore/report/wording.js";
import type { ExploreResult } from "../explore.js";
import { count } from "../snapshot/style.js";
import { printable } from "./terminal.js";

const NAMED = 5;
const DISPOSABLE = " On an instance that will be thrown away, --disposable sends more.";
/** These budgets count the whole run, unlike time. */
const ROOM: Partial<Record<ExploreResult["stopReason"], string>> = {
  "max-states": ", with a higher --max-states",
  "max-actions": ", with a higher --max-actions",
};

export function summaryOf(result: ExploreResult, isDisposable: boolean): string[] {
  const { states, endpoints, actions, heldBack, findings, changes, sampledOut, stopReason, stats, model } = result;
  const { origin } = new URL(result.startUrl);
  const listed = (title: string, items: string[]): string[] => {
    const all = [...new Set(items)];
    const rest = all.length > NAMED ? [`  and ${all.length - NAMED} more in the report`] : [];
    return all.length === 0
      ? []
      : [title, ...all.slice(0, NAMED).map((item) => `  ${item.replaceAll(`${origin}/`, "/")}`), ...rest];
  };
  const found = [count(states.length, "state"), count(endpoints.length, "endpoint"), count(actions.length, "action")];
  const withheld = endpoints.filter((endpoint) => endpoint.withheld).length;
  const hasGaps = stopReason === "complete" && result.complete === false;
  const troubles = result.failures.filter(({ finding }) => finding === undefined);
  const lists = {
    "Found in the app:": findings.map(
      ({ id, kind, summary, places }) => `${id} ${kind}: ${summary} (${count(places.length, "place")})`,
    ),
    "The explorer could not do:": troubles.map(({ description, endpoint, error }) =>
      [description, endpoint ?? [], error].flat().join(": "),
    ),
    "Held back:": heldBack.map(({ what, reason }) => `${what} (${reason})`),
    "Sampled out:": sampledOut.map(({ count: size, tasks }) => `${count(size, "task")} like ${tasks[0]}`),
    "May have changed the app:": changes.map(({ description, endpoint }) => `${description}: ${endpoint}`),
  };
  const lines = [
    `${found.join(", ")}, ${count(findings.length, "finding")}, ${heldBack.length} held back, ${stats.tasksSampledOut} sampled out, ${troubles.length} not done, in ${result.seconds} s.`,
    hasGaps
      ? "Stopped at the end of its queue. The map lacks what is listed below."
      : `Stopped because ${ENDINGS[stopReason]} (${stopReason}).`,
    ...Object.entries(lists).flatMap(([title, items]) => listed(title, items)),
    withheld > 0
      ? `${count(withheld, "write")} withheld, and mapped as not sent.${isDisposable ? "" : DISPOSABLE}`
      : "",
    ...result.notes,
    model?.fallbacks ? `The built-in planner stood in for the model: ${JSON.stringify(model.lastFailure)}` : "",
    stats.tasksLeft > 0
      ? `${count(stats.tasksLeft, "task")} left. Add --resume to go on${ROOM[stopReason] ?? ""}.`
      : "",
  ];
  return lines.filter(Boolean).map(printable);
}
