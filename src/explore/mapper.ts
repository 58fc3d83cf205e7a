import type { Errand, Position, Sight } from "./errand.js";
import type { State } from "./graph.js";
import type { Costs, Report, Sighting } from "./queue.js";
import type { Run } from "./run.js";
import { showsSecret } from "./shown-secrets.js";
import { Surveyor } from "./surveyor.js";

/** What the sightings of one report came to. */
export interface Yield {
  /** Where the last one left the tab. */
  position?: Position;
  hasNewState: boolean;
  hasNewTasks: boolean;
}

/** Enters what a role's lanes report in the graph, and has what is new planned. */
export class Mapper {
  readonly surveyor: Surveyor;

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {
    this.surveyor = new Surveyor(run, role);
  }

  async map(report: Report, errand: Errand | undefined, signal: AbortSignal): Promise<Yield> {
    const { run, role, surveyor } = this;
    const found: Yield = { hasNewState: false, hasNewTasks: false };
    let state = errand && run.graph.get(errand.state);
    for (const sighting of report.sightings) {
      if (errand && sighting.byLink) this.mergeIfRecord(errand, sighting.sight);
      if (sighting.isArrival || !state) state = this.stateOf(sighting, state);
      run.learn(run.graph.asOffer(state, role, sighting.sight));
      const { isFirst, novel } = await surveyor.survey(state, sighting, signal);
      found.position = { state: state.id, route: sighting.route, depth: sighting.depth };
      found.hasNewState ||= isFirst;
      found.hasNewTasks ||= novel > 0;
    }
    const position = errand ? { state: errand.state, route: errand.route, depth: errand.depth + 1 } : found.position;
    for (const url of report.popups) if (position) surveyor.addAddress(url, position);
    return found;
  }

  /** Takes in the rest of a report. */
  file({ exchanges, held, notes, costs, renewals }: Report): void {
    const { run, role } = this;
    run.record(exchanges);
    for (const one of held) run.hold(one);
    for (const text of notes) run.note(text);
    for (const key of Object.keys(costs) as (keyof Costs)[]) run.costs[key] += costs[key];
    if (renewals > 0) run.learn({ type: "renewed", role, times: renewals });
  }

  private stateOf({ sight, depth, picture, lines }: Sighting, parent: State | undefined): State {
    const { run } = this;
    if (!run.graph.find(sight)) run.learn(run.graph.newState(sight, parent?.id, depth));
    const state = run.graph.find(sight) as State;
    if (picture && !state.picture && !showsSecret(run.masker, lines, sight.controls))
      run.learn({ type: "picture", state: state.id, jpeg: picture });
    return state;
  }

  /** The page that a link led to may be a sibling of one that is known. */
  private mergeIfRecord({ listed, task, page }: Errand, sight: Sight): void {
    const { graph } = this.run;
    if (!page || sight.dialog || graph.find(sight)) return;
    // A menu stays on the page that it leads to; a list of records does not, unless it is a long one.
    const stays = sight.controls.some(({ href }) => href === task.steps.at(-1)?.control?.href);
    if (listed === "long" || !stays) this.run.learn(graph.asRecord(sight, listed));
  }
}
