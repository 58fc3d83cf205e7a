import { entriesOfBody } from "../../browser/network/payload.js";
import { mapTexts } from "../../effect/marks.js";
import type { Effect } from "../../model/effect.js";
import { Masker } from "../../secrets/masker.js";
import { Graph } from "../graph/graph.js";
import { idsIn, isId, pathOf, samplesIn } from "../graph/patterns.js";
import type { ActionObservation, ObservedAction } from "../protocol/observed.js";
import type { Settings } from "../protocol/options.js";
import {
  blankReport,
  type Costs,
  type Exchange,
  mayHaveChanged,
  type RunConfig,
  type Sources,
} from "../protocol/queue.js";
import type { ActionRecord, Held } from "../protocol/result.js";
import { publicWordsOf } from "../protocol/run-config.js";
import { digestOf } from "../protocol/task.js";
import { Safety } from "../safety/rules.js";
import { type Fact, isGraphFact } from "../store/facts.js";
import type { Journal } from "../store/journal.js";
import type { Planning } from "./planning.js";
import { RoleProgress } from "./role-progress.js";

/** A page that polls would fill the memory; of one address, this many exchanges are kept. */
const REPEATS_KEPT = 25;

/** All that an exploration knows. Each fact that it learns goes to the journal, from which it can be told them again. */
export class Run {
  readonly graph = new Graph();
  readonly masker: Masker;
  readonly safety: Safety;
  /** By id. */
  readonly actions = new Map<string, ActionRecord>();
  /** In the order in which the actions ended. */
  readonly observed: ObservedAction[] = [];
  /** What the actions of this process have met, until a comparison takes it. */
  readonly sources = new Map<ObservedAction, Sources>();
  readonly exchanges = new Map<string, Exchange>();
  readonly held = new Map<string, Held>();
  /** The addresses that were held back, and the patterns of their paths. */
  readonly heldAddresses = new Set<string>();
  /** The samples that were in a write which the app may have carried out, each with the ids that the first such named. */
  readonly samplesSent = new Map<string, string[]>();
  readonly recordings: object[] = [];
  readonly notes = new Set<string>();
  readonly costs: Costs = blankReport().costs;
  journal: Journal | undefined;
  startedAt = new Date().toISOString();
  private readonly progress = new Map<string, RoleProgress>();
  private readonly repeats = new Map<string, number>();
  private readonly values = new Masker();
  private lastAction = 0;
  /** The moment at which the run would have begun, had it never been stopped. */
  private origin = Date.now();

  constructor(
    readonly config: RunConfig,
    readonly settings: Settings,
    readonly planning: Planning,
  ) {
    this.safety = new Safety(config);
    this.masker = Masker.strict(config.secrets, config.secretFields, publicWordsOf(config.roles));
    for (const value of Object.values(settings.values)) this.values.addSecret(value);
    for (const { name } of config.roles) this.progress.set(name, new RoleProgress(settings.maxDepth));
  }

  get ms(): number {
    return Date.now() - this.origin;
  }

  progressOf(role: string): RoleProgress {
    const progress = this.progress.get(role);
    if (!progress) throw new Error(`There is no role ${role}.`);
    return progress;
  }

  /** Whether an address is the app's, and not a third party's. */
  isOwn(url: string): boolean {
    return this.safety.origins.has(url);
  }

  /** Gives them once, as they are large. */
  takeSources(action: ObservedAction): Sources | undefined {
    const sources = this.sources.get(action);
    this.sources.delete(action);
    return sources;
  }

  nextActionId(): string {
    return `a${++this.lastAction}`;
  }

  learn(fact: Fact | undefined): void {
    if (!fact) return;
    this.apply(fact);
    this.journal?.add(fact);
  }

  /** Resolves once all that has been learnt is on the disk. */
  async commit(): Promise<void> {
    this.journal?.add({ type: "tally", ms: this.ms, costs: this.costs, planners: this.planning.memory });
    await this.journal?.commit();
  }

  /** For a model: without the secrets, and without any of the user's values, which may be secret whatever their labels. */
  maskPrompt(text: string): string {
    return this.settings.model ? this.masker.mask(this.values.mask(text)) : text;
  }

  /** A page may show the user's values, which may be secret whatever their labels. */
  maskEffect(effect: Effect): Effect {
    return this.values.any ? mapTexts(effect, (text) => this.values.mask(text)) : effect;
  }

  /** The same for all that was seen of an action. */
  maskObservation(observation: ActionObservation): ActionObservation {
    const looks = observation.looks.map((look) => ({ ...look, effect: this.maskEffect(look.effect) }));
    return { ...observation, looks, alerts: observation.alerts?.map((text) => this.values.mask(text)) };
  }

  /** What stands on every page is listed once. */
  hold(held: Held): void {
    if (!this.held.has(this.keyOfHeld(held))) this.learn({ type: "held", held });
    else if (held.url) this.heldAddresses.add(held.url);
  }

  /** A plain link needs no click to show the request that it would make. */
  withholdLink(url: string, role: string, cause: Exchange["cause"]): void {
    const id = digestOf(`${role} ${this.graph.patterns.endpoint(url)}`);
    const request = { id, role, cause, method: "GET", url, startedAt: Date.now(), headers: {} };
    if (!this.exchanges.has(id)) this.record([{ ...request, isWrite: true, aborted: true, isWithheld: true }]);
  }

  note(text: string): void {
    if (!this.notes.has(text)) this.learn({ type: "note", text });
  }

  record(exchanges: Exchange[]): void {
    for (const exchange of exchanges.filter(({ isAsset }) => !isAsset)) {
      const isKept = this.exchanges.has(exchange.id) || (this.repeats.get(keyOfRequest(exchange)) ?? 0) < REPEATS_KEPT;
      if (isKept) this.learn({ type: "exchange", exchange });
    }
  }

  apply(fact: Fact): void {
    if (isGraphFact(fact)) return void this.graph.apply(fact);
    switch (fact.type) {
      case "action":
        this.actions.set(fact.record.id, fact.record);
        this.lastAction = Math.max(this.lastAction, Number(fact.record.id.slice(1)));
        break;
      case "observed":
        this.observed.push(fact.observed);
        break;
      case "exchange": {
        const { exchange } = fact;
        const key = keyOfRequest(exchange);
        if (!this.exchanges.has(exchange.id)) this.repeats.set(key, (this.repeats.get(key) ?? 0) + 1);
        this.exchanges.set(exchange.id, exchange);
        if (mayHaveChanged(exchange)) this.noteSamples(exchange);
        this.progressOf(exchange.role).meet(exchange, this.graph.patterns);
        break;
      }
      case "held":
        this.held.set(this.keyOfHeld(fact.held), fact.held);
        if (fact.held.url)
          this.heldAddresses.add(fact.held.url).add(pathOf(this.graph.patterns.endpoint(fact.held.url)));
        break;
      case "note":
        this.notes.add(fact.text);
        break;
      case "tally":
        this.origin = Date.now() - fact.ms;
        Object.assign(this.costs, fact.costs);
        this.planning.memory = fact.planners;
        break;
      default:
        this.progressOf(fact.role).apply(fact);
    }
  }

  private noteSamples({ url, headers, body }: Exchange): void {
    const addresses = [url, headers.referer ?? url].filter((address) => URL.canParse(address));
    const inBody = entriesOfBody(body?.text ?? "", body?.mimeType ?? "").map(({ value }) => value);
    const ids = [...addresses.flatMap(idsIn).map(({ value }) => value), ...inBody.filter(isId)];
    for (const sample of samplesIn(body?.text ?? ""))
      if (!this.samplesSent.has(sample)) this.samplesSent.set(sample, ids);
  }

  private keyOfHeld({ role, what, url }: Held): string {
    const general = url?.startsWith("http") ? what.replace(url, () => this.graph.patterns.page(url)) : what;
    return `${role} ${general.replace(/\d+/g, "0")}`;
  }
}

const keyOfRequest = ({ role, method, url, body }: Exchange): string =>
  `${role} ${method} ${url} ${body?.names} ${body?.operations}`;
