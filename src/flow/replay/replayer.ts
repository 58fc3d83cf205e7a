// Runs a flow's steps in a browser, and gives the verdict.
import { basename } from "node:path";
import type { Difference } from "../../effect/difference.js";
import { withVariationMarked } from "../../effect/learn.js";
import { withMadeMarked, withVaryingIdsMade } from "../../effect/made.js";
import { mapTexts, PLACEHOLDER, withoutNumbers } from "../../effect/marks.js";
import { ModalMemory, type Observation } from "../../effect/observation.js";
import { asRecorded, effectLines } from "../../effect/text.js";
import { updatedEffect } from "../../effect/update.js";
import { PagedeltaError } from "../../model/errors.js";
import { isCheck, lacksEffect, type StoredStep } from "../../model/step.js";
import { stepText, targetText } from "../../snapshot/targets/text.js";
import type { Flow } from "../format/format.js";
import { assertFillable, BaseUrl, parameterised, takes, type Values, withValues } from "../format/parameters.js";
import type { UsedFlow } from "../format/use.js";
import { ReplayedSecrets } from "../secrets/replayed.js";
import { Judge } from "./judge.js";
import { type FlowBrowser, ReplayTabs } from "./replay-tabs.js";
import type { Accepted, ReplayOptions, ReplayVerdict, StepFailure } from "./replay-types.js";
import { RunValues } from "./run-values.js";
import { type ReplayTab, StepRunner } from "./step-runner.js";

export const DEFAULT_TIMEOUT_MS = 5000;
/** A difference that will be accepted, or that is not the run's first, gets only this long to mend once the page is calm. */
const LENIENT_MS = 700;

export class Replayer {
  private readonly tabs: ReplayTabs;
  private readonly base: BaseUrl;
  private readonly values: RunValues;
  private readonly secrets: ReplayedSecrets;
  private readonly judge: Judge;
  /** The defaults of the fields that were set by their labels, which are no parameters of the file. */
  private readonly fields: Values;
  private readonly modals = new ModalMemory();
  private readonly accepted: Accepted[] = [];
  private steps: StoredStep[];
  /** Why the last step that was tried could not be taken. */
  private refusal: string | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly browser: FlowBrowser,
    private readonly options: ReplayOptions,
  ) {
    const { secrets = {}, set = {}, baseUrl = flow.baseUrl, path = "flow.json" } = options;
    assertFillable(flow, secrets);
    const { steps, values, defaults } = parameterised(flow, flow.use ? valuesFor(flow, set) : set);
    this.base = new BaseUrl(baseUrl, steps[0]?.url);
    if (this.base.prefix === "" && steps.some(({ url }) => url?.startsWith("/")))
      throw new PagedeltaError("bad-input", 'The flow has no "baseUrl" on the web. Pass --base-url.');
    this.steps = steps;
    this.secrets = new ReplayedSecrets(secrets);
    this.values = new RunValues({ ...values, host: this.base.host }, this.secrets, flow.secrets, this.base, path);
    this.judge = new Judge(this.values, options);
    this.tabs = new ReplayTabs(browser);
    this.fields = Object.fromEntries(
      Object.entries(defaults).filter(([name]) => !Object.hasOwn(flow.parameters, name)),
    );
  }

  /** `onFirstFailure` is called while the page still shows the step that differed. */
  async run(onFirstFailure?: (step: number) => Promise<"stop" | "go on">): Promise<ReplayVerdict> {
    let hasFailed = false;
    try {
      for (const index of this.steps.keys()) {
        if (await this.runStep(index, hasFailed)) continue;
        const advice = hasFailed ? "go on" : await onFirstFailure?.(index + 1);
        hasFailed = true;
        if (this.refusal !== undefined || this.options.stopAtFirst || advice === "stop") break;
      }
    } finally {
      this.tabs.dispose();
    }
    return this.verdict();
  }

  /** Marks what differs between this run and a later one. Gives the verdict of whichever then still differs. */
  learnFrom(later: Replayer): ReplayVerdict {
    // A flow that cannot be run twice, as when the app refuses a duplicate, has nothing to learn from.
    if (later.refusal !== undefined) return this.verdict();
    const own = this.steps.flatMap(({ value, target, effect }) =>
      [value ?? [], target?.row ?? [], effect?.made ?? []].flat(),
    );
    const differences = this.steps.map((_, index) => {
      const all = [this, later].flatMap(({ judge }) => judge.differencesOf(index));
      return all.filter((one, at) => all.findIndex(({ expected }) => expected === one.expected) === at);
    });
    const steps = this.steps.map((step, index) => {
      const [first, second] = [this.judge.trialOf(index), later.judge.trialOf(index)];
      return step.effect && first && second
        ? { ...step, effect: withVariationMarked(step.effect, [first, second], own) }
        : step;
    });
    const passWith = (learnt: StoredStep[]): boolean =>
      [this, later]
        .map((run) => {
          run.steps = learnt;
          for (const index of learnt.keys()) run.judge.compare(learnt, index);
          return learnt.every((_, index) => run.judge.differencesOf(index).length === 0);
        })
        .every(Boolean);
    if (!passWith(withVaryingIdsMade(steps))) passWith(steps);
    for (const [index, all] of differences.entries()) this.accept("varies", index, all);
    const [verdict, again] = [this.verdict(), later.verdict()];
    return verdict.passed && again.passed ? verdict : { ...(verdict.passed ? again : verdict), accepted: [] };
  }

  /** There is none of a page that is stuck or gone, or that shows a token or a card's number. */
  async picture(): Promise<Buffer | undefined> {
    const observer = this.tabs.latest?.observer;
    if (!observer || this.secrets.isShownIn(observer.items())) return undefined;
    return (await observer.screenshot().catch(() => undefined))?.png;
  }

  private verdict(): ReplayVerdict {
    const { judge, secrets, steps, refusal } = this;
    const failureOf = (index: number, differences: StepFailure["differences"], wasTaken: boolean): StepFailure => ({
      ...{ step: index + 1, text: this.textOf(index), wasTaken },
      differences: differences.map(({ expected, actual }) => ({ expected, actual: actual + typoIn(expected) })),
      expected: effectLines(withValues(steps[index]?.effect ?? {}, this.values.parameters)),
      actual: wasTaken ? effectLines(judge.effectSeen(index)) : [],
    });
    const failures = [
      ...steps.flatMap((_, index) =>
        judge.differencesOf(index).length > 0 ? failureOf(index, judge.differencesOf(index), true) : [],
      ),
      ...(refusal === undefined
        ? []
        : [failureOf(judge.count, [{ expected: "the step can be taken", actual: refusal }], false)]),
    ];
    const told = <T>(part: T): T => mapTexts(part, (text, key) => (key === "how" ? text : secrets.told(text)));
    const isChanged = this.options.mode === "update" || this.flow.steps.some(lacksEffect);
    const stored = withValues(isChanged ? withMadeMarked(steps) : steps, this.fields);
    return {
      passed: failures.length === 0,
      ...told({ failures, failure: failures[0], accepted: this.accepted }),
      left: told([...steps.keys()].slice(judge.count).map((index) => this.textOf(index))),
      flow: secrets.sealed({ ...this.flow, steps: stored }),
      secrets: Object.fromEntries(Object.entries(secrets.names.values).filter(([, value]) => value !== "")),
      page: this.tabs.current,
    };
  }

  private textOf(index: number): string {
    const { effect: _, ...step } = this.steps[index] as StoredStep;
    return stepText(asRecorded(this.secrets.toldStep(withValues(step, this.values.parameters), index)));
  }

  private accept(how: Accepted["how"], index: number, changes: Pick<Difference, "expected" | "actual">[]): void {
    for (const { expected, actual } of changes)
      this.accepted.push({ step: index + 1, text: this.textOf(index), how, expected, actual });
  }

  /** Tells whether the step had its effect. */
  private async runStep(index: number, hasFailed: boolean): Promise<boolean> {
    const { heal = false, signal, mode } = this.options;
    let step = this.steps[index] as StoredStep;
    const timeout = this.timeoutOf(index);
    this.options.onStep?.(index + 1, this.secrets.told(this.textOf(index)));
    try {
      if (step.url !== undefined && step.action !== "open") {
        const address = this.base.absolute(withValues(step.url, this.values.parameters));
        step = this.steps[index] = await this.tabs.placed(step, address, timeout);
      }
      const tab = await this.tabs.tabFor(step, timeout);
      const stepNow = (): StoredStep => this.values.step(step, this.judge.madeBefore(index), tab, this.browser);
      const runner = new StepRunner(tab, stepNow, { base: this.base, timeout, heal, signal });
      if (isCheck(step.action)) return await this.check(index, runner, stepNow());
      await runner.take().finally(() => {
        if (runner.fillsPassword) this.secrets.notePassword(index, String(runner.step?.value));
      });
      this.secrets.notePage(index, runner.before);
      const rewritten = this.values.stored(runner.rewritten, this.judge.madeBefore(index));
      this.steps[index] = { ...step, ...rewritten };
      if (runner.isHealed)
        this.accept("healed", index, [
          { expected: targetText(step.target ?? {}), actual: targetText(rewritten?.target ?? {}) },
        ]);
      await this.awaitEffect(index, runner, tab, hasFailed || mode === "update");
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      this.judge.forgetFrom(index);
      this.refusal = error.message;
      return false;
    }
    const differences = this.judge.differencesOf(index);
    if (differences.length > 0 ? mode === "update" : lacksEffect(step)) {
      const fresh = this.judge.effectToStore(index);
      const effect =
        step.effect && !step.effect.provisional
          ? updatedEffect(step.effect, fresh, this.judge.trialOf(index)?.differences ?? [])
          : fresh;
      this.accept("updated", index, differences);
      this.steps[index] = { ...(this.steps[index] as StoredStep), effect };
      this.judge.compare(this.steps, index);
    }
    return this.judge.differencesOf(index).length === 0;
  }

  private timeoutOf(index: number): number {
    return Math.max(this.options.timeout ?? DEFAULT_TIMEOUT_MS, this.steps[index]?.timeout ?? 0);
  }

  /** A check that fails has done no harm, so the replay can go on. */
  private async check(index: number, runner: StepRunner, { action, value }: StoredStep): Promise<boolean> {
    const differences: Difference[] = [];
    try {
      if (action !== "wait" || !this.judge.wasBrieflyShown(String(value), index)) await runner.take();
    } catch (error) {
      if (!(error instanceof PagedeltaError && error.code === "not-found")) throw error;
      differences.push({ expected: "the check holds", actual: error.message });
    }
    this.judge.noteCheck(index, differences);
    return differences.length === 0;
  }

  /** Looks at the page again and again, until the step has had its effect or its time is up. */
  private async awaitEffect(index: number, runner: StepRunner, tab: ReplayTab, isLenient: boolean): Promise<void> {
    const [{ mode }, timeout] = [this.options, this.timeoutOf(index)];
    const started = performance.now();
    const beneath = this.modals.beneath(runner.before);
    let last: Observation | undefined;
    for (; ; await runner.lookAgain()) {
      const seen = runner.observation(beneath);
      if (!last || hasChanged(last, seen)) {
        this.secrets.shown.note(seen.after);
        this.judge.compare(this.steps, index, { seen, tab });
      }
      last = seen;
      const differences = this.judge.differencesOf(index);
      const isBusy = seen.requests.some(
        ({ method, status, isCutOff, isBackground }) =>
          status === undefined && method !== "WS" && !isCutOff && !isBackground,
      );
      const isOpen =
        (this.steps[index]?.effect && differences.length > 0) ||
        (lacksEffect(this.steps[index] as StoredStep) && isBusy);
      const mayBeNoise = mode === "learn" && differences.every(isOnlyInNumbers);
      const limit = (isLenient || mayBeNoise) && !isBusy ? Math.min(LENIENT_MS, timeout) : timeout;
      const isFinal = differences.some((one) => one.isFinal && (mode === undefined || one.isFailure));
      if (!isOpen || isFinal || seen.closesTab || performance.now() - started >= limit) return;
    }
  }
}

/** The values that a flow has a place for. The others are for the flows that run with it. */
const valuesFor = (flow: Flow, set: Values): Values =>
  Object.fromEntries(Object.entries(set).filter(([name]) => takes(flow, name)));

/** Runs the flows that another uses. If one fails, it gives that as the verdict of the `user`. */
export async function runUsed(
  used: UsedFlow[],
  user: Flow,
  browser: FlowBrowser,
  options: ReplayOptions,
): Promise<ReplayVerdict | undefined> {
  const { set = {}, baseUrl = user.baseUrl, mode: _, onStep: __, ...shared } = options;
  for (const { path, flow } of used) {
    const settings = { ...shared, path, set: valuesFor(flow, set), baseUrl, stopAtFirst: true };
    const { failure: own, ...verdict } = await new Replayer(flow, browser, settings).run();
    if (!own) continue;
    const failure = { ...own, step: 0, text: `use ${basename(path)}, in its step ${own.step}: ${own.text}` };
    const left = user.steps.map(({ action }) => action);
    return { ...verdict, failure, failures: [failure], accepted: [], left, flow: user };
  }
  return undefined;
}

const isOnlyInNumbers = ({ expected, actual }: Difference): boolean =>
  withoutNumbers(expected).endsWith(withoutNumbers(actual));

function hasChanged(old: Observation, now: Observation): boolean {
  const eventsOf = ({ before: _, after: __, beneath: ___, time: ____, ...events }: Observation): string =>
    JSON.stringify(events);
  return old.after !== now.after || eventsOf(old) !== eventsOf(now);
}

/** A page may show such braces itself, so they are no error in the file. */
function typoIn(expected: string): string {
  const [placeholder] = expected.match(PLACEHOLDER) ?? [];
  return placeholder ? ` (${placeholder} is no parameter of the flow)` : "";
}
