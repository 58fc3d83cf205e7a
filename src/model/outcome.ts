import type { PageElement } from "./element.js";
import type { ViewEvent } from "./view.js";

export type Verdict = "skip" | "scan" | "full-scan";

export interface Signals {
  mutations: number;
  networkRequests: number;
  visibilityDelta: number;
  elementCountDelta: number;
  stateChanges: number;
}

/** Above either count, the verdict is `full-scan`. */
export interface Thresholds {
  mutationThreshold: number;
  visibilityThreshold: number;
}

export interface ChangeResult {
  changed: boolean;
  verdict: Verdict;
  signals: Signals;
}

export interface StateChange {
  element: PageElement;
  /** As it was last reported. */
  before: PageElement;
  /** Such as `disabled→enabled`. */
  changes: string[];
}

export interface ElementDiff {
  added: PageElement[];
  removed: PageElement[];
  stateChanged: StateChange[];
}

/** The lines that came and went, as a reading writes them. */
export interface LineDiff {
  added: string[];
  removed: string[];
}

export interface RequestEvent {
  method: string;
  url: string;
  /** Playwright's resource type, such as `fetch` or `document`. */
  type: string;
  status?: number;
  failure?: string;
}

export interface DialogEvent {
  type: string;
  message: string;
  /** `handled` when a listener of the caller's own answered it. */
  answer: "accepted" | "dismissed" | "handled";
}

export interface ValidationEvent {
  label: string;
  message: string;
}

/** What happened that the page, as it now stands, does not show. */
export interface PageEvents {
  requests: RequestEvent[];
  dialogs: DialogEvent[];
  tabs: { url: string }[];
  downloads: { filename: string; url: string }[];
  /** Uncaught script errors. */
  errors: string[];
  /** Text that came and went. */
  messages: string[];
  /** The browser's own reasons for stopping a form. */
  validation: ValidationEvent[];
  /** Warnings and errors that the action put on the console. */
  warnings: string[];
  /** Scrolls, moves, the selection and the like, which no reading shows. */
  view: ViewEvent[];
}

export interface Outcome extends PageEvents {
  change: ChangeResult;
  diff: ElementDiff;
  lines: LineDiff;
  /** The words of the headings, paragraphs and rows that came, with none of our syntax. */
  addedText: string[];
  text: string;
  /** The lines of `text` that tell of events and of what is pending, which no reading would show. */
  notes: string[];
  url: string;
  /** The main frame has a new document. */
  loaded: boolean;
  /** False when the wait ran out. */
  settled: boolean;
  /** What the wait ran out on. */
  pending: string[];
  /** The delays, in ms, of timers that the action set and that were too long to wait for. */
  laterTimers: number[];
  /** Playwright code that repeats the step, if that was asked for. */
  code?: string;
}

/** Several outcomes as one text. */
export interface BatchText {
  /** For each outcome: what was done, what only that step showed, and its events. */
  steps: string[];
  /** What they changed together. */
  net: string;
}

export interface Stats {
  skips: number;
  scans: number;
  fullScans: number;
  /** All time spent checking and scanning, without acting and waiting. */
  scanMs: number;
  /** How many elements the scans have read from the DOM, as against reused. */
  elementsWalked: number;
}
