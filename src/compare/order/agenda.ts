// The order in which one role explores the old version, for when the time does not allow every action. It only orders
// the work. Whether anything has changed is decided by what the actions do.
import { RANK } from "../../explore/coordinator/ranking.js";
import type { Guide } from "../../explore/coordinator/role-explorer.js";
import type { Run } from "../../explore/coordinator/run.js";
import type { Sources } from "../../explore/protocol/queue.js";
import { digestOf, isFetch, type QueuedTask, submitsForm, type TabState } from "../../explore/protocol/task.js";
import { MASK } from "../../model/element.js";
import { ControlLeads } from "./control-leads.js";
import type { Obstacles } from "./obstacles.js";
import { PageLeads } from "./page-leads.js";
import { editsBetween, type ScriptEdit } from "./script-edits.js";
import { TaskNovelty } from "./task-novelty.js";
import type { TimeBudget } from "./time-budget.js";

/** How many steps may lead to a command that goes before the forms, and to one that goes after them. Deeper ones are mostly those of a tree. */
const DEEPEST = { beforeForms: 1, afterForms: 3 };

type Order = Omit<Guide, "isTimeUp">;
type Tier = Order["tiers"][number];

const isSweep: Tier = (_, rank) => rank === RANK.sweep;
const isOpening: Tier = (queued, rank) => rank === RANK.opening && !isFetch(queued);

/** An editor's texts, and then its button, if it needs one. */
const editsRecord = ({ task: { steps } }: QueuedTask): boolean =>
  steps.length > 1 && (steps.at(-1)?.action === "click" || steps.some(({ edits }) => edits));

/** Fields that no form or dialog holds together are often just a part of an editor. */
const isWholeForm = (queued: QueuedTask): boolean =>
  queued.sendsForm === true && (submitsForm(queued) || queued.place.dialog !== undefined);

/** A search's results show the same form, with nothing left to fill in. */
const sendsAgain = ({ task, route }: QueuedTask): boolean =>
  task.steps.length === 1 && route.steps.length === 0 && route.via?.steps.at(-1)?.control?.submits === true;

/** A tab costs little and shows much, however deep it lies. */
const isTab = ({ task, page }: QueuedTask): boolean =>
  task.steps.length === 1 && task.steps[0]?.control?.role === "tab" && !page && !task.late;

/** One that would take a load and some steps to come back to, or one of the start page, which may be all of the app. */
function isCommand(queued: QueuedTask, deepest: number): boolean {
  const { task, route, depth, page } = queued;
  const role = task.steps[0]?.control?.role ?? "";
  const isNear = route.steps.length > 0 ? route.steps.length <= deepest : depth === 0;
  const isPress = task.steps.length === 1 && !page && /^(?:button|menuitem|link|searchbox)$/.test(role);
  return isNear && isPress && !task.late && !isWholeForm(queued);
}

/** A tab, a closed section or a search field shows something new at little cost. */
function unfolds({ task }: QueuedTask): boolean {
  const { action, control } = task.steps.at(-1) ?? {};
  return action === "fill" ? control?.role === "searchbox" : control?.role === "tab" || control?.expanded === false;
}

/** Hovers, drags, keys and a form's other choices seldom show what a click does not. */
const isPlainUse = ({ task: { steps }, sendsForm }: QueuedTask): boolean =>
  steps.at(-1)?.control !== undefined && steps.at(-1)?.action !== "hover" && (steps.length === 1 || sendsForm === true);

export class Agenda {
  private readonly pages: PageLeads;
  private readonly controls = new ControlLeads((url, scripts) => this.pages.mayRun(url, scripts));
  /** The edits that have not led to a page yet, each with the address of its script if that is known. */
  private readonly unsought: [ScriptEdit, string | undefined][] = [];
  private readonly novelty: TaskNovelty;
  private readonly repeats: QueuedTask[] = [];

  constructor(
    private readonly run: Run,
    private readonly role: string,
    private readonly time: TimeBudget,
    private readonly obstacles: Obstacles,
  ) {
    this.novelty = new TaskNovelty(role, run.graph.patterns, obstacles);
    this.pages = new PageLeads(run.graph.patterns, (url) => this.mayFetch(url));
  }

  /** Only fetches, which find the leads. */
  readonly sweep: Order = { lead: (waiting) => this.pages.nextFetch(waiting), tiers: [isSweep] };

  /** After the leads: what is at hand, the forms, the ways to more forms, one control of each likeness, and all others. */
  readonly rest: Order = {
    lead: (waiting, tabState) => this.lead(this.harmless(waiting), tabState),
    tiers: [
      isSweep,
      ...this.unlessCostly([
        (queued, rank) => this.novelty.atHand.has(queued) && queued.sendsForm === true && this.opens(queued, rank),
        (queued) => this.novelty.isHandy(queued) && isTab(queued),
        (queued) => this.novelty.isHandy(queued) && isCommand(queued, DEEPEST.beforeForms),
        (queued, rank) => queued.sendsForm === true && this.opens(queued, rank),
        (queued, rank) => this.opens(queued, rank),
        (queued) => this.novelty.isHandy(queued) && isCommand(queued, DEEPEST.afterForms),
        (queued, rank) => this.novelty.firsts.has(queued) || isOpening(queued, rank),
        () => true,
      ]),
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

  /** The key of the edit of a script that names a task's control, if any does. */
  editOf(queued: QueuedTask): string | undefined {
    return this.controls.editOf(queued);
  }

  noteDiffered(queued: QueuedTask): void {
    this.controls.noteDiffered(queued);
  }

  /** Has a task done once more, before any other. Gives it under a key that no journal has yet. */
  repeat(queued: QueuedTask): QueuedTask {
    const task = { ...queued, key: digestOf(`repeat ${this.run.observed.length} ${queued.key}`) };
    this.repeats.push(task);
    return task;
  }

  /** A slow page, and what cannot be come to, are left for last. */
  private unlessCostly(tiers: Tier[]): Tier[] {
    const isCostly = (queued: QueuedTask): boolean => this.time.isSlow(queued) || this.obstacles.cutOff(queued);
    return tiers.map((admits) => (queued, rank) => admits(queued, rank) && !isCostly(queued));
  }

  private addEdits(edits: ScriptEdit[], address?: string): void {
    for (const edit of edits) if (this.controls.add(edit, address)) this.unsought.push([edit, address]);
  }

  /** An address with a token acts. With `--allow-destructive`, so may any that waits. */
  private mayFetch(url: string): boolean {
    const { safety, settings, masker } = this.run;
    return safety.maySweep(this.role) && !settings.allowDestructive && !url.includes(MASK) && !masker.hasToken(url);
  }

  /** What `--allow-destructive` permits is among the late tasks, and must stay last. */
  private harmless(waiting: QueuedTask[]): QueuedTask[] {
    const { allowDestructive } = this.run.settings;
    return allowDestructive ? waiting.filter(({ task }) => !task.late) : waiting;
  }

  private lead(waiting: QueuedTask[], tabState: TabState | undefined): QueuedTask | undefined {
    for (const [edit, address] of this.unsought.splice(0)) this.pages.seek(edit, address);
    const uses = waiting.filter((queued) => isPlainUse(queued) && !this.obstacles.cutOff(queued));
    this.novelty.update(this.run.observed, uses, tabState);
    return this.repeats.shift() ?? this.pages.next(waiting) ?? this.controls.next(uses);
  }

  /** Whether a task sends a new form, or is likely to show one or other new content. */
  private readonly opens: Tier = (queued, rank) => {
    const { novelty, pages } = this;
    const { task, page, menu, sendsForm, isMinor } = queued;
    if (task.late || isFetch(queued)) return false;
    // The rank also counts what was done behind a dead step, or on a record that is gone.
    const isOpen = isOpening(queued, rank);
    if (sendsForm) {
      const isNew = queued.followsUp
        ? isOpen
        : !isMinor && novelty.isUntried(queued) && (isOpen || novelty.isOfNewKind(queued));
      return isNew && (editsRecord(queued) || (isWholeForm(queued) && !sendsAgain(queued)));
    }
    if (page) return isOpen ? pages.isPromising(page) : pages.hasWork(page) && !novelty.hasOpened(page);
    if (menu) return isOpen && menu.some((pattern) => pages.isPromising(pattern));
    return novelty.firsts.has(queued) && unfolds(queued);
  };
}
