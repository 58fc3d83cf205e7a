import { endpointName, parametersOf } from "./endpoints.js";
import type { State } from "./graph.js";
import type { Run } from "./run.js";
import type { Finding } from "./sampling.js";

/** What one role has met so far, by which each task is judged. */
export class Novelty {
  readonly endpoints = new Set<string>();
  private readonly states = new Set<State>();
  private readonly parameters = new Set<string>();
  private tasks = 0;
  private exchanges = 0;

  constructor(
    private readonly run: Run,
    private readonly role: string,
  ) {}

  meet(state: State, newTasks: number): void {
    this.states.add(state);
    this.tasks += newTasks;
  }

  /** Gives the function that tells what has been found since. */
  mark(): () => Finding | undefined {
    const before = this.counts();
    return () => this.counts().find(([, count], index) => count > (before[index]?.[1] ?? 0))?.[0];
  }

  /** From the greatest find to the least. */
  private counts(): [Finding, number][] {
    const { traffic, graph } = this.run;
    for (const exchange of traffic.exchanges.slice(this.exchanges)) {
      if (exchange.role !== this.role || exchange.aborted) continue;
      const name = endpointName({ method: exchange.method, pattern: graph.patterns.endpoint(exchange.url) });
      this.endpoints.add(name);
      for (const parameter of parametersOf(exchange)) this.parameters.add(`${name} ${parameter.replace(/\d+/g, "0")}`);
    }
    this.exchanges = traffic.exchanges.length;
    return [
      ["endpoint", this.endpoints.size],
      ["state", this.states.size],
      ["tasks", this.tasks + this.parameters.size],
    ];
  }
}
