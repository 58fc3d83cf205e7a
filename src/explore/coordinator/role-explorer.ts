import { PagedeltaError } from "../../index.js";
import { quote } from "../../internal.js";
import type { State } from "../graph/graph.js";
import { stepText } from "../graph/labels.js";
import { resembles } from "../graph/roles.js";
import { pointOf } from "../protocol/plan.js";
import type { Home, JobReport } from "../protocol/queue.js";
import type { ActionRecord, StopReason } from "../protocol/result.js";
import type { QueuedTask, TabState } from "../protocol/task.js";
import type { Dispatcher } from "./dispatcher.js";
import type { RoleProgress } from "./role-progress.js";
import type { Run } from "./run.js";
import type { Finding } from "./sampling.js";
import { StateMapper } from "./state-mapper.js";

/** Decides, for one role, what is done next, and judges what it found. */
export class RoleExplorer {
  readonly progress: RoleProgress;
  private readonly mapper: StateMapper;
  private entry!: JobReport & { home: Home };
  private isLoginLost = false;

  constructor(
    private readonly run: Run,
    private readonly dispatcher: Dispatcher,
    readonly role: string,
  ) {
    this.progress = run.progressOf(role);
    this.mapper = new StateMapper(run, role);
  }

  /** Opens the start page and signs in, or throws why it cannot. It changes nothing, in the app or in the run. */
  async enter(signal: AbortSignal): Promise<void> {
    const { role, progress } = this;
    const report = await this.dispatcher.report({ kind: "enter", role }, signal);
    const { home, failure } = report;
    if (!home) throw new PagedeltaError(failure?.code ?? "crashed", failure?.message ?? String(report.effect.error));
    if (home.normal.some((sign) => progress.normal?.includes(sign) === false)) {
      const cause = `The start page asks ${quote(role)} to sign in, which it did not when the run began.`;
      throw new PagedeltaError("not-signed-in", `${cause} Pass a login that works.`);
    }
    if (report.exchanges.some(({ turnedAway, url }) => turnedAway && url === home.url))
      throw new PagedeltaError(
        "unreachable",
        `The app turns its start page away (${report.tabState?.view.page.status}). Try later.`,
      );
    this.entry = { ...report, home };
  }

  /** Explores until nothing is left or a budget is spent. An aborted signal is thrown. */
  async explore(budget: { states: number; actions: number }, signal: AbortSignal): Promise<StopReason> {
    const { run, role, mapper, entry } = this;
    const { frontier } = this.progress;
    const [states, actions] = [run.graph.states.size + budget.states, run.actions.length + budget.actions];
    if (!this.progress.normal) {
      const { position } = await mapper.map(entry, undefined, signal);
      if (position) mapper.scheduler.addAddress(run.config.startUrl, position);
      run.learn({ type: "entered", role, normal: entry.home.normal });
    }
    mapper.file(entry);
    await run.commit();

    /** Each task that is under way counts as an action, and may find a state. */
    const limitWith = (underWay: number): StopReason | undefined => {
      if (this.isLoginLost) return "login-lost";
      if (!frontier.hasNext) return frontier.isCutByDepth ? "max-depth" : "complete";
      if (run.graph.states.size + underWay >= states) return "max-states";
      return run.actions.length + underWay >= actions ? "max-actions" : undefined;
    };
    await this.dispatcher.drain(signal, entry.tabState, (underWay, tabState) => {
      const state = tabState && run.graph.find(tabState.view);
      const queued = limitWith(underWay) ? undefined : frontier.take(state && { state: state.id, tabState });
      return queued && this.runTask(queued, signal);
    });
    return limitWith(0) as StopReason;
  }

  /** The pages that only other roles have seen. Routes within a page come last, as the server has no say in them. */
  pagesOfOthers(): State[] {
    const isRoute = ({ page }: State): number => Number(page.url.includes("#"));
    return [...this.run.graph.states.values()]
      .filter(
        ({ id, roles, dialog }) =>
          roles.size > 0 && !roles.has(this.role) && !dialog && !this.progress.crossChecked.has(id),
      )
      .sort((a, b) => isRoute(a) - isRoute(b));
  }

  async crossCheck(signal: AbortSignal): Promise<void> {
    const waiting = this.pagesOfOthers().reverse();
    await this.dispatcher.drain(signal, undefined, () => {
      const state = this.isLoginLost ? undefined : waiting.pop();
      return state && this.tryPage(state, signal);
    });
  }

  private async tryPage(state: State, signal: AbortSignal): Promise<undefined> {
    const { run, role } = this;
    const cause = { state: state.id, description: "open a page that another role has" };
    const work = { kind: "cross-check", role, home: this.entry.home, url: state.page.url, cause } as const;
    const report = await this.dispatcher.report(work, signal);
    const view = report.effect.error ? undefined : report.tabState?.view;
    if (view && run.graph.find(view) === state && resembles(view, state))
      run.learn(run.graph.asOffer(state, role, view));
    this.mapper.file(report);
    if (report.ending === "login-lost") this.isLoginLost = true;
    else run.learn({ type: "cross-checked", role, state: state.id });
    await run.commit();
  }

  private async runTask(queued: QueuedTask, signal: AbortSignal): Promise<TabState | undefined> {
    const { run, role, progress, mapper } = this;
    const { key, state, task, destination } = queued;
    const id = run.nextActionId();
    const description = task.steps.length > 0 ? stepText(pointOf(task)) : `open ${destination}`;
    this.tellProgress(description);
    const cause = { action: id, state, description };
    const hints = { routesItself: progress.routesItself, indirect: progress.indirect.has(state) };
    const report = await this.dispatcher.report(
      { kind: "task", role, home: this.entry.home, queued, cause, ...hints },
      signal,
    );
    const { position, hasNewState, hasNewTasks } = await mapper.map(report, queued, signal);

    // Nothing is awaited from here to the commit, so that the journal has all of this or none.
    const [endpoints, parameters] = [progress.endpoints.size, progress.parameters.size];
    mapper.file(report);
    const { effect, ending, ms } = report;
    const to = position?.state ?? (effect.verdict && !destination ? state : undefined);
    const record: ActionRecord = { id, role, from: state, to, description, steps: task.steps.map(stepText), ...effect };
    run.learn({ type: "action", record });
    if (report.routesItself && !progress.routesItself) run.learn({ type: "routes-itself", role });
    if (report.indirect && !progress.indirect.has(state)) run.learn({ type: "indirect", role, state });
    const finds: [Finding | "harm", boolean][] = [
      ["harm", ending !== "done"],
      ["endpoint", progress.endpoints.size > endpoints],
      ["state", hasNewState],
      ["tasks", hasNewTasks || progress.parameters.size > parameters],
      ["no-effect", effect.verdict === "skip" && !effect.error],
    ];
    if (ending === "login-lost") this.isLoginLost = true;
    else run.learn({ type: "done", role, key, ms, finding: finds.find(([, holds]) => holds)?.[0] ?? "nothing-new" });
    await run.commit();
    return report.tabState;
  }

  private tellProgress(description: string): void {
    const { run, role, progress } = this;
    run.settings.onProgress?.({
      role,
      states: run.graph.states.size,
      endpoints: progress.endpoints.size,
      actions: run.actions.length + 1,
      queued: progress.frontier.size - 1,
      doing: run.masker.mask(description),
    });
  }
}
