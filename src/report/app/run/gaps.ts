// What the run did not do: what it held back, sampled out, or had no time for.
import type { ExploreResult, Held } from "../../../explore/protocol/result.js";
import { HOLDS } from "../../../explore/report/wording.js";
import { type Child, count, h, lines, soft } from "../dom.js";
import { list, table } from "../list.js";
import { local, result, roleColumn, roleFilter, stateLink, stateWords } from "./data.js";

type TaskGroup = ExploreResult["sampledOut"][number] & { why: string };

/** Links to other sites are many, and the least telling. */
const rankOf = ({ reason }: Held): string => `${Number(reason === "other-origin")} ${reason}`;

export const heldTable = table<Held>({
  What: ({ what }) => local(what),
  Where: ({ state }) => stateLink(state),
  Role: roleColumn,
});

export const heldView = (): Child =>
  list<Held>({
    noun: "what was held back",
    items: result.heldBack.toSorted((a, b) => rankOf(a).localeCompare(rankOf(b))),
    textOf: ({ what, reason, state, role }) =>
      local(`${what} ${reason}: ${HOLDS[reason]} ${stateWords(state)} ${role}`),
    filters: [{ name: "reason", valuesOf: ({ reason }) => [reason] }, roleFilter],
    draw: (items) =>
      items.length === 0
        ? soft("None.")
        : [...Map.groupBy(items, ({ reason }) => reason)].map(([reason, group]) => [
            h("h3", `${reason}: ${HOLDS[reason]}`),
            heldTable(group),
          ]),
  });

function tasksOf({ tasks, count: size }: TaskGroup): Child {
  const details = h("details", h("summary", `${count(size, "task")}, such as ${local(tasks[0] ?? "")}`));
  const all = [...tasks.map(local), size > tasks.length && `and ${size - tasks.length} more`];
  details.addEventListener("toggle", () => details.append(lines(all)), { once: true });
  return details;
}

export const unexploredView = (): Child => [
  soft(
    "Tasks that were left when the run ended, which --resume goes on with; and repeats of tasks that had stopped finding anything.",
  ),
  list<TaskGroup>({
    noun: "what was not explored",
    items: [
      ...result.left.map((group) => ({ ...group, why: "left undone" })),
      ...result.sampledOut.map((group) => ({ ...group, why: "sampled out" })),
    ],
    textOf: ({ tasks, why, state }) => local([...tasks, why, stateWords(state)].join(" ")),
    filters: [{ name: "cause", valuesOf: ({ why }) => [why] }, roleFilter],
    draw: table({ Tasks: tasksOf, Why: ({ why }) => why, Where: ({ state }) => stateLink(state), Role: roleColumn }),
  }),
];
