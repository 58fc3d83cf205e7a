import type { ActionName, Modifier, Move, Point } from "./step.js";

/** A press that lasts this long may mean something else than a click. */
export const LONG_PRESS_MS = 500;

/** An element as a script in the page describes it, at the moment of an input. */
export interface SeenElement {
  /** The same for each input on one element. */
  key: string;
  role: string;
  label: string;
  /** The other names that a field with no label goes by. */
  id?: string;
  placeholder?: string;
  /** The visible words of its ancestors, from the nearest, until they are more than a record's. */
  around: string[];
  /** The page shows another of its role and label. */
  hasNamesake?: boolean;
  /** If so, the first words of the part of the page that holds none of the others. */
  row?: string;
  isPassword: boolean;
  /** A selector, for when no name finds it. */
  css: string;
  /** It matters where on it the pointer is, as on a canvas or on the padding around a button. */
  isSurface: boolean;
}

/**
 * Inputs that are no step: the button goes up, a touch turns into a scroll, the pointer leaves what it rested on, or
 * the page's own script moves in the history.
 */
export const GESTURE_PARTS = ["release", "cancel", "leave", "traverse"] as const;

/** How one key, paste or the like has changed a field. */
export interface FieldEdit {
  /** The value before. */
  was: string;
  /** What was typed at the end of the text, where `\b` is Backspace. Any other edit has none. */
  typed?: string;
  /** The page makes the text from the keys itself, as an input mask or a rich editor does. */
  needsKeys?: boolean;
}

/** One press, key, edit or move of a person's. A `click` is reported when the button goes down. */
export interface PersonInput {
  action: ActionName | Move | (typeof GESTURE_PARTS)[number];
  time: number;
  element?: SeenElement;
  /** From the corner of the element, as are the points of `via`. The last of those is where a drag ended. */
  at?: Point;
  via?: Point[];
  /** What a drag ended on, with the point in that. */
  to?: { element: SeenElement; at: Point };
  hold?: number;
  /** For `open`, the address. */
  value?: string | string[];
  modifiers?: Modifier[];
  edit?: FieldEdit;
  /** Most of its kind do nothing, so it is a step only if the page responds. */
  isMinor?: boolean;
  /** For a hover: the page changed as soon as the pointer came, or the element says that it opens something. */
  isReactive?: boolean;
}
