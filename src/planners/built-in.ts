import { formsOf, isField } from "../explore/graph/forms.js";
import { goesBack } from "../explore/graph/labels.js";
import type { PlanInput, Planner, Task, TaskStep } from "../explore/protocol/plan.js";
import type { Control, Gesture, GestureTarget } from "../index.js";
import { editorTasks } from "./editor.js";
import { FormPlan } from "./form-plan.js";
import { FieldValues } from "./values.js";

/** Plans by rule, with no model: everything is clicked, every form is filled and sent, every choice is tried. */
export class BuiltInPlanner implements Planner {
  readonly memory: object;
  private readonly values: FieldValues;

  constructor(values: Record<string, string>) {
    this.values = new FieldValues(values);
    this.memory = this.values.made;
  }

  /** What stays on the page comes first, as sending a form or following a link leaves it. */
  async plan(input: PlanInput): Promise<Task[]> {
    const { isFirst, scrolls, controls, fresh, spots } = input;
    const isFresh = ({ ref }: Control): boolean => fresh.has(ref);
    const forms = formsOf(controls);
    const senders = new Set(forms.flatMap((form) => form.senders));
    const plain = controls.filter(
      (control) => isFresh(control) && control.enabled && !isField(control) && !senders.has(control),
    );
    const menus = plain.filter(({ href, expanded }) => href !== undefined && expanded === false);
    // For what loads only when it comes into view.
    const scrolling: Task[] = isFirst && scrolls ? [{ steps: [{ action: "scroll", value: "bottom" }] }] : [];
    return [
      ...scrolling,
      ...spots.flatMap(gesturesOn),
      ...menus.map((control): Task => ({ steps: [{ action: "hover", control }] })),
      ...plain.map((control): Task => ({ steps: [{ action: "click", control }], late: seldomFinds(control) })),
      ...forms
        .filter((form) => [...form.fields, ...form.senders].some(isFresh))
        .flatMap((form) => new FormPlan(form, input, this.values).tasks()),
      ...(input.editsAll && input.mayEdit ? editorTasks(input, this.values) : []),
    ];
  }
}

/** A link such as "Close this task" is judged by its address, as any other. */
const seldomFinds = (control: Control): boolean =>
  (goesBack(control) && !control.href?.startsWith("http")) ||
  control.role === "option" ||
  control.role === "combobox" ||
  /^#(?![!/]|$)/.test(control.href ?? "");

const ACTION_OF_GESTURE: Record<Gesture, TaskStep["action"]> = {
  hover: "hover",
  leave: "hover",
  dblclick: "dblclick",
  rightclick: "rightclick",
  hold: "click",
  focus: "hover",
  blur: "hover",
  keys: "press",
  drag: "drag",
};

/** Enter would send a field's form, and is a click on a button. Both are planned as such. */
const KEYS: Record<GestureTarget["kind"], string[]> = {
  field: ["ArrowDown"],
  control: ["ArrowDown"],
  container: [],
  plain: ["Enter", "Space", "ArrowDown"],
};

/** One task for each thing that an element listens for. Libraries listen for much, so most wait until the rest is done. */
function gesturesOn(spot: GestureTarget): Task[] {
  return spot.gestures.flatMap((gesture): Task[] => {
    if (spot.kind === "container" && gesture === "hold") return [];
    const step = {
      action: ACTION_OF_GESTURE[gesture],
      spot,
      gesture: gesture === "hover" || gesture === "drag" ? undefined : gesture,
    };
    if (gesture === "keys") return KEYS[spot.kind].map((value) => ({ steps: [{ ...step, value }], late: true }));
    return [{ steps: [step], late: !["hover", "dblclick", "rightclick", "drag"].includes(gesture) || undefined }];
  });
}
