// Where to look first: at the pages whose markup differs, and at the controls that a changed part of a script names.
// A lead only orders the work. Whether anything has changed is decided by what the actions do.
import { digestOf, type QueuedTask } from "../explore/protocol/task.js";

/** A script that differs in more statements was built anew, and they say nothing of what was edited. */
const MOST_EDITS = 100;
/** A handler's selector stands within this many statements of its body. */
const NEARBY = 4;
/** A name such as `button` fits many controls. */
const TASKS_FOR_NAME = 3;

/** Markup by its tags, and a script by its statements. Tokens, ports and moments differ in any case. */
const piecesOf = (text: string): string[] =>
  text.replace(/\w{8,}|:\d{4,5}\b|%3A\d{4,5}/g, (word) => (/\d/.test(word) ? "" : word)).split(/[<;{}\n]/);

/** The indices of the pieces that the other side has not, or not as often. */
function onlyIn(pieces: string[], others: string[]): number[] {
  const counts = new Map<string, number>();
  for (const piece of others) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return pieces.flatMap((piece, at) => {
    const count = counts.get(piece) ?? 0;
    counts.set(piece, count - 1);
    return count > 0 ? [] : at;
  });
}

const namesOf = ({ task }: QueuedTask): string[] => {
  const { hooks = "", id = "" } = task.steps.at(-1)?.control ?? {};
  return [...hooks.split(" "), id];
};

export class Leads {
  private readonly pages: QueuedTask[] = [];
  /** By a class or an id near an edit, how many tasks it has led to. */
  private readonly names = new Map<string, number>();
  /** The kinds of the tasks that it has given. */
  private readonly given = new Set<string | undefined>();

  /** Takes the markup that a sweep has fetched from each version. */
  notePage(sweep: QueuedTask, old: string, now: string): void {
    const [before, after] = [piecesOf(old), piecesOf(now)];
    const went = onlyIn(before, after);
    if (went.length + onlyIn(after, before).length === 0) return;
    const key = digestOf(`lead ${sweep.destination}`);
    this.pages.push({ ...sweep, key, families: [], mined: { source: "markup", isPage: true } });
    if (went.length > MOST_EDITS) return;
    const kept = new Set(went.length > 0 ? after.flatMap(attributeWordsIn) : []);
    this.addNames(went.flatMap((at) => attributeWordsIn(before[at] as string)).filter((name) => !kept.has(name)));
  }

  /** Takes the scripts that one action has loaded on each version. */
  noteScripts(old: string[], now: string[]): void {
    const changed = (texts: string[], others: string[]): string[] =>
      texts.filter((text) => !others.includes(text)).flatMap(piecesOf);
    const [before, after] = [changed(old, now), changed(now, old)];
    const around = (pieces: string[], others: string[]): string[] => {
      const edits = onlyIn(pieces, others);
      return edits.length > MOST_EDITS ? [] : edits.flatMap((at) => pieces.slice(Math.max(0, at - NEARBY), at + 1));
    };
    this.addNames([...around(before, after), ...around(after, before)].flatMap(attributeWordsIn));
  }

  /** `waiting` gives the tasks that the old version has not done yet. */
  next(waiting: () => QueuedTask[]): QueuedTask | undefined {
    const { names, given } = this;
    if (this.pages.length > 0 || names.size === 0) return this.pages.shift();
    for (const queued of waiting()) {
      const name = namesOf(queued).find((one) => (names.get(one) ?? TASKS_FOR_NAME) < TASKS_FOR_NAME);
      if (name === undefined || queued.task.late || given.has(queued.kind)) continue;
      names.set(name, (names.get(name) as number) + 1);
      given.add(queued.kind);
      return queued;
    }
    return undefined;
  }

  private addNames(names: string[]): void {
    for (const name of names) if (!this.names.has(name)) this.names.set(name, 0);
  }
}

/** The words between quotes, which are where markup and scripts name classes and ids. */
const attributeWordsIn = (piece: string): string[] =>
  piece.split(/["'`]/).flatMap((part, at) => (at % 2 === 1 && part.match(/[a-z][\w-]{3,}/gi)) || []);
