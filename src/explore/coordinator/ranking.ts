// The order of a role's tasks. It depends on what earlier tasks have found, and never on the clock.
import { PLAIN, withoutAnchor } from "../graph/patterns.js";
import { isFetch, isReachable, type QueuedTask, submitsForm, type TabState } from "../protocol/task.js";
import { type Finding, KIND, kindOf, Misses } from "./sampling.js";

/** A page that takes many more tasks than this for each endpoint, such as a rich editor, waits until the others are done. */
const ENDPOINT_WORTH = 2;
const DEBT_BORNE = 10;
/** A task on a page of this many tokens counts twice. Time would tell better, but would make each run take another order. */
const LARGE_PAGE_TOKENS = 3000;
/** A kind of task, or a pattern, stays new until one try has worked or this many have failed. */
const TRIES = 2;
/** A page at which this many tasks in a row have failed no longer shows what it did, as when its record has moved. */
const FAILURES_BORNE = 3;

/** What one step has revealed, such as an editor, gets this many tasks, and then the rest of its page has a turn. */
const TURN_LENGTH = 8;

export const RANK = {
  /** Fetches, which cost little and leave the tab where it is. */
  sweep: 0,
  /** A link to a new pattern, a new form, a new drag, a menu with new links. */
  opening: 1,
  /** The first control of its kind. If the tab is there, it is tried before the openings. */
  novel: 2,
  /** A known kind in another state, or a page that no control offers. */
  repeat: 3,
  unpromising: 4,
  late: 5,
} as const;
export type TaskRank = (typeof RANK)[keyof typeof RANK];

/** The order of the tasks at one address: the likelier one is to leave the page, the later. */
const TURN = { appeared: 0, control: 1, stayingLink: 2, form: 3, link: 4 } as const;

interface Lesson {
  finding: Finding;
  hasFailed?: boolean;
  isPlainLink?: boolean;
}

export class Ranking {
  /** The patterns of the pages that have been seen. */
  readonly visited = new Set<string>();
  /** The addresses, the patterns and the kinds of the links that are tasks. */
  readonly offered = new Set<string>();
  /** By kind or pattern, how many of its `TRIES` are spent. */
  private readonly tries = new Map<string, number>();
  /** By the kind of a link, whether each real click on one has done nothing but load its address. */
  private readonly plainLinks = new Map<string, boolean>();
  /** By address, how many tasks in a row have failed there. */
  private readonly failures = new Map<string, number>();
  /** For each document of the app and each dialog, the tasks done in it that no endpoint has paid for. */
  private readonly debts = new Map<string, number>();
  /** By the id of a step, the tasks done on what it has revealed. */
  private readonly behind = new Map<string | undefined, number>();
  private readonly builds = new Misses(KIND);

  constructor(private readonly families: Misses) {}

  noteQueued({ page, kind = "", task }: QueuedTask): void {
    const href = task.steps.at(-1)?.control?.href;
    if (page && href) this.offered.add(withoutAnchor(href)).add(page).add(kind);
  }

  noteDone(queued: QueuedTask, { finding, hasFailed, isPlainLink }: Lesson): void {
    const { kind, page, task, place } = queued;
    const { tries, failures, plainLinks, debts } = this;
    if (isFetch(queued)) return;
    if (this.needsPage(queued)) failures.set(addressOf(queued), hasFailed ? this.failuresAt(queued) + 1 : 0);
    for (const name of [kind, page]) if (name) tries.set(name, (tries.get(name) ?? 0) + (hasFailed ? 1 : TRIES));
    if (kind && isPlainLink !== undefined) plainLinks.set(kind, isPlainLink && (plainLinks.get(kind) ?? true));
    if (page && this.isTried(page)) this.visited.add(page);
    if (page || task.steps.length === 0) return;
    for (const id of openersOf(queued)) if (id) this.behind.set(id, (this.behind.get(id) ?? 0) + 1);
    this.builds.note([kindOf(task)], finding);
    const cost = 1 + place.page.estimatedTokens / LARGE_PAGE_TOKENS - (finding === "endpoint" ? ENDPOINT_WORTH : 0);
    debts.set(documentOf(queued), (debts.get(documentOf(queued)) ?? 0) + cost);
  }

  /** Whether a link's address may be loaded in place of a click. */
  isPlain({ destination, kind = "" }: QueuedTask): boolean {
    return destination !== undefined && this.plainLinks.get(kind) === true;
  }

  rankOf(queued: QueuedTask): TaskRank {
    const { task, page, kin, kind, mined, menu } = queued;
    if (mined?.sweeps) return RANK.sweep;
    if (task.late || (kin && this.families.isStale([kin]))) return RANK.late;
    if (this.needsPage(queued) && this.failuresAt(queued) >= FAILURES_BORNE) return RANK.unpromising;
    const pays = (this.debts.get(documentOf(queued)) ?? 0) < DEBT_BORNE;
    if (page) return this.rankOfLink(queued, page, pays);
    if (task.steps.length === 0) return RANK.repeat;
    const isNew = !this.isTried(kind);
    const opens = menu?.some((one) => !this.visited.has(one) && !this.offered.has(one));
    const isForm = queued.sendsForm && (pays || queued.place.dialog !== undefined || submitsForm(queued));
    if (isNew && (isForm || opens || task.steps.at(-1)?.action === "drag")) return RANK.opening;
    if (menu) return isNew ? RANK.repeat : RANK.unpromising;
    const isPromising = pays && !this.builds.isStale([kindOf(task)]);
    if (isNew && isPromising) return RANK.novel;
    return isNew || isPromising ? RANK.repeat : RANK.unpromising;
  }

  /**
   * Of the tasks at the tab's address, the one to do before any elsewhere, whose best has this rank. A plain link is
   * loaded as cheaply from anywhere, and so waits for its turn. That keeps the order breadth first.
   */
  nearest(here: QueuedTask[], tabState: TabState, rank: TaskRank): QueuedTask | undefined {
    const options = here.flatMap((queued) => {
      const own = this.rankOf(queued);
      if (own > Math.max(rank, RANK.novel) || this.isPlain(queued)) return [];
      const isAtHand = isReachable(queued, tabState);
      const turns = openersOf(queued).map((id) => Math.floor((this.behind.get(id) ?? 0) / TURN_LENGTH));
      return own > rank && !isAtHand ? [] : { queued, order: [...turns, ...this.orderOf(queued, isAtHand)] };
    });
    const compare = (a: number[], b: number[]): number =>
      a.map((part, at) => part - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
    return options.sort((a, b) => compare(a.order, b.order))[0]?.queued;
  }

  private orderOf({ page, kind = "", sendsForm, route, place }: QueuedTask, isAtHand: boolean): number[] {
    const ofLink = this.plainLinks.get(kind) === false ? TURN.stayingLink : TURN.link;
    const turn = page ? ofLink : sendsForm ? TURN.form : TURN.control;
    const depth = route.steps.length;
    if (!isAtHand || depth === 0 || turn === TURN.link) return [turn, Number(!isAtHand), -depth];
    // What a step has revealed may go with the next. A dialog is there for its form, and any other control may close it.
    return [TURN.appeared, -depth, sendsForm && place.dialog ? 0 : turn];
  }

  private rankOfLink({ kin = "", kind, mined, families }: QueuedTask, page: string, pays: boolean): TaskRank {
    if (this.visited.has(page))
      return kind && !(this.isTried(kind) && this.families.hasTried([kin])) ? RANK.repeat : RANK.unpromising;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    const isOpening = !mined?.isPage && !this.families.isWaning(families) && (pays || !page.includes("#"));
    return isOpening ? RANK.opening : RANK.repeat;
  }

  private isTried(name = ""): boolean {
    return (this.tries.get(name) ?? 0) >= TRIES;
  }

  private needsPage(queued: QueuedTask): boolean {
    return queued.task.steps.length > 0 && !this.isPlain(queued);
  }

  private failuresAt(queued: QueuedTask): number {
    return this.failures.get(addressOf(queued)) ?? 0;
  }
}

export const addressOf = ({ place }: QueuedTask): string => withoutAnchor(place.page.url);

/** The ids of the first two steps that lead to a task from its page. */
const openersOf = ({ route: { steps } }: QueuedTask): (string | undefined)[] => [steps[0]?.id, steps[1]?.id];

const documentOf = ({ place }: QueuedTask): string => `${PLAIN.endpoint(place.page.url)} ${place.dialog?.kind}`;
