import { isMapped, namesOf, parametersOf } from "../graph/endpoints.js";
import { type Patterns, pathOf, recordKeyOf } from "../graph/patterns.js";
import type { Exchange } from "../protocol/queue.js";
import type { CrossCheckFact, OpenedPage, ProgressFact } from "../store/facts.js";
import { Frontier } from "./frontier.js";

/** How far one role has come. */
export class RoleProgress {
  readonly frontier: Frontier;
  readonly endpoints = new Set<string>();
  readonly parameters = new Set<string>();
  /** The endpoints, without their operations. */
  readonly patterns = new Set<string>();
  /** The patterns of the paths that have been asked for, by any method. */
  readonly paths = new Set<string>();
  /** By state, the refs that have been planned for. */
  readonly planned = new Map<string, Set<string>>();
  /** By the key of its record, each page that the role has opened. Only a run of several roles keeps them. */
  readonly opened = new Map<string, OpenedPage>();
  /** By address, or in an earlier release's run by state. */
  readonly crossChecked = new Map<string, CrossCheckFact>();
  /** States that loading their address does not lead to. */
  readonly indirect = new Set<string>();
  routesItself = false;
  renewals = 0;
  /** The signs of being signed out that the home page showed when the run began. */
  normal: string[] | undefined;

  constructor(maxDepth: number) {
    this.frontier = new Frontier(maxDepth);
  }

  meet(exchange: Exchange, patterns: Patterns): void {
    if (!isMapped(exchange)) return;
    this.paths.add(pathOf(patterns.endpoint(exchange.url)));
    this.patterns.add(`${exchange.method} ${patterns.endpoint(exchange.url)}`);
    for (const name of namesOf(exchange, patterns)) {
      this.endpoints.add(name);
      for (const parameter of parametersOf(exchange)) this.parameters.add(`${name} ${parameter.replace(/\d+/g, "0")}`);
    }
  }

  apply(fact: ProgressFact): void {
    switch (fact.type) {
      case "entered":
        this.normal = fact.normal;
        break;
      case "arrived":
        this.frontier.visit(fact.key, fact.page);
        break;
      case "planned":
        this.planned.set(fact.state, new Set([...(this.planned.get(fact.state) ?? []), ...fact.refs]));
        break;
      case "queued":
        for (const candidate of fact.leads) this.frontier.add({ ...fact.at, ...candidate });
        break;
      case "done":
        this.frontier.finish(fact);
        break;
      case "opened":
        this.opened.set(recordKeyOf(fact.page.url), fact.page);
        break;
      case "cross-checked":
        this.crossChecked.set(fact.check?.url ?? fact.state, fact);
        break;
      case "routes-itself":
        this.routesItself = true;
        break;
      case "indirect":
        this.indirect.add(fact.state);
        break;
      case "renewed":
        this.renewals += fact.times;
        break;
      default:
        throw new Error(`There is no such fact as ${(fact satisfies never as ProgressFact).type}.`);
    }
  }
}
