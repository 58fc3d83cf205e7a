// Which controls an edit in a script may concern: those that share rare words with the code around it.
import type { QueuedTask } from "../../explore/protocol/task.js";
import { namesIn, type ScriptEdit } from "./script-edits.js";
import { likenessKeyOf, pagePatternOf } from "./task-keys.js";

/** A word that more builds of control have, such as `button`, tells none of them apart. */
const MOST_BEARERS = 30;
const LEAST_SCORE = 0.04;
/** An edit leads to this many tasks, and then only to those that fit it `NEARLY` as well as the best so far. */
const [TRIES, MOST_TRIES] = [2, 8];
const NEARLY = 0.8;
/** A build that has not differed on one page may yet differ on another, which has the edited script. */
const AGAIN_WEIGHT = 0.5;
/** A menu has the words of its items, and must give way to them once it is open. */
const MENU_WEIGHT = 0.5;
/** A rare name in an edit, or right beside it. */
const NAMING_WEIGHT = 0.8;

interface Search {
  edit: ScriptEdit;
  /** The known addresses that have the edit. */
  sources: string[];
  /** The builds of the tasks that it has led to. */
  tried: string[];
  /** One of those has differed. */
  isOver?: boolean;
}

interface LeadOption {
  search: Search;
  build: string;
  queued: QueuedTask;
  score: number;
}

/** The same for one control in each row of a table, whose labels may name their records. */
function buildOf(queued: QueuedTask): string {
  const { landmarks, shape, hooks, hiddenHooks } = queued.task.steps.at(-1)?.control ?? {};
  return `${landmarks?.includes("row") ? [shape, hooks, queued.menu] : likenessKeyOf(queued)} ${hiddenHooks}`;
}

function wordsOf({ task: { steps } }: QueuedTask): string[] {
  const { role, label, hint, id, name, hooks, hiddenHooks, aliases, shape } = steps.at(-1)?.control ?? {};
  const text = [role, label, hint, id, name, hooks, hiddenHooks, aliases, shape].join(" ");
  return namesIn(text).flatMap(({ name, parts }) => [name, ...parts]);
}

const placeKeyOf = (queued: QueuedTask): string => `${pagePatternOf(queued)} ${buildOf(queued)}`;

export class ControlLeads {
  private readonly searches = new Map<string, Search>();
  /** By word, the builds that have it. */
  private readonly bearers = new Map<string, Set<string>>();
  private readonly indexed = new Set<string>();
  /** By the page and the build of each task that it has given, the search that this was for. */
  private readonly given = new Map<string, Search>();

  constructor(private readonly mayRun: (pageUrl: string, sources: string[]) => boolean) {}

  /** Tells whether the edit is new. */
  add(edit: ScriptEdit, source?: string): boolean {
    const isNew = !this.searches.has(edit.key);
    if (isNew) this.searches.set(edit.key, { edit, sources: [], tried: [] });
    if (source) this.searches.get(edit.key)?.sources.push(source);
    return isNew;
  }

  editOf({ task }: QueuedTask): string | undefined {
    const names = task.steps.at(-1)?.control?.hooks?.toLowerCase().split(" ") ?? [];
    const isNamed = ({ words }: ScriptEdit): boolean => names.some((name) => (words.get(name) ?? 0) >= NAMING_WEIGHT);
    return [...this.searches.values()].find(({ edit }) => isNamed(edit))?.edit.key;
  }

  noteDiffered(queued: QueuedTask): void {
    const search = this.given.get(placeKeyOf(queued));
    if (search) search.isOver = true;
  }

  next(waiting: QueuedTask[]): QueuedTask | undefined {
    const open = [...this.searches.values()].filter(({ isOver, tried }) => !isOver && tried.length < MOST_TRIES);
    if (open.length === 0) return undefined;
    const firsts = this.index(waiting);
    const options = open.flatMap((search) => this.optionsFor(search, firsts));
    const [option] = options.sort((a, b) => b.score - a.score);
    if (!option) return undefined;
    const { search, build, queued } = option;
    search.tried.push(build);
    this.given.set(placeKeyOf(queued), search);
    return queued;
  }

  private optionsFor(search: Search, firsts: Map<string, QueuedTask[]>): LeadOption[] {
    const { edit, sources, tried } = search;
    const fits = this.scoresOf(edit);
    // A fit falls with each new build that has the same words, so the best is not kept from before.
    const best = Math.max(0, ...tried.map((build) => fits.get(build) ?? 0));
    return [...fits].flatMap(([build, fit]) => {
      const queued = firsts.get(build)?.find(({ place }) => this.mayRun(place.page.url, sources));
      const isMenu = queued?.task.steps.at(-1)?.control?.hiddenHooks !== undefined;
      const score = fit * (isMenu ? MENU_WEIGHT : 1) * AGAIN_WEIGHT ** tried.filter((one) => one === build).length;
      const isWorthIt =
        tried.length < TRIES ? score > LEAST_SCORE : fit > LEAST_SCORE && fit >= NEARLY * best && !isMenu;
      return queued && isWorthIt ? { search, build, queued, score } : [];
    });
  }

  /** Gives, by build, its first task on each page where it has not been given. */
  private index(waiting: QueuedTask[]): Map<string, QueuedTask[]> {
    const firsts = new Map<string, QueuedTask[]>();
    const passed = new Set(this.given.keys());
    for (const queued of waiting) {
      if (passed.has(placeKeyOf(queued))) continue;
      passed.add(placeKeyOf(queued));
      const build = buildOf(queued);
      firsts.set(build, [...(firsts.get(build) ?? []), queued]);
      if (this.indexed.has(build)) continue;
      this.indexed.add(build);
      for (const word of wordsOf(queued)) this.bearers.set(word, (this.bearers.get(word) ?? new Set()).add(build));
    }
    return firsts;
  }

  private scoresOf({ words }: ScriptEdit): Map<string, number> {
    const scores = new Map<string, number>();
    for (const [word, weight] of words) {
      const builds = this.bearers.get(word);
      if (!builds || builds.size > MOST_BEARERS) continue;
      for (const build of builds) scores.set(build, (scores.get(build) ?? 0) + weight ** 2 / Math.sqrt(builds.size));
    }
    return scores;
  }
}
