// What keeps one version, or both, from the place where a task waits.
import { type QueuedTask, stepsTo } from "../../explore/protocol/task.js";
import type { OwnWrites } from "../own-writes.js";

export class Obstacles {
  /** The ids of the steps that the new version cannot take, or that do not lead there where they did. */
  private readonly dead = new Set<string | undefined>();

  constructor(private readonly writes: OwnWrites | undefined) {}

  get deadSteps(): number {
    return this.dead.size;
  }

  noteDead({ task }: QueuedTask): void {
    this.dead.add(task.steps.at(-1)?.id);
  }

  isBehindDead({ route }: QueuedTask): boolean {
    return this.dead.size > 0 && stepsTo(route).some((id) => this.dead.has(id));
  }

  /** Whether a task lies behind a dead step, or on a record that is gone. */
  cutOff(queued: QueuedTask): boolean {
    return this.isBehindDead(queued) || this.writes?.isOrphan(queued) === true;
  }
}
