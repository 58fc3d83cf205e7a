// The contract between the code in the page and the code that drives it. Everything here is JSON.

import type { ErrorCode } from "./errors.js";
import type { DocumentInfo } from "./line.js";
import type { ValidationEvent } from "./outcome.js";
import type { Gesture } from "./outline.js";
import type { ViewRecord } from "./view.js";

/** The signals that only the page can count. */
interface PageSignals {
  mutations: number;
  visibilityDelta: number;
  stateChanges: number;
}

/** Replaces `count` lines from `start` on. */
export interface LinePatch {
  start: number;
  count: number;
  /** They build the new lines: a string is a `LineRecord` as JSON, and a pair copies `[start, count]` old lines. */
  steps: (string | [number, number])[];
}

export interface ScanReport {
  info: DocumentInfo;
  signals: PageSignals;
  /** Absent when the lines are as before. */
  patch?: LinePatch;
  /** How many elements were read from the DOM, as against taken from the last scan. */
  walked: number;
  /** The scan has shown a few new elements that may host a closed shadow root. */
  hasNewHosts: boolean;
  /** Whether a closed shadow root may have come that asking about the `new` hosts would not find. */
  closedRoots: "no" | "if-nodes-changed" | "maybe";
  /** The addresses of the style sheets whose text the probe needs, and may not read. */
  unreadSheets: string[];
  /** Element children of all known shadow roots, to set against the browser's census. */
  shadowChildren: number;
  messages: string[];
  validation: ValidationEvent[];
  /** What the running action has done so far that the lines do not show. */
  view: ViewRecord[];
  /** The nodes that have got input in this period, the latest last. */
  used: number[];
  /** For each control that came or went: where in the DOM that happened. */
  sites: [node: number, site: string][];
  /** Messages that came again, in words that the page already showed. */
  repeats: string[];
}

export type ListenerKind = "click" | "drop";

/** An element with a listener, by its index among `allElements` or among the nodes handed over with the note. */
export interface ListenerNote {
  id: number;
  kind: ListenerKind;
  listed?: number;
  handed?: number;
}

/** What the timer hook knows of one `fetch` or XMLHttpRequest. */
export interface RequestOrigin {
  url: string;
  /** `input`: descends from an input event. `earlier`: from work that began before this period. */
  cause: "input" | "unknown" | "earlier";
  /** The reply came and nobody reads its body, so the browser will never call it finished. */
  unread?: boolean;
}

/** What the hook vouches for, if it came before the document's own scripts. */
export interface SilentEdits {
  /** Grows whenever a script edits a style sheet. */
  ofSheets?: number;
  /** No script has attached a closed shadow root. */
  noClosedRoots?: boolean;
}

export interface HookReport {
  pending: string[];
  /** Pending timers that repeat, or that have set themselves again. */
  loops?: { what: string; ms: number }[];
  /** The delays of the timers that this period set and that are too long to wait for. */
  later: number[];
  requests: RequestOrigin[];
  /** The code that has just run descends from this period's input. */
  prompted?: boolean;
  /** A callback may be waiting for the next frame, whichever period asked for it. */
  mayAwaitFrame?: boolean;
}

/** What the hook answers to each question. */
export interface HookAnswers {
  begin: HookReport;
  report: HookReport;
  edits: SilentEdits;
}

export type HookCommand = keyof HookAnswers | "remove";

export interface Activity extends HookReport {
  loading: boolean;
  /** Grows with every mutation but those of ticking text. */
  mutations: number;
  /** How many downloads links have begun in this period. */
  downloads: number;
  /** Nothing was going on a frame ago either, and nothing has changed since. */
  steady?: boolean;
}

export interface Refusal {
  refused: ErrorCode;
  /** Completes a sentence that starts with the control. */
  reason: string;
}

/** `rest` goes on with the last scan, for what the probe has been told since. */
export type ScanExtent = "all" | "changes" | "rest";

export type Hosts = "new" | "likely" | "all";

export interface ProbeApi {
  /** Brings style and layout up to date, and tells whether anything is known to have changed. */
  isDirty(): boolean;
  scan(extent: ScanExtent): ScanReport | Refusal;
  /** The indexes of the lines inside a node, or inside what a selector matches. */
  linesWithin(scope: number | string): number[] | Refusal;
  linesOnScreen(): number[];
  forgetListeners(ids: number[]): void;
  /** `text` is null if the browser does not have it. */
  noteSheet(url: string, text: string | null): void;

  /** Starts a period: what runs from now on is new, and what is already running is earlier. Gives the last period's requests. */
  begin(acting: boolean): RequestOrigin[];
  /** Starts an action's period, unless something is known to have changed. */
  beginIfClean(): RequestOrigin[] | null;
  /** For an action that started before the probe did: nothing that has changed so far was a clock. */
  joinAction(): void;
  /** Ignores animations that will not end within `patience` ms, and slight ones unless their ends are heard. */
  activity(patience: number, endsAreHeard: boolean): Activity;
  /** The same once a frame has been drawn. */
  activityAfterFrame(patience: number, endsAreHeard: boolean): Promise<Activity>;
  dispose(): void;
}

/** The calls that take or give DOM nodes, which travel as remote objects. */
export interface ProbeNodeApi<N> {
  nodes(ids: number[]): N[];
  /** Elements that may host a closed shadow root: the few that the last scan first showed, the likely ones, or all. */
  possibleHosts(which: Hosts): N[];
  /** Every element, remembered so that `noteListeners` can name one by its index. None if there are more than `most`. */
  allElements(most: number): N[];
  adoptRoots(...roots: N[]): void;
  noteListeners(notes: ListenerNote[], ...handed: (N | null)[]): void;
  noteGestures(gestures: Gesture[][], ...handed: (N | null)[]): void;
}

/** The answer of a probe whose document has left its frame. */
export const DOCUMENT_GONE = "document-gone";
