import { type PlanInput, type Planner, pointOf, type Task } from "../protocol/plan.js";
import type { ModelUsage } from "../protocol/result.js";

export interface PlannersMemory {
  builtIn: object;
  model?: ModelUsage;
}

/** Decides which planner is asked. Whatever a model leaves out, or fails to plan, the built-in planner takes. */
export class Planning {
  constructor(
    private readonly builtIn: Planner,
    private readonly model: (Planner & { memory: ModelUsage }) | undefined,
    private readonly replanThreshold: number,
  ) {}

  get memory(): PlannersMemory {
    return { builtIn: this.builtIn.memory, model: this.model?.memory };
  }

  set memory({ builtIn, model }: PlannersMemory) {
    Object.assign(this.builtIn.memory, builtIn);
    if (this.model) Object.assign(this.model.memory, model, { name: this.model.memory.name });
  }

  /** `appeared` counts the controls that are new, as against newly enabled or seen before. */
  async plan(input: PlanInput, appeared: number, signal: AbortSignal): Promise<Task[]> {
    const model = input.isFirst || appeared >= this.replanThreshold ? this.model : undefined;
    // The task that led here may have written, so it must get into the journal even if the run is being stopped.
    const chosen = await model?.plan(input, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    return merged(chosen ?? [], await this.builtIn.plan(input, signal));
  }
}

function merged(chosen: Task[], rest: Task[]): Task[] {
  const keyOf = (task: Task): string => {
    const { control, action, value } = pointOf(task);
    return `${control?.ref} ${action === "select" ? value : action === "hover"} ${task.late ?? false}`;
  };
  const taken = new Set(chosen.map(keyOf));
  return [...chosen, ...rest.filter((task) => !taken.has(keyOf(task)))];
}
