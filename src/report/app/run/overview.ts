import { ENDINGS } from "../../../explore/report/wording.js";
import { type Child, count, facts, h } from "../dom.js";
import { hrefOf } from "../route.js";
import { result, roleNames, troubles } from "./data.js";
import { findingTable } from "./findings.js";
import { requestTable } from "./requests.js";

const ROWS_SHOWN = 5;

/** An `(s)` in `words` is the plural's. */
function tile(view: string, number: number, words: string, colour?: string, query?: Record<string, string>): Child {
  const meaning = words.replace("(s)", number === 1 ? "" : "s");
  const link = h("a", { href: hrefOf(view, undefined, query) }, h("b", number), " ", meaning);
  return h("li", { class: number > 0 && colour }, link);
}

export function overviewView(): Child {
  const { states, endpoints, findings, changes, heldBack, stats, model, notes, stopReason, seconds, roles } = result;
  const first = <T>(title: string, view: string, items: T[], draw: (items: T[]) => Child): Child =>
    items.length > 0 && [
      h("h3", title),
      draw(items.slice(0, ROWS_SHOWN)),
      items.length > ROWS_SHOWN && h("p", h("a", { href: hrefOf(view) }, `All ${items.length}`)),
    ];
  const ending = stopReason === "complete" && result.complete === false ? "its queue was empty" : ENDINGS[stopReason];
  const story = `Explored for ${seconds} s as ${roleNames.join(" and ")}, and stopped because ${ending}. `;
  const fallbacks = model?.fallbacks
    ? [
        `The built-in planner stood in for the model ${count(model.fallbacks, "time")}. Last cause: ${model.lastFailure}`,
      ]
    : [];
  return [
    h("p", story, result.complete === false && h("b", "The map is not complete.")),
    h(
      "ul",
      { class: "tiles" },
      tile("findings", findings.length, "finding(s)", "bad"),
      tile("endpoints", endpoints.length, "endpoint(s) found"),
      tile("states", states.length, "state(s) found"),
      tile("changes", changes.length, "change(s) to the app", "warn"),
      tile("unexplored", stats.tasksLeft, "task(s) left undone", "warn", { cause: "left undone" }),
      tile("unexplored", stats.tasksSampledOut, "sampled out", undefined, { cause: "sampled out" }),
      tile("failures", troubles.length, "action(s) not done", "warn"),
      tile("held-back", heldBack.length, "held back"),
    ),
    [...notes, ...fallbacks].map((note) => h("p", { class: "warn" }, note)),
    first("What is wrong in the app", "findings", findings, findingTable),
    first("What was changed in the app", "changes", changes, requestTable),
    first("What the explorer could not do", "failures", troubles, requestTable),
    h(
      "details",
      { class: "more" },
      h("summary", "Costs"),
      facts({
        Actions: result.actions.length,
        "Full scans saved": stats.skips + stats.scans,
        "Tokens saved": stats.tokensSaved,
        "Logins renewed": roles.reduce((sum, { loginsRenewed }) => sum + loginsRenewed, 0),
        Model:
          model &&
          `${model.name}: ${count(model.calls, "call")}, ${model.inputTokens} tokens in, ${model.outputTokens} out`,
      }),
    ),
  ];
}
