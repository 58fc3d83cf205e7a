// Pairs what the two versions did, action by action. An action that differs is only a suspect until it has been tried again.
import { matcherOf } from "../browser/matcher.js";
import { ClockNoise } from "../effect/clock-noise.js";
import { allTexts } from "../effect/marks.js";
import { Noise } from "../effect/noise.js";
import { appErrorsIn } from "../explore/findings/errors.js";
import { controlText } from "../explore/graph/labels.js";
import type { ActionLook, ActionObservation, ObservedAction } from "../explore/protocol/observed.js";
import type { TaskStep } from "../explore/protocol/plan.js";
import { stepsTo, taskText } from "../explore/protocol/task.js";
import type { Control } from "../index.js";
import { typedIn } from "../model/step.js";
import { namesControl } from "../model/target.js";
import { type Contrast, contrastOf, nothingHappens } from "./contrast/contrast.js";
import { contrastLooks } from "./contrast/look.js";
import type { Mount } from "./mount.js";
import { samplesOf } from "./own-writes.js";

export interface ActionContrast extends Contrast {
  /** The index of the look in which it was found. */
  look: number;
  /** The new version could not take the action at all. */
  isRefusal?: boolean;
}

export interface Suspect {
  action: ObservedAction;
  /** The version that planned it, whose addresses it has. */
  from: Mount;
  found: ActionContrast[];
  /** An earlier difference may have left the versions with other data, and that would explain this one. */
  mayEcho?: boolean;
  /** The key of the edit of a script that names its control. */
  edit?: string;
}

/** The row that held a menu reads otherwise once that has closed, also if its item is dead. */
const DEAD_SHARE = 0.9;

const NOTHING: ActionLook = { way: [], effect: {}, withheld: [] };

/** For an action that only scrolled, moved or restyled something, of which an effect lists nothing. */
const IDLE: ActionContrast = { ...nothingHappens("the page responds", { works: true }), look: 0 };

export class ActionJudge {
  private readonly isIgnored: (text: string | undefined) => boolean;

  /** `starts` are the moments at which the two runs began. */
  constructor(
    private readonly starts: [old: string, now: string],
    ignore: string[],
  ) {
    const matchers = ignore.map(matcherOf);
    this.isIgnored = (text) => text !== undefined && matchers.some((matching) => matching([text]).length > 0);
  }

  /** Both observations are neutral. */
  contrast(action: ObservedAction, old: ActionObservation | "new", now: ActionObservation): ActionContrast[] {
    return (old === "new" ? this.inNewAction(now) : this.inAction(action, old, now)).filter(this.counts);
  }

  /** With nothing to compare an action with, only its failures count. */
  private inNewAction(now: ActionObservation): ActionContrast[] {
    const looks = now.looks.map((look) => ({ ...look, effect: { ...look.effect, errors: appErrorsIn(look) } }));
    return this.inLooks([NOTHING], looks).filter(({ subject }) => subject === "failure");
  }

  private inAction(action: ObservedAction, old: ActionObservation, now: ActionObservation): ActionContrast[] {
    if (old.looks.length > 0 && now.refusal) return [refused(action, now.refusal)];
    const found = this.inLooks(old.looks, now.looks);
    if (found.length === 0) return old.isInput && now.isIdle && !old.isIdle ? [IDLE] : [];
    const missing = (old.fields ?? []).filter(({ name, text }) =>
      now.fields?.every((field) => field.name !== name && field.text !== text),
    );
    const lost = missing
      .map(({ text }) => ({
        ...contrastOf("went", "page", `${text} is gone`, { before: text }),
        look: 0,
        isRefusal: true,
      }))
      .filter(this.counts);
    if (lost.length === 0 || found.some(({ subject }) => subject === "failure")) return found;
    // A form that is sent without one of its fields has another result for that reason, but sends and saves the others.
    const isOfOtherField = (one: ActionContrast): boolean => {
      if (one.subject === "request") return one.kind !== "went";
      const field = unsavedIn(action, one);
      return field !== undefined && !missing.some(({ name }) => name === field.name);
    };
    return [...lost, ...found.filter(isOfOtherField)];
  }

  /** A dead control counts, whatever it used to show. */
  private readonly counts = ({ kind, subject, before, after }: Contrast): boolean =>
    (kind === "broke" && subject === "response") || !(this.isIgnored(before) || this.isIgnored(after));

  private inLooks(old: ActionLook[], now: ActionLook[]): ActionContrast[] {
    const found = new Map<string, ActionContrast>();
    for (const [look, before] of old.entries()) {
      const after = now[look];
      if (!after || (look > 0 && before.way.length !== after.way.length)) break;
      const contrasts = contrastLooks(before, after, this.noiseOf(before, after), this.counts);
      for (const one of contrasts) if (!found.has(one.key)) found.set(one.key, { ...one, look });
      if (contrasts.some(({ subject }) => subject === "failure" || subject === "response")) break;
    }
    return [...found.values()];
  }

  private noiseOf(before: ActionLook, after: ActionLook): Noise {
    const typed = typedIn(before.way);
    const periodOf = ({ effect: { time = "", timezone } }: ActionLook, start: string) => ({
      from: Date.parse(start),
      to: Date.parse(time),
      zone: timezone,
    });
    const clock =
      before.effect.time && after.effect.time
        ? new ClockNoise(periodOf(before, this.starts[0]), periodOf(after, this.starts[1]), typed)
        : undefined;
    const rows = [before, after].flatMap(({ effect }) => effect.shows?.filter(({ list }) => list) ?? []);
    const namesRecord = (token: string): boolean =>
      rows.some((row) => allTexts(row).some((text) => text.includes(token)));
    return new Noise({ clock, typed, made: new Map(), namesRecord });
  }
}

/** The field whose typed sample the old version shows in a line and the new one does not, or which holds another edit. */
export function unsavedIn({ task }: ObservedAction, found: ActionContrast): Control | undefined {
  const { before, after, subject, expected } = found;
  const lost = subject === "request" ? [] : samplesOf(before).filter((sample) => !samplesOf(after).includes(sample));
  const held = after === undefined ? undefined : expected?.shows?.[0];
  const isLost = ({ value, edits, control }: TaskStep): boolean =>
    samplesOf(value).some((sample) => lost.includes(sample)) ||
    (edits === true && value !== undefined && held?.value === value && held.label === control?.label);
  return task.task.steps.find(isLost)?.control;
}

/** One that no row holds, and that no write has named. */
export const isLostControl = ({ kind, before, expected }: ActionContrast): boolean =>
  kind === "went" && samplesOf(before).length === 0 && !!expected?.shows?.some((one) => namesControl(one) && !one.list);

/** The new version shows nothing of what the action used to reveal, though a menu may still close. */
export function revealsNothing({ looks }: ObservedAction, found: ActionContrast[]): boolean {
  const revealed = looks[0]?.effect.shows?.filter(({ kept, again }) => !kept && !again) ?? [];
  return revealed.length > 1 && found.filter(({ kind }) => kind === "went").length >= revealed.length * DEAD_SHARE;
}

/** Whether other data would hardly explain the differences: a failure, a lost control, or a lost value that the action typed. */
export function isTelling(action: ObservedAction, found: ActionContrast[]): boolean {
  const isBroken = ({ subject, isRefusal }: ActionContrast): boolean =>
    subject === "failure" || (subject === "response" && !isRefusal);
  return found.some((one) => isBroken(one) || isLostControl(one) || unsavedIn(action, one));
}

/** Those go first that no other suspect is likely to explain. */
export function inOrderOfTrial(suspects: Suspect[]): Suspect[] {
  const isRefused = ({ found }: Suspect): boolean => found.some(({ isRefusal }) => isRefusal);
  const turnOf = (suspect: Suspect): number => (suspect.mayEcho ? 2 : 0) + Number(isRefused(suspect));
  // An action may be refused for a step on its way. Other data shows in many lines, and a regression in few.
  const doubtOf = (suspect: Suspect): number =>
    isRefused(suspect) ? stepsTo(suspect.action.task.route).length : suspect.mayEcho ? suspect.found.length : 0;
  return suspects.toSorted((a, b) => turnOf(a) - turnOf(b) || doubtOf(a) - doubtOf(b));
}

function refused(
  { task }: ObservedAction,
  { code, message }: NonNullable<ActionObservation["refusal"]>,
): ActionContrast {
  const control = task.task.steps.at(-1)?.control;
  const texts = { before: `${taskText(task)} works`, after: message, outline: { before: control?.label } };
  const contrast =
    control && code === "not-found"
      ? contrastOf("went", "page", `${controlText(control)} is gone`, texts)
      : contrastOf("broke", "response", `it cannot be done: ${message}`, texts, code);
  return { ...contrast, look: 0, isRefusal: true };
}

/**
 * For runs whose data differs by the records that either has made: what can still be told. Nothing that lists or counts
 * records can, and nothing at all where the action was on such a record.
 */
export function apartFromOwnRecords(
  found: ActionContrast[],
  action: ObservedAction,
  old: ActionObservation,
  now: ActionObservation,
): ActionContrast[] {
  const shown = ({ looks }: ActionObservation): string => String(samplesOf(looks[0]?.effect.shows).sort());
  const { route, place, task } = action.task;
  const isBehindWrite = samplesOf([route, place, task.steps.map(({ control }) => control)]).length > 0;
  if (isBehindWrite) return [];
  if (shown(old) === shown(now)) return found;
  const isOfRecords = ({ subject, before, after, expected }: ActionContrast): boolean =>
    subject === "number" || samplesOf([before, after]).length > 0 || expected?.shows?.some(({ list }) => list) === true;
  return found.filter((one) => one.subject === "request" || !isOfRecords(one));
}
