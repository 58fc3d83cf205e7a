// What a replay takes and gives.
import type { Page } from "playwright-core";
import type { Difference } from "../effect/verdict.js";
import type { Flow } from "../format/format.js";
import type { Values } from "../format/parameters.js";

export interface ReplayOptions {
  /** Values for parameters, or for fields by their labels. */
  set?: Values;
  secrets?: Values;
  baseUrl?: string;
  /** The flow's file, from whose folder the paths of uploads start. */
  path?: string;
  heal?: boolean;
  /** Marks what differs as noise, if it can be; or accepts it as the new effect. */
  mode?: "learn" | "update";
  /** How long a target or an effect may take to come, in ms. */
  timeout?: number;
  signal?: AbortSignal;
  onStep?(number: number, text: string): void;
}

export interface StepFailure {
  /** Counted from 1. */
  step: number;
  text: string;
  differences: Pick<Difference, "expected" | "actual">[];
  /** The whole effect, as recorded and as it was this time. */
  expected: string[];
  actual: string[];
  wasTaken: boolean;
}

/** A change that was accepted: by healing, by learning or by updating. */
export interface Accepted extends Pick<Difference, "expected" | "actual" | "changes"> {
  step: number;
  text: string;
  how: "healed" | "varies" | "updated";
}

export interface Verdict {
  passed: boolean;
  failure?: StepFailure;
  accepted: Accepted[];
  /** The steps that were not taken. */
  left: string[];
  /** With what the run has accepted, and the effects that it lacked. */
  flow: Flow;
  /** By step, what each of its marks stood for. */
  values: Map<string, string>[];
  /** The secrets that `flow` needs, with those that this run has taken out of it. */
  secrets: Values;
  /** The page shows a token or a card's number, which a picture would give away. */
  showsSecret: boolean;
  /** The tab of the last step that was tried. */
  page: Page;
}
