// Which of a run's own writes a task or a difference depends on. The samples that those writes typed show it.
import { idsIn, samplesIn } from "../explore/graph/patterns.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import type { QueuedTask } from "../explore/protocol/task.js";
import { type Contrast, textsOf } from "./contrast/contrast.js";

export const samplesOf = (part: unknown): string[] => [...new Set(samplesIn(JSON.stringify(part) ?? ""))];

/** Each is sent again for every try. */
const LATEST_WRITES = 3;

export class OwnWrites {
  /** By sample, the index of the action that first sent it. */
  private readonly senders = new Map<string, number>();
  /** By the address of a record's page, the writes that made the record. */
  private readonly makers = new Map<string, number[]>();
  private actionsRead = 0;
  /** For each reset, how many actions had been taken. */
  private readonly resets = [0];
  /** Thousands of tasks are asked about before each action. */
  private readonly needs = new WeakMap<QueuedTask, number[]>();

  /** `observed` may still grow. */
  constructor(private readonly observed: ObservedAction[]) {}

  noteReset(): void {
    this.resets.push(this.observed.length);
  }

  /** Whether a task stands on a record that a reset has taken away. */
  isOrphan(queued: QueuedTask): boolean {
    return this.making(this.neededBy(queued)).some((at) => at < (this.resets.at(-1) as number));
  }

  /** The earlier writes whose samples an action meets or its differences show, some `others`, and those that these writes met. */
  behind(action: ObservedAction, found: Contrast[], others: ObservedAction[] = []): ObservedAction[] {
    const { observed } = this;
    this.catchUp();
    const needed = new Set([
      ...this.neededBy(action.task),
      ...this.sendersOf(found.map(textsOf)),
      ...others.map((one) => observed.indexOf(one)),
    ]);
    for (const at of needed)
      for (const other of this.neededBy((observed[at] as ObservedAction).task)) needed.add(other);
    const end = observed.indexOf(action);
    return observed.slice(0, end < 0 ? undefined : end).filter((_, at) => needed.has(at));
  }

  /** The last writes before an action that no reset had undone by then. A count may depend on them, and show no sample. */
  latestBefore(action: ObservedAction): ObservedAction[] {
    const end = Math.max(0, this.observed.indexOf(action));
    const pass = this.observed.slice(
      this.resets.findLast((at) => at <= end),
      end,
    );
    return pass.filter((one) => one.hasWritten && one.isInput).slice(-LATEST_WRITES);
  }

  private neededBy(queued: QueuedTask): number[] {
    const known = this.needs.get(queued);
    if (known) return known;
    this.catchUp();
    const { route, place, task } = queued;
    const { page, dialog } = place;
    // Each title may have the name of the site, which a form has changed. Only a record's page needs what made it.
    const title = idsIn(page.url).length > 0 ? page.title : undefined;
    // A link is found by its address, whatever a write has renamed it to.
    const controls = [...route.steps, ...task.steps].flatMap(({ control }) =>
      control?.href?.startsWith("http") ? [] : control,
    );
    const needed = [
      ...this.sendersOf([route.url, page.url, dialog, controls]),
      ...this.making(this.sendersOf([route, title, task.steps.map(({ control }) => control)])),
      ...(this.makers.get(page.url) ?? []),
    ];
    this.needs.set(queued, needed);
    return needed;
  }

  private sendersOf(part: unknown): number[] {
    return samplesOf(part).flatMap((sample) => this.senders.get(sample) ?? []);
  }

  /** A form that edits has only renamed a record, which is there without it. */
  private making(writes: number[]): number[] {
    return writes.filter((at) => !this.observed[at]?.task.task.steps.some(({ edits }) => edits));
  }

  private catchUp(): void {
    for (; this.actionsRead < this.observed.length; this.actionsRead++) {
      const { samples, looks, task: queued } = this.observed[this.actionsRead] as ObservedAction;
      for (const sample of samples) if (!this.senders.has(sample)) this.senders.set(sample, this.actionsRead);
      const url = new URL(looks[0]?.effect.url ?? "", queued.place.page.url).href;
      // A record's page need not name it, but a link that led there did.
      const makers = this.making(this.sendersOf(queued.task.steps.at(-1)?.control?.label));
      if (looks[0]?.effect.url && makers.length > 0 && idsIn(url).length > 0) this.makers.set(url, makers);
    }
  }
}
