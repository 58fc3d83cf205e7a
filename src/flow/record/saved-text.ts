// What the user is told when a flow has been saved.
import { MOST_SHOWN } from "../../effect/effect.js";
import { isCheck, SETS_VALUE } from "../../model/step.js";
import { count, quote } from "../../snapshot/style.js";
import type { Flow } from "../format/format.js";

/** These are there to prepare another step, or check their own result. */
const NEEDS_NO_EFFECT = [...SETS_VALUE, "type", "scroll", "highlight", "upload"];

function warningsOn({ steps }: Flow): string[] {
  return steps.flatMap(({ action, effect }, index) => {
    if (!effect || isCheck(action) || NEEDS_NO_EFFECT.includes(action)) return [];
    if (Object.keys(effect).length === 0)
      return `Step ${index + 1} (${action}) had no effect that can be seen, so it checks nothing. Add an expect after it, or undo it.`;
    return effect.shows?.length === MOST_SHOWN
      ? `Step ${index + 1} checks only the first ${MOST_SHOWN} rows and lines of its page.`
      : [];
  });
}

export type Saved = ReturnType<typeof savedOf>;

export function savedOf(flow: Flow, path: string) {
  return { saved: path, steps: flow.steps.length, secrets: flow.secrets, warnings: warningsOn(flow) };
}

export function savedText({ saved, steps, secrets, warnings }: Saved): string {
  const needs = secrets.length > 0 ? ` To replay it, a secrets file must have ${secrets.join(" and ")}.` : "";
  return [`Saved ${count(steps, "step")} to ${quote(saved)}.${needs}`, ...warnings].join("\n");
}
