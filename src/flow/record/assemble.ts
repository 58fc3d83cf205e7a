// From a person's inputs to steps: which inputs are parts of one step, which did nothing, and what was seen of each.
import type { PageItem } from "../../model/item.js";
import { type FieldEdit, GESTURE_PARTS, LONG_PRESS_MS } from "../../model/person-input.js";
import { SETS_VALUE } from "../../model/step.js";
import {
  awaitsReply,
  endOf,
  itemsBeyond,
  type LoggedInput,
  newsBetween,
  type PageLook,
  type Span,
  spanOf,
} from "./timeline.js";

/** Characters that follow each other this fast are a text, and not shortcuts. */
const TYPING_MS = 500;
/** The browser begins a move this soon after a script has asked for it. */
const TRAVERSAL_MS = 1000;
/** A request that is open for longer is a long poll, and no reply to wait for. */
const LONGEST_REPLY_MS = 5000;

export interface AssembledStep extends Span {
  input: LoggedInput;
  /** The looks show its whole effect, and none of another step's. Otherwise the first replay fills the effect in. */
  isWhole: boolean;
}

type Input = LoggedInput & {
  /** For a hover: when the pointer left. */
  left?: number;
};

export function assemble(logged: LoggedInput[], looks: PageLook[]): AssembledStep[] {
  const gestures = logged.toSorted((a, b) => a.time - b.time).reduce<Input[]>(withGesture, []);
  const inputs = withoutIdle(gestures, looks).reduce<Input[]>(withPart, []);
  let isClean = true;
  return inputs
    .map((input, index) => {
      const next = inputs[index + 1];
      const span = spanOf(input, input.left ?? next?.time, looks);
      const isOver = span.isSeen && !awaitsReply(input, span.looks.at(-1));
      // A replay scrolls by another distance than the wheel did.
      const isWhole = isOver && isClean && input.action !== "scroll";
      // A field's own value is no part of the effect of a key in it.
      isClean = isOver || (isClean && next?.action === "press" && isOnSame(input, next));
      return { input: asTyped(input), ...span, isWhole };
    })
    .filter(({ input }, index) => input.action !== "hover" || !isOnSame(input, inputs[index + 1]));
}

const isOnSame = (one: Input | undefined, other: Input | undefined): boolean =>
  one !== undefined && one.tab === other?.tab && one.element?.key === other.element?.key;

const isPassive = ({ action, isMinor }: Input): boolean =>
  isMinor === true && (action === "hover" || action === "scroll");

const isWheel = ({ action, isMinor }: Input): boolean => action === "scroll" && isMinor === true;

/** Joins the events of one press, of one rest of the pointer, or of one turn of the wheel. */
function withGesture(all: Input[], input: Input, index: number, logged: Input[]): Input[] {
  const { action, time, tab } = input;
  const at = all.findLastIndex((one) => !isPassive(one));
  const last = all[at];
  const pressed = last?.tab === tab && ["click", "rightclick"].includes(last.action) ? last : undefined;
  const latest = all.at(-1);
  if (action === "release" && pressed) {
    const held = Math.round(time - pressed.time);
    all[at] = { ...pressed, end: time, hold: held >= LONG_PRESS_MS ? held : undefined };
  } else if (action === "drag" && pressed) {
    const { via, to, hold } = input;
    all[at] = { ...pressed, action, via, to, hold, end: time, isMinor: false };
  } else if (action === "cancel" && pressed) all.splice(at, 1);
  else if (action === "dblclick") {
    const first = all.findLastIndex((one, place) => place < at && !isPassive(one));
    // The first click may have put something else under the pointer.
    if (all[first]?.action !== "click" || !isOnSame(pressed, all[first])) return all;
    const isMinor = pressed?.isMinor && !pressed.element?.isSurface;
    all.splice(first, all.length, { ...(all[first] as Input), action, end: time, hold: undefined, isMinor });
  } else if (action === "leave") {
    if (latest?.action === "hover" && latest.tab === tab) all[all.length - 1] = { ...latest, left: time };
  } else if (action === "back" || action === "forward" || action === "reload") {
    const cause = logged
      .slice(0, index)
      .findLast((one) => one.time < time && !isPassive(one) && one.action !== "leave");
    if (cause?.action !== "traverse" || time - cause.time > TRAVERSAL_MS) all.push(input);
  } else if (latest && isWheel(latest) && isWheel(input) && isOnSame(latest, input))
    all[all.length - 1] =
      latest.value === "bottom" && input.value === "down" ? latest : { ...input, time: latest.time, end: time };
  else if (action !== "drag" && !GESTURE_PARTS.some((sign) => sign === action)) all.push(input);
  return all;
}

/** Leaves out the minor inputs that the page did not respond to, and that no later step depends on. */
function withoutIdle(inputs: Input[], looks: PageLook[]): Input[] {
  let previous: Input | undefined;
  return inputs.filter((input, index) => {
    const later = inputs.slice(index + 1);
    const isKept =
      !input.isMinor || (isPassive(input) ? hasRevealed(input, previous, later, looks) : isNeeded(input, later, looks));
    if (isKept) previous = input;
    return isKept;
  });
}

/** For a click in a field, Tab, or a key that moves the caret. */
function isNeeded(input: Input, later: Input[], looks: PageLook[]): boolean {
  const next = later.find((one) => !isPassive(one));
  const { before, looks: seen } = spanOf(input, next?.time, looks);
  const differs = (page: PageItem[], other: PageItem[]): boolean =>
    itemsBeyond(page, other).some(({ isNoise }) => !isNoise) || newsBetween(other, page).length > 0;
  const hasResponded = ({ items, outcome }: PageLook): boolean =>
    outcome.requests.length + outcome.dialogs.length > 0 ||
    (before !== undefined && (differs(items, before.items) || differs(before.items, items)));
  const major = later.find(({ isMinor }) => !isMinor);
  // The click on a checkbox is the tick itself, so the page's response belongs to that.
  if (input.action === "click" && major && /^(?:un)?check$/.test(major.action) && isOnSame(input, major)) return false;
  if (seen.some(hasResponded)) return true;
  // Keys on something that is no control go to wherever Tab has left the focus.
  if (input.action === "press")
    return /Tab$/.test(String(input.value)) && major?.action === "press" && major.element?.role === "generic";
  return !(major && SETS_VALUE.concat("upload").includes(major.action) && isOnSame(input, major));
}

/** For a hover or a scroll. The pointer is always somewhere, so the late effect of a step must not be taken for theirs. */
function hasRevealed(input: Input, previous: Input | undefined, later: Input[], looks: PageLook[]): boolean {
  const { time, left, isReactive } = input;
  const next = input.action === "scroll" ? later.find(({ action }) => action !== "hover") : later[0];
  const { before, looks: seen, isSeen } = spanOf(input, left ?? next?.time, looks);
  if (!before || (previous && time - endOf(previous) < LONGEST_REPLY_MS && awaitsReply(previous, before))) return false;
  const active = later.find((one) => !isPassive(one));
  const wanted = active?.element?.label;
  const isWanted = ({ text }: PageItem): boolean => text === wanted;
  if (!isSeen) return Boolean(isReactive && wanted && next === active && !before.items.some(isWanted));
  const last = seen.at(-1) as PageLook;
  const came = newsBetween(before.items, last.items).filter(({ isNoise }) => isReactive || !isNoise);
  const hasWritten = seen.some(({ outcome }) => outcome.requests.some(({ method }) => method !== "GET"));
  if (came.length === 0 && !hasWritten) return false;
  const earlier = looks.filter(({ end }) => end <= time);
  if (isReactive || !previous || spanOf(previous, undefined, earlier).end < time) return true;
  if (came.some(({ groups }) => groups.some((role) => role.endsWith("dialog")))) return false;
  const afterwards = left === undefined ? [] : spanOf({ ...input, time: left }, active?.time, looks).looks;
  const hasGone = afterwards.some(({ items }) => newsBetween(before.items, items).length === 0);
  return came.some(isWanted) || (came.length > 0 && (input.action === "scroll" || hasGone));
}

/** Joins the inputs that enter one value. */
function withPart(all: Input[], input: Input): Input[] {
  const [beforeLast, last] = [all.at(-2), all.at(-1)];
  const replace = (count: number, parts: Partial<Input>): Input[] => {
    all.splice(-count, count, { ...input, time: (all.at(-count) as Input).time, end: endOf(input), ...parts });
    return all;
  };
  if (last && isOnSame(last, input)) {
    // A field that the page has emptied meanwhile has passed its text on.
    if (input.action === "fill" && last.action === "fill" && (input.edit?.was !== "" || last.value === ""))
      return replace(1, { edit: joined(last.edit, input.edit) });
    const isLineBreak = last.action === "press" && /^(?:Shift\+)?Enter$/.test(String(last.value));
    const isNextLine =
      beforeLast?.action === "fill" &&
      isOnSame(beforeLast, input) &&
      String(input.value).startsWith(`${beforeLast.value}\n`);
    // Keys keep their Enter, which may be Shift+Enter.
    if (input.action === "fill" && isLineBreak && isNextLine && !input.edit?.needsKeys)
      return replace(2, { edit: joined(beforeLast.edit, undefined) });
    const [text, character] = [last.action === "type" ? last.value : characterOf(last), characterOf(input)];
    if (text !== undefined && character !== undefined && input.time - endOf(last) < TYPING_MS)
      return replace(1, { action: "type", value: text + character });
    // A replay opens the chooser itself.
    if (input.action === "upload" && /^(?:click|press)$/.test(last.action)) return replace(1, { time: input.time });
    // With Shift, a click may tick a whole range.
    if (/^(?:un)?check$/.test(input.action) && last.action === "click" && last.modifiers) return all;
  }
  all.push(input);
  return all;
}

const characterOf = ({ action, value }: Input): string | undefined =>
  action === "press" ? (value === "Space" ? " " : /^(?:Shift\+)?(.)$/u.exec(String(value))?.[1]) : undefined;

function joined(first: FieldEdit | undefined, second: FieldEdit | undefined): FieldEdit | undefined {
  const isTyped = first?.typed !== undefined && second?.typed !== undefined;
  const typed = isTyped ? `${first.typed}${second.typed}`.replace(/[^\b][\b]$/u, "") : undefined;
  return first && { was: first.was, typed, needsKeys: first.needsKeys || second?.needsKeys };
}

/** A field that makes its text from keys gets the same keys. */
function asTyped(input: Input): Input {
  const { typed, needsKeys } = input.edit ?? {};
  return needsKeys && typed && !typed.includes("\b") ? { ...input, action: "type", value: typed } : input;
}
