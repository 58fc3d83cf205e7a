// Which of a step's keys went into a password field. The page may be gone before anybody can ask that field.
import type { Outcome, PageElement, PageItem } from "../../index.js";
import { says } from "../../language/words.js";
import { MASK } from "../../model/element.js";
import { keyName } from "../../model/keys.js";
import { TEXT_ROLES } from "../../model/roles.js";
import type { StoredStep } from "../../model/step.js";

export const BACKSPACE = "\b";

/** Keys that write one text, or a single key that writes none. */
export interface KeyRun {
  /** As the step has them. */
  keys: string[];
  text?: string;
  isSecret?: boolean;
}

export interface Typing {
  before: PageItem[];
  after: PageItem[];
  /** The control that had the focus at the first key, if that is known. */
  ref?: string;
  /** Absent if the page closed. */
  outcome?: Pick<Outcome, "diff" | "requests">;
}

/** A field that CSS draws as dots is known for a password only once it holds one. */
const holdsPassword = (field: PageElement | undefined): boolean => field?.type === "password" || field?.value === MASK;

export const isPasswordField = (ref: string | undefined, pages: PageItem[][]): boolean =>
  pages.some((items) => items.some(({ control }) => control?.ref === ref && holdsPassword(control)));

export const showsPassword = (items: PageItem[]): boolean => items.some(({ control }) => control?.value === MASK);

/** The keys of a `type` or a `press`. A run is secret unless the evidence rules out every password field. */
export function keyRunsOf(step: StoredStep, typing: Typing): KeyRun[] {
  const runs = runsOf(step);
  const { before, after, ref, outcome } = typing;
  const controls = before.flatMap(({ control, isCovered }) => (control?.enabled && !isCovered ? control : []));
  const later = new Map(after.flatMap(({ control }) => (control ? [[control.ref, control]] : [])));
  const changed = new Set(outcome?.diff.stateChanged.map(({ element }) => element.ref));
  const isPassword = (field: PageElement): boolean =>
    holdsPassword(field) ||
    holdsPassword(later.get(field.ref)) ||
    (TEXT_ROLES.has(field.role) && says("secret", field.label || (field.caption ?? "")));
  // A page that has sent its form may have emptied it.
  const isSent = !outcome || outcome.requests.length > 0 || runs.some((run) => moveOf(run) === undefined);
  const passwords = new Set(
    controls.filter((field) => isPassword(field) && (isSent || changed.has(field.ref) || !later.has(field.ref))),
  );
  if (passwords.size === 0) return runs;

  const isInPlainField = (text: string): boolean =>
    ![...passwords].some((field) => changed.has(field.ref)) &&
    [...later.values()].some((field) => changed.has(field.ref) && field.value?.includes(text));
  const offsets = offsetsOf(runs);
  // Tab order follows the page's order. Where the keys fit no place in it, each run may have gone anywhere.
  const starts = [...controls.keys()].filter(
    (start) =>
      (ref === undefined || controls[start]?.ref === ref) &&
      [...offsets].every(([, offset]) => TEXT_ROLES.has(controls[start + offset]?.role ?? "")),
  );
  const mayBeInPassword = (offset: number | undefined): boolean => {
    if (offset === 0 && ref !== undefined) return [...passwords].some((field) => field.ref === ref);
    if (offset === undefined || starts.length === 0) return true;
    return starts.some((start) => passwords.has(controls[start + offset] as PageElement));
  };
  return runs.map((run) => ({
    ...run,
    isSecret: run.text !== undefined && mayBeInPassword(offsets.get(run)) && !isInPlainField(run.text),
  }));
}

function runsOf({ action, value = [] }: StoredStep): KeyRun[] {
  const runs: KeyRun[] = [];
  for (const key of action === "type" ? [...String(value)] : [value].flat()) {
    const [text, last] = [characterOf(key), runs.at(-1)];
    if (text === undefined || last?.text === undefined) runs.push({ keys: [key], text });
    else {
      last.keys.push(key);
      last.text += text;
    }
  }
  return runs;
}

function characterOf(chord: string): string | undefined {
  const key = keyName(chord.replace(/^shift\+/i, ""));
  if (key === "Space") return " ";
  if (key === "Backspace") return BACKSPACE;
  const [, named] = /^(?:Key|Digit|Numpad)(.)$/.exec(key) ?? [];
  if (named) return key === chord ? named.toLowerCase() : named;
  return /^[^\t\r\n]$/u.test(key) ? key : undefined;
}

/** By how many controls a run moves the focus. After Enter it may be anywhere. */
function moveOf({ keys: [key = ""], text }: KeyRun): number | undefined {
  if (text !== undefined) return 0;
  if (/^(?:[\r\n]|enter|return|numpadenter)$/i.test(key)) return undefined;
  return /^(?:\t|tab)$/i.test(key) ? 1 : /^shift\+tab$/i.test(key) ? -1 : 0;
}

/** For each text up to the first Enter: how far its control is from the first. */
function offsetsOf(runs: KeyRun[]): Map<KeyRun, number> {
  const offsets = new Map<KeyRun, number>();
  let offset = 0;
  for (const run of runs) {
    const move = moveOf(run);
    if (move === undefined) break;
    offset += move;
    if (run.text !== undefined) offsets.set(run, offset);
  }
  return offsets;
}
