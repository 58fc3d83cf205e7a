// Which controls an edit in a script may concern: those that share rare words with the code around it.
import type { QueuedTask } from "../../explore/protocol/task.js";
import { namesIn, type ScriptEdit } from "./script-edits.js";
import { buildKeyOf } from "./task-keys.js";

/** A word that more kinds of control have, such as `button`, tells none of them apart. */
const MOST_BEARERS = 12;
const LEAST_SCORE = 0.1;
/** An edit leads to this many tasks, and then to as many more that each fit it better than all before. */
const TRIES = 3;

interface Search {
  edit: ScriptEdit;
  tries: number;
  best: number;
  /** A task that it led to has differed. */
  isOver?: boolean;
}

function wordsOf({ task: { steps } }: QueuedTask): string[] {
  const { control, spot } = steps.at(-1) ?? {};
  const { role, label, hint, id, name, hooks, hiddenHooks, aliases, shape } = control ?? {};
  const text = [role, label, hint, id, name, hooks, hiddenHooks, aliases, shape, spot?.shape].join(" ");
  return namesIn(text).flatMap(({ name, parts }) => [name, ...parts]);
}

export class ControlLeads {
  private readonly searches = new Map<string, Search>();
  /** By word, the build keys of the tasks whose controls have it. */
  private readonly bearers = new Map<string, Set<string>>();
  private readonly indexed = new Set<string>();
  /** By the build key of each task that it has given, the search that this was for. */
  private readonly given = new Map<string, Search>();

  /** Tells whether the edit is new. */
  add(edit: ScriptEdit): boolean {
    const isNew = !this.searches.has(edit.key);
    if (isNew) this.searches.set(edit.key, { edit, tries: 0, best: 0 });
    return isNew;
  }

  noteDiffered(queued: QueuedTask): void {
    const search = this.given.get(buildKeyOf(queued));
    if (search) search.isOver = true;
  }

  next(waiting: QueuedTask[]): QueuedTask | undefined {
    const open = [...this.searches.values()].filter(({ isOver, tries }) => !isOver && tries < 2 * TRIES);
    if (open.length === 0) return undefined;
    const firsts = this.index(waiting);
    const options = open.flatMap((search) => {
      const least = search.tries < TRIES ? LEAST_SCORE : search.best;
      const fitting = [...this.scoresOf(search.edit)].filter(([key, score]) => score > least && firsts.has(key));
      return fitting.map(([key, score]) => ({ search, key, score }));
    });
    const [option] = options.sort((a, b) => b.score - a.score);
    if (!option) return undefined;
    const { search, key, score } = option;
    search.tries++;
    search.best = Math.max(search.best, score);
    this.given.set(key, search);
    return firsts.get(key);
  }

  /** Gives the first task of each build that has not been given yet. */
  private index(waiting: QueuedTask[]): Map<string, QueuedTask> {
    const firsts = new Map<string, QueuedTask>();
    for (const queued of waiting) {
      const key = buildKeyOf(queued);
      if (firsts.has(key) || this.given.has(key)) continue;
      firsts.set(key, queued);
      if (this.indexed.has(key)) continue;
      this.indexed.add(key);
      for (const word of wordsOf(queued)) this.bearers.set(word, (this.bearers.get(word) ?? new Set()).add(key));
    }
    return firsts;
  }

  private scoresOf({ words }: ScriptEdit): Map<string, number> {
    const scores = new Map<string, number>();
    for (const [word, weight] of words) {
      const keys = this.bearers.get(word);
      if (!keys || keys.size > MOST_BEARERS) continue;
      for (const key of keys) scores.set(key, (scores.get(key) ?? 0) + weight ** 2 / Math.sqrt(keys.size));
    }
    return scores;
  }
}
