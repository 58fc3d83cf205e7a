import { MultiMap } from "../graph/multi-map.js";
import { PLAIN, withoutAnchor } from "../graph/patterns.js";
import { digestOf, isFetch, isReachable, type QueuedTask, type TabState } from "../protocol/task.js";
import type { ProgressFact } from "../store/facts.js";
import { growthFamilyOf } from "./growth.js";
import { FAMILY, GROWTH, KIND, kindOf, Misses, SHORT_LIST } from "./sampling.js";

/** A page that takes many more tasks than this for each endpoint, such as a rich editor, waits until the others are done. */
const ENDPOINT_WORTH = 2;
const DEBT_BORNE = 10;
/** A task on a page of this many tokens counts twice. Time would tell better, but would make each run take another order. */
const LARGE_PAGE_TOKENS = 3000;

/** A sweep takes this many paths of one folder, and this many addresses in all. */
const SWEPT = { inFolder: 6, inAll: 300 };
/** A kind of task whose control could not be reached or used gets this many tries as a new kind. */
const TRIES_OF_KIND = 2;

/** A page at which this many tasks in a row have failed no longer shows what it did, as when its record has moved. */
const FAILURES_BORNE = 3;

const RANK = {
  /** Fetches, which cost little and leave the tab where it is. */
  sweep: 0,
  /** A link to a new pattern, a new form, a menu with new links. */
  opening: 1,
  /** The first control of its kind. It is also tried before the openings, where the tab stands. */
  novel: 2,
  /** A known kind in another state, or a page that no control offers. */
  repeat: 3,
  unpromising: 4,
  late: 5,
} as const;
type TaskRank = (typeof RANK)[keyof typeof RANK];

/** The order of the tasks at one address: the likelier one is to leave the page, the later. */
const TURN = { appeared: 0, control: 1, stayingLink: 2, form: 3, link: 4 } as const;

/** The tasks still to do for one role, and the order in which to do them. */
export class Frontier {
  readonly families = new Misses(FAMILY);
  readonly sampledOut: QueuedTask[] = [];
  /** By key, the tasks that an outage has cost, each with the id of its action. */
  readonly lost = new Map<string, { queued: QueuedTask; action?: string }>();
  /** The patterns of the pages that have been seen, and of those that links lead to. */
  private readonly visited = new Set<string>();
  private readonly linked = new Set<string>();
  /** The addresses and the patterns of the links that are tasks. */
  private readonly offered = new Set<string>();
  /** By `kind`, how many tries have been spent. */
  private readonly tries = new Map<string, number>();
  /** By the `kind` of a link, whether each real click on one has done nothing but load its address. */
  private readonly plainLinks = new Map<string, boolean>();
  /** By family, how many addresses the sweep has taken. The empty name counts them all. */
  private readonly swept = new Map<string, number>();
  /** By address, how many tasks in a row have failed there. */
  private readonly failures = new Map<string, number>();
  private readonly kinds = new Misses(KIND);
  private readonly growths = new Misses(GROWTH);
  /** By key, the family of a link that lengthens its address. */
  private readonly growthFamilies = new Map<string, string[]>();
  private readonly familySizes = new Map<string, number>();
  /** By address, the families of the link that led there. */
  private readonly openedBy = new Map<string, string[]>();
  /** For each document of the app by its pattern, and for each dialog, the tasks done in it that no endpoint has paid for. */
  private readonly debts = new Map<string, number>();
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

  /** Whether an address has been opened, or a link to it is a task. */
  knowsAddress(url: string): boolean {
    return this.offered.has(url) || this.known.has(digestOf(url));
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
    if (queued.mined?.sweeps && !this.admitToSweep(queued)) return;
    if (queued.page) this.linked.add(queued.page);
    const href = queued.page && queued.task.steps.at(-1)?.control?.href;
    if (href) this.offered.add(withoutAnchor(href)).add(queued.page as string);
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

  /** Going anywhere costs a load, so what can be done at the tab's address comes first. */
  take(tabState: TabState | undefined): QueuedTask | undefined {
    const first = this.first();
    if (!first) return undefined;
    const rank = this.rankOf(first);
    const next = (tabState && rank !== RANK.sweep && this.nearest(tabState, rank)) || first;
    this.withdraw(next);
    return this.isPlain(next) ? { ...next, isPlainLink: true } : next;
  }

  finish({ key, finding, action, creditsPage, hasFailed, isPlainLink }: Extract<ProgressFact, { type: "done" }>): void {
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
      const { kind, page } = queued;
      if (queued.task.steps.length > 0 && !this.isPlain(queued))
        this.failures.set(addressOf(queued), hasFailed ? (this.failures.get(addressOf(queued)) ?? 0) + 1 : 0);
      if (kind) this.tries.set(kind, (this.tries.get(kind) ?? 0) + (hasFailed ? 1 : TRIES_OF_KIND));
      if (kind && isPlainLink !== undefined)
        this.plainLinks.set(kind, isPlainLink && (this.plainLinks.get(kind) ?? true));
      if (page) this.tries.set(page, (this.tries.get(page) ?? 0) + 1);
      if (page && !isFetch(queued) && (!hasFailed || this.isTried(page))) this.visited.add(page);
      if (page || queued.task.steps.length === 0) return;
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
    this.lines[this.rankOf(queued)]?.add(queued);
    if (queued.task.steps.length > 0) this.byAddress.add(addressOf(queued), queued);
  }

  private withdraw(queued: QueuedTask): void {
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

  /** A plain link is loaded as cheaply from anywhere else, and so waits for its turn. That keeps the order breadth first. */
  private nearest(tabState: TabState, rank: TaskRank): QueuedTask | undefined {
    const options = this.byAddress.get(withoutAnchor(tabState.view.page.url)).flatMap((queued) => {
      const own = this.rankOf(queued);
      if (own > Math.max(rank, RANK.novel) || this.isPlain(queued) || this.isStale(queued)) return [];
      const isAtHand = isReachable(queued, tabState);
      if (own > rank && !isAtHand) return [];
      const [turn, depth] = [this.turnOf(queued), queued.route.steps.length];
      // What a step has revealed may go with the next one.
      const hasAppeared = isAtHand && depth > 0 && turn !== TURN.link;
      // A dialog is there for its form, and any other control may close it.
      const isMain = queued.sendsForm && queued.place.dialog;
      return {
        queued,
        order: hasAppeared ? [TURN.appeared, -depth, isMain ? 0 : turn] : [turn, Number(!isAtHand), -depth],
      };
    });
    const compare = (a: number[], b: number[]): number =>
      a.map((part, at) => part - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
    return options.sort((a, b) => compare(a.order, b.order))[0]?.queued;
  }

  private turnOf({ page, kind = "", sendsForm }: QueuedTask): number {
    if (page) return this.plainLinks.get(kind) === false ? TURN.stayingLink : TURN.link;
    return sendsForm ? TURN.form : TURN.control;
  }

  private isPlain({ destination, kind = "" }: QueuedTask): boolean {
    return destination !== undefined && this.plainLinks.get(kind) === true;
  }

  private isTried(kind = ""): boolean {
    return (this.tries.get(kind) ?? 0) >= TRIES_OF_KIND;
  }

  private rankOf(queued: QueuedTask): TaskRank {
    const { task, page, kin, kind, mined, menu } = queued;
    if (mined?.sweeps) return RANK.sweep;
    if (task.late || (kin && this.families.isStale([kin]))) return RANK.late;
    const needsPage = task.steps.length > 0 && !this.isPlain(queued);
    if (needsPage && (this.failures.get(addressOf(queued)) ?? 0) >= FAILURES_BORNE) return RANK.unpromising;
    const pays = (this.debts.get(documentOf(queued)) ?? 0) < DEBT_BORNE;
    if (page) return this.rankOfLink(queued, page, pays);
    if (task.steps.length === 0) return RANK.repeat;
    const isNew = !this.isTried(kind);
    const opens = menu?.some((one) => !this.visited.has(one) && !this.offered.has(one));
    if (isNew && (queued.sendsForm || opens)) return RANK.opening;
    if (menu) return isNew ? RANK.repeat : RANK.unpromising;
    const isPromising = pays && !this.kinds.isStale([kindOf(task)]);
    if (isNew && isPromising) return RANK.novel;
    return isNew || isPromising ? RANK.repeat : RANK.unpromising;
  }

  private rankOfLink({ kin = "", kind, mined, families }: QueuedTask, page: string, pays: boolean): TaskRank {
    if (this.visited.has(page))
      return kind && !(this.isTried(kind) && this.families.hasTried([kin])) ? RANK.repeat : RANK.unpromising;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    const isOpening = !mined?.isPage && !this.families.isWaning(families) && (pays || !page.includes("#"));
    return isOpening ? RANK.opening : RANK.repeat;
  }
}

const familiesOf = ({ families, kin }: QueuedTask): string[] => (kin ? [...families, kin] : families);

const addressOf = ({ place }: QueuedTask): string => withoutAnchor(place.page.url);

const documentOf = ({ place }: QueuedTask): string => `${PLAIN.endpoint(place.page.url)} ${place.dialog?.kind}`;
