import { withoutEmpties } from "../../../effect/effect.js";
import type { Outcome } from "../../../index.js";
import type { Effect } from "../../../model/effect.js";
import type { TakenStep } from "../../../model/item.js";
import type { StoredStep } from "../../../model/step.js";
import { wayStepOf } from "../../graph/way.js";
import type { TaskStep } from "../../protocol/plan.js";

/** The least effect with which a step on the way replays: where it led, and the script errors that it is known to cause. */
const leadOf = ({ url, errors }: Outcome, fromUrl?: string): Effect =>
  withoutEmpties({ url: url === fromUrl ? undefined : url, errors, partial: true });

/** The address that a tab has loaded, and every step since, on whichever page. */
export class StepHistory {
  private readonly open: StoredStep;
  private readonly steps: { step: TaskStep; taken?: TakenStep }[] = [];

  constructor(url: string, outcome?: Outcome) {
    this.open = { action: "open", url, effect: outcome && leadOf(outcome) };
  }

  get hasSteps(): boolean {
    return this.steps.length > 0;
  }

  /** `taken` is what the observer has told of the step, if it took the step itself. */
  add(step: TaskStep, taken: TakenStep | undefined): void {
    this.steps.push({ step, taken });
  }

  /** As a flow has them: all, with the load, or only those `among`. */
  wayOf(among?: TaskStep[]): StoredStep[] {
    const stored = this.steps
      .filter(({ step }) => among?.some(({ id }) => id === step.id) ?? true)
      .map(({ step, taken }) => {
        const { target = step.target, at, to, dialog, promptText } = taken?.step() ?? {};
        const effect = taken?.outcome && leadOf(taken.outcome, taken.fromUrl);
        return { ...wayStepOf({ ...step, target, at }), to, dialog, promptText, effect };
      });
    return among ? stored : [this.open, ...stored];
  }
}
