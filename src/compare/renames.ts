// What one version calls the controls of the other. With that, a renamed button is still compared in what it does.
import type { TaskStep } from "../explore/protocol/plan.js";
import type { QueuedTask, Route } from "../explore/protocol/task.js";
import type { Contrast } from "./contrast/contrast.js";

export class Renames {
  private readonly labels = new Map<string, string>();

  learn(found: Contrast[]): void {
    for (const { renames = [] } of found) for (const [before, after] of renames) this.labels.set(before, after);
  }

  /** For a task that another version has planned. Its controls keep their own labels too, as only some may be renamed. */
  applyTo(queued: QueuedTask): QueuedTask {
    const stepOf = ({ control, ...step }: TaskStep): TaskStep => {
      // A stored run that was accepted has the renames up to then.
      const label = control?.foreign?.label ?? control?.label ?? "";
      return { ...step, control: control && { ...control, foreign: { label: this.labels.get(label) ?? label } } };
    };
    const routeOf = ({ steps, via, ...route }: Route): Route => ({
      ...route,
      steps: steps.map(stepOf),
      via: via && routeOf(via),
    });
    return { ...queued, route: routeOf(queued.route), task: { ...queued.task, steps: queued.task.steps.map(stepOf) } };
  }
}
