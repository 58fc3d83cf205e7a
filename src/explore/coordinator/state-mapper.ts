import type { State } from "../graph/graph.js";
import type { Costs, JobReport, Observation } from "../protocol/queue.js";
import type { PageView, Position, QueuedTask } from "../protocol/task.js";
import { showsSecret } from "../safety/shown-secrets.js";
import type { Run } from "./run.js";
import { TaskScheduler } from "./task-scheduler.js";

/** What the observations of one report came to. */
export interface Discoveries {
  /** Where the last one left the tab. */
  position?: Position;
  hasNewState: boolean;
  hasNewTasks: boolean;
}

/** Enters what a role's lanes report in the graph, and has what is new planned. */
export class StateMapper {
  readonly scheduler: TaskScheduler;

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {
    this.scheduler = new TaskScheduler(run, role);
  }

  async map(report: JobReport, queued: QueuedTask | undefined, signal: AbortSignal): Promise<Discoveries> {
    const { run, role, scheduler } = this;
    const found: Discoveries = { hasNewState: false, hasNewTasks: false };
    let state = queued && run.graph.get(queued.state);
    for (const observation of report.observations) {
      if (queued && observation.byLink) this.mergeIfRecord(queued, observation.view);
      if (observation.isArrival || !state) state = this.stateOf(observation, state);
      run.learn(run.graph.asOffer(state, role, observation.view));
      const { isFirst, novel } = await scheduler.schedule(state, observation, signal);
      found.position = { state: state.id, route: observation.route, depth: observation.depth };
      found.hasNewState ||= isFirst;
      found.hasNewTasks ||= novel > 0;
    }
    const position = queued ? { state: queued.state, route: queued.route, depth: queued.depth + 1 } : found.position;
    for (const url of report.popups) if (position) scheduler.addAddress(url, position);
    return found;
  }

  /** Takes in the rest of a report. */
  file({ exchanges, held, notes, costs, renewals }: JobReport): void {
    const { run, role } = this;
    run.record(exchanges);
    for (const one of held) run.hold(one);
    for (const text of notes) run.note(text);
    for (const key of Object.keys(costs) as (keyof Costs)[]) run.costs[key] += costs[key];
    if (renewals > 0) run.learn({ type: "renewed", role, times: renewals });
  }

  private stateOf({ view, depth, picture, lines }: Observation, parent: State | undefined): State {
    const { run } = this;
    if (!run.graph.find(view)) run.learn(run.graph.newState(view, parent?.id, depth));
    const state = run.graph.find(view) as State;
    if (picture && !state.picture && !showsSecret(run.masker, lines, view.controls))
      run.learn({ type: "picture", state: state.id, jpeg: picture });
    return state;
  }

  /** The page that a link led to may be a sibling of one that is known. */
  private mergeIfRecord({ listed, task, page }: QueuedTask, view: PageView): void {
    const { graph } = this.run;
    if (!page || view.dialog || graph.find(view)) return;
    // A menu stays on the page that it leads to; a list of records does not, unless it is a long one.
    const stays = view.controls.some(({ href }) => href === task.steps.at(-1)?.control?.href);
    if (listed === "long" || !stays) this.run.learn(graph.asRecord(view, listed));
  }
}
