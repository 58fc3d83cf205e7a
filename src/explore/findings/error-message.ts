// A page's own word that something has gone wrong. Apps give successes the role `alert` too, so the words must say it as well.
import { isWrite } from "../../effect/compare-requests.js";
import { withoutNumbers } from "../../effect/marks.js";
import { says } from "../../language/words.js";
import type { Shown } from "../../model/effect.js";
import { mentions } from "../../model/fit.js";
import { typedIn } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { labelOf } from "../graph/labels.js";
import { type Fault, hasServerError, mustWork, placeOf, type TakenAction } from "./fault.js";

/** A longer text is content. */
const LONGEST_MESSAGE = 300;
/** Where more has come, a text that has no role is a part of a view, and no answer to the action. */
const PARTS_OF_AN_ANSWER = 3;
/** With these the app turns down the input or the role, as it is meant to. */
const TURNED_DOWN = [400, 401, 403, 409, 413, 415, 422, 429];

/** The texts that an action brought outside any list, with those of its dialogs. */
export const messagesOf = ({ effect: { shows = [], dialogs = [] } }: TakenAction): Shown[] => [
  ...shows.filter(({ role, list, text }) => role === undefined && list === undefined && text !== undefined),
  ...dialogs.map((text) => ({ text, brief: true })),
];

/** A question, as whether to go on though it "could not be undone", reports nothing. */
export const tellsOfFailure = ({ text = "" }: Shown): boolean =>
  text.length <= LONGEST_MESSAGE && !/[?？]\s*$/.test(text) && says("fails", text);

/** Whether a message may be about what the explorer has typed into a form, or has left empty. */
function mayBeValidation(taken: TakenAction, { text = "", brief }: Shown): boolean {
  const { task, form, effect, alerts = [] } = taken;
  const { steps } = task.task;
  const typed = typedIn(steps);
  if (steps.length <= 1 && typed.length === 0 && !steps[0]?.control?.submits) return false;
  const fields = steps
    .slice(0, -1)
    .flatMap(({ control }) => (control && labelOf(control).replace(/[*:]/g, "").trim()) || []);
  if (form === "invalid" || !effect.requests || [...typed, ...fields].some((words) => mentions(text, words)))
    return true;
  // An app that hands a form back says why, and need not name the field.
  if (form === "kept") return !(alerts.includes(text) && messagesOf(taken).length === 1);
  // One that empties the form words a bad value as it words a fault, so only what it announces counts.
  return !alerts.includes(text) && !brief;
}

export function errorMessagesIn(all: TakenAction[]): Fault[] {
  const opened = all.filter(({ hasWritten, effect }) => !hasWritten && effect.url !== undefined);
  const content = new Set(opened.flatMap(messagesOf).map(({ text }) => text));
  return all.flatMap((taken) => {
    const { effect, alerts = [], status = 200, way } = taken;
    const { requests = [], shows = [], errors } = effect;
    const isExplained = requests.some(
      (request) => hasServerError(request) || TURNED_DOWN.includes(request.status ?? 0),
    );
    // A message that follows another fault, or a request that the explorer stopped, is not one more.
    if (taken.isHindered || isExplained || errors || status >= 400) return [];
    const isAnswer = ({ text }: Shown): boolean =>
      !content.has(text) &&
      (requests.some(isWrite) || (effect.url === undefined && shows.length <= PARTS_OF_AN_ANSWER));
    return messagesOf(taken)
      .filter((message) => alerts.includes(message.text ?? "") || message.brief || isAnswer(message))
      .filter((message) => tellsOfFailure(message) && !mayBeValidation(taken, message))
      .slice(0, 1)
      .map(
        ({ text = "", brief }): Fault => ({
          kind: "error-message",
          cause: withoutNumbers(text),
          summary: `The page says ${quote(text)}`,
          evidence: [`${alerts.includes(text) ? "alert" : "message"}: ${quote(text)}`],
          place: placeOf(taken),
          steps: brief ? mustWork(way) : [...mustWork(way), { action: "expect", target: { text }, absent: true }],
        }),
      );
  });
}
