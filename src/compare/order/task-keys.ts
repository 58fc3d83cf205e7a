// Keys by which a comparison sorts the tasks that wait. It looks at thousands before each action, so each is made once.
import { signatureOf } from "../../explore/graph/labels.js";
import type { QueuedTask, Route } from "../../explore/protocol/task.js";
import { patternOf } from "../contrast/look.js";

/** The label of such a control says what it does. That of a link, a box or a plain element is as often data. */
const COMMAND_ROLES = /^(?:button|tab|menuitem)/;
/** As in `Edit “North bed”`. */
const RECORD_NAME = /["“„«「].*["”“»」]/;

function onceFor(keyOf: (queued: QueuedTask) => string): (queued: QueuedTask) => string {
  const keys = new WeakMap<QueuedTask, string>();
  return (queued) => {
    if (!keys.has(queued)) keys.set(queued, keyOf(queued));
    return keys.get(queued) as string;
  };
}

export const pagePatternOf = onceFor(({ place }) => patternOf(place.page.url));

/** That of the last page on its way that was opened by its address. */
export const originPatternOf = onceFor(({ route }) => patternOf(firstLegOf(route).url));

const firstLegOf = (route: Route): Route => (route.via ? firstLegOf(route.via) : route);

/** Wider than a task's kind: the same for one command wherever it stands, and for the links of one list. */
export const likenessKeyOf = onceFor((queued) => {
  const { task, page = "", menu = [], sendsForm, place } = queued;
  const { action, control, spot, gesture = "" } = task.steps.at(-1) ?? {};
  const isInRow = control?.landmarks?.includes("row");
  const isCommand = control !== undefined && COMMAND_ROLES.test(control.role);
  const name = isCommand
    ? [signatureOf(control).replace(RECORD_NAME, ""), isInRow && pagePatternOf(queued)]
    : [(control ?? spot)?.shape, control?.hooks, menu, control?.hiddenHooks];
  const first = task.steps[0]?.control;
  // Keys pick a suggestion, which is another way to fill a form.
  const ways = [task.steps.some(({ edits }) => edits), task.steps.some((step) => step.action === "press")];
  const form = sendsForm && [pagePatternOf(queued), place.dialog?.kind, first && (first.name ?? first.label), ways];
  return [action, gesture, name, page, form].join(" ");
});
