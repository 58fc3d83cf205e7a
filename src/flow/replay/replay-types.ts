// What a replay takes and gives.
import type { Page } from "playwright-core";
import type { Difference } from "../../effect/difference.js";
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
  /** Runs the flow twice and marks what differs between the runs as noise; or accepts what differs as the new effect. */
  mode?: "learn" | "update";
  /** Words or `/patterns/`. A difference that has one does not count. */
  ignore?: string[];
  /** Stop at the first step that differs. By default the replay goes on while its next target is there. */
  stopAtFirst?: boolean;
  /** How long a target or an effect may take to come, in ms. */
  timeout?: number;
  /** Puts the app's data back. It is called before each run. */
  reset?(): Promise<void>;
  signal?: AbortSignal;
  onStep?(number: number, text: string): void;
}

export interface StepFailure {
  /** Counted from 1. It is 0 for a flow that this one uses. */
  step: number;
  text: string;
  differences: Pick<Difference, "expected" | "actual">[];
  /** The whole effect, as recorded and as it was this time. */
  expected: string[];
  actual: string[];
  wasTaken: boolean;
}

/** A change that was accepted: by healing, by learning or by updating. */
export interface Accepted extends Pick<Difference, "expected" | "actual"> {
  step: number;
  text: string;
  how: "healed" | "varies" | "updated";
}

export interface ReplayVerdict {
  passed: boolean;
  /** Each step that differs. */
  failures: StepFailure[];
  /** The first of them. */
  failure?: StepFailure;
  accepted: Accepted[];
  /** The steps that were not taken. */
  left: string[];
  /** With what the run has accepted, and the effects that it lacked. */
  flow: Flow;
  /** The secrets that `flow` needs, with those that this run has taken out of it. */
  secrets: Values;
  /** The tab of the last step that was tried. */
  page: Page;
}
