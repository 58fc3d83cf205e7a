// The two sides of a comparison: an app that runs, or a stored run of one.
import { Dispatcher } from "../explore/coordinator/dispatcher.js";
import { RoleExplorer } from "../explore/coordinator/role-explorer.js";
import type { Run } from "../explore/coordinator/run.js";
import type { ActionObservation, ObservedAction, OutlinedPicture, RetryRequest } from "../explore/protocol/observed.js";
import {
  type Exchange,
  type JobReport,
  mayHaveChanged,
  type Queue,
  type ReplayRequest,
} from "../explore/protocol/queue.js";
import type { QueuedTask } from "../explore/protocol/task.js";
import type { StoredRun } from "../explore/store/stored-run.js";
import { PagedeltaError } from "../index.js";
import type { Target } from "../model/target.js";
import { MadeIds, type Mount } from "./mount.js";
import { Renames } from "./renames.js";

/** A version that answers nothing for this long is down. */
const PATIENCE_MS = 10_000;

/** An action to take once more. Its addresses are those of `from`. */
export interface Retry extends RetryRequest {
  action: ObservedAction;
  from: Mount;
  /** The writes that made what it needs, in their order. */
  after: ObservedAction[];
  /** In place of the one that its last step had. */
  target?: Target;
}

export interface Attempt {
  /** Neutral. There is none if a safety rule held the action back. */
  observation?: ActionObservation;
  /** The same for each of the writes before it. */
  earlier: ActionObservation[];
  picture?: OutlinedPicture;
  /** A request was stopped for what it may do to the app, in the action or on the way to it. */
  hasWithheld?: boolean;
}

export type AppVersion = StoredVersion | LiveVersion;

export class StoredVersion {
  constructor(
    readonly run: StoredRun,
    readonly mount: Mount,
  ) {}

  /** It gives what was stored, with the picture of the page on which the action ended. */
  async attempt({ action, from, after }: Retry): Promise<Attempt> {
    const { run, mount } = this;
    if (from !== mount) return { earlier: [] };
    const { place } = action.task;
    const path = action.looks[0]?.effect.url;
    const state = run.graph.find(path ? { page: { ...place.page, url: new URL(path, mount.origin).href } } : place);
    const picture = state?.picture && { jpeg: state.picture.toString("base64"), boxes: [] };
    return { observation: mount.neutral(action), earlier: after.map((write) => mount.neutral(write)), picture };
  }
}

/** What a page sends when it is opened, it sends for each visitor. */
export const onlyOpens = ({ task }: ObservedAction): boolean => task.task.steps.length === 0;

const isWithheld = (exchange: Exchange): boolean => exchange.isWithheld === true;

export class LiveVersion {
  readonly dispatcher: Dispatcher;
  readonly explorers: RoleExplorer[];
  readonly ids = new MadeIds();
  readonly renames = new Renames();
  /** The writes that have been sent since the last reset. It is undefined when they are not known. */
  private applied: { write: ObservedAction; observation?: ActionObservation; hasWithheld: boolean }[] | undefined;
  /** Since its latest sign-in, it has only opened pages. */
  private isNewVisitor = false;

  constructor(
    readonly run: Run,
    queue: Queue,
    readonly mount: Mount,
    private readonly resetApp: ((url: string) => Promise<void>) | undefined,
  ) {
    this.dispatcher = new Dispatcher(run, queue, PATIENCE_MS);
    this.explorers = run.settings.roles.map(({ name }) => new RoleExplorer(run, this.dispatcher, name));
  }

  explorerOf(role: string): RoleExplorer {
    return this.explorers.find((explorer) => explorer.role === role) as RoleExplorer;
  }

  /** The task with which this version takes an action. Its last step has the target that it had then. */
  taskFor({ task: queued, looks, isInput }: ObservedAction, from: Mount, other?: Target): QueuedTask {
    const target = other ?? (isInput ? looks[0]?.way.at(-1)?.target : undefined);
    const steps = queued.task.steps.map((step, at, all) => (at === all.length - 1 ? { ...step, target } : step));
    const adopted = this.ids.applyTo(this.mount.adopt({ ...queued, task: { ...queued.task, steps } }, from));
    return from === this.mount ? adopted : this.renames.applyTo(adopted);
  }

  async reset(): Promise<void> {
    await this.resetApp?.(this.run.config.startUrl);
    this.ids.clear();
    this.applied = undefined;
    this.isNewVisitor = false;
  }

  /** Signs each role in, or throws that the version is down. */
  async enter(signal: AbortSignal): Promise<void> {
    for (const explorer of this.explorers) {
      await explorer.enter(signal);
      const { homeStatus = 0 } = explorer;
      if (homeStatus >= 400)
        throw new PagedeltaError("unreachable", `The start page of ${this.mount.base} answers ${homeStatus}.`);
    }
  }

  /** Whether it has taken a write that is not among those which an action comes after. */
  needsReset(after: ObservedAction[]): boolean {
    return !this.applied?.every(({ write }, at) => write === after[at]);
  }

  async attempt({ action, from, after, target, ...request }: Retry, signal: AbortSignal): Promise<Attempt> {
    const applied = this.needsReset(after) ? undefined : this.applied;
    if (!applied) await this.reset();
    // A reset may have ended the login.
    let isNewVisitor = (request.isNewVisitor && !this.isNewVisitor) || (!applied && this.resetApp !== undefined);
    const take = async (one: ObservedAction, how: Omit<RetryRequest, "isNewVisitor">): Promise<JobReport> => {
      const queued = this.taskFor(one, from, one === action ? target : undefined);
      const report = await this.explorerOf(one.role).retry(queued, { ...how, isNewVisitor }, signal);
      this.isNewVisitor = (isNewVisitor || this.isNewVisitor) && onlyOpens(one) && this.explorers.length === 1;
      isNewVisitor = false;
      return { ...report, observation: report.observation && this.mount.neutral(report.observation) };
    };
    const done = applied ?? [];
    this.applied = undefined;
    for (const write of after.slice(done.length)) {
      const { observation, exchanges } = await take(write, { byClick: true });
      if (observation) this.ids.learn(from.neutral(write), observation);
      done.push({ write, observation, hasWithheld: exchanges.some(isWithheld) });
    }
    const report = await take(action, request);
    if (onlyOpens(action) || !report.exchanges.some(mayHaveChanged)) this.applied = done;
    return {
      observation: report.observation,
      earlier: done.flatMap(({ observation }) => observation ?? []),
      picture: report.picture,
      hasWithheld: report.exchanges.some(isWithheld) || done.some(({ hasWithheld }) => hasWithheld),
    };
  }

  /** Replays a flow as a user would: on the first data, and after a new sign-in. Tells whether it has passed. */
  async replay(role: string, { flow, timeout }: ReplayRequest, signal: AbortSignal): Promise<boolean | undefined> {
    if (this.needsReset([])) await this.reset();
    this.applied = undefined;
    const request = { flow: { ...flow, baseUrl: this.mount.base }, timeout };
    const { passed, exchanges } = await this.explorerOf(role).replay(request, !this.isNewVisitor, signal);
    const onlyLooks = flow.steps.every(({ action }) => action === "open" || action === "expect");
    this.isNewVisitor = onlyLooks && this.explorers.length === 1;
    if (onlyLooks || !exchanges.some(mayHaveChanged)) this.applied = [];
    return passed;
  }
}

/** For work on both versions at once. It throws the first failure, but only once all have ended. */
export async function allEnded<T>(works: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(works);
  return Promise.all(works);
}
