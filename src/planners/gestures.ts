import type { PlannedStep, Task } from "../explore/protocol/plan.js";
import type { Gesture, GestureTarget } from "../index.js";

const ACTIONS: Record<Gesture, PlannedStep["action"]> = {
  hover: "hover",
  leave: "hover",
  dblclick: "dblclick",
  rightclick: "rightclick",
  hold: "click",
  focus: "hover",
  blur: "hover",
  keys: "press",
};

/** Enter would send a field's form, and is a click on a button. Both are planned as such. */
const KEYS: Record<GestureTarget["kind"], string[]> = {
  field: ["ArrowDown"],
  control: ["ArrowDown"],
  container: [],
  plain: ["Enter", "Space", "ArrowDown"],
};

/** One task for each thing that an element listens for. Libraries listen for much, so most wait until the rest is done. */
export function gesturesOn(spot: GestureTarget): Task[] {
  return spot.gestures.flatMap((gesture): Task[] => {
    if (spot.kind === "container" && gesture === "hold") return [];
    const step = { action: ACTIONS[gesture], spot, gesture: gesture === "hover" ? undefined : gesture };
    if (gesture === "keys") return KEYS[spot.kind].map((value) => ({ steps: [{ ...step, value }], late: true }));
    return [{ steps: [step], late: !["hover", "dblclick", "rightclick"].includes(gesture) || undefined }];
  });
}
