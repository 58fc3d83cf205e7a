// Compares the steps of one run with their effects. It keeps what it has seen, so that other effects can be tried on the same run.
import { matcherOf } from "../../browser/matcher.js";
import { ClockNoise } from "../../effect/clock-noise.js";
import { type Comparison, compare } from "../../effect/compare.js";
import { effectOf } from "../../effect/effect.js";
import type { Trial } from "../../effect/learn.js";
import type { Observation } from "../../effect/observation.js";
import type { Effect } from "../../model/effect.js";
import { type StoredStep, typedIn } from "../../model/step.js";
import { withValues } from "../format/parameters.js";
import { withSuccessors } from "./heal.js";
import type { ReplayOptions } from "./replay-types.js";
import type { Made, RunValues } from "./run-values.js";
import type { ReplayTab } from "./step-runner.js";

/** An effect that is older than this was recorded on another occasion, and then updated. */
const LONGEST_RECORDING_MS = 3_600_000;

interface Taken {
  seen: Observation;
  tab: ReplayTab;
}

export class Judge {
  /** A step that only checks is not `taken`. */
  private readonly judged: { taken?: Taken; comparison: Comparison }[] = [];
  private readonly startedAt = Date.now();
  private readonly isIgnored: (text: string) => boolean;

  constructor(
    private readonly values: RunValues,
    private readonly options: Pick<ReplayOptions, "heal" | "ignore">,
  ) {
    const matchers = (options.ignore ?? []).map(matcherOf);
    this.isIgnored = (text) => matchers.some((matching) => matching([text]).length > 0);
  }

  /** How many steps have been taken. */
  get count(): number {
    return this.judged.length;
  }

  /** The values that the steps before one have made. */
  madeBefore(index: number): Made {
    return this.judged[index - 1]?.comparison.made ?? new Map();
  }

  /** For a step that only checks, and so has no effect. */
  noteCheck(index: number, differences: Comparison["differences"]): void {
    this.judged[index] = { comparison: { differences, made: new Map(this.madeBefore(index)), rowsOf: () => [] } };
  }

  /** Whether the step before one showed some words for a moment. */
  wasBrieflyShown(words: string, index: number): boolean {
    return matcherOf(words)(this.judged[index - 1]?.taken?.seen.messages ?? []).length > 0;
  }

  /** Compares a step with what it did. With no `taken`, that is what it was last seen to do. */
  compare(steps: StoredStep[], index: number, taken = this.judged[index]?.taken): void {
    if (!taken) return;
    const { seen, tab } = taken;
    // A step that has no effect yet may lead anywhere, but must not fail.
    const { effect: own } = steps[index] as StoredStep;
    const effect = own && !own.works ? own : { url: seen.url, closesTab: seen.closesTab, partial: true, ...own };
    const expected = this.values.expected(effect, seen, tab);
    const sofar = steps.slice(0, index + 1);
    const typed = withValues(typedIn(sofar), this.values.parameters);
    const to = Date.parse(effect.time ?? "");
    const from = Math.min(
      ...sofar.map((step) => Date.parse(step.effect?.time ?? "")).filter((time) => to - time < LONGEST_RECORDING_MS),
    );
    const now = { from: this.startedAt, to: seen.time, zone: seen.timezone };
    const clock = effect.time ? new ClockNoise({ from, to, zone: effect.timezone }, now, typed) : undefined;
    const evidence = { clock, typed, made: this.madeBefore(index), isIgnored: this.isIgnored };
    const comparison = compare(this.options.heal ? withSuccessors(expected, seen.after) : expected, seen, evidence);
    this.judged[index] = { taken, comparison };
  }

  /** For a step that has broken off. */
  forgetFrom(index: number): void {
    this.judged.splice(index);
  }

  differencesOf(index: number): Comparison["differences"] {
    return this.judged[index]?.comparison.differences ?? [];
  }

  /** What a step did, in this run's words. */
  effectSeen(index: number): Effect {
    const seen = this.judged[index]?.taken?.seen;
    return seen ? effectOf(seen) : {};
  }

  /** What a step did, in the flow's words. */
  effectToStore(index: number): Effect {
    return this.values.stored(this.effectSeen(index), this.madeBefore(index + 1));
  }

  /** How a step differed, in the flow's words. */
  trialOf(index: number): Trial | undefined {
    const comparison = this.judged[index]?.comparison;
    const stored = <T>(part: T): T => this.values.stored(part, this.madeBefore(index + 1));
    return (
      comparison && { differences: stored(comparison.differences), rowsOf: (list) => stored(comparison.rowsOf(list)) }
    );
  }
}
