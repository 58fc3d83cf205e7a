import type { Control } from "../../../index.js";
import { holdsText } from "../../graph/forms.js";
import { isSample } from "../../graph/patterns.js";
import type { TaskStep } from "../../protocol/plan.js";

/** Tells what the app has put in a page's fields from what this run has entered. */
export class FieldHistory {
  /** By ref, the text that was last typed into each field. */
  readonly typed = new Map<string, string>();
  /** A step has replaced a text or a choice that the app had put there. */
  hasReplaced = false;
  /** By ref, the text that each field held when it was first seen. */
  private readonly stored = new Map<string, string>();

  follow(controls: Control[]): void {
    for (const control of controls)
      if (!this.stored.has(control.ref))
        this.stored.set(control.ref, holdsText(control) ? (control.value as string) : "");
  }

  /** Call it before the step, with the controls as they are then. */
  note({ action, value = "" }: TaskStep, control: Control, controls: Control[]): void {
    this.hasReplaced ||= action === "fill" ? this.isTheApps(control) : replacesChoice(action, control, controls);
    if (action === "fill") this.typed.set(control.ref, value);
  }

  /** Whether a fill would replace something that this run did not make. */
  isTheApps(control: Control): boolean {
    return holdsText(control) && !this.typed.has(control.ref) && !isSample(control.value ?? "");
  }

  /** The fields whose stored text something else has changed, as an editor's toolbar does. `lost`: it is gone. */
  editedIn(controls: Control[]): { lost: boolean }[] {
    return controls.flatMap(({ ref, value = "" }) => {
      const stored = this.stored.get(ref);
      const isEdited = stored && stored !== value && !this.typed.has(ref) && !isSample(stored);
      return isEdited ? { lost: value === "" } : [];
    });
  }
}

function replacesChoice(action: TaskStep["action"], control: Control, controls: Control[]): boolean {
  if (action === "hover" || action === "scroll") return false;
  if (action === "select") return !control.isUnset;
  if (control.role === "radio") return controls.some(({ name, checked }) => name === control.name && checked);
  return Boolean(control.checked) || control.role === "option";
}
