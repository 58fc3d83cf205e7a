import { MultiMap } from "../graph/multi-map.js";
import { withoutAnchor } from "../graph/patterns.js";
import { digestOf, type QueuedTask, type TabState } from "../protocol/task.js";
import type { ProgressFact } from "../store/facts.js";
import { growthFamilyOf } from "./growth.js";
import { addressOf, RANK, Ranking, type TaskRank } from "./ranking.js";
import { FAMILY, GROWTH, Misses, SHORT_LIST } from "./sampling.js";

/** A sweep takes this many paths of one folder, and this many addresses in all. Their links remain tasks. */
const SWEPT = { inFolder: 6, inAll: 300 };

export type TaskTest = (queued: QueuedTask, rank: TaskRank) => boolean;

/** The tasks still to do for one role, and the order in which to do them. */
export class Frontier {
  readonly families = new Misses(FAMILY);
  readonly sampledOut: QueuedTask[] = [];
  /** By key, the tasks that an outage has cost, each with the id of its action. */
  readonly lost = new Map<string, { queued: QueuedTask; action?: string }>();
  private readonly ranking = new Ranking(this.families);
  /** The patterns of the pages that links and mined addresses lead to. */
  private readonly linked = new Set<string>();
  /** By family, how many addresses the sweep has taken. The empty name counts them all. */
  private readonly swept = new Map<string, number>();
  private readonly growths = new Misses(GROWTH);
  /** By key, the family of a link that lengthens its address. */
  private readonly growthFamilies = new Map<string, string[]>();
  private readonly familySizes = new Map<string, number>();
  /** By address, the families of the link that led there. */
  private readonly openedBy = new Map<string, string[]>();
  private readonly known = new Set<string>();
  /** The keys of the tasks that were only met beyond the budget for depth. */
  private readonly tooDeep = new Set<string>();
  /** By key: those that wait, and those that are under way. */
  private readonly unfinished = new Map<string, QueuedTask>();
  /** By rank, oldest first. A task's rank is looked at again only when its turn comes, so no take sees them all. */
  private readonly lines = Object.values(RANK).map(() => new Set<QueuedTask>());
  /** Those that wait and have steps, by the address at which they wait. */
  private readonly byAddress = new MultiMap<QueuedTask>();

  constructor(private readonly maxDepth: number) {}

  get size(): number {
    return this.unfinished.size;
  }

  /** In the order in which they were found. */
  get waiting(): QueuedTask[] {
    return [...this.unfinished.values()].filter((queued) => this.lines.some((line) => line.has(queued)));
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

  /** Whether an address has been opened, or a link to it is a task. */
  knowsAddress(url: string): boolean {
    return this.ranking.offered.has(url) || this.known.has(digestOf(url));
  }

  /** Whether a link of this kind is a task. */
  knowsKind(kind: string): boolean {
    return this.ranking.offered.has(kind);
  }

  knowsPage(pattern: string): boolean {
    return this.ranking.visited.has(pattern) || this.linked.has(pattern);
  }

  /** No link to a page that has been seen needs following. */
  visit(key: string, page: string): void {
    this.claim(key);
    this.ranking.visited.add(page);
  }

  add(queued: QueuedTask): void {
    if (this.known.has(queued.key)) return;
    if (queued.depth >= this.maxDepth) {
      this.tooDeep.add(queued.key);
      return;
    }
    this.claim(queued.key);
    if (queued.mined?.sweeps && !this.admitToSweep(queued)) return;
    if (queued.page) this.linked.add(queued.page);
    this.ranking.noteQueued(queued);
    const growth = growthFamilyOf(queued);
    if (growth) this.growthFamilies.set(queued.key, [growth]);
    if (queued.kin)
      for (const family of familiesOf(queued)) this.familySizes.set(family, (this.familySizes.get(family) ?? 0) + 1);
    this.enqueue(queued);
  }

  retryLost(): void {
    for (const { queued } of this.lost.values()) this.enqueue(queued);
  }

  /** Going anywhere costs a load, so what can be done at the tab's address comes first. */
  take(tabState: TabState | undefined, admits: TaskTest): QueuedTask | undefined {
    const first = this.first(admits);
    if (!first) return undefined;
    const { ranking } = this;
    const rank = ranking.rankOf(first);
    const here = rank === RANK.sweep ? [] : this.byAddress.get(withoutAnchor(tabState?.view.page.url ?? ""));
    const worthy = here.filter((queued) => !this.isStale(queued) && admits(queued, ranking.rankOf(queued)));
    const next = (tabState && ranking.nearest(worthy, tabState, rank)) ?? first;
    this.withdraw(next);
    return ranking.isPlain(next) ? { ...next, isPlainLink: true } : next;
  }

  finish({ key, finding, action, creditsPage, ...lesson }: Extract<ProgressFact, { type: "done" }>): void {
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
      this.ranking.noteDone(queued, { ...lesson, finding });
    }
  }

  /** Drops the waiting tasks of the families that have been given up, so that `size` counts only what is left to do. */
  prune(): void {
    for (const line of this.lines) for (const queued of line) this.dropIfStale(queued);
  }

  private first(admits: TaskTest = () => true): QueuedTask | undefined {
    for (const [rank, line] of this.lines.entries()) {
      for (const queued of line) {
        if (!admits(queued, rank as TaskRank) || this.dropIfStale(queued)) continue;
        const now = this.ranking.rankOf(queued);
        if (now <= rank) return queued;
        line.delete(queued);
        this.lines[now]?.add(queued);
      }
    }
    return undefined;
  }

  private admitToSweep({ families: [folder = ""] }: QueuedTask): boolean {
    const [inFolder = 0, inAll = 0] = [this.swept.get(folder), this.swept.get("")];
    if (inFolder >= SWEPT.inFolder || inAll >= SWEPT.inAll) return false;
    this.swept.set(folder, inFolder + 1).set("", inAll + 1);
    return true;
  }

  private claim(key: string): void {
    this.known.add(key);
    this.tooDeep.delete(key);
  }

  private enqueue(queued: QueuedTask): void {
    this.unfinished.set(queued.key, queued);
    this.lines[this.ranking.rankOf(queued)]?.add(queued);
    if (queued.task.steps.length > 0) this.byAddress.add(addressOf(queued), queued);
  }

  withdraw(queued: QueuedTask): void {
    for (const line of this.lines) line.delete(queued);
    this.byAddress.delete(addressOf(queued), queued);
  }

  /** However dull a pattern has proved, each list that links to it gets one try. */
  private isStale(queued: QueuedTask): boolean {
    const { families, kin, key } = queued;
    if (this.lost.has(key) || queued.mined?.sweeps) return false;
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
}

const familiesOf = ({ families, kin }: QueuedTask): string[] => (kin ? [...families, kin] : families);
