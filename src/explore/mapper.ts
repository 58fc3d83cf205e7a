import type { Outcome } from "../index.js";
import type { Driver } from "./driver.js";
import type { Errand, Position, Route } from "./frontier.js";
import type { State } from "./graph.js";
import type { Novelty } from "./novelty.js";
import { withoutAnchor } from "./patterns.js";
import type { Step } from "./plan.js";
import type { Run } from "./run.js";
import type { Surveyor } from "./surveyor.js";

/** Works out from each outcome where the tab now stands, enters that in the graph, and has what is new planned. */
export class Mapper {
  position!: Position;
  /** The address at which the last outcome left the tab. */
  private url = "";

  constructor(
    private readonly run: Run,
    private readonly driver: Driver,
    private readonly surveyor: Surveyor,
    private readonly novelty: Novelty,
  ) {}

  /** The tab is where the last outcome that was digested left it. */
  get isCurrent(): boolean {
    const { graph } = this.run;
    return (
      this.url === withoutAnchor(this.driver.sight.page.url) &&
      graph.find(this.driver.sight) === graph.find(this.position.state.sight)
    );
  }

  /** After a return, whose own outcomes are old news. */
  resume({ state, route, depth }: Errand): void {
    this.moveTo({ state, route, depth: depth + 1 });
  }

  async digest(outcome: Outcome, step?: Step, point?: Step): Promise<State> {
    const { run, driver, surveyor } = this;
    const { state, route, depth } = this.position;
    const walked = step ? { ...route, steps: [...route.steps, step] } : route;
    for (const url of driver.popups.splice(0)) surveyor.addAddress(url, this.position);
    // A page that a plain link loaded needs nothing but its address.
    const via = outcome.loaded && step?.control?.href === outcome.url ? undefined : walked;
    if (withoutAnchor(outcome.url) !== this.url) return this.arrive({ url: outcome.url, steps: [], via }, state, depth);
    if (!this.isCurrent) return this.arrive(walked, state, depth, step);
    this.moveTo({ state, route: walked, depth });
    if (!outcome.change.changed) return state;
    run.graph.note(state, run.role, driver.sight);
    this.novelty.meet(state, await surveyor.follow(this.position, outcome, step, point));
    return state;
  }

  /** Call it before the arrival through a link is digested: the page may be a sibling of one that is known. */
  mergeIfRecord({ listed, task, page }: Errand): void {
    const { sight } = this.driver;
    if (!page || sight.dialog || this.run.graph.find(sight)) return;
    // A menu stays on the page that it leads to; a list of records does not, unless it is a long one.
    const stays = sight.controls.some(({ href }) => href === task.steps.at(-1)?.control?.href);
    if (listed === "long" || !stays) this.run.graph.mergeAsData(sight, listed);
  }

  async arrive(route: Route, parent: State | undefined, depth: number, opener?: Step): Promise<State> {
    const { graph, role } = this.run;
    const { sight } = this.driver;
    const known = graph.find(sight);
    const state = known ?? graph.add(sight, parent, depth);
    if (!known) state.screenshot = await this.driver.screenshot();
    graph.note(state, role, sight);
    this.moveTo({ state, route, depth });
    this.novelty.meet(state, await this.surveyor.arrive(this.position, opener));
    return state;
  }

  private moveTo(position: Position): void {
    this.position = position;
    this.url = withoutAnchor(this.driver.sight.page.url);
  }
}
