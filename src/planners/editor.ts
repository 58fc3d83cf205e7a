// An editor has no `<form>` of its own, and the button that saves may stand in a bar above its fields.
import { takesText } from "../explore/graph/forms.js";
import { isPassword, labelOf, saves } from "../explore/graph/labels.js";
import type { Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control } from "../index.js";
import { says, wordsIn } from "../language/words.js";
import { editableTextsIn, isVital } from "./edits.js";
import type { FieldValues } from "./values.js";

/** A longer label only mentions saving, as "Apply bold to the selection" does. */
const LONGEST_LABEL = 3;

/**
 * These guesses only choose which button follows the edits. Each of the buttons is clicked in any case, and whether it may
 * write is for the safety rules to say. Names in code go first, as they are the same in every language.
 */
function saverAmong(buttons: Control[]): Control | undefined {
  const codeOf = ({ id, testId, hooks }: Control): string => [id, testId, hooks].join(" ").replace(/%\w\w/g, " ");
  const isBrief = (control: Control): boolean => wordsIn(labelOf(control)).split(" ").length <= LONGEST_LABEL;
  return buttons.find((one) => says("saves", codeOf(one))) ?? buttons.find((one) => isBrief(one) && saves(one));
}

/**
 * Changes the texts among `controls` and saves, if one of them does that. An editor that a step has revealed may lie in
 * the form of a list. The first text stays if there are others, as it is mostly the name by which the record is found again.
 */
export function editorTasks(controls: Control[], isFirst: boolean, values: FieldValues): Task[] {
  const saver = saverAmong(
    controls.filter(({ role, enabled, form }) => role === "button" && enabled && !(isFirst && form)),
  );
  const fields = controls.filter((one) => takesText(one) && one.form === saver?.form && one.enabled && !one.readonly);
  if (!saver) return [];
  const editable = editableTextsIn(fields, true);
  const edited = fields.length > 1 ? editable.filter((field) => field !== fields[0]) : editable;
  const steps = fields.flatMap((control): TaskStep[] => {
    if (edited.includes(control)) return [{ action: "fill", control, value: values.other(control), edits: true }];
    return control.value || isVital(control) || isPassword(control)
      ? []
      : [{ action: "fill", control, value: values.madeUp(control) }];
  });
  return steps.length > 0 ? [{ steps: [...steps, { action: "click", control: saver }] }] : [];
}
