// An editor has no `<form>` of its own. The button that saves may stand in a bar above its fields, or there may be none.
import { formOf, takesText } from "../explore/graph/forms.js";
import { isPassword, labelOf, saves } from "../explore/graph/labels.js";
import type { PlanInput, Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control } from "../index.js";
import { says, wordsIn } from "../language/words.js";
import { editableTextsIn, holdsWords, isVital } from "./edits.js";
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
 * Changes the texts among the fresh controls and saves, if one of those does that. An editor that a step has revealed may lie in
 * the form of a list. The first text stays if there are others, as it is mostly the name by which the record is found again.
 */
export function editorTasks(input: PlanInput, values: FieldValues): Task[] {
  const controls = input.controls.filter(({ ref }) => input.fresh.has(ref));
  // A form's own buttons have that form's tasks.
  const isOfForm = (button: Control): boolean =>
    button.form !== undefined && (input.isFirst || formOf(button, input.controls)?.senders.includes(button) === true);
  const saver = saverAmong(controls.filter((one) => one.role === "button" && one.enabled && !isOfForm(one)));
  const fields = controls.filter((one) => takesText(one) && one.form === saver?.form && one.enabled && !one.readonly);
  if (!saver) return selfSavingTasks(fields, input, values);
  const editable = editableTextsIn(fields, input.subject !== "settings");
  const edited = fields.length > 1 ? editable.filter((field) => field !== fields[0]) : editable;
  const steps = fields.flatMap((control): TaskStep[] => {
    if (edited.includes(control)) return [{ action: "fill", control, value: values.other(control), edits: true }];
    return control.value || isVital(control) || isPassword(control)
      ? []
      : [{ action: "fill", control, value: values.madeUp(control) }];
  });
  return steps.length > 0 ? [{ steps: [...steps, { action: "click", control: saver }] }] : [];
}

/**
 * A field with no form and no button may save as one types, or when the focus leaves. Nothing tells a setting from a record's
 * field here, so only a line of plain words is changed.
 */
function selfSavingTasks(fields: Control[], { controls }: PlanInput, values: FieldValues): Task[] {
  const edited = editableTextsIn(fields, false).filter(
    (field) => field.tag === "input" && holdsWords(field) && !formOf(field, controls)?.senders.length,
  );
  const steps = edited.map(
    (control): TaskStep => ({ action: "fill", control, value: values.other(control), edits: true }),
  );
  return edited.length > 0 ? [{ steps: [...steps, { action: "press", control: edited.at(-1), value: "Tab" }] }] : [];
}
