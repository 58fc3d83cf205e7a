// The course of one comparison: the same actions on both versions, the retrial of what differs, and the recorded tasks.
import { setMaxListeners } from "node:events";
import { playwrightOptionsOf } from "../browser/launch/context-options.js";
import { flowOfWay } from "../explore/graph/way.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import type { ExploreResult } from "../explore/protocol/result.js";
import { taskText } from "../explore/protocol/task.js";
import type { Flow } from "../flow/format/format.js";
import type { StoredStep } from "../model/step.js";
import { groupBy } from "../snapshot/group-by.js";
import { count } from "../snapshot/style.js";
import type { ChangeCause } from "./causes.js";
import { changeOf, worstFirst } from "./change.js";
import { stepsShowing } from "./change-flow.js";
import { checkFlow } from "./flow-check.js";
import type { Change, ChangePictures, ComparisonResult } from "./format.js";
import { Lockstep } from "./lockstep.js";
import type { CompareSettings } from "./options.js";
import { TimeBudget } from "./order/time-budget.js";
import { OwnWrites } from "./own-writes.js";
import { compareRecorded, type RecordedTask } from "./recorded.js";
import type { TryResult } from "./retake.js";
import { Retrial } from "./retrial.js";
import { ActionJudge, type Suspect } from "./suspects.js";
import { type AppVersion, allEnded, LiveVersion } from "./version.js";

const TASKS_NAMED = 5;
/** After this share of the time, no retrial is begun that could be left out. */
const LAST_RETRIAL = 0.9;

/** A change before it has its id and its files. */
export interface Told {
  change: Omit<Change, "id">;
  flow?: Flow;
  pictures?: ReturnType<ChangePictures["get"]>;
}

export class VersionComparison {
  /** By the name of its file, the flow that signs each role in. */
  readonly signIns = new Map<string, Flow>();
  private readonly lockstep: Lockstep;
  private readonly time: TimeBudget;
  private readonly retrial: Retrial;
  private readonly recorded: Told[] = [];
  /** For each cause whose flow has had its turn to be replayed, whether that is right. */
  private readonly checked = new Map<ChangeCause<TryResult>, boolean | undefined>();

  /** `budgetMs` is what is left of the time. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly settings: CompareSettings,
    budgetMs: number,
  ) {
    this.time = new TimeBudget(budgetMs);
    const hasSameData = settings.reset !== undefined || !old.run.observed.some(({ hasWritten }) => hasWritten);
    const judge = new ActionJudge([old.run.startedAt, now.run.startedAt], settings.ignore);
    const writes = settings.reset && new OwnWrites(old.run.observed);
    this.retrial = new Retrial(old, now, judge, writes);
    this.lockstep = new Lockstep(old, now, judge, this.retrial.causes, this.time, writes, hasSameData);
  }

  /** Both versions have been entered. An aborted signal is thrown. */
  async run(tasks: RecordedTask[], signal: AbortSignal): Promise<void> {
    const { old, now, settings, lockstep } = this;
    setMaxListeners(0, signal);
    // A link may switch a view. A resumed run keeps the records that its waiting tasks need.
    if ((await lockstep.sweep(signal)) && !settings.resume) await this.startOver(signal);
    do {
      await lockstep.run(signal, settings.accept);
      await this.retry(lockstep.takeSuspects(), signal);
      await this.checkFlows(signal);
      await this.startOver(signal);
    } while (lockstep.needsPass);
    const { secrets, ignore } = settings;
    const context = playwrightOptionsOf(now.run.config.context);
    for (const task of tasks) {
      const told = await compareRecorded(task, old, now, { secrets, ignore, context, signal });
      if (told) this.recorded.push(told);
    }
    if (tasks.length > 0) await this.startOver(signal);
  }

  /** Worst first. */
  told(): Told[] {
    const { host } = new URL(this.now.mount.origin);
    const found = this.retrial.causes.all.map((cause): Told => {
      const { role, old, now } = cause.evidence;
      const isRight = this.checked.get(cause);
      const steps = isRight === false ? undefined : stepsShowing(cause.evidence);
      const flow = steps && { ...this.flowOf(steps), use: this.signInOf(role) };
      const change = { ...changeOf(cause, host), replayed: isRight || undefined };
      return { change, flow, pictures: { before: old.picture, after: now.picture } };
    });
    return worstFirst([...found, ...this.recorded].map((told) => ({ ...told.change, told }))).map(({ told }) => told);
  }

  /** `left` are the tasks that the old version's run did not get to. */
  coverage({ left, states }: ExploreResult): Pick<ComparisonResult, "compared" | "unsteady" | "notReached" | "notes"> {
    const { lockstep, retrial, old } = this;
    const urls = new Map(states.map(({ id, url }) => [id, url]));
    const ofAction = ({ role, task }: ObservedAction) => ({
      role,
      url: task.place.page.url,
      count: 1,
      tasks: [taskText(task)],
    });
    const all = [
      ...[...lockstep.notFollowed, ...lockstep.undecided, ...retrial.untried].map(ofAction),
      ...left.map(({ state, ...group }) => ({ ...group, url: urls.get(state) ?? "" })),
    ];
    const notReached = [...groupBy(all, ({ role, url }) => `${role} ${url}`).values()].map((groups) => ({
      role: groups[0]?.role ?? "",
      url: old.mount.local(groups[0]?.url ?? ""),
      count: groups.reduce((sum, group) => sum + group.count, 0),
      tasks: groups.flatMap(({ tasks }) => tasks).slice(0, TASKS_NAMED),
    }));
    const { length } = lockstep.undecided;
    const advice = "Store a run with explore --read-only, or pass --reset.";
    const withheld = old.run.observed.filter(({ looks }) => looks[0]?.withheld.length).length;
    const notes = [
      length > 0 &&
        `The stored run added records, so ${count(length, "action")} could not be compared in full. ${advice}`,
      withheld > 0 &&
        !this.settings.reset &&
        `The writes of ${count(withheld, "action")} were compared but not sent. To compare what follows them, pass --reset.`,
    ].filter((note) => note !== false);
    return {
      compared: lockstep.compared - retrial.untried.length,
      unsteady: retrial.unsteady + lockstep.vanished,
      notReached,
      notes,
    };
  }

  private retry(suspects: Suspect[], signal: AbortSignal): Promise<void> {
    const { graph, actions } = this.now.run;
    const onProgress = (done: number): void => {
      const counts = { states: graph.size, endpoints: 0, actions: actions.size, queued: suspects.length - done };
      const role = suspects[done]?.action.role ?? "";
      this.settings.onProgress?.({ role, ...counts, doing: "try a difference again" });
    };
    return this.retrial.run(suspects, signal, () => this.time.spent > LAST_RETRIAL, onProgress);
  }

  private async checkFlows(signal: AbortSignal): Promise<void> {
    const { old, now, checked } = this;
    if (!(old instanceof LiveVersion)) return;
    const waiting = this.retrial.causes.all.flatMap((cause) => {
      const steps = checked.has(cause) ? undefined : stepsShowing(cause.evidence);
      return steps ? { cause, steps } : [];
    });
    // Flows that only open a page can share one sign-in.
    for (const { cause, steps } of waiting.sort((a, b) => a.steps.length - b.steps.length))
      checked.set(cause, await checkFlow(this.flowOf(steps), cause.evidence, [old, now], signal));
  }

  /** It also shows that both are up. A version that went down has differed in everything, and two that did in nothing. */
  private async startOver(signal: AbortSignal): Promise<void> {
    const live = [this.old, this.now].filter((one) => one instanceof LiveVersion);
    // One reset may restart both versions.
    for (const version of live) await version.reset();
    await allEnded(live.map((version) => version.enter(signal)));
  }

  private flowOf(steps: StoredStep[]): Flow {
    const baseUrl = this.old.mount.base;
    return { ...flowOfWay(baseUrl, steps), baseUrl };
  }

  private signInOf(role: string): string[] | undefined {
    const { now } = this;
    const explorer = now.explorerOf(role);
    if (explorer.signIn.length === 0) return undefined;
    const name = `sign-in-${now.explorers.indexOf(explorer) + 1}.json`;
    // A sign-in page that is told where to return to would return to this version. The start page leads to each one's own.
    const namesHost = (url: string): boolean => new URL(url).search.includes(new URL(now.mount.origin).hostname);
    const addressOf = (url: string): string =>
      now.mount.local(URL.canParse(url) && namesHost(url) ? now.run.config.startUrl : url);
    const steps = explorer.signIn.map(({ url, ...step }) => ({ ...step, url: url && addressOf(url) }));
    this.signIns.set(name, this.flowOf(steps));
    return [name];
  }
}
