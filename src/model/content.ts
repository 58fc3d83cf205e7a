// What a page shows, as a tree. Markdown and tables are made from it.
import type { PageElement } from "./element.js";
import type { Refusal } from "./probe.js";
import type { Point } from "./step.js";

/** A longer address is data, and no place to go to. */
export const LONGEST_URL = 2000;

export type Content = ContentNode | string;

export interface ContentNode {
  /** Names the element within its document, for as long as the element lives. */
  id: number;
  tag: string;
  role: string;
  /** The same for elements that are built alike. */
  shape: string;
  /** A block ends the line. What is apart has a space on each side. */
  flow?: "block" | "apart";
  children: Content[];
  /** A row, an item, or one of several like boxes. */
  isRecord?: boolean;
  inScope?: boolean;
  /** The name of a table or another group. */
  label?: string;
  /** The probe's number for a control or a frame. */
  node?: number;
  control?: Pick<PageElement, "role" | "label" | "value" | "href" | "checked">;
  /** An icon has no `url`. */
  image?: { label: string; url?: string };
  /** Set on the top node of each document. */
  document?: number;
  numbers?: Partial<Record<(typeof CONTENT_NUMBERS)[number], number>>;
  /** A record's top and bottom within the content of the held pane. */
  extent?: [top: number, bottom: number];
}

/** Each is the value of the HTML or ARIA attribute of that name. */
export const CONTENT_NUMBERS = [
  "level",
  "start",
  "value",
  "colspan",
  "rowspan",
  "colindex",
  "rowindex",
  "colcount",
  "rowcount",
] as const;

/** How far the panes around some rows are scrolled, and how much they show. */
export interface PaneView extends Point {
  width: number;
  height: number;
}

/** The part of the probe that is sent when content is first asked for. */
export interface ContentApi {
  /** The tree of the last scan. `scope` is a selector or a control's node. */
  content(frames: number[], scope?: string | number): ContentNode | Refusal | null;
  /** Chooses the panes that scroll an element of the last tree. */
  holdPanes(id: number): void;
  movePanes(to: Point): PaneView;
  /** Scrolls the panes back to where they were. */
  releasePanes(): void;
}

/** A table, a grid or a list of like cards. */
export interface Table {
  name: string;
  /** Empty if the page gives none. */
  headers: string[];
  rows: string[][];
  /** Says what is left out. */
  notes: string[];
}

/** One of several tables, for a caller to choose from. */
export interface TableChoice {
  number: number;
  kind: "table" | "list";
  name: string;
  rows: number;
  /** The headers, or else the first row. */
  first: string[];
}
