// Has the new version take each action as soon as the old one has, and then explore what is new in it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Guide } from "../explore/coordinator/role-explorer.js";
import { signatureOf } from "../explore/graph/labels.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import { digestOf, isFetch, type QueuedTask } from "../explore/protocol/task.js";
import { type ChangeCauses, endsWay, keyOf, siteOf } from "./causes.js";
import { Leader, POLL_MS } from "./leader.js";
import { Obstacles } from "./order/obstacles.js";
import type { TimeBudget } from "./order/time-budget.js";
import type { OwnWrites } from "./own-writes.js";
import {
  type ActionContrast,
  type ActionJudge,
  apartFromOwnRecords,
  isLostControl,
  isTelling,
  revealsNothing,
  type Suspect,
} from "./suspects.js";
import { type AppVersion, LiveVersion, onlyOpens } from "./version.js";

/** Another pass is worth its sign-in if this share of the time is left. */
const PASS_SHARE = 0.07;
/** Kept for the last sign-in and the files, and beyond that for what only the new version has. */
const [END_SHARE, NEW_SHARE] = [0.025, 0.045];

/** An app whose writes differ by chance would otherwise spend its time on resets. */
const MOST_PASSES = 12;

const idOf = ({ role, task }: ObservedAction): string => `${role} ${task.key}`;

export class Lockstep {
  private readonly suspects: Suspect[] = [];
  /** The actions that both versions have taken. */
  compared = 0;
  /** The echoes that did not differ on equal data. */
  vanished = 0;
  /** Those whose result depends on records that only one of the runs has. */
  readonly undecided: ObservedAction[] = [];
  private readonly followed = new Set<string>();
  /** The keys of the differences so far, and the places that have added one. Each such place will be tried again. */
  private readonly seen = new Set<string>();
  private readonly sites = new Set<string>();
  /** The suspects of this pass that other data may explain. */
  private readonly echoes: Suspect[] = [];
  /** Those of earlier passes, by the id of the action that is to take each again. */
  private readonly repeated = new Map<string, Suspect>();
  /** A stored run has none. */
  private readonly leader: Leader | undefined;
  /** A write has differed, or a control has failed to store something in the browser. All that follows may differ for that. */
  private hasOtherData = false;
  private passes = 1;
  /** The last pass has left what only the new version has to the next. */
  private isCutShort = false;
  private readonly obstacles: Obstacles;
  /** How many of the old version's actions have been begun on the new one, and how many of those have ended. */
  private next = 0;
  private judged = 0;

  /** `writes` are given if the versions can be reset. `hasSameData`: the new version's data is what the old one's was, at each action. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly judge: ActionJudge,
    private readonly confirmed: ChangeCauses<unknown>,
    private readonly time: TimeBudget,
    private readonly writes: OwnWrites | undefined,
    private readonly hasSameData: boolean,
  ) {
    const mustStop = (): boolean => this.mustStartOver || this.isLate(NEW_SHARE);
    this.obstacles = new Obstacles(writes);
    this.leader = old instanceof LiveVersion ? new Leader(old, time, this.obstacles, mustStop) : undefined;
  }

  get notFollowed(): ObservedAction[] {
    return this.old.run.observed.filter((action) => action.looks.length > 0 && !this.followed.has(idOf(action)));
  }

  get needsPass(): boolean {
    return this.isCutShort || this.hasTimeForMore;
  }

  /** The retrials have taken less time than was kept for them. */
  private get hasTimeForMore(): boolean {
    return this.leader?.stoppedBy("max-time") !== undefined && !this.isLate(PASS_SHARE);
  }

  /** Other data that never shows does no harm. */
  private get mustStartOver(): boolean {
    return this.echoes.length > 0 && this.passes < MOST_PASSES;
  }

  /** For their retrial, after which both versions start over. An echo costs less as an action of the next pass. */
  takeSuspects(): Suspect[] {
    this.sites.clear();
    this.hasOtherData = false;
    this.passes++;
    this.writes?.noteReset();
    for (const suspect of this.echoes.splice(0)) {
      const { action, found } = suspect;
      // Only a retrial sends again the writes that an action needs, or may need while the verdict is open.
      if (!this.isCutShort || this.confirmed.all.length === 0 || this.writes?.behind(action, found).length) {
        this.suspects.push(suspect);
        continue;
      }
      const task = (this.leader as Leader).agendaOf(action.role).repeat(action.task);
      this.repeated.set(idOf({ ...action, task }), suspect);
    }
    const left = this.isCutShort ? [] : [...this.repeated.values()];
    if (!this.isCutShort) this.repeated.clear();
    return [...this.suspects.splice(0), ...left];
  }

  /** Fetches pages from both versions, which finds the first leads. Tells whether that may have changed their data. */
  async sweep(signal: AbortSignal): Promise<boolean> {
    const { leader } = this;
    const { observed } = this.old.run;
    const first = observed.length;
    if (leader) await this.alongside((stop) => leader.sweep(() => this.judged, stop), signal);
    return observed.slice(first).some(({ task }) => task.mined?.sweeps && !task.mined.onlyCompares);
  }

  /** One pass. `isWhole`: every action of a stored run is taken, whatever the time. */
  async run(signal: AbortSignal, isWhole: boolean): Promise<void> {
    const { now, leader } = this;
    const [never, isTimeUp] = [() => false, () => !isWhole && this.isLate(NEW_SHARE)];
    await (leader ? this.alongside((stop) => leader.explore(stop), signal) : this.follow(signal, never, isTimeUp));
    // A write may have shut the account, which a reset opens again.
    const lockedOut = leader?.stoppedBy("login-lost");
    if (lockedOut && !(this.writes && this.passes < MOST_PASSES)) throw lockedOut.lostLogin();
    // With other data, much would seem to be new.
    this.isCutShort = lockedOut !== undefined || (this.mustStartOver && this.hasTimeForMore);
    if (this.isCutShort) return;

    const known = now.run.observed.length;
    const offered = this.offeredByOld();
    const guide: Guide = { tiers: [(task) => this.isNew(task, offered)], isTimeUp: () => this.isLate(END_SHARE) };
    for (const explorer of now.explorers) {
      await explorer.explore(signal, 1, guide);
      if (explorer.stopReason === "login-lost") throw explorer.lostLogin();
    }
    for (const action of now.run.observed.slice(known)) {
      const found = this.judge.contrast(action, "new", now.mount.neutral(action));
      if (found.length > 0) this.suspects.push({ action, from: now.mount, found });
    }
  }

  /** The new version follows while the old one leads. A failure of either stops both. */
  private async alongside(lead: (stop: AbortSignal) => Promise<void>, signal: AbortSignal): Promise<void> {
    const failed = new AbortController();
    const stop = AbortSignal.any([signal, failed.signal]);
    let isLeading = true;
    const leading = lead(stop).finally(() => (isLeading = false));
    const following = this.follow(stop, () => isLeading);
    await Promise.all([leading, following].map((work) => work.catch((error: unknown) => failed.abort(error))));
    stop.throwIfAborted();
  }

  private async follow(signal: AbortSignal, isLeading: () => boolean, isTimeUp = () => false): Promise<void> {
    const { old, now } = this;
    for (const explorer of now.explorers) await explorer.begin(signal);
    const done = new Map(now.run.observed.map((action) => [idOf(action), action]));
    let latest: ObservedAction | undefined;
    const start = (underWay: number): Promise<undefined> | undefined => {
      while (this.next < old.run.observed.length && !isTimeUp()) {
        const action = old.run.observed[this.next] as ObservedAction;
        // A write is taken alone. An action that overtook it would miss its record, and send the form again to get there.
        if (underWay > 0 && [latest, action].some((one) => one?.hasWritten && !onlyOpens(one))) break;
        this.next++;
        const isWorthIt = action.looks.length > 0 || (old instanceof LiveVersion && isFetch(action.task));
        if (!isWorthIt || this.followed.has(idOf(action))) continue;
        this.followed.add(idOf(action));
        const earlier = done.get(idOf(action));
        if (!earlier) {
          latest = action;
          return this.take(action, signal);
        }
        this.pair(action, earlier);
      }
      return undefined;
    };
    for (let isLast = false; !isLast; await sleep(POLL_MS, undefined, { signal })) {
      isLast = !isLeading();
      await now.dispatcher.drain(signal, undefined, start);
      this.judged = this.next;
    }
  }

  private async take(action: ObservedAction, signal: AbortSignal): Promise<undefined> {
    const { old, now } = this;
    const known = now.run.observed.length;
    const start = Date.now();
    await now.explorerOf(action.role).follow(now.taskFor(action, old.mount), signal);
    if (!isFetch(action.task)) this.time.note(action, Date.now() - start);
    const own = now.run.observed.slice(known).find((one) => idOf(one) === idOf(action));
    if (own) this.pair(action, own);
    else this.followed.delete(idOf(action));
  }

  private pair(action: ObservedAction, own: ObservedAction): void {
    const { old, now } = this;
    this.noteSources(action, own);
    if (isFetch(action.task)) return;
    const [before, after] = [old.mount.neutral(action), now.mount.neutral(own)];
    if (action.hasWritten) now.ids.learn(before, after);
    const all = this.judge.contrast(action, before, after);
    now.renames.learn(all);
    const found = this.hasSameData ? all : apartFromOwnRecords(all, action, before, after);
    if (found.length < all.length) this.undecided.push(action);
    else if (!this.repeated.delete(idOf(action))) this.compared++;
    else if (found.length === 0) this.vanished++;
    if (found.length > 0) this.addSuspect({ action, from: old.mount, found }, action.hasWritten || own.hasWritten);
  }

  private addSuspect(suspect: Suspect, hasWritten: boolean): void {
    const { action, found } = suspect;
    const fresh = found.filter((one) => !this.seen.has(keyOf(suspect, one)) && !this.confirmed.causeOf(suspect, one));
    const isBehindDead = this.obstacles.isBehindDead(action.task);
    const isEcho = this.hasOtherData && !isBehindDead && fresh.length > 0 && !isTelling(action, fresh);
    const agenda = this.leader?.agendaOf(action.role);
    suspect.edit = agenda?.editOf(action.task);
    suspect.mayEcho = isBehindDead || isEcho;
    (isEcho ? this.echoes : this.suspects).push(suspect);
    if (found.some((one) => one.isRefusal || endsWay(one)) || revealsNothing(action, found))
      this.obstacles.noteDead(action.task);
    const mayStore = hasWritten && !onlyOpens(action);
    // A page's known difference shows after many a write, and says nothing of that write.
    const isOfWrite = (one: ActionContrast): boolean =>
      one.isRefusal || one.subject === "request" || one.subject === "failure" || fresh.includes(one);
    const mayPart = (one: ActionContrast): boolean =>
      (one.subject === "response" && !one.isRefusal) || (mayStore && isOfWrite(one) && !isLostControl(one));
    this.hasOtherData ||= found.some(mayPart);
    if (suspect.mayEcho) return;
    if (fresh.length > 0) agenda?.noteDiffered(action.task);
    const keys = fresh.flatMap((one) => (one.isRefusal ? [] : keyOf(suspect, one)));
    if (keys.length > 0) this.sites.add(siteOf(suspect));
    for (const key of keys) this.seen.add(key);
  }

  private noteSources(action: ObservedAction, own: ObservedAction): void {
    const [before, after] =
      this.old instanceof LiveVersion ? [this.old.run.takeSources(action), this.now.run.takeSources(own)] : [];
    if (!before || !after) return;
    const page = this.old.mount.adopt({ text: after.page }, this.now.mount).text;
    this.leader?.agendaOf(action.role).noteSources(action.task, before, { ...after, page });
  }

  /** Whether the time that is left is needed for the actions still to follow, for the retries, and for `share` of all. */
  private isLate(share: number): boolean {
    const waiting = this.old instanceof LiveVersion ? this.old.run.observed.slice(this.next) : [];
    return this.time.leftAfter(waiting.filter(({ looks }) => looks.length > 0).length, this.sites.size) < share;
  }

  /** The digests of its controls. A state keeps only so many, and a single-page app has more. */
  private offeredByOld(): Set<string> {
    const { old } = this;
    const waiting =
      old instanceof LiveVersion ? old.explorers.flatMap(({ progress }) => progress.frontier.waiting) : [];
    const planned = [...waiting, ...old.run.observed.map(({ task }) => task)].flatMap(({ task }) => task.steps);
    return new Set([
      ...[...old.run.graph.states.values()].flatMap(({ controls }) => [...controls.keys()]),
      ...planned.flatMap(({ control }) => (control ? digestOf(signatureOf(control)) : [])),
    ]);
  }

  /** Its control is one that the old version offers nowhere, or it is in a state that the old version lacks. */
  private isNew({ task, place, page }: QueuedTask, offered: Set<string>): boolean {
    const control = task.steps.at(-1)?.control;
    if (!control) return false;
    const isNewState = page === undefined && !this.old.run.graph.find(this.old.mount.adopt(place, this.now.mount));
    return isNewState || !offered.has(digestOf(signatureOf(control)));
  }
}
