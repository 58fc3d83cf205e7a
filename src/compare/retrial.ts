// Tries each suspect again on both versions. Only a difference that comes alike each time is a change.
import { markedPart } from "../effect/learn.js";
import { withoutNumbers } from "../effect/marks.js";
import type { ObservedAction } from "../explore/protocol/observed.js";
import type { Effect } from "../model/effect.js";
import { hasLetter } from "../model/words.js";
import { ChangeCauses, keyOf, mayExplain, siteOf } from "./causes.js";
import { textsOf } from "./contrast/contrast.js";
import { type OwnWrites, samplesOf } from "./own-writes.js";
import { Retake, type TryResult } from "./retake.js";
import {
  type ActionContrast,
  type ActionJudge,
  inOrderOfTrial,
  isTelling,
  type Suspect,
  unsavedIn,
} from "./suspects.js";
import { type AppVersion, LiveVersion } from "./version.js";

/** A difference that has vanished at this many places is the app's own noise at the others too. */
const REFUTATIONS = 2;
/** Once a write is known to differ, the data differs everywhere after it. A page then gets this many suspects tried. */
const TRIES_AT_SITE = 2;
/** How often a difference must come alike: as a rule, and where the action has not always differed in the same way. */
const SIGHTINGS = { steady: 3, shaky: 5 };
/** When this many differences after a known change have vanished on equal data, the others are left as not reached. */
const REFUTED_ECHOES = 2;

export class Retrial {
  readonly causes = new ChangeCauses<TryResult>();
  unsteady = 0;
  /** They differed once, and were not tried again. */
  readonly untried: ObservedAction[] = [];
  private readonly refutations = new Map<string, number>();
  private readonly tries = new Map<string, number>();

  /** `writes` are given if the versions can be reset, so that a write can be sent again. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly judge: ActionJudge,
    private readonly writes: OwnWrites | undefined,
  ) {}

  /** Once a change is known, those that it may explain are tried only until `isTimeUp`, as they could not alter the verdict. */
  async run(
    suspects: Suspect[],
    signal: AbortSignal,
    isTimeUp: () => boolean,
    onProgress: (done: number) => void,
  ): Promise<void> {
    this.causes.count(suspects);
    // Each try of a stored write sends all the writes before it again.
    const isCostly = this.writes !== undefined && !(this.old instanceof LiveVersion);
    let refuted = 0;
    for (const [index, suspect] of inOrderOfTrial(suspects).entries()) {
      onProgress(index);
      const mayLeave = (suspect.mayEcho || isCostly) && this.causes.all.length > 0;
      const isIdleEcho = suspect.mayEcho && refuted >= REFUTED_ECHOES;
      const { unsteady } = this;
      await this.judgeOne(suspect, mayLeave && (isIdleEcho || isTimeUp()), isTimeUp, signal);
      if (mayLeave && suspect.mayEcho) refuted += this.unsteady - unsteady;
    }
  }

  private async judgeOne(
    suspect: Suspect,
    isLate: boolean,
    isTimeUp: () => boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const { causes, refutations } = this;
    const open = causes.unexplained(suspect, suspect.found).filter((one) => !this.followsFromWrite(suspect, one));
    if (open.length === 0) return;
    if (open.every((one) => (refutations.get(noiseKeyOf(suspect, one)) ?? 0) >= REFUTATIONS))
      return void this.unsteady++;
    const site = siteOf(suspect, open);
    const tries = this.tries.get(site) ?? 0;
    const isExhausted =
      tries >= TRIES_AT_SITE && ((suspect.mayEcho && causes.all.length > 0) || this.isTold(suspect, open));
    if (isLate || isExhausted) return void this.untried.push(suspect.action);
    this.tries.set(site, tries + 1);

    let steady = await this.confirmCheaply(suspect, open, signal);
    // Before the verdict rests on a difference having vanished, it is sought on the data that it met.
    const latest =
      causes.all.length === 0 && this.old instanceof LiveVersion && this.writes?.latestBefore(suspect.action);
    if (!steady?.length && latest && latest.length > 0)
      steady = isTimeUp() ? undefined : ((await this.confirm(suspect, open, signal, latest)) ?? steady);
    // An action that was not taken again has not been shown to vary.
    if (!steady) return void this.untried.push(suspect.action);
    if (steady.length === 0) this.unsteady++;
    const confirmed = new Set(steady.map((one) => noiseKeyOf(suspect, one)));
    for (const key of new Set(open.map((one) => noiseKeyOf(suspect, one))))
      if (!confirmed.has(key)) refutations.set(key, (refutations.get(key) ?? 0) + 1);
  }

  /** A difference in a sample needs its write to be sent again. The others may show the same change without that. */
  private async confirmCheaply(
    suspect: Suspect,
    open: ActionContrast[],
    signal: AbortSignal,
  ): Promise<ActionContrast[] | undefined> {
    const plain = open.filter((one) => samplesOf(textsOf(one)).length === 0);
    if (isOwnForm(suspect) || plain.length === 0 || plain.length === open.length)
      return this.confirm(suspect, open, signal);
    const steady = (await this.confirm(suspect, plain, signal)) ?? [];
    // Other data has explained a part of it, and the verdict does not rest on the rest.
    if (steady.length === 0 && suspect.mayEcho && this.causes.all.length > 0) return undefined;
    const rest = this.causes.unexplained(suspect, open);
    if (steady.length > 0 && this.isTold(suspect, rest)) return open;
    const others = await this.confirm(suspect, rest, signal);
    return others || steady.length > 0 ? [...steady, ...(others ?? [])] : undefined;
  }

  private isTold(suspect: Suspect, found: ActionContrast[]): boolean {
    return [...this.causes.groupsOf(suspect, found).keys()].every((group) => this.causes.has(group));
  }

  /**
   * Gives the differences that have come alike often enough, or nothing if the action cannot be taken again. One try for
   * each cause gives its flow and its pictures.
   */
  private async confirm(
    suspect: Suspect,
    open: ActionContrast[],
    signal: AbortSignal,
    otherWrites: ObservedAction[] = [],
  ): Promise<ActionContrast[] | undefined> {
    const { causes } = this;
    const { action } = suspect;
    const isLive = this.old instanceof LiveVersion;
    const needed = this.writes?.behind(action, isOwnForm(suspect) ? [] : open, otherWrites) ?? [];
    const after = isLive ? needed : this.writesBefore(action);
    const retake = new Retake(this.old, this.now, this.judge, suspect, after);
    const likelySure = this.sureAmong(suspect, open, suspect.found);
    // A new visitor's sign-in is worth its time if it is due anyway, or if this may be the only try.
    const serves = isLive && (this.now.needsReset(after) || likelySure.length > 0);
    const first = await retake.begin(signal, serves ? [...likelySure, ...open] : undefined);
    if (isLive && !retake.wasTaken(first)) return undefined;

    const groupsOf = (found: ActionContrast[]): [string, ActionContrast[]][] => {
      const shown = samplesOf(found.map(textsOf));
      const write = needed.findLast(({ samples }) => shown.some((one) => samples.includes(one)));
      return [...causes.groupsOf(suspect, found, action.hasWritten ? undefined : write)];
    };
    const fresh = causes.unexplained(suspect, isLive ? first.found : alike(open, first.found));
    const isDoubted = fresh.some((one) => this.refutations.has(noiseKeyOf(suspect, one)));
    const steady: ActionContrast[] = [];
    let twice: ActionContrast[] = [];
    for (const [group, found] of groupsOf(fresh)) {
      const repeated = alike(open, found, (one) => unsavedIn(action, one) ?? one.key);
      const sure = serves && !isDoubted ? this.sureAmong(suspect, repeated, first.found) : [];
      if (sure.length > 0) causes.add(group, suspect, repeated, { ...first, found: sure });
      if (sure.length > 0) steady.push(...repeated);
      else twice.push(...found);
    }

    let [last, needs] = [first.found, isDoubted ? SIGHTINGS.shaky : SIGHTINGS.steady];
    const again = async (found: ActionContrast[], pictured?: ActionContrast[]): Promise<TryResult> => {
      const next = await retake.take(signal, pictured);
      if (!areSame(last, next.found)) needs = SIGHTINGS.shaky;
      last = next.found;
      return { ...next, found: alike(found, next.found) };
    };
    let sightings = !isLive || areSame(suspect.found, last) ? 2 : 1;
    for (; twice.length > 0 && sightings < needs - 1; sightings++) twice = (await again(twice)).found;
    for (const [group, found] of groupsOf(twice)) {
      const isShown = causes.has(group) || (serves && areSame(found, open));
      const latest = await again(found, isShown ? undefined : found);
      const evidence = isShown ? { ...first, found: latest.found } : latest;
      for (let count = sightings + 1; evidence.found.length > 0 && count < needs; count++)
        evidence.found = (await again(evidence.found)).found;
      if (evidence.found.length === 0) continue;
      causes.add(group, suspect, evidence.found, evidence);
      steady.push(...evidence.found);
    }
    return steady;
  }

  /**
   * The differences that need to be seen only twice. A value that a step has typed is never noise. A failure, a dead
   * control and a lost one seldom are, and once the verdict stands they cannot alter it. `all` are those of the same try.
   */
  private sureAmong({ action }: Suspect, found: ActionContrast[], all: ActionContrast[]): ActionContrast[] {
    // Where something has come in its place, a lost control may be one of several that take turns.
    const mayHurry = this.causes.all.length > 0 && !all.some(({ kind }) => kind === "came");
    return found.filter((one) => unsavedIn(action, one) || (mayHurry && isTelling(action, [one])));
  }

  /** A record that differs because its form does is no other change. */
  private followsFromWrite(suspect: Suspect, found: ActionContrast): boolean {
    const writes = this.writes?.behind(suspect.action, suspect.mayEcho ? suspect.found : [found]) ?? [];
    const cause = writes.map((write) => this.causes.ofWrite(write, this.old.mount)).find(Boolean);
    if (!cause || !mayExplain(cause, found)) return false;
    this.causes.place(cause, suspect, [found]);
    return true;
  }

  /** A stored action can be compared only on the data that it met. */
  private writesBefore(action: ObservedAction): ObservedAction[] {
    const { observed } = this.old.run;
    return this.writes
      ? observed.slice(0, Math.max(0, observed.indexOf(action))).filter(({ hasWritten }) => hasWritten)
      : [];
  }
}

/** A form's own difference needs no other write, whatever samples stand in the same line. */
const isOwnForm = ({ action }: Suspect): boolean => action.task.sendsForm === true && action.hasWritten;

/** A line with words is known on any page. A bare number, or a button's name, says too little for that. */
function noiseKeyOf(suspect: Suspect, found: ActionContrast): string {
  const line = withoutNumbers(found.before ?? found.after ?? "");
  return `${keyOf(suspect, found)} ${hasLetter(line) && found.subject !== "response" ? line : siteOf(suspect)}`;
}

const areSame = (a: ActionContrast[], b: ActionContrast[]): boolean =>
  String(a.map(({ key }) => key).sort()) === String(b.map(({ key }) => key).sort());

/** The differences of a later try that an earlier one had too. What varied between the two is marked in what is expected. */
function alike(
  earlier: ActionContrast[],
  later: ActionContrast[],
  identityOf = (one: ActionContrast): unknown => one.key,
): ActionContrast[] {
  const known = new Map(earlier.map((one) => [identityOf(one), one]));
  return later.flatMap((one) => {
    const other = known.get(identityOf(one));
    if (other?.key !== one.key) return other ? one : [];
    return { ...one, expected: markedPart(one.expected, other.expected, one.expected, "") as Effect | undefined };
  });
}
