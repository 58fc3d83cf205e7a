import { MultiMap } from "../graph/multi-map.js";
import { withoutAnchor } from "../graph/patterns.js";
import { isFetch, isReachable, type QueuedTask, type TabState } from "../protocol/task.js";
import type { ProgressFact } from "../store/facts.js";
import { growthFamilyOf } from "./growth.js";
import { FAMILY, GROWTH, KIND, kindOf, Misses, SHORT_LIST } from "./sampling.js";

/** A page that takes many more tasks than this for each endpoint, such as a rich editor, waits until the others are done. */
const ENDPOINT_WORTH = 2;
const DEBT_BORNE = 10;
/** A task on a page of this many tokens counts twice. Time would tell better, but would make each run take another order. */
const LARGE_PAGE_TOKENS = 3000;

const RANK = { promising: 0, unpromising: 1, late: 2 } as const;
type TaskRank = (typeof RANK)[keyof typeof RANK];

/** The tasks still to do for one role, and the order in which to do them. */
export class Frontier {
  readonly families = new Misses(FAMILY);
  readonly sampledOut: QueuedTask[] = [];
  /** By key, the tasks that an outage has cost, each with the id of its action. */
  readonly lost = new Map<string, { queued: QueuedTask; action?: string }>();
  /** The patterns of the pages that have been seen, and of those that links lead to. */
  private readonly visited = new Set<string>();
  private readonly linked = new Set<string>();
  private readonly kinds = new Misses(KIND);
  private readonly growths = new Misses(GROWTH);
  /** By key, the family of a link that lengthens its address. */
  private readonly growthFamilies = new Map<string, string[]>();
  private readonly familySizes = new Map<string, number>();
  /** By address, the families of the link that led there. */
  private readonly openedBy = new Map<string, string[]>();
  /** For each document of the app, the tasks done in it that no endpoint has paid for. */
  private readonly debts = new Map<string, number>();
  private readonly known = new Set<string>();
  /** The keys of the tasks that were only met beyond the budget for depth. */
  private readonly tooDeep = new Set<string>();
  /** By key: those that wait, and those that are under way. */
  private readonly unfinished = new Map<string, QueuedTask>();
  /** By rank, oldest first. A task's rank is looked at again only when its turn comes, so no take sees them all. */
  private readonly lines = [new Set<QueuedTask>(), new Set<QueuedTask>(), new Set<QueuedTask>()] as const;
  /** Those that wait and are no links, by the address at which they wait. */
  private readonly byAddress = new MultiMap<QueuedTask>();

  constructor(private readonly maxDepth: number) {}

  get size(): number {
    return this.unfinished.size;
  }

  get waiting(): QueuedTask[] {
    return [...this.unfinished.values()];
  }

  get isCutByDepth(): boolean {
    return this.tooDeep.size > 0;
  }

  /** Whether some task is still worth taking. */
  get hasNext(): boolean {
    return this.first() !== undefined;
  }

  knows(key: string, depth = 0): boolean {
    return this.known.has(key) || (depth >= this.maxDepth && this.tooDeep.has(key));
  }

  knowsPage(pattern: string): boolean {
    return this.visited.has(pattern) || this.linked.has(pattern);
  }

  /** No link to a page that has been seen needs following. */
  visit(key: string, page: string): void {
    this.claim(key);
    this.visited.add(page);
  }

  add(queued: QueuedTask): void {
    if (this.known.has(queued.key)) return;
    if (queued.depth >= this.maxDepth) {
      this.tooDeep.add(queued.key);
      return;
    }
    this.claim(queued.key);
    if (queued.page) this.linked.add(queued.page);
    const growth = growthFamilyOf(queued);
    if (growth) this.growthFamilies.set(queued.key, [growth]);
    if (queued.kin)
      for (const family of familiesOf(queued)) this.familySizes.set(family, (this.familySizes.get(family) ?? 0) + 1);
    this.enqueue(queued);
  }

  /** For a task that was taken and has not been begun. */
  putBack(queued: QueuedTask): void {
    this.enqueue(queued);
  }

  retryLost(): void {
    for (const { queued } of this.lost.values()) this.enqueue(queued);
  }

  /** Going anywhere costs a load, so what can be done on the spot comes first, and of that, what has just appeared. */
  take(tabState: TabState | undefined): QueuedTask | undefined {
    const first = this.first();
    if (!first) return undefined;
    const rank = this.rankOf(first);
    const reachable = this.byAddress
      .get(withoutAnchor(tabState?.view.page.url ?? ""))
      .sort((a, b) => b.route.steps.length - a.route.steps.length)
      .find(
        (queued) => tabState && !this.isStale(queued) && this.rankOf(queued) <= rank && isReachable(queued, tabState),
      );
    const next = reachable ?? first;
    this.withdraw(next);
    return next;
  }

  finish({ key, finding, action, creditsPage }: Extract<ProgressFact, { type: "done" }>): void {
    const queued = this.unfinished.get(key) ?? this.lost.get(key)?.queued;
    this.claim(key);
    if (!queued) return;
    this.unfinished.delete(key);
    this.lost.delete(key);
    this.withdraw(queued);
    if (finding === "lost") this.lost.set(key, { queued, action });
    else if (finding === "harm") this.families.giveUp(queued.kin ? [queued.kin] : queued.families);
    else if (finding !== "needless") {
      this.families.note(familiesOf(queued), finding);
      this.growths.note(this.growthFamilies.get(key) ?? [], finding);
      if (creditsPage) this.families.note(this.openedBy.get(addressOf(queued)) ?? [], finding);
      if (queued.destination) this.openedBy.set(queued.destination, familiesOf(queued));
      if (queued.page && !isFetch(queued)) this.visited.add(queued.page);
      if (queued.page) return;
      this.kinds.note([kindOf(queued.task)], finding);
      const document = documentOf(queued);
      const cost = 1 + queued.place.page.estimatedTokens / LARGE_PAGE_TOKENS;
      this.debts.set(document, (this.debts.get(document) ?? 0) + cost - (finding === "endpoint" ? ENDPOINT_WORTH : 0));
    }
  }

  /** Drops the waiting tasks of the families that have been given up, so that `size` counts only what is left to do. */
  prune(): void {
    for (const line of this.lines) for (const queued of line) this.dropIfStale(queued);
  }

  private first(): QueuedTask | undefined {
    for (const [rank, line] of this.lines.entries()) {
      for (const queued of line) {
        if (this.dropIfStale(queued)) continue;
        const now = this.rankOf(queued);
        if (now <= rank) return queued;
        line.delete(queued);
        this.lines[now].add(queued);
      }
    }
    return undefined;
  }

  private claim(key: string): void {
    this.known.add(key);
    this.tooDeep.delete(key);
  }

  private enqueue(queued: QueuedTask): void {
    this.unfinished.set(queued.key, queued);
    this.lines[queued.task.late ? RANK.late : RANK.promising].add(queued);
    if (!queued.page) this.byAddress.add(addressOf(queued), queued);
  }

  private withdraw(queued: QueuedTask): void {
    for (const line of this.lines) line.delete(queued);
    this.byAddress.delete(addressOf(queued), queued);
  }

  /** However dull a pattern has proved, each list that links to it gets one try. */
  private isStale(queued: QueuedTask): boolean {
    const { families, kin, key } = queued;
    if (this.lost.has(key)) return false;
    if (this.growths.isStale(this.growthFamilies.get(key) ?? [])) return true;
    if (kin === undefined) return this.families.isStale(families);
    if (this.families.isGivenUp([kin]) || families.some((family) => this.isDull(family, queued))) return true;
    return this.isDull(kin, queued) && this.families.hasTried(families);
  }

  private isDull(family: string, { listed }: QueuedTask): boolean {
    return this.families.isStale([family]) && (listed === "chain" || (this.familySizes.get(family) ?? 0) > SHORT_LIST);
  }

  private dropIfStale(queued: QueuedTask): boolean {
    if (!this.isStale(queued)) return false;
    this.withdraw(queued);
    this.unfinished.delete(queued.key);
    this.sampledOut.push(queued);
    return true;
  }

  private rankOf(queued: QueuedTask): TaskRank {
    const { task, page, kin } = queued;
    if (task.late || (kin && this.families.isStale([kin]))) return RANK.late;
    const pays = (this.debts.get(documentOf(queued)) ?? 0) < DEBT_BORNE;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    const isPromising = page
      ? !this.visited.has(page) && (pays || !page.includes("#"))
      : pays && !this.kinds.isStale([kindOf(task)]);
    return isPromising ? RANK.promising : RANK.unpromising;
  }
}

const familiesOf = ({ families, kin }: QueuedTask): string[] => (kin ? [...families, kin] : families);

const addressOf = ({ place }: QueuedTask): string => withoutAnchor(place.page.url);

const documentOf = ({ place }: QueuedTask): string => place.page.url.replace(/[?#].*/s, "");
