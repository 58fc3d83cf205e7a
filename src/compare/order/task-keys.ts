// Keys by which a comparison sorts the tasks that wait. It looks at thousands before each action, so each is made once.
import { signatureOf } from "../../explore/graph/labels.js";
import type { QueuedTask } from "../../explore/protocol/task.js";
import { patternOf } from "../contrast/look.js";

/** The label of such a control says what it does. That of a link, a box or a plain element is as often data. */
const COMMAND_ROLES = /^(?:button|tab|menuitem)/;

function onceFor(keyOf: (queued: QueuedTask) => string): (queued: QueuedTask) => string {
  const keys = new WeakMap<QueuedTask, string>();
  return (queued) => {
    if (!keys.has(queued)) keys.set(queued, keyOf(queued));
    return keys.get(queued) as string;
  };
}

/** Wider than a task's kind: the same for one command wherever it stands, and for the links of one list. */
export const likenessKeyOf = onceFor(({ task: { steps }, page = "", menu = [] }) => {
  const { action, control, spot, gesture = "" } = steps.at(-1) ?? {};
  const isCommand = control !== undefined && COMMAND_ROLES.test(control.role);
  const name = isCommand ? signatureOf(control) : `${(control ?? spot)?.shape} ${control?.hooks}`;
  return [action, gesture, name, page, menu, control?.hiddenHooks, steps.some(({ edits }) => edits)].join(" ");
});

export const pagePatternOf = onceFor(({ place }) => patternOf(place.page.url));
