// Has the new version take each action as soon as the old one has, and then explore what is new in it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Guide } from "../explore/coordinator/role-explorer.js";
import { signatureOf } from "../explore/graph/labels.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import { digestOf, type QueuedTask } from "../explore/protocol/task.js";
import { keyOf, siteOf } from "./causes.js";
import { type ActionJudge, apartFromOwnRecords, type Suspect } from "./suspects.js";
import { type AppVersion, LiveVersion } from "./version.js";

const POLL_MS = 50;
/** With a reset, forms wait until this share of the time has gone, so that most pages are compared on the same data. */
const READING_SHARE = 0.45;
/** Kept for what only the new version has. */
const NEW_SHARE = 0.04;
/** Trying a suspect again takes about as long as this many actions, but all suspects get at most this share of the time. */
const RETRIES = { actions: 12, share: 0.45 };

export const idOf = ({ role, task }: ObservedAction): string => `${role} ${task.key}`;

const sendsForm = ({ task: { steps } }: QueuedTask): boolean =>
  steps.length > 1 || steps.some(({ action, control }) => action === "drag" || control?.submits);

export class Lockstep {
  readonly suspects: Suspect[] = [];
  /** The actions that both versions have taken. */
  compared = 0;
  /** Those whose result depends on records that only one of the runs has. */
  readonly undecided: ObservedAction[] = [];
  private readonly followed = new Set<string>();
  /** The causes so far, and the places that have added one. Each such place will be tried again. */
  private readonly causes = new Set<string>();
  private readonly sites = new Set<string>();
  private readonly startedAt = Date.now();
  private taken = 0;
  private next = 0;

  /** `hasSameData`: the new version's data is what the old one's was, at each action. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly judge: ActionJudge,
    private readonly budgetMs: number,
    private readonly hasSameData: boolean,
  ) {}

  get notFollowed(): ObservedAction[] {
    return this.old.observed.filter((action) => action.looks.length > 0 && !this.followed.has(idOf(action)));
  }

  /** `isWhole`: every action of a stored run is taken, whatever the time. */
  async run(signal: AbortSignal, isWhole: boolean): Promise<void> {
    const { old, now } = this;
    const failed = new AbortController();
    const stop = AbortSignal.any([signal, failed.signal]);
    let isLeading = old instanceof LiveVersion;
    const leading = old instanceof LiveVersion ? this.lead(old, stop).finally(() => (isLeading = false)) : undefined;
    const following = this.follow(
      stop,
      () => isLeading,
      () => !leading && !isWhole && this.isLate(NEW_SHARE),
    );
    const both = [leading, following].map((work) => work?.catch((error: unknown) => failed.abort(error)));
    await Promise.all(both);
    stop.throwIfAborted();

    const known = now.observed.length;
    const offered = new Set([...old.graph.states.values()].flatMap(({ controls }) => [...controls.keys()]));
    await this.explore(now, { admits: (task) => this.isNew(task, offered), isTimeUp: () => this.isLate(0) }, signal);
    for (const action of now.observed.slice(known)) {
      const found = this.judge.contrast(action, "new", now.mount.neutral(action));
      if (found.length > 0) this.suspects.push({ action, from: now.mount, found });
    }
  }

  private async lead(old: LiveVersion, signal: AbortSignal): Promise<void> {
    const { length } = old.explorers;
    const phases = old.run.config.mode === "read-only" ? [1] : [READING_SHARE, 1];
    for (const [phase, end] of phases.entries()) {
      const admits = (task: QueuedTask): boolean => end === 1 || !sendsForm(task);
      const begin = phases[phase - 1] ?? 0;
      for (const [index, explorer] of old.explorers.entries()) {
        const share = begin + ((end - begin) * (index + 1)) / length;
        const isTimeUp = (): boolean => this.isLate(NEW_SHARE) || Date.now() - this.startedAt > share * this.budgetMs;
        await this.explore(old, { admits, isTimeUp }, signal, [explorer]);
      }
    }
  }

  private async explore(
    version: LiveVersion,
    guide: Guide,
    signal: AbortSignal,
    explorers = version.explorers,
  ): Promise<void> {
    const { graph, actions, settings } = version.run;
    for (const explorer of explorers) {
      const budget = { states: settings.maxStates - graph.size, actions: settings.maxActions - actions.size };
      const reason = await explorer.explore(budget, signal, guide);
      if (reason === "login-lost") throw explorer.lostLogin();
      const hasLeft = reason === "complete" && explorer.progress.frontier.hasNext;
      version.reasons.set(explorer, hasLeft ? "max-time" : reason);
    }
  }

  private async follow(signal: AbortSignal, isLeading: () => boolean, isTimeUp: () => boolean): Promise<void> {
    const { old, now } = this;
    for (const explorer of now.explorers) await explorer.begin(signal);
    const done = new Map(now.observed.map((action) => [idOf(action), action]));
    const start = (): Promise<undefined> | undefined => {
      for (; this.next < old.observed.length && !isTimeUp(); this.next++) {
        const action = old.observed[this.next] as ObservedAction;
        if (action.looks.length === 0 || this.followed.has(idOf(action))) continue;
        this.followed.add(idOf(action));
        const earlier = done.get(idOf(action));
        if (!earlier) return this.take(action, signal);
        this.pair(action, earlier);
      }
      return undefined;
    };
    for (let isLast = false; !isLast; await sleep(POLL_MS, undefined, { signal })) {
      isLast = !isLeading();
      await now.dispatcher.drain(signal, undefined, start);
    }
  }

  private async take(action: ObservedAction, signal: AbortSignal): Promise<undefined> {
    const { old, now } = this;
    const known = now.observed.length;
    await now.explorerOf(action.role).follow(now.ids.applyTo(now.mount.adopt(action.task, old.mount)), signal);
    this.taken++;
    const own = now.observed.slice(known).find((one) => idOf(one) === idOf(action));
    if (own) this.pair(action, own);
    else this.followed.delete(idOf(action));
  }

  private pair(action: ObservedAction, own: ObservedAction): void {
    const { old, now } = this;
    const [before, after] = [old.mount.neutral(action), now.mount.neutral(own)];
    if (action.hasWritten) now.ids.learn(before, after);
    const all = this.judge.contrast(action, before, after);
    const found = this.hasSameData ? all : apartFromOwnRecords(all, action, before, after);
    if (found.length < all.length) this.undecided.push(action);
    else this.compared++;
    if (found.length === 0) return;
    const suspect = { action, from: old.mount, found };
    this.suspects.push(suspect);
    const keys = found.flatMap((one) => (one.isRefusal ? [] : keyOf(suspect, one)));
    if (keys.some((key) => !this.causes.has(key))) this.sites.add(siteOf(suspect));
    for (const key of keys) this.causes.add(key);
  }

  /** Whether the time that is left is needed for the actions still to follow, for the retries, and for `share` of all. */
  private isLate(share: number): boolean {
    const elapsed = Date.now() - this.startedAt;
    const pace = elapsed / Math.max(1, this.taken);
    const backlog = this.old instanceof LiveVersion && this.taken > 0 ? this.old.observed.length - this.next : 0;
    const retries = Math.min(this.sites.size * RETRIES.actions * pace, RETRIES.share * this.budgetMs);
    return elapsed + backlog * pace + retries > (1 - share) * this.budgetMs;
  }

  /** Its control is one that the old version offers nowhere, or it is in a state that the old version lacks. */
  private isNew({ task, place, page }: QueuedTask, offered: Set<string>): boolean {
    const control = task.steps.at(-1)?.control;
    if (!control) return false;
    const isNewState = page === undefined && !this.old.graph.find(this.old.mount.adopt(place, this.now.mount));
    return isNewState || !offered.has(digestOf(signatureOf(control)));
  }
}
