import type { PageElement } from "./element.js";

export type PlanningProfile = "default" | "stable";

export interface ReadOptions {
  mode?: "dom";
  planningProfile?: PlanningProfile;
  /** `interactive` keeps the controls, and the headings and groups that place them. */
  filter?: "all" | "interactive";
  /** A ref or a CSS selector: read only that part. */
  scope?: string;
  /** Show link targets. */
  urls?: boolean;
  /** Cut the text at about this many tokens; `meta.nextCursor` continues it. */
  maxTokens?: number;
  cursor?: string;
}

export interface ReadingMeta {
  url: string;
  title: string;
  /** The HTTP status of the document, when it has one. */
  status?: number;
  planningProfile: PlanningProfile;
  bytes: number;
  estimatedTokens: number;
  /** A hash of the text, for cache keys. */
  fingerprint: string;
  /** Lines and generated ids that the profile left out, plus lines that `maxTokens` cut. */
  omitted: number;
  /** What the profile saved against the default one, over the whole reading. */
  savedBytes: number;
  savedTokens: number;
  nextCursor?: string;
}

export interface Reading {
  text: string;
  /** The controls in the text, in document order. */
  elements: PageElement[];
  meta: ReadingMeta;
}

export interface SearchOptions {
  /** Words, or a `/pattern/`, in any letter case. */
  text: string;
  planningProfile?: PlanningProfile;
}

/** What a search has found. */
export interface Found {
  /** The matching lines, each with its row or section. */
  text: string;
  /** How many lines match. The text has only the first few. */
  matches: number;
  /** The controls in the text. */
  elements: PageElement[];
}

/** The default budget of an overview: room for a screenful of a busy app, with its menus. */
export const OVERVIEW_TOKENS = 1500;
