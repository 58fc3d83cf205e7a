// The contract with the actor: the part of the probe that aims, fills and scrolls. Everything here is JSON.
import type { Fit } from "./fit.js";
import type { GestureTarget, Surroundings } from "./outline.js";
import type { Refusal } from "./probe.js";
import type { Point, ScrollDirection } from "./step.js";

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

export interface AimedPoint extends Point {
  /** The target is not drawn yet, and the pointer at this point will make it so. */
  reveals?: boolean;
  /** The control inside the target that lies at this point. */
  through?: number;
}

/** The control inside a target that may take a press for it. At a point that the caller chose, any may. */
export type Through = number | "any" | "none";

/** How things stand under the pointer, before a press. */
export interface Guarded {
  hovered: boolean;
  mutated: boolean;
  /** A part of the target has appeared there, and only a scan can tell whether it is a control. */
  unread: boolean;
}

/** The control that takes a press, if any does. */
export interface Receiver {
  control?: number;
}

export interface Miss extends Refusal {
  /** A control inside the target is in the way, so another point of the target may do. */
  isInner?: boolean;
  /** Only the second press of a double click was swallowed, and this took the first. */
  firstClick?: Receiver;
}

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

/** The field that has the focus, and its text before and after what a key would replace. */
export interface Caret {
  node: number;
  method: Extract<FillMethod, "field" | "rich">;
  head: string;
  tail: string;
}

export type Rect = Point & { width: number; height: number };

export type Mark = Rect & { ref: string };

export interface Touchup {
  scale: number;
  /** In the scaled picture. */
  marks: Mark[];
}

/** What tells a drag that has taken something along from one that has only selected text. */
export interface DragState {
  /** A listener, a cursor or the markup says that the source can be lifted. */
  lifts: boolean;
  /** The source's box, apart from scrolling. */
  place: string;
  selected: string;
}

export interface SliderState {
  value: number;
  min: number;
  max: number;
  /** Keys reach it. */
  hasFocus: boolean;
  /** The way in which its thumb moves, if it has one. */
  axis?: Point;
}

/** By a view, to the end, or to a position in px. */
export type PaneMove = "up" | "down" | "bottom" | "nowhere" | number;

export interface PanePlace {
  top: number;
  /** It can go no further the way that it was moved. */
  isAtEnd: boolean;
}

/** `frame`: that frame is to be scrolled. `wheel`: nothing scrolls natively, but a script may follow a wheel there, by `most` px at a time. */
export type ScrollResult = { frame: number } | { wheel: Point; most?: number } | null;

export interface ActorApi {
  /** Waits for a frame, and for the finite animations that are then running. */
  animationsEnded(): Promise<void>;
  surroundings(nodes: number[]): (Surroundings | null)[];
  /** Its `frames` are left for the caller. */
  gestureTargets(): GestureTarget[];
  /** A point at which the pointer reaches the control, after scrolling if an alignment is given. */
  aim(node: number, aiming: Aiming): AimedPoint | Refusal;
  /** A point of a child frame in this frame's coordinates, unless something covers it. `mayScroll` seeks a gap. */
  passThrough(frameNode: number, point: Point, mayScroll: boolean): Point | Refusal;
  /** From now until `release`, a press that would land on anything else is swallowed. */
  guard(node: number, point: Point, through: Through): Guarded | Miss;
  /** The same, unless the page may still be reacting to the pointer. */
  guardIfStill(node: number, point: Point, through: Through): Guarded | Miss | null;
  /** The same for whatever is now at a point. */
  guardPoint(point: Point): Receiver;
  release(): Miss | null;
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
  /** Takes the focus from a node, or from what is in it. */
  blur(node: number): Refusal | null;
  /** A field that asks for no keyboard is picked from, and a key in it may choose an option. */
  invitesTyping(node: number): boolean | Refusal;
  /** Focuses a field and selects its text so that typing replaces it, or sets a field that takes no typing. */
  startFill(node: number, value: string): FillMethod | Refusal;
  /** What a field holds, or what the page draws for one that only catches input. */
  heldText(node: number, method: FillMethod): string | Refusal;
  /** Null unless the focus is in this document, in a field that holds its own text. */
  caret(): Caret | null;
  /** Focuses and selects the nth of the boxes that begin with a field, and gives its room. */
  enterBox(node: number, nth: number): number | Refusal;
  /** Offers text to the focused element as a paste, and tells whether the page took it. */
  paste(text: string): boolean;
  /** Tells a field of a key, and types nothing. Gives what the field then holds. */
  keypress(node: number, key: string): string | Refusal;
  /** The grip by which the row of a node is dragged, if the node is not that itself. */
  gripOf(node: number): number | null | Refusal;
  dragState(node: number): DragState | Refusal;
  /** It is in the viewport, and something else lies over all of it. */
  isCovered(node: number): boolean | Refusal;
  slider(node: number): SliderState | Refusal;
  /** Gives the labels of the options chosen. */
  choose(node: number, labels: string[]): string[] | Refusal;
  scroll(node: number | null, direction: ScrollDirection | null): ScrollResult | Refusal;
  /** The panes that have more rows than they show, the longest first. With a modal, only those in it or over it. */
  panes(): number[];
  movePane(node: number, to: PaneMove): PanePlace | Refusal;
  /** A point at which the pointer can take hold of a node, from the node's corner. */
  holdOn(node: number): Point | Refusal;
  /** The controls that are directly inside a node. */
  controlsIn(node: number): number[] | Refusal;
  /** The controls in the list that a node says it has opened. */
  controlsOpenedBy(node: number): number[] | Refusal;
  /** The texts that a dropdown draws as its value. */
  drawnValue(node: number): string[] | Refusal;
  /** How far the page and the panes that carry a node along are scrolled, in all. */
  scrolledBy(node: number): Point | Refusal;
  /** Scrolls the list that an option is in to its start, or on by one view. Tells whether there is more to see. */
  scrollList(node: number, toStart: boolean): boolean | Refusal;
  /** For each node that the pointer reaches with no scrolling, its height. */
  heightsInSight(nodes: number[]): (number | null)[];
  /** Until the period ends, clickable text that comes and goes is taken for options, and is not told as a message. */
  expectOptions(): void;
  /** The places where the page shows some words, best first. With `inFields`, the text of fields counts too. */
  findWords(text: string, within: number | null, inFields: boolean): WordsMatch[] | Refusal;
  /** Those of some nodes that stand in the row, or in the part of the page, of any of some titles. */
  ruledBy(titles: number[], nodes: number[]): number[];
  /** Notes the element at which the next event of this name is dispatched. */
  listenFor(event: string): void;
  /** That element, as if all its words had been found. */
  heardElement(): WordsMatch | null;
  /** Whether something that is not shown has just these words. */
  hides(text: string): boolean;
  /** Where a drag that selects some words starts and ends, unless such a drag would click or move something. */
  startHighlight(node: number): [Point, Point] | null | Refusal;
  /** Makes the selection exactly those words. */
  highlight(node: number): Refusal | null;
  /** A CSS selector for the node alone, as Playwright reads them. */
  pathOf(node: number): string | Refusal;
}
