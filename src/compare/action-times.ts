// How long actions take, so that one heavy page, such as a rich editor, does not use up a comparison's time.
import type { QueuedTask } from "../explore/protocol/task.js";
import { patternOf } from "./contrast/look.js";

/** A page is slow if its steps take this many times as long as the average step. */
const SLOW = 3;
const LEAST_ACTIONS = 2;

interface Times {
  actions: number;
  steps: number;
  ms: number;
}

export class ActionTimes {
  private readonly all: Times = { actions: 0, steps: 0, ms: 0 };
  private readonly byPage = new Map<string, Times>();

  get count(): number {
    return this.all.actions;
  }

  note({ place, task, destination }: QueuedTask, ms: number): void {
    // A link's time is that of the page which it opens.
    const key = patternOf(destination ?? place.page.url);
    const own = this.byPage.get(key) ?? { actions: 0, steps: 0, ms: 0 };
    this.byPage.set(key, own);
    for (const times of [own, this.all])
      Object.assign(times, {
        actions: times.actions + 1,
        steps: times.steps + (task.steps.length || 1),
        ms: times.ms + ms,
      });
  }

  isSlow({ place }: QueuedTask): boolean {
    const { all } = this;
    const own = this.byPage.get(patternOf(place.page.url));
    return own !== undefined && own.actions >= LEAST_ACTIONS && own.ms / own.steps > (SLOW * all.ms) / all.steps;
  }
}
