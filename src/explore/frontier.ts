import { type Errand, isAtHand, type Stance } from "./errand.js";
import { Groups } from "./groups.js";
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
  private readonly unfinished = new Map<string, Errand>();
  /** By rank, oldest first. An errand's rank is looked at again only when its turn comes, so no take sees them all. */
  private readonly lines = [new Set<Errand>(), new Set<Errand>(), new Set<Errand>()] as const;
  /** Those that wait and are no links. */
  private readonly byState = new Groups<Errand>();

  constructor(private readonly maxDepth: number) {}

  get size(): number {
    return this.unfinished.size;
  }

  get isCutByDepth(): boolean {
    return this.tooDeep.size > 0;
  }

  /** Whether some errand is still worth taking. */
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

  add(errand: Errand): void {
    if (this.known.has(errand.key)) return;
    if (errand.depth >= this.maxDepth) {
      this.tooDeep.add(errand.key);
      return;
    }
    this.claim(errand.key);
    this.unfinished.set(errand.key, errand);
    this.lines[errand.task.late ? RANK.late : RANK.promising].add(errand);
    if (!errand.page) this.byState.add(errand.state, errand);
  }

  /** Going anywhere costs a load, so what can be done on the spot comes first, and of that, what has just appeared. */
  take(here?: { state: string; stance: Stance }): Errand | undefined {
    const first = this.first();
    if (!first) return undefined;
    const rank = this.rankOf(first);
    const atHand = this.byState
      .get(here?.state ?? "")
      .sort((a, b) => b.route.steps.length - a.route.steps.length)
      .find(
        (errand) =>
          here &&
          !this.families.isStale(errand.families) &&
          this.rankOf(errand) <= rank &&
          isAtHand(errand, here.stance),
      );
    const next = atHand ?? first;
    this.withdraw(next);
    return next;
  }

  finish(key: string, finding: Finding | "harm", ms: number): void {
    const errand = this.unfinished.get(key);
    this.claim(key);
    if (!errand) return;
    this.unfinished.delete(key);
    this.withdraw(errand);
    if (finding === "harm") {
      this.families.giveUp(errand.families);
      return;
    }
    this.families.note(errand.families, finding);
    if (errand.page) this.visited.add(errand.page);
    else this.kinds.note([kindOf(errand.task)], finding);
    const document = documentOf(errand);
    this.debts.set(document, (this.debts.get(document) ?? 0) + ms - (finding === "endpoint" ? ENDPOINT_WORTH_MS : 0));
  }

  /** Drops the waiting errands of the families that have been given up, so that `size` counts only what is left to do. */
  prune(): void {
    for (const line of this.lines) for (const errand of line) this.dropIfStale(errand);
  }

  private first(): Errand | undefined {
    for (const [rank, line] of this.lines.entries()) {
      for (const errand of line) {
        if (this.dropIfStale(errand)) continue;
        if (this.rankOf(errand) <= rank) return errand;
        line.delete(errand);
        this.lines[RANK.unpromising].add(errand);
      }
    }
    return undefined;
  }

  private claim(key: string): void {
    this.known.add(key);
    this.tooDeep.delete(key);
  }

  private withdraw(errand: Errand): void {
    for (const line of this.lines) line.delete(errand);
    this.byState.delete(errand.state, errand);
  }

  private dropIfStale(errand: Errand): boolean {
    if (!this.families.isStale(errand.families)) return false;
    this.withdraw(errand);
    this.unfinished.delete(errand.key);
    this.sampledOut++;
    return true;
  }

  private rankOf(errand: Errand): Rank {
    const { task, page } = errand;
    if (task.late) return RANK.late;
    const pays = (this.debts.get(documentOf(errand)) ?? 0) < DEBT_BORNE_MS;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    const isPromising = page
      ? !this.visited.has(page) && (pays || !page.includes("#"))
      : pays && !this.kinds.isStale([kindOf(task)]);
    return isPromising ? RANK.promising : RANK.unpromising;
  }
}

const documentOf = ({ place }: Errand): string => place.page.url.replace(/[?#].*/s, "");
