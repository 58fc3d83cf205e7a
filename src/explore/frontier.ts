import type { State } from "./graph.js";
import type { Step, Task } from "./plan.js";
import { FAMILY, type Finding, KIND, kindOf, Misses } from "./sampling.js";

/** A page that takes much longer than this for each endpoint, such as a rich editor, waits until the others are done. */
const ENDPOINT_WORTH_MS = 1000;
const DEBT_BORNE_MS = 5000;

/** A way to a place in the app: an address, and the steps taken after loading it. */
export interface Route {
  url: string;
  steps: Step[];
  /** How that address was first come to, in case loading it does not lead to the same place. */
  via?: Route;
}

export interface Position {
  state: State;
  route: Route;
  /** How many tasks lead up to it. */
  depth: number;
}

/** A task, and where it waits. */
export interface Errand extends Position {
  task: Task;
  families: string[];
  /** For a plain link: where it leads. */
  destination?: string;
  /** For any link: the pattern of the page that it leads to. */
  page?: string;
  /** The link may be one of a list of records. */
  listed?: "short" | "long";
  /** The step that must have been taken, even if the control is there without it. */
  cause?: Step;
  /** The words that appeared with its control. */
  question: string;
}

/** The tasks still to do for one role, and the order in which to do them. */
export class Frontier {
  readonly families = new Misses(FAMILY);
  /** The patterns of the pages that have been seen. */
  readonly visited = new Set<string>();
  sampledOut = 0;
  private readonly kinds = new Misses(KIND);
  /** For each document of the app, the ms spent in it that no endpoint has paid for. */
  private readonly debts = new Map<string, number>();
  private waiting: Errand[] = [];
  private readonly known = new Set<string>();

  get size(): number {
    return this.waiting.length;
  }

  knows(key: string): boolean {
    return this.known.has(key);
  }

  /** Tells whether a key is new, and remembers it. */
  claim(key: string): boolean {
    return !this.known.has(key) && Boolean(this.known.add(key));
  }

  add(errand: Errand): void {
    this.waiting.push(errand);
  }

  note(errand: Errand, finding: Finding, ms: number): void {
    this.families.note(errand.families, finding);
    if (errand.page) this.visited.add(errand.page);
    else this.kinds.note([kindOf(errand.task)], finding);
    const document = documentOf(errand.state);
    this.debts.set(document, (this.debts.get(document) ?? 0) + ms - (finding === "endpoint" ? ENDPOINT_WORTH_MS : 0));
  }

  /** Going anywhere costs a load, so what can be done on the spot comes first, and of that, what has just appeared. */
  take(isAtHand: (errand: Errand) => boolean): Errand | undefined {
    const worthwhile = this.waiting.filter(({ families }) => !this.families.isStale(families));
    this.sampledOut += this.waiting.length - worthwhile.length;
    const early = worthwhile.filter(({ task }) => !task.late);
    const pool =
      [early.filter((errand) => this.isPromising(errand)), early].find(({ length }) => length > 0) ?? worthwhile;
    const atHand = pool.filter((errand) => !errand.page && isAtHand(errand));
    const deepest = atHand.reduce((most, { route }) => Math.max(most, route.steps.length), 0);
    const next = atHand.find(({ route }) => route.steps.length === deepest) ?? pool[0];
    this.waiting = worthwhile.filter((errand) => errand !== next);
    return next;
  }

  private isPromising({ task, page, state }: Errand): boolean {
    const pays = (this.debts.get(documentOf(state)) ?? 0) < DEBT_BORNE_MS;
    // A link to a new address on the server is a new endpoint, wherever it stands.
    if (page) return !this.visited.has(page) && (pays || !page.includes("#"));
    return pays && !this.kinds.isStale([kindOf(task)]);
  }
}

const documentOf = ({ sight }: State): string => sight.page.url.replace(/[?#].*/s, "");
