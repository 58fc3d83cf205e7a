// An editor has no `<form>` of its own, and the button that saves may stand in a bar above its fields.
import { takesText } from "../explore/graph/forms.js";
import { isPassword, saves } from "../explore/graph/labels.js";
import type { Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control } from "../index.js";
import { says } from "../language/words.js";
import { editableTextsIn, isVital } from "./edits.js";
import type { FieldValues } from "./values.js";

/** By its words, or by its names in code, as it may show only an icon. */
const isSaver = (control: Control): boolean =>
  control.role === "button" &&
  (saves(control) || says("saves", [control.id, control.testId, control.hooks].join(" ").replace(/%\w\w/g, " ")));

/**
 * Changes the texts among `controls` and saves, if one of `buttons` does that. An editor that a step has revealed may lie in
 * the form of a list. The first text stays if there are others, as it is mostly the name by which the record is found again.
 */
export function editorTasks(controls: Control[], buttons: Control[], isFirst: boolean, values: FieldValues): Task[] {
  const saver = buttons.find((control) => !(isFirst && control.form) && isSaver(control));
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
