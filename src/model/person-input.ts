import type { ActionName, Modifier } from "./step.js";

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
  isPassword: boolean;
}

/** One click, key or edit of a person's. */
export interface PersonInput {
  action: ActionName;
  /** As `Date.now()`. */
  time: number;
  element?: SeenElement;
  to?: SeenElement;
  value?: string | string[];
  modifiers?: Modifier[];
}
