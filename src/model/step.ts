import type { Effect } from "./effect.js";
import type { Target } from "./target.js";

export const ACTIONS = [
  "click",
  "dblclick",
  "hover",
  "fill",
  "select",
  "check",
  "uncheck",
  "press",
  "scroll",
  "upload",
  "drag",
  "rightclick",
  "type",
  "highlight",
] as const;

export type ActionName = (typeof ACTIONS)[number];

/** The actions that are only a click of some kind. Others, such as `check`, may click as a means. */
export const CLICKS: readonly ActionName[] = ["click", "dblclick", "rightclick"];

/** What `goto` does: it opens an address, or moves in the tab's history. */
export const MOVES = ["open", "back", "forward", "reload"] as const;

export type Move = (typeof MOVES)[number];

/** Steps that do nothing to the page, and only check it: now, or once it is so. */
export const CHECKS = ["expect", "wait"] as const;

export const isCheck = (action: string): action is (typeof CHECKS)[number] => CHECKS.some((check) => check === action);

/** These set a control's value, and check that the control has taken it. */
export const SETS_VALUE: readonly string[] = ["fill", "select", "check", "uncheck"] satisfies ActionName[];

/** Given words inside a control, these act on that control. */
export const ON_CONTROL: readonly string[] = [...SETS_VALUE, "upload"];

export const SCROLL_DIRECTIONS = ["up", "down", "left", "right", "top", "bottom"] as const;

export type ScrollDirection = (typeof SCROLL_DIRECTIONS)[number];

/** How far one `scroll` turns the wheel: a few notches. */
export const WHEEL_PX = 300;

/** A turn of the wheel by some px. One to the top or the bottom is longer than any page. */
export function wheelTurn(direction: ScrollDirection, px: number): [x: number, y: number] {
  const length = direction === "top" || direction === "bottom" ? 1_000_000 : px;
  const distance = direction === "up" || direction === "left" || direction === "top" ? -length : length;
  return direction === "left" || direction === "right" ? [distance, 0] : [0, distance];
}

/** Longer than any press that a page waits for, and shorter than a client waits for a reply. */
export const LONGEST_HOLD_MS = 30_000;

/** `true` accepts and `false` dismisses; a string accepts, and is a prompt's answer. */
export type DialogAnswer = boolean | string;

export type DialogPolicy =
  "accept" | "dismiss" | ((dialog: { type: string; message: string }) => DialogAnswer | Promise<DialogAnswer>);

export const MODIFIERS = ["Control", "Shift", "Alt", "Meta", "ControlOrMeta"] as const;

export type Modifier = (typeof MODIFIERS)[number];

/** In CSS pixels. */
export interface Point {
  x: number;
  y: number;
}

/** Where a drag ends: a ref or a label; or a target or a ref, with an optional point in it; or a point alone. */
export type Destination = string | (Partial<Point> & Target & { ref?: string });

/** One thing that a person does. It is aimed by a `ref`, a `text`, a `query`, a `target` or a point. */
export interface Step<Action extends string = ActionName> extends Pick<Target, "role" | "in"> {
  action: Action;
  ref?: string;
  /** Visible words, control or not. With a `ref`, words inside that control. */
  text?: string;
  /** Like `text`, but any control whose label fits comes before words that are no control. */
  query?: string;
  /** A control by what it is, as a flow stores it. */
  target?: Target;
  /** A point from the target's top left corner, or from the viewport's if there is no target. */
  at?: Point;
  /** Text, an option's label, a key, a direction or a file's path. `select`, `press` and `upload` also take a list. */
  value?: string | string[];
  /** A point here is measured as `at` is, and from the viewport's corner if there is no `at`. */
  to?: Destination;
  /** How far a drag goes, in place of `to`. */
  by?: Point;
  /** Points on the way of a drag or a hover, measured like one in `to`. */
  via?: Point[];
  /** The ms that the button or the key stays down before it moves or lifts. */
  hold?: number;
  /** Keys that are held meanwhile. */
  modifiers?: Modifier[];
  /** How to answer the dialogs of this one step. */
  dialogs?: DialogPolicy;
  /** The same as plain data. `promptText` accepts a prompt with this answer. */
  dialog?: "accept" | "dismiss";
  promptText?: string;
}

/** What Playwright needs to know of a step's target, where the target alone would mislead it. Only an export reads it. */
export interface Markup {
  tag?: string;
  /** The role does not find the control by its name, and this does. */
  foundBy?: "label" | "placeholder";
  /** For a field that its name may not find. */
  id?: string;
  /** The role of the dialog that it is in. */
  dialog?: string;
  /** Its place among all that its locator finds, from 0. The last is -1. */
  position?: number;
  /** The target's words are a whole text of the page. */
  isWhole?: boolean;
}

/** A step as a flow or an exploration stores it: by its `target`, with the tab that it was taken in and its effect. */
export interface StoredStep extends Step<ActionName | Move | (typeof CHECKS)[number]> {
  /**
   * For `open`: a path below the app's address, or a whole URL. For an imported step: the address of the pop-up or the
   * frame that it is in, until its first replay.
   */
  url?: string;
  /** Tabs count from 1, in the order in which they open. */
  tab?: number;
  viewport?: { width: number; height: number };
  to?: Partial<Point> & Target;
  markup?: Markup;
  /** For `expect`: the target is not there, or is there this many times. */
  absent?: boolean;
  count?: number;
  /** How long its target or its effect may take, in ms, if that is longer than the replay allows. */
  timeout?: number;
  effect?: Effect;
}

export const isMove = (action: string): action is Move => MOVES.some((move) => move === action);

/** The next replay that passes gives such a step its effect. */
export const lacksEffect = ({ action, effect }: StoredStep): boolean =>
  !isCheck(action) && (!effect || effect.provisional === true);

/** The texts that some steps have put into the page. Keys and the words of a wait are none. */
export const typedIn = (steps: Step<string>[]): string[] =>
  steps
    .flatMap(({ action, value = [] }) => (/^(?:fill|type|select)$/.test(action) ? value : []))
    .flatMap((text) => text.trim() || []);
