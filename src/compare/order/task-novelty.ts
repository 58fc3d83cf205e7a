// Which of the waiting tasks are like none that has been done, and which can be done from where the tab stands.
import type { Patterns } from "../../explore/graph/patterns.js";
import type { ObservedAction } from "../../explore/protocol/observed.js";
import type { TaskStep } from "../../explore/protocol/plan.js";
import { isFetch, isReachable, type QueuedTask, type TabState } from "../../explore/protocol/task.js";
import { doesNothing } from "../contrast/look.js";
import type { Obstacles } from "./obstacles.js";
import { likenessKeyOf } from "./task-keys.js";

/** A likeness is new until one of its tasks has done something, or this many have not. */
const TRIES = 2;
/** More controls that are built alike are no toolbar, but data. */
const MOST_OF_A_SHAPE = 32;

const shapeOf = ({ task }: QueuedTask): string | undefined => task.steps.at(-1)?.control?.shape;

export class TaskNovelty {
  /** The first task of each likeness that is new. The first that was found has the shortest way. */
  firsts = new Set<QueuedTask>();
  /** Those whose control is there, or the one that reveals it. */
  atHand = new Set<QueuedTask>();
  /** The likenesses whose first task needs no step before it. */
  private onPages = new Set<string>();
  /** By likeness, by kind and by shape, how many tries are spent. */
  private readonly tries = new Map<string | undefined, number>();
  /** The patterns of the pages that tasks have led to, or were meant to. */
  private readonly opened = new Set<string | undefined>();
  private actionsRead = 0;
  private deadSteps = 0;

  constructor(
    private readonly role: string,
    private readonly patterns: Patterns,
    private readonly obstacles: Obstacles,
  ) {}

  /** Call it before each choice of a task. */
  update(observed: ObservedAction[], waiting: QueuedTask[], tabState: TabState | undefined): void {
    // What lies behind a dead step has not been compared, and counts for no other task.
    if (this.deadSteps < this.obstacles.deadSteps) {
      [this.deadSteps, this.actionsRead] = [this.obstacles.deadSteps, 0];
      this.tries.clear();
      this.opened.clear();
    }
    for (const action of observed.slice(this.actionsRead)) if (action.role === this.role) this.note(action);
    this.actionsRead = observed.length;
    const firsts = waiting
      .filter((queued) => this.isNew(queued))
      .map((queued) => [likenessKeyOf(queued), queued] as const);
    this.firsts = new Set(new Map(firsts.reverse()).values());
    const refs = new Set(tabState?.view.controls.map(({ ref }) => ref));
    const isThere = (step: TaskStep | undefined): boolean => refs.has(step?.control?.ref ?? "");
    const isAtHand = (queued: QueuedTask): boolean =>
      tabState?.view.page.url === queued.route.url &&
      (isThere(queued.task.steps.at(-1)) ? isReachable(queued, tabState) : isThere(queued.route.steps.at(-1)));
    this.atHand = new Set(waiting.filter(isAtHand));
    this.onPages = new Set([...this.firsts].filter(({ route }) => route.steps.length === 0).map(likenessKeyOf));
  }

  /** Whether a new task that is at hand may stand for the first of its likeness. */
  isHandy(queued: QueuedTask): boolean {
    const mayStand = this.firsts.has(queued) || !this.onPages.has(likenessKeyOf(queued));
    return this.atHand.has(queued) && mayStand && this.isNew(queued);
  }

  hasOpened(pattern: string): boolean {
    return this.opened.has(pattern);
  }

  isUntried(queued: QueuedTask): boolean {
    return this.isBelow(likenessKeyOf(queued), 1);
  }

  isOfNewKind({ kind }: QueuedTask): boolean {
    return this.isBelow(kind, 1);
  }

  /** Links are left to their patterns. */
  isNew(queued: QueuedTask): boolean {
    return (
      !queued.page &&
      this.isUntried(queued) &&
      this.isOfNewKind(queued) &&
      this.isBelow(shapeOf(queued), MOST_OF_A_SHAPE)
    );
  }

  private note({ task, looks: [look] }: ObservedAction): void {
    if (isFetch(task) || this.obstacles.isBehindDead(task)) return;
    const path = look?.effect.url;
    this.opened.add(task.page).add(path && this.patterns.page(new URL(path, task.place.page.url).href));
    for (const key of [likenessKeyOf(task), task.kind, shapeOf(task)])
      this.tries.set(key, (this.tries.get(key) ?? 0) + (look && !doesNothing(look) ? TRIES : 1));
  }

  private isBelow(key: string | undefined, tasks: number): boolean {
    return (this.tries.get(key) ?? 0) < tasks * TRIES;
  }
}
