// The order in which one role explores the old version, for when the time does not allow every action. It only orders
// the work. Whether anything has changed is decided by what the actions do.
import { RANK } from "../../explore/coordinator/ranking.js";
import type { Guide } from "../../explore/coordinator/role-explorer.js";
import type { Run } from "../../explore/coordinator/run.js";
import type { Sources } from "../../explore/protocol/queue.js";
import { type QueuedTask, submitsForm } from "../../explore/protocol/task.js";
import { doesNothing } from "../contrast/look.js";
import { ControlLeads } from "./control-leads.js";
import { PageLeads } from "./page-leads.js";
import { editsBetween, type ScriptEdit } from "./script-edits.js";
import { likenessKeyOf } from "./task-keys.js";
import type { TimeBudget } from "./time-budget.js";

/** Forms and the ways to them go before other controls for at most this share of the time. */
const FORMS_SHARE = 0.85;
/** A likeness is new until one of its tasks has done something, or this many have not. */
const TRIES = 2;

type Order = Omit<Guide, "isTimeUp">;
type Tier = Order["tiers"][number];

const isSweep: Tier = (_, rank) => rank === RANK.sweep;

const editsRecord = ({ task }: QueuedTask): boolean => task.steps.some(({ edits }) => edits);

/** Fields that no form or dialog holds together are often just a part of an editor. */
const isLoose = (queued: QueuedTask): boolean =>
  !submitsForm(queued) && queued.place.dialog === undefined && !editsRecord(queued);

/** A tab or a closed section shows something new at little cost. */
function unfolds({ task }: QueuedTask): boolean {
  const { action, control } = task.steps.at(-1) ?? {};
  return action === "click" && !task.late && (control?.role === "tab" || control?.expanded === false);
}

/** Hovers, drags, keys and a form's other choices seldom show what a click does not. */
const isPlainUse = ({ task: { steps }, sendsForm }: QueuedTask): boolean =>
  steps.at(-1)?.control !== undefined && steps.at(-1)?.action !== "hover" && (steps.length === 1 || sendsForm === true);

export class Agenda {
  private readonly pages: PageLeads;
  private readonly controls = new ControlLeads();
  /** The edits that have not led to a page yet, each with the address of its script if that is known. */
  private readonly unsought: [ScriptEdit, string | undefined][] = [];
  /** By likeness and by kind, how many of its `TRIES` are spent. */
  private readonly tries = new Map<string | undefined, number>();
  private actionsRead = 0;
  /** Of the tasks that wait, the first of each likeness that is new. The first that was found has the shortest way. */
  private distinct = new Set<QueuedTask>();

  constructor(
    private readonly run: Run,
    private readonly role: string,
    private readonly time: TimeBudget,
  ) {
    this.pages = new PageLeads(run.graph.patterns);
  }

  /** Only fetches, which find the leads. */
  readonly sweep: Order = { lead: (waiting) => this.pages.nextFetch(this.harmless(waiting)), tiers: [isSweep] };

  /** The leads; forms and what opens them; one control of each likeness; the rest; and last the slow pages. */
  readonly rest: Order = {
    lead: (waiting) => this.lead(this.harmless(waiting)),
    tiers: [
      isSweep,
      (queued, rank) => this.time.spent < FORMS_SHARE && this.opens(queued, rank) && !this.time.isSlow(queued),
      (queued, rank) => (this.distinct.has(queued) || rank === RANK.opening) && !this.time.isSlow(queued),
      (queued) => !this.time.isSlow(queued),
      () => true,
    ],
  };

  /** Takes the code that one task has met on each version, with the addresses of the old one. */
  noteSources(queued: QueuedTask, old: Sources, now: Sources): void {
    const changed = (texts: string[], others: string[]): string =>
      [...new Set(texts)].filter((text) => !others.includes(text)).join("\n");
    this.addEdits(editsBetween(changed(old.scripts, now.scripts), changed(now.scripts, old.scripts)));
    if (queued.key === "home") this.pages.noteHome(queued);
    if (old.page && now.page) this.addEdits(this.pages.note(queued, old.page, now.page), queued.destination);
  }

  noteDiffered(queued: QueuedTask): void {
    this.controls.noteDiffered(queued);
  }

  private addEdits(edits: ScriptEdit[], address?: string): void {
    for (const edit of edits) if (this.controls.add(edit)) this.unsought.push([edit, address]);
  }

  /** What `--allow-destructive` permits is among the late tasks, and must stay last. */
  private harmless(waiting: QueuedTask[]): QueuedTask[] {
    const { allowDestructive } = this.run.settings;
    return allowDestructive ? waiting.filter(({ task }) => !task.late && task.steps.length > 0) : waiting;
  }

  private lead(waiting: QueuedTask[]): QueuedTask | undefined {
    for (const [edit, address] of this.unsought.splice(0)) this.pages.seek(edit, address);
    const uses = waiting.filter(isPlainUse);
    this.findDistinct(uses);
    return this.pages.next(waiting) ?? this.controls.next(uses.filter((one) => this.isNew(likenessKeyOf(one))));
  }

  private findDistinct(uses: QueuedTask[]): void {
    const { observed } = this.run;
    for (const { role, task, looks } of observed.slice(this.actionsRead))
      for (const key of role === this.role ? [likenessKeyOf(task), task.kind] : [])
        this.tries.set(key, (this.tries.get(key) ?? 0) + (looks[0] && !doesNothing(looks[0]) ? TRIES : 1));
    this.actionsRead = observed.length;
    const firsts = new Map<string, QueuedTask>();
    for (const queued of uses) {
      const key = likenessKeyOf(queued);
      if (!queued.page && !firsts.has(key) && this.isNew(key) && this.isNew(queued.kind)) firsts.set(key, queued);
    }
    this.distinct = new Set(firsts.values());
  }

  private isNew(key: string | undefined): boolean {
    return (this.tries.get(key) ?? 0) < TRIES;
  }

  private readonly opens: Tier = (queued, rank) => {
    const { page, menu, sendsForm, isOtherSender } = queued;
    if (rank !== RANK.opening) return this.distinct.has(queued) && !menu && (unfolds(queued) || editsRecord(queued));
    if (sendsForm) return !isOtherSender && !isLoose(queued);
    return (menu ?? [page as string]).some((pattern) => this.pages.isPromising(pattern));
  };
}
