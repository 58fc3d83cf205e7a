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

export const SCROLL_DIRECTIONS = ["up", "down", "left", "right", "top", "bottom"] as const;

export type ScrollDirection = (typeof SCROLL_DIRECTIONS)[number];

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

/** Where a drag ends: a ref or a label, words or a ref with an optional point in them, or a point alone. */
export type Destination = string | Point | (Partial<Point> & ({ text: string } | { ref: string }));

/** One thing that a person does. Its target is a `ref`, a `text`, a `query` or a point. */
export interface Step {
  action: ActionName;
  ref?: string;
  /** Visible words, control or not. With a `ref`, words inside that control. */
  text?: string;
  /** Like `text`, but any control whose label fits comes before words that are no control. */
  query?: string;
  /** Narrows `text` or `query` to the controls of one role. */
  role?: string;
  /** A point from the target's top left corner, or from the viewport's if there is no target. */
  at?: Point;
  /** Text, an option's label, a key, a direction or a file's path. `select`, `press` and `upload` also take a list. */
  value?: string | string[];
  /** A point here is measured as `at` is, and from the viewport's corner if there is no `at`. */
  to?: Destination;
  /** Points on the way of a drag or a hover, measured like one in `to`. */
  via?: Point[];
  /** The ms that the button or the key stays down before it moves or lifts. */
  hold?: number;
  /** Keys that are held meanwhile. */
  modifiers?: Modifier[];
  /** How to answer the dialogs of this one step. */
  dialogs?: DialogPolicy;
}
