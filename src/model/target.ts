/**
 * A control by what it is, and not by a ref or a place in the markup. Every part that is given must fit. A target with
 * only `text` is words of the page that are no control.
 */
export interface Target {
  role?: string;
  /** Words that a person calls the control by. The control whose names fit them best is taken. */
  query?: string;
  /** Words of the row, card, section or dialog that holds it. */
  in?: string;
  label?: string;
  /** For a field with no label: the words beside it. */
  beside?: string;
  placeholder?: string;
  /** For a control with no label: its tooltip or icon. */
  hint?: string;
  id?: string;
  testId?: string;
  /** A whole text of its row, card or list item. */
  row?: string;
  /** The end of a link's address. */
  url?: string;
  column?: string;
  /** The heading or the name of its part of the page. */
  section?: string;
  /** The frames around it, outermost first, by name or by position. Beside `css`, a name is the frame's selector. */
  frame?: (string | number)[];
  /** Which of the controls that are still equal, from 1. */
  nth?: number;
  /** Visible words: alone if they are no control, or else inside the control. */
  text?: string;
  /** Playwright selectors, which are tried in turn if the other parts do not name exactly one control. */
  css?: string[];
}

/** Each name that a target may have, with the control's fact that it is compared with. The most lasting come first. */
export const TARGET_NAMES = {
  label: "label",
  beside: "caption",
  placeholder: "placeholder",
  testId: "testId",
  id: "id",
  hint: "hint",
} as const;

export type TargetName = keyof typeof TARGET_NAMES;

export const namesControl = (target: Target): boolean =>
  (target.role ?? target.query) !== undefined ||
  Object.keys(TARGET_NAMES).some((name) => target[name as TargetName] !== undefined);

/** A name fits in any frame at its depth, and only a selector goes by a frame's position. */
export const inItsFrame = (target: Target | undefined): Target | undefined =>
  target?.css && target.frame?.length ? { css: target.css, frame: target.frame } : target;
