// The contract between the code in the page and the code that drives it. Everything here is JSON.

import type { ErrorCode } from "./errors.js";
import type { Fit } from "./fit.js";
import type { DocumentInfo } from "./line.js";
import type { ValidationEvent } from "./outcome.js";
import type { HoverSpot, Surroundings } from "./outline.js";
import type { Point, ScrollDirection } from "./step.js";
import type { ViewRecord } from "./view.js";

/** The signals that only the page can count. */
export interface PageSignals {
  mutations: number;
  visibilityDelta: number;
  stateChanges: number;
}

/** Builds the new lines: a string is a `LineRecord` as JSON, a pair copies `[start, count]` old lines. */
export type LinePatch = (string | [number, number])[];

export interface ScanReport {
  info: DocumentInfo;
  signals: PageSignals;
  /** Absent when the lines are as before. */
  patch?: LinePatch;
  /** How many elements were read from the DOM, as against taken from the last scan. */
  walked: number;
  /** Element children of all known shadow roots, to set against the browser's census. */
  shadowChildren: number;
  messages: string[];
  validation: ValidationEvent[];
  /** What the running action has done so far that the lines do not show. */
  view: ViewRecord[];
  /** The nodes that have got input in this span, the latest last. */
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
  /** `input`: descends from an input event. `earlier`: from work that began before this span. */
  cause: "input" | "unknown" | "earlier";
  /** The reply came and nobody reads its body, so the browser will never call it finished. */
  unread?: boolean;
}

export interface HookReport {
  pending: string[];
  /** Pending timers that repeat, or that have set themselves again. */
  loops?: string[];
  /** The delays of the timers that this span set and that are too long to wait for. */
  later: number[];
  requests: RequestOrigin[];
  /** The code that has just run descends from this span's input. */
  prompted?: boolean;
}

export type HookCommand = "begin" | "report" | "remove";

export interface Activity extends HookReport {
  loading: boolean;
  /** Grows with every mutation but those of ticking text. */
  mutations: number;
  /** How many downloads links have begun in this span. */
  downloads: number;
}

export interface Refusal {
  refused: ErrorCode;
  /** Completes a sentence that starts with the control. */
  reason: string;
}

/** Where to scroll a target to. `gap` searches for a place between fixed bars. */
export type Alignment = "center" | "end" | "start" | "gap";

export interface Aiming {
  alignment: Alignment | null;
  /** The target is to get keys, so it is enough that nothing covers its place. */
  typing?: boolean;
  /** Something is to be dropped on the target. */
  dropping?: boolean;
  /** Where a drag comes from. It ends just past the middle, which is where a sorted list makes way. */
  from?: Point;
  /** This very point, from the target's top left corner. */
  at?: Point;
}

/** `reveals`: the target is not drawn yet, and the pointer at this point will make it so. */
export type AimedPoint = Point & { reveals?: boolean };

/** Words that the page shows. */
export interface WordsMatch {
  /** Names them as a control's number names the control, until the next search. */
  node: number;
  fit: Fit;
  /** The line that they stand in. */
  line: string;
  /** The control that they are in. */
  control?: number;
  /** They lie behind a modal. */
  covered: boolean;
  /** Their middle, if that is in the viewport. */
  middle?: Point;
}

/**
 * How a control takes text. A `field` holds what it is given; `boxes` are short fields that share one value; `rich`
 * is `contenteditable`. The last three only catch input, and the page draws the text: an `editor` replaces its
 * content, while `keys` and a `terminal` add to it.
 */
export type FillMethod = "set" | "slider" | "field" | "boxes" | "rich" | "editor" | "keys" | "terminal";

export type Rect = Point & { width: number; height: number };

export type Mark = Rect & { ref: string };

export interface Touchup {
  scale: number;
  /** In the scaled picture. */
  marks: Mark[];
}

export interface SliderState {
  value: number;
  min: number;
  max: number;
  /** The way in which its thumb moves, if it has one. */
  axis?: Point;
}

/** `frame`: that frame is to be scrolled. `wheel`: nothing scrolls natively, but a script may follow a wheel there. */
export type ScrollResult = { frame: number } | { wheel: Point } | null;

export interface ProbeApi {
  /** Brings style and layout up to date, and tells whether anything is known to have changed. */
  stirred(): boolean;
  scan(full: boolean): ScanReport | Refusal;
  /** The indexes of the lines inside a node, or inside what a selector matches. */
  linesWithin(scope: number | string): number[] | Refusal;
  surroundings(nodes: number[]): (Surroundings | null)[];
  hoverSpots(): HoverSpot[];
  forgetListeners(ids: number[]): void;

  /** Starts a span: what runs from now on is new, and what is already running is earlier. Gives the last span's requests. */
  begin(acting: boolean): RequestOrigin[];
  /** Ignores animations that will not end within `patience` ms. */
  activity(patience: number): Activity;
  nextFrame(): Promise<void>;
  /** Waits for a frame, and for the finite animations that are then running. */
  animationsEnded(): Promise<void>;

  /** A point at which the pointer reaches the control, after scrolling if an alignment is given. */
  aim(node: number, aiming: Aiming): AimedPoint | Refusal;
  /** A point of a child frame in this frame's coordinates, unless something covers it. */
  passThrough(frameNode: number, point: Point): Point | Refusal;
  /** From now until `release`, a press that would land on anything else is swallowed. */
  guard(node: number, point: Point): { hovered: boolean; mutated: boolean } | Refusal;
  release(): Refusal | null;
  /** `page` is the whole document, from the viewport's corner. */
  viewport(): { width: number; height: number; page: Rect };
  /** Where controls are drawn, if they are. */
  rects(nodes: number[]): (Rect | null)[];
  /** The parts of a child frame's rectangles that show in this frame, in its coordinates. */
  rectsThrough(frameNode: number, rects: (Rect | null)[]): (Rect | null)[] | Refusal;
  /** Takes and gives a PNG in base64. */
  touchUp(png: string, touchup: Touchup): Promise<string>;
  /** With `toEnd`, a field that did not have the focus gets the caret after its text. */
  focus(node: number, toEnd?: boolean): Refusal | null;
  /** Focuses a field and selects its text so that typing replaces it, or sets a field that takes no typing. */
  startFill(node: number, value: string): FillMethod | Refusal;
  /** What a field holds, or what the page draws for one that only catches input. */
  heldText(node: number, method: FillMethod): string | Refusal;
  /** Focuses and selects the nth of the boxes that begin with a field, and gives its room. */
  enterBox(node: number, nth: number): number | Refusal;
  /** Offers text to the focused element as a paste, and tells whether the page took it. */
  paste(text: string): boolean;
  slider(node: number): SliderState | Refusal;
  /** Gives the labels of the options chosen. */
  choose(node: number, labels: string[]): string[] | Refusal;
  scroll(node: number | null, direction: ScrollDirection | null): ScrollResult | Refusal;
  /** Scrolls the list that an option is in to its start, or on by one view. Tells whether there is more to see. */
  scrollList(node: number, toStart: boolean): boolean | Refusal;
  /** The places where the page shows some words, best first. With `inFields`, the text of fields counts too. */
  findWords(text: string, within: number | null, inFields: boolean): WordsMatch[] | Refusal;
  /** Whether something that is not shown has just these words. */
  hides(text: string): boolean;
  /** Where a drag that selects some words starts and ends, unless such a drag would click or move something. */
  startHighlight(node: number): [Point, Point] | null | Refusal;
  /** Makes the selection exactly those words. */
  highlight(node: number): Refusal | null;
  /** A CSS selector for the node alone, as Playwright reads them. */
  pathOf(node: number): string | Refusal;
  dispose(): void;
}

/** The calls that take or give DOM nodes, which travel as remote objects. */
export interface ProbeNodeApi<N> {
  nodes(ids: number[]): N[];
  /** Elements that may host a closed shadow root: the likely ones, or all that can. */
  possibleHosts(all: boolean): N[];
  /** Every element, remembered so that `noteListeners` can name one by its index. */
  allElements(): N[];
  adoptRoots(...roots: N[]): void;
  noteListeners(notes: ListenerNote[], ...handed: (N | null)[]): void;
}

/** The answer of a probe whose document has left its frame. */
export const DOCUMENT_GONE = "document-gone";
