import type { PageElement } from "./element.js";
import type { Target } from "./target.js";

/** The facts that an effect keeps of a control outside rows. In a row, `cellOf` in effect/units.ts gives a sign to fewer. */
export const EFFECT_STATES = ["value", "checked", "pressed", "expanded", "selected", "enabled"] as const;

/** A line of text, a row or a control, as it came or went. The cells of a row are joined by `CELL`. */
export interface Shown extends Target, Partial<Pick<PageElement, (typeof EFFECT_STATES)[number]>> {
  /** The rows with one number are those of one list, in their order. */
  list?: number;
  /** The row was there before the step, and its list has changed around it. */
  kept?: boolean;
  /** The page showed the same text or control before the step too, so only a new one counts. */
  again?: boolean;
  /** It came and went. */
  brief?: boolean;
}

export const CELL = " | ";

/** A request, or with the method `WS` a message on a socket. */
export interface SentRequest {
  method: string;
  url: string;
  /** 0 if it failed without a reply. */
  status?: number;
  /** The fields of its body. One that stands in each item of a list has a list of values. */
  sent?: Record<string, string | string[]>;
  /** Its GraphQL reply had errors. */
  errors?: boolean;
}

export interface Download {
  name: string;
  /** 0 if it did not arrive whole. */
  bytes?: number;
}

/** All that a step did. Addresses of the app's own origin are paths. */
export interface Effect {
  /** When it happened, in ISO 8601. It tells which of its dates were the clock's. */
  time?: string;
  /** The browser's, such as `Europe/Oslo`. It tells how a fixed time reads in another zone. */
  timezone?: string;
  /** The new address, if a page was loaded or the address changed. */
  url?: string;
  requests?: SentRequest[];
  shows?: Shown[];
  hides?: Shown[];
  dialogs?: string[];
  /** The addresses of the tabs that it opened. */
  tabs?: string[];
  downloads?: Download[];
  /** Uncaught script errors. */
  errors?: string[];
  closesTab?: boolean;
  /** Values that its write made, such as a new order's number. They are new on each run. */
  made?: string[];
  /** What comes on some runs and not on others. It is neither expected nor a surprise. */
  varies?: (Shown | SentRequest)[];
  /** It lists only a part of what the step did, so what it lacks may have happened too. */
  partial?: boolean;
  /** It is only what an imported step asserted. The first replay that passes puts the whole effect in its place. */
  provisional?: boolean;
  /** The step may lead anywhere. It must do something, and not end in a missing page or a word of failure. */
  works?: boolean;
}
