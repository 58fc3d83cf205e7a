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
] as const;

export type ActionName = (typeof ACTIONS)[number];

export const SCROLL_DIRECTIONS = ["up", "down", "left", "right", "top", "bottom"] as const;

export type ScrollDirection = (typeof SCROLL_DIRECTIONS)[number];

/** `true` accepts and `false` dismisses; a string accepts, and is a prompt's answer. */
export type DialogAnswer = boolean | string;

export type DialogPolicy =
  "accept" | "dismiss" | ((dialog: { type: string; message: string }) => DialogAnswer | Promise<DialogAnswer>);

export interface Action {
  action: ActionName;
  /** Optional for `press` and `scroll`. */
  ref?: string;
  /** Text, an option's label, a key, a direction or a file's path. `select` and `upload` also take a list. */
  value?: string | string[];
  /** The ref that `drag` drops on. */
  to?: string;
  /** How to answer the dialogs of this one action. */
  dialogs?: DialogPolicy;
}
