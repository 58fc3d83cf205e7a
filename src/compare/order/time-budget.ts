// How a comparison's time is spent, and how much of it is still needed.
import type { ObservedAction } from "../../explore/protocol/observed.js";
import type { QueuedTask } from "../../explore/protocol/task.js";
import { patternOf } from "../contrast/look.js";
import { originPatternOf, pagePatternOf } from "./task-keys.js";

/** A page, such as a rich editor, is slow if its steps take this many times as long as the average step. */
const SLOW = 3;
const LEAST_ACTIONS = 2;
/** So is one that takes this many times as long to open as the middle one. */
const SLOW_LOAD = 3.5;
/** Trying a suspect again and replaying its flow take about as long as this many actions, but all suspects get at most this share of the time. */
const RETRIES = { actions: 11, share: 0.4 };

export class TimeBudget {
  private readonly startedAt = Date.now();
  private readonly all = { actions: 0, steps: 0, ms: 0 };
  private readonly byPage = new Map<string, TimeBudget["all"]>();
  /** By pattern, the shortest time in which a page has been opened. */
  private readonly loads = new Map<string, number>();
  private usualLoadMs = 0;

  constructor(private readonly ms: number) {}

  /** The share of the time that has passed. */
  get spent(): number {
    return (Date.now() - this.startedAt) / Math.max(1, this.ms);
  }

  /** The share that is left after some more actions, and after the retrial of some suspects. */
  leftAfter(actions: number, suspects: number): number {
    const { spent, all } = this;
    const pace = all.ms / Math.max(1, all.actions) / Math.max(1, this.ms);
    return 1 - spent - actions * pace - Math.min(suspects * RETRIES.actions * pace, RETRIES.share);
  }

  note({ task: { place, task, destination }, looks }: ObservedAction, ms: number): void {
    // A link's time is that of the page which it opens.
    const key = patternOf(destination ?? place.page.url);
    const own = this.byPage.get(key) ?? { actions: 0, steps: 0, ms: 0 };
    this.byPage.set(key, own);
    for (const times of [own, this.all]) {
      times.actions++;
      times.steps += task.steps.length || 1;
      times.ms += ms;
    }
    const path = task.steps.length <= 1 && looks[0]?.effect.url;
    const opened = path && patternOf(new URL(path, place.page.url).href);
    if (opened) this.loads.set(opened, Math.min(ms, this.loads.get(opened) ?? ms));
    const loads = [...this.loads.values()].sort((a, b) => a - b);
    this.usualLoadMs = loads[loads.length >> 1] ?? 0;
  }

  isSlow(queued: QueuedTask): boolean {
    const { all } = this;
    const own = this.byPage.get(pagePatternOf(queued));
    // An editor may take another address once it has saved.
    const pages = [pagePatternOf(queued), originPatternOf(queued)];
    if (pages.some((page) => (this.loads.get(page) ?? 0) > SLOW_LOAD * this.usualLoadMs)) return true;
    return own !== undefined && own.actions >= LEAST_ACTIONS && own.ms / own.steps > (SLOW * all.ms) / all.steps;
  }
}
