// Reports ticks, choices in a select, and uploads. It listens for `input`, because `change` does not leave a shadow root.
// https://html.spec.whatwg.org/multipage/input.html#checkbox-state-(type=checkbox)
import type { InputEvents } from "./events.js";
import { describeAmongNamesakes } from "./namesakes.js";

export function watchChoices({ on, report, now }: InputEvents): void {
  /** What was last pressed, or had a key. A button of the page's often opens the chooser of a hidden file field. */
  let pressed: Element | undefined;
  let ticked: { box: Element; isOn: boolean; time: number } | undefined;

  for (const type of ["pointerdown", "keydown"] as const)
    on(type, (_, element) => {
      pressed = element;
    });
  // A framework may put a box back before `input`, until its own state has caught up. A script's click is not heard
  // here, and whatever made the script click is the step.
  on("click", (_, box) => {
    if (box instanceof HTMLInputElement && /^(?:checkbox|radio)$/.test(box.type))
      ticked = { box, isOn: box.checked, time: now() };
  });
  on("input", (_, field) => {
    if (field === ticked?.box)
      report({ action: ticked.isOn ? "check" : "uncheck", element: describeAmongNamesakes(field) }, ticked.time);
    ticked = undefined;
    if (field instanceof HTMLSelectElement) {
      const labels = [...field.selectedOptions].map(({ label }) => label);
      report({
        action: "select",
        element: describeAmongNamesakes(field),
        value: labels.length === 1 ? labels[0] : labels,
      });
    }
    if (!(field instanceof HTMLInputElement) || !field.files) return;
    const isOwn = field.checkVisibility() || !pressed?.isConnected || pressed.closest("label")?.control === field;
    const element = describeAmongNamesakes(isOwn ? field : (pressed as Element));
    report({ action: "upload", element, value: [...field.files].map(({ name }) => name) });
  });
}
