import { MultiMap } from "../graph/multi-map.js";
import { isReachable, type QueuedTask, type TabState } from "../protocol/task.js";
import { FAMILY, type Finding, KIND, kindOf, Misses } from "./sampling.js";

/** A page that takes much longer than this for each endpoint, such as a rich editor, waits until the others are done. */
const ENDPOINT_WORTH_MS = 1000;
const DEBT_BORNE_MS = 5000;

const RANK = { promising: 0, unpromising: 1, late: 2 } as const;
type Rank = (typeof RANK)[keyof typeof RANK];

/** The tasks still to do for one role, and the order in which to do them. */
export class Frontier {
  readonly families = new Misses(FAMILY);
  sampledOut = 0;
  /** The patterns of the pages that have been seen. */
  private readonly visited = new Set<string>();
  private readonly kinds = new Misses(KIND);
  /** For each document of the app, the ms spent in it that no endpoint has paid for. */
  private readonly debts = new Map<string, number>();
  private readonly known = new Set<string>();
  /** The keys of the tasks that were only met beyond the budget for depth. */
  private readonly tooDeep = new Set<string>();
  /** By key: those that wait, and those that are under way. */
  private readonly unfinished = new Map<string, QueuedTask>();
  /** By rank, oldest first. A task's rank is looked at again only when its turn comes, so no take sees them all. */
  private readonly lines = [new Set<QueuedTask>(), new Set<QueuedTask>(), new Set<QueuedTask>()] as const;
  /** Those that wait and are no links. */
  private readonly byState = new MultiMap<QueuedTask>();

  constructor(private readonly maxDepth: number) {}

  get size(): number {
    return this.unfinished.size;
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
    this.unfinished.set(queued.key, queued);
    this.lines[queued.task.late ? RANK.late : RANK.promising].add(queued);
    if (!queued.page) this.byState.add(queued.state, queued);
  }

  /** Going anywhere costs a load, so what can be done on the spot comes first, and of that, what has just appeared. */
  take(here?: { state: string; tabState: TabState }): QueuedTask | undefined {
    const first = this.first();
    if (!first) return undefined;
    const rank = this.rankOf(first);
    const reachable = this.byState
      .get(here?.state ?? "")
      .sort((a, b) => b.route.steps.length - a.route.steps.length)
      .find(
        (queued) =>
          here &&
          !this.families.isStale(queued.families) &&
          this.rankOf(queued) <= rank &&
          isReachable(queued, here.tabState),
      );
    const next = reachable ?? first;
    this.withdraw(next);
    return next;
  }

  finish(key: string, finding: Finding | "harm", ms: number): void {
    const queued = this.unfinished.get(key);
    this.claim(key);
    if (!queued) return;
    this.unfinished.delete(key);
    this.withdraw(queued);
    if (finding === "harm") {
      this.families.giveUp(queued.families);
      return;
    }
    this.families.note(queued.families, finding);
    if (queued.page) this.visited.add(queued.page);
    else this.kinds.note([kindOf(queued.task)], finding);
    const document = documentOf(queued);
    this.debts.set(document, (this.debts.get(document) ?? 0) + ms - (finding === "endpoint" ? ENDPOINT_WORTH_MS : 0));
  }

  /** Drops the waiting tasks of the families that have been given up, so that `size` counts only what is left to do. */
  prune(): void {
    for (const line of this.lines) for (const queued of line) this.dropIfStale(queued);
  }

  private first(): QueuedTask | undefined {
    for (const [rank, line] of this.lines.entries()) {
      for (const queued of line) {
        if (this.dropIfStale(queued)) continue;
        if (this.rankOf(queued) <= rank) return queued;
        line.delete(queued);
        this.lines[RANK.unpromising].add(queued);
      }
    }
    return undefined;
  }

  private claim(key: string): void {
    this.known.add(key);
    this.tooDeep.delete(key);
  }

  private withdraw(queued: QueuedTask): void {
    for (const line of this.lines) line.delete(queued);
    this.byState.delete(queued.state, queued);
  }

  private dropIfStale(queued: QueuedTask): boolean {
    if (!this.families.isStale(queued.families)) return false;
    this.withdraw(queued);
    this.unfinished.delete(queued.key);
    this.sampledOut++;
    return true;
  }

  private rankOf(queued: QueuedTask): Rank {
    const { task, page } = queued;
    if (task.late) return RANK.late;
    const pays = (this.debts.get(documentOf(queued)) ?? 0) < DEBT_BORNE_MS;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    const isPromising = page
      ? !this.visited.has(page) && (pays || !page.includes("#"))
      : pays && !this.kinds.isStale([kindOf(task)]);
    return isPromising ? RANK.promising : RANK.unpromising;
  }
}

const documentOf = ({ place }: QueuedTask): string => place.page.url.replace(/[?#].*/s, "");
