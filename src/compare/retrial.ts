// Tries each suspect again on both versions. Only a difference that comes alike each time is a change.
import { markedPart } from "../effect/learn.js";
import { withoutNumbers } from "../effect/marks.js";
import { idsIn } from "../explore/graph/patterns.js";
import type { ActionObservation, ObservedAction, PictureRequest } from "../explore/protocol/observed.js";
import type { Effect } from "../model/effect.js";
import { hasLetter } from "../model/words.js";
import { ChangeCauses, keyOf, mayExplain, siteOf } from "./causes.js";
import { type ActionContrast, type ActionJudge, type Suspect, samplesOf, unsavedIn } from "./suspects.js";
import { type AppVersion, type Attempt, allEnded, LiveVersion, type Retry } from "./version.js";

/** A difference that has vanished at this many places is the app's own noise at the others too. */
const REFUTATIONS = 2;
/** Once a write is known to differ, the data differs everywhere after it. A page then gets this many suspects tried. */
const TRIES_AT_SITE = 2;
/** How often a difference must come alike: as a rule, and where the action has not always differed in the same way. */
const SIGHTINGS = { steady: 3, shaky: 5 };
/** When this many differences after a known change have vanished on equal data, the others are left as not reached. */
const REFUTED_ECHOES = 2;
const BOXES = 6;

/** What the last try gave on each side. */
export interface LastTry {
  role: string;
  old: Attempt;
  now: Attempt;
  /** Those of the cause's differences that this try has shown. */
  found: ActionContrast[];
}

export class Retrial {
  readonly causes = new ChangeCauses<LastTry>();
  unsteady = 0;
  /** They differed once, and were not tried again. */
  readonly untried: ObservedAction[] = [];
  private readonly refutations = new Map<string, number>();
  private readonly tries = new Map<string, number>();
  /** By sample, the write that first sent it. */
  private readonly writes = new Map<string, ObservedAction>();

  /** `mayWrite`: the versions can be reset, so that a write can be sent again. */
  constructor(
    private readonly old: AppVersion,
    private readonly now: LiveVersion,
    private readonly judge: ActionJudge,
    private readonly mayWrite: boolean,
  ) {}

  /**
   * Those go first that no other suspect is likely to explain. Once a change is known, the rest are tried only until
   * `isTimeUp`, as they could not alter the verdict.
   */
  async run(
    suspects: Suspect[],
    signal: AbortSignal,
    isTimeUp: () => boolean,
    onProgress: (done: number) => void,
  ): Promise<void> {
    this.causes.count(suspects);
    for (const action of this.mayWrite ? this.old.run.observed.toReversed() : [])
      for (const sample of action.samples) this.writes.set(sample, action);
    // Each try of a stored write sends all the writes before it again.
    const isCostly = this.mayWrite && !(this.old instanceof LiveVersion);
    const turnOf = ({ found, mayEcho }: Suspect): number => (mayEcho ? 2 : Number(found.some((one) => one.isRefusal)));
    // Other data shows in many lines, and a regression in few.
    const inOrder = suspects.toSorted(
      (a, b) => turnOf(a) - turnOf(b) || (a.mayEcho ? a.found.length - b.found.length : 0),
    );
    let refuted = 0;
    for (const [index, suspect] of inOrder.entries()) {
      onProgress(index);
      const mayLeave = (suspect.mayEcho || isCostly) && this.causes.all.length > 0;
      const { unsteady } = this;
      await this.judgeOne(suspect, mayLeave && (refuted >= REFUTED_ECHOES || isTimeUp()), signal);
      if (mayLeave) refuted += this.unsteady - unsteady;
    }
  }

  private async judgeOne(suspect: Suspect, isLate: boolean, signal: AbortSignal): Promise<void> {
    const { causes, refutations } = this;
    const open = causes.unexplained(suspect, suspect.found).filter((one) => !this.followsFromWrite(suspect, one));
    if (open.length === 0) return;
    if (open.every((one) => (refutations.get(noiseKeyOf(suspect, one)) ?? 0) >= REFUTATIONS))
      return void this.unsteady++;
    const site = siteOf(suspect, open);
    const tries = this.tries.get(site) ?? 0;
    const isTold = [...causes.groupsOf(suspect, open).keys()].every((group) => causes.has(group));
    const isExhausted = tries >= TRIES_AT_SITE && ((suspect.mayEcho && causes.all.length > 0) || isTold);
    if (isLate || isExhausted) return void this.untried.push(suspect.action);
    this.tries.set(site, tries + 1);

    const steady = await this.confirm(suspect, open, signal);
    if (steady.length === 0) this.unsteady++;
    const confirmed = new Set(steady.map((one) => noiseKeyOf(suspect, one)));
    for (const key of new Set(open.map((one) => noiseKeyOf(suspect, one))))
      if (!confirmed.has(key)) refutations.set(key, (refutations.get(key) ?? 0) + 1);
  }

  /** Gives the differences that have come alike often enough. One try for each cause gives its flow and its pictures. */
  private async confirm(suspect: Suspect, open: ActionContrast[], signal: AbortSignal): Promise<ActionContrast[]> {
    const { action, from } = suspect;
    const isLive = this.old instanceof LiveVersion;
    // A form's own difference needs no other write, whatever samples stand in the same line.
    const needed = this.writesBehind(action, action.task.sendsForm && action.hasWritten ? [] : open);
    // A stored action can be compared only on the data that it met, and only if it is taken in the same way.
    const earlier = (): ObservedAction[] =>
      this.old.run.observed.slice(0, Math.max(0, this.old.run.observed.indexOf(action)));
    const after = isLive || !this.mayWrite ? needed : earlier().filter(({ hasWritten }) => hasWritten);
    const retry: Retry = { action, from, after, byClick: isLive || action.isInput, isNewVisitor: false };
    const unsaved = isLive ? await this.confirmUnsaved(suspect, open, retry, signal) : [];
    if (unsaved.length > 0) return unsaved;
    // Where a sign-in is due anyway, this try may serve as the one for the flow.
    const mayServe = isLive && this.now.needsReset(after);
    const tryFirst = (): Promise<LastTry> =>
      this.tryBoth(suspect, { ...retry, isNewVisitor: mayServe }, signal, mayServe ? open : undefined);
    let first = await tryFirst();
    // The link to a page may be gone from where it was, as a message's is.
    if (isLive && !action.isInput && !first.old.observation?.looks.length && !first.now.observation?.looks.length) {
      retry.byClick = false;
      first = await tryFirst();
    }
    // The control's row may have had other words then. From now on, both versions seek the one that the old has just used.
    if (isLive && from === this.old.mount && first.old.observation?.looks.length)
      retry.target = first.old.observation.looks[0]?.way.at(-1)?.target;
    const fresh = this.causes.unexplained(suspect, isLive ? first.found : alike(open, first.found));
    const isDoubted = fresh.some((one) => this.refutations.has(noiseKeyOf(suspect, one)));
    let [last, needs] = [first.found, isDoubted ? SIGHTINGS.shaky : SIGHTINGS.steady];
    const again = async (found: ActionContrast[], how = retry, pictured?: ActionContrast[]): Promise<LastTry> => {
      const next = await this.tryBoth(suspect, how, signal, pictured);
      if (!areSame(last, next.found)) needs = SIGHTINGS.shaky;
      last = next.found;
      return { ...next, found: alike(found, next.found) };
    };
    let [twice, sightings] = [fresh, !isLive || areSame(suspect.found, last) ? 2 : 1];
    for (; twice.length > 0 && sightings < needs - 1; sightings++) twice = (await again(twice)).found;

    const steady: ActionContrast[] = [];
    const write = needed.findLast(({ samples }) => samplesOf(twice.map(textsOf)).some((one) => samples.includes(one)));
    for (const [group, found] of this.causes.groupsOf(suspect, twice, action.hasWritten ? undefined : write)) {
      const isTold = this.causes.has(group);
      const isShown = isTold || (mayServe && areSame(found, open));
      const latest = await again(found, { ...retry, isNewVisitor: !isShown }, isShown ? undefined : found);
      const evidence = isShown ? { ...first, found: latest.found } : latest;
      for (let count = sightings + 1; evidence.found.length > 0 && count < needs; count++)
        evidence.found = (await again(evidence.found)).found;
      if (evidence.found.length === 0) continue;
      this.causes.add(group, suspect, evidence.found, evidence);
      steady.push(...evidence.found);
    }
    return steady;
  }

  /**
   * A value that a step has typed is never noise, so its loss needs only the try that gives the flow. The form's other
   * differences are then told with it. Gives none if no value was lost both times.
   */
  private async confirmUnsaved(
    suspect: Suspect,
    open: ActionContrast[],
    retry: Retry,
    signal: AbortSignal,
  ): Promise<ActionContrast[]> {
    const fieldOf = (one: ActionContrast): unknown => unsavedIn(suspect.action, one);
    const isDoubted = open.some((one) => one.subject === "failure" || this.refutations.has(noiseKeyOf(suspect, one)));
    if (isDoubted || !open.some(fieldOf)) return [];
    const evidence = await this.tryBoth(suspect, { ...retry, isNewVisitor: true }, signal, open.filter(fieldOf));
    const found = evidence.found.filter((one) => fieldOf(one) && open.map(fieldOf).includes(fieldOf(one)));
    const [group] = this.causes.groupsOf(suspect, found).keys();
    if (!group) return [];
    const steady = [...found, ...alike(open, evidence.found).filter((one) => !fieldOf(one))];
    this.causes.add(group, suspect, steady, { ...evidence, found });
    return steady;
  }

  private async tryBoth(
    suspect: Suspect,
    retry: Retry,
    signal: AbortSignal,
    pictured?: ActionContrast[],
  ): Promise<LastTry> {
    const [old, now] = (await allEnded([
      this.old.attempt({ ...retry, picture: pictured && pictureOf(pictured, "before") }, signal),
      this.now.attempt({ ...retry, picture: pictured && pictureOf(pictured, "after") }, signal),
    ])) as [Attempt, Attempt];
    const before: ActionObservation | "new" | undefined = suspect.from === this.old.mount ? old.observation : "new";
    const found = before && now.observation ? this.judge.contrast(suspect.action, before, now.observation) : [];
    // What fails on the old version too has not broken.
    const known =
      before === "new" && old.observation ? this.judge.contrast(suspect.action, "new", old.observation) : [];
    const fresh = found.filter(({ key }) => !known.some((one) => one.key === key));
    return { role: suspect.action.role, old, now, found: fresh };
  }

  /** A record that differs because its form does is no other change. */
  private followsFromWrite(suspect: Suspect, found: ActionContrast): boolean {
    const writes = this.writesBehind(suspect.action, suspect.mayEcho ? suspect.found : [found]);
    const cause = writes.map((write) => this.causes.ofWrite(write, this.old.mount)).find(Boolean);
    if (!cause || !mayExplain(cause, found)) return false;
    this.causes.place(cause, suspect, [found]);
    return true;
  }

  /** The earlier writes whose samples an action meets, and those that these writes met. */
  private writesBehind(action: ObservedAction, found: ActionContrast[]): ObservedAction[] {
    const { observed } = this.old.run;
    const needed = new Set<ObservedAction>([action]);
    const add = (part: unknown): void => {
      for (const write of samplesOf(part).flatMap((sample) => this.writes.get(sample) ?? [])) needed.add(write);
    };
    add(found.map(textsOf));
    for (const { task } of needed) {
      const { page, dialog } = task.place;
      // Each title may have the name of the site, which a form has changed. Only a record's page needs what made it.
      const title = idsIn(page.url).length > 0 ? page.title : undefined;
      add([task.route, page.url, title, dialog, task.task.steps.map(({ control }) => control)]);
    }
    const end = observed.indexOf(action);
    return observed.slice(0, end < 0 ? undefined : end).filter((one) => needed.has(one));
  }
}

/** A line with words is known on any page. A bare number, or a button's name, says too little for that. */
function noiseKeyOf(suspect: Suspect, found: ActionContrast): string {
  const line = withoutNumbers(found.before ?? found.after ?? "");
  return `${keyOf(suspect, found)} ${hasLetter(line) && found.subject !== "response" ? line : siteOf(suspect)}`;
}

const textsOf = ({ before, after }: ActionContrast): unknown => [before, after];

const areSame = (a: ActionContrast[], b: ActionContrast[]): boolean =>
  String(a.map(({ key }) => key).sort()) === String(b.map(({ key }) => key).sort());

/** The differences of a later try that an earlier one had too. What varied between the two is marked in what is expected. */
function alike(earlier: ActionContrast[], later: ActionContrast[]): ActionContrast[] {
  const byKey = new Map(earlier.map((one) => [one.key, one]));
  return later.flatMap((one) => {
    const other = byKey.get(one.key);
    return other
      ? { ...one, expected: markedPart(one.expected, other.expected, one.expected, "") as Effect | undefined }
      : [];
  });
}

function pictureOf(found: ActionContrast[], side: "before" | "after"): PictureRequest {
  const look = found[0]?.look ?? 0;
  const words = (key: "before" | "after" | "near"): string[] =>
    [...new Set(found.flatMap((one) => (one.look === look && one.outline?.[key]) || []))].slice(0, BOXES);
  return { look, outline: words(side), near: words("near") };
}
