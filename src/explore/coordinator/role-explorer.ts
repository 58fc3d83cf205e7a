import { PagedeltaError } from "../../index.js";
import type { StoredStep } from "../../model/step.js";
import { quote } from "../../snapshot/style.js";
import { isMapped, namesOf } from "../graph/endpoints.js";
import { describeStep } from "../graph/labels.js";
import { pathOf } from "../graph/patterns.js";
import { type MinedAddress, WELL_KNOWN_PATHS } from "../mining/address.js";
import type { RetryRequest } from "../protocol/observed.js";
import {
  type Home,
  hasWritten,
  type JobReport,
  type ReplayRequest,
  type RequestCause,
  type TaskWork,
} from "../protocol/queue.js";
import type { StopReason } from "../protocol/result.js";
import { homeTaskOf, isFetch, type QueuedTask, type TabState, taskText } from "../protocol/task.js";
import { startFolderOf } from "../safety/scope.js";
import { CrossChecker } from "./cross-checker.js";
import type { Dispatcher } from "./dispatcher.js";
import type { TaskTest } from "./frontier.js";
import { isGuess } from "./link-candidates.js";
import type { RoleProgress } from "./role-progress.js";
import type { Run } from "./run.js";
import { findingOf, hasOwnEndpoint, StateMapper } from "./state-mapper.js";

/** Narrows an exploration. */
export interface Guide {
  /** A task to do before any other. It may be one of those that wait. */
  lead?(waiting: QueuedTask[], tabState: TabState | undefined): QueuedTask | undefined;
  /** The next task is one that passes the earliest of these tests. A task that passes none stays in the frontier. */
  tiers: TaskTest[];
  /** No more tasks are begun. Those that are under way are finished. */
  isTimeUp(): boolean;
}

/** Decides, for one role, what is done next, and judges what it found. */
export class RoleExplorer {
  readonly progress: RoleProgress;
  readonly crossChecker: CrossChecker;
  /** Why it last stopped exploring. There is none if it was cut short. */
  stopReason: StopReason | undefined;
  private readonly mapper: StateMapper;
  private entry!: JobReport & { home: Home };
  private isLoginLost = false;
  private hasBegun = false;

  constructor(
    private readonly run: Run,
    private readonly dispatcher: Dispatcher,
    readonly role: string,
  ) {
    this.progress = run.progressOf(role);
    this.mapper = new StateMapper(run, role);
    this.crossChecker = new CrossChecker(run, dispatcher, this.mapper, role);
  }

  get signIn(): StoredStep[] {
    return this.entry.signIn ?? [];
  }

  /** That of the home page, when the role last entered. */
  get homeStatus(): number | undefined {
    return this.entry.tabState?.view.page.status;
  }

  get isUnsureOfLogin(): boolean {
    return this.entry.home.isUnsure === true;
  }

  /** Opens the start page and signs in, or throws why it cannot. It changes nothing, in the app or in the run. */
  async enter(signal: AbortSignal): Promise<void> {
    const { role, progress } = this;
    const report = await this.dispatcher.report({ kind: "enter", role }, signal);
    const { home, failure } = report;
    if (!home) throw new PagedeltaError(failure?.code ?? "crashed", failure?.message ?? String(report.action.error));
    if (home.normal.some((sign) => progress.normal?.includes(sign) === false)) {
      const cause = `The start page asks ${quote(role)} to sign in, which it did not when the run began.`;
      throw new PagedeltaError("not-signed-in", `${cause} Pass a login that works.`);
    }
    const status = report.tabState?.view.page.status;
    if (report.exchanges.some(({ turnedAway, url }) => turnedAway && url === home.url))
      throw new PagedeltaError("unreachable", `The app turns its start page away (${status}). Try later.`);
    if (status === 401) {
      const advice = "Pass a login: --http-credentials, --header, --storage-state or --login-url";
      throw new PagedeltaError("not-signed-in", `The start page answers 401 to ${quote(role)}. ${advice}.`);
    }
    this.entry = { ...report, home };
    this.isLoginLost = false;
  }

  /** Maps the home page, unless that is done. Call it after `enter`. */
  async begin(signal: AbortSignal): Promise<void> {
    if (this.hasBegun) return;
    this.hasBegun = true;
    const { run, role, mapper, entry } = this;
    const { frontier } = this.progress;
    const { startUrl, include } = run.config;
    mapper.scheduler.startFolder = include.length === 0 ? startFolderOf(startUrl, entry.home.url) : undefined;
    frontier.retryLost();
    if (!this.progress.normal) {
      const { position } = await mapper.map(entry, undefined, signal);
      const listings = WELL_KNOWN_PATHS.map(
        (path): MinedAddress => ({ url: new URL(path, entry.home.url).href, source: "well-known" }),
      );
      if (position)
        mapper.scheduler.addAddresses([{ url: startUrl, source: "markup", isPage: true }, ...listings], position);
      if (position && entry.tabState) this.observe(homeTaskOf(entry.tabState.view, position.state), entry);
      run.learn({ type: "entered", role, normal: entry.home.normal });
    }
    mapper.file(entry);
    await run.commit();
  }

  /** Explores until it is done, or has spent its part of the states and actions that `sharers` roles have left. */
  async explore(signal: AbortSignal, sharers: number, guide?: Guide): Promise<void> {
    const { run } = this;
    const { frontier } = this.progress;
    const states = run.graph.size + (run.settings.maxStates - run.graph.size) / sharers;
    const actions = run.actions.size + (run.settings.maxActions - run.actions.size) / sharers;
    const isFirst = !this.hasBegun;
    await this.begin(signal);

    /** Each task that is under way counts as an action, and may find a state. */
    const limitWith = (underWay: number): StopReason | undefined => {
      if (this.isLoginLost) return "login-lost";
      if (guide?.isTimeUp()) return "max-time";
      if (run.graph.size + underWay >= states) return "max-states";
      return run.actions.size + underWay >= actions ? "max-actions" : undefined;
    };
    await this.dispatcher.drain(signal, isFirst ? this.entry.tabState : undefined, (underWay, tabState) => {
      if (limitWith(underWay)) return undefined;
      const lead = guide?.lead?.(frontier.waiting, tabState);
      if (lead) frontier.withdraw(lead);
      const queued = lead ?? this.next(tabState, guide?.tiers);
      return queued && this.runTask(queued, signal);
    });
    if (!this.isLoginLost && !frontier.hasNext) this.stopReason = frontier.isCutByDepth ? "max-depth" : "complete";
    // What a guide has passed over is left for lack of time.
    else this.stopReason = limitWith(0) ?? "max-time";
  }

  /** Does a task that another run has planned, and maps what it finds. */
  async follow(queued: QueuedTask, signal: AbortSignal): Promise<TabState | undefined> {
    await this.begin(signal);
    // The other run's states have other ids.
    const tabState = await this.runTask({ ...queued, state: this.run.graph.find(queued.place)?.id ?? "s1" }, signal);
    if (this.isLoginLost) throw this.lostLogin();
    return tabState;
  }

  /** Does a task once more, and leaves the map as it is. */
  async retry(queued: QueuedTask, retry: RetryRequest, signal: AbortSignal): Promise<JobReport> {
    const work = this.workFor(queued, { action: "again", description: taskText(queued) });
    const routesItself = retry.byClick || work.routesItself;
    const report = await this.dispatcher.report({ ...work, retry, routesItself, indirect: false }, signal);
    if (report.ending === "login-lost") throw this.lostLogin();
    return { ...report, observation: report.observation && this.run.maskObservation(report.observation) };
  }

  /** It too leaves the map as it is. */
  replay(request: ReplayRequest, isNewVisitor: boolean, signal: AbortSignal): Promise<JobReport> {
    const { role, entry } = this;
    const cause = { action: "again", description: "replay a flow" };
    const work = { kind: "replay", role, home: entry.home, cause, retry: { isNewVisitor } } as const;
    return this.dispatcher.report({ ...work, ...request }, signal);
  }

  lostLogin(): PagedeltaError {
    return new PagedeltaError("not-signed-in", `The login of ${quote(this.role)} was lost, and could not be renewed.`);
  }

  async crossCheck(signal: AbortSignal): Promise<void> {
    this.isLoginLost ||= !(await this.crossChecker.tryAll(this.entry.home, signal));
  }

  private workFor(queued: QueuedTask, cause: RequestCause): TaskWork & { role: string } {
    const { run, role, progress, entry } = this;
    const hints = { routesItself: progress.routesItself, indirect: progress.indirect.has(queued.state) };
    return { kind: "task", role, home: entry.home, queued, cause, sent: [...run.samplesSent], ...hints };
  }

  private async runTask(queued: QueuedTask, signal: AbortSignal): Promise<TabState | undefined> {
    const { run, role, progress, mapper } = this;
    const { key, state, destination } = queued;
    // A fetch is nothing that a person does, so it is no action.
    const id = isFetch(queued) ? undefined : (progress.frontier.lost.get(key)?.action ?? run.nextActionId());
    const description = taskText(queued);
    if (id) this.tellProgress(description);
    const report = await this.dispatcher.report(this.workFor(queued, { action: id, state, description }), signal);
    // A swept link is still to be clicked, and only what that meets is a failure.
    if (queued.mined?.sweeps) report.exchanges = report.exchanges.filter(({ response }) => response !== undefined);
    const discoveries = await mapper.map(report, queued, signal);

    // Nothing is awaited from here to the commit, so that the journal has all of this or none.
    const names = report.exchanges.flatMap((one) =>
      !isMapped(one) || one.isAsset ? [] : namesOf(one, run.graph.patterns),
    );
    const endpoints = names.filter((name) => !progress.endpoints.has(name));
    const [parameters, patterns] = [progress.parameters.size, progress.patterns.size];
    mapper.file(report);
    const gains = {
      ...discoveries,
      endpoints,
      hasNewPattern: progress.patterns.size > patterns,
      hasNewParameters: progress.parameters.size > parameters,
    };
    const { action, ending } = report;
    const refused = report.exchanges.find(({ turnedAway }) => turnedAway);
    if (id) {
      const to = discoveries.position?.state ?? (action.verdict && !destination ? state : undefined);
      const steps = queued.task.steps.map(describeStep);
      action.effect &&= run.maskEffect(action.effect);
      run.learn({ type: "action", record: { id, role, from: state, to, description, steps, ...action } });
    }
    if (report.routesItself && !progress.routesItself) run.learn({ type: "routes-itself", role });
    if (report.indirect && !progress.indirect.has(state)) run.learn({ type: "indirect", role, state });
    if (ending !== "login-lost") this.observe(queued, report, id);
    if (ending === "login-lost") this.isLoginLost = true;
    else if (ending !== "done") run.learn({ type: "done", role, key, finding: "harm" });
    else if ((refused || report.isUnanswered) && !hasWritten(report.exchanges))
      run.learn({ type: "done", role, key, finding: "lost", action: id });
    else {
      const ownName = new URL(queued.place.page.url).pathname.split("/").findLast(Boolean);
      const creditsPage = (!queued.page && hasOwnEndpoint(gains, ownName)) || undefined;
      const lessons = { creditsPage, hasFailed: Boolean(action.error) || undefined, isPlainLink: report.isPlainLink };
      run.learn({ type: "done", role, key, finding: findingOf(queued, report, gains), ...lessons });
    }
    await run.commit();
    return report.tabState;
  }

  private observe(task: QueuedTask, { observation, sources }: JobReport, action?: string): void {
    const { run, role } = this;
    if (!observation) return;
    const observed = { role, action, task, ...run.maskObservation(observation) };
    if (run.config.isCompared) run.sources.set(observed, sources);
    run.learn({ type: "observed", observed });
  }

  /** A mined address needs no visit once a control has asked for it, or has been held back from it. */
  private isNeedless({ mined, destination = "" }: QueuedTask): boolean {
    const { run, progress } = this;
    if (!mined) return false;
    if (run.heldAddresses.has(destination)) return true;
    const pattern = run.graph.patterns.endpoint(destination);
    if (mined.sweeps) return progress.patterns.has(`GET ${pattern}`);
    const path = pathOf(pattern);
    const isMet = !mined.isPage && isGuess(mined.source) && (progress.paths.has(path) || run.heldAddresses.has(path));
    return isMet || progress.frontier.knowsAddress(destination);
  }

  private next(tabState: TabState | undefined, tiers: TaskTest[] = [() => true]): QueuedTask | undefined {
    const { frontier } = this.progress;
    for (const admits of tiers)
      for (let queued = frontier.take(tabState, admits); queued; queued = frontier.take(tabState, admits)) {
        if (!this.isNeedless(queued)) return queued;
        this.run.learn({ type: "done", role: this.role, key: queued.key, finding: "needless" });
      }
    return undefined;
  }

  private tellProgress(description: string): void {
    const { run, role, progress } = this;
    run.settings.onProgress?.({
      role,
      states: run.graph.size,
      endpoints: progress.endpoints.size,
      actions: run.actions.size + 1,
      queued: progress.frontier.size - 1,
      doing: run.masker.mask(description),
    });
  }
}
