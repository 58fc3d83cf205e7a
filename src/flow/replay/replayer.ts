// Runs a flow's steps in a browser, up to the first that differs.
import { dirname, resolve } from "node:path";
import { type Observer, PagedeltaError, type PageItem } from "../../index.js";
import { MASK } from "../../model/element.js";
import { effectOf } from "../effect/effect.js";
import { mayBeNoise, updatedEffect, withDifferencesMarked, withSteadyIds } from "../effect/learn.js";
import { ModalMemory } from "../effect/modal-memory.js";
import { makesValues, withNoiseMarked } from "../effect/noise.js";
import { Comparison, type Difference } from "../effect/verdict.js";
import { allTexts, type Effect, type Flow, type FlowStep, type FlowTarget, mapTexts } from "../format/format.js";
import {
  assertFillable,
  BaseUrl,
  parameterised,
  type Values,
  withPlaceholders,
  withValues,
} from "../format/parameters.js";
import { filled, fit, isToken, mark, PLACEHOLDER } from "../format/template.js";
import { effectLines, stepText, targetText } from "../format/wording.js";
import { ReplayedSecrets } from "../secrets/replayed.js";
import { holdsDigest, textsOf } from "../secrets/shown.js";
import { successorOf } from "../targets/heal.js";
import { controlsFor, nameOf } from "../targets/targets.js";
import { type FlowBrowser, ReplayTabs } from "./replay-tabs.js";
import type { ReplayOptions, StepFailure, Verdict } from "./replay-types.js";
import { type ReplayTab, StepRunner } from "./step-runner.js";

const DEFAULT_TIMEOUT_MS = 5000;
/** When a difference is going to be accepted, it is not waited out for longer than this, once the page is calm. */
const LENIENT_MS = 700;

const MOST_ROUNDS = 10;

export class Replayer {
  private readonly tabs: ReplayTabs;
  private readonly base: BaseUrl;
  private readonly values: Values;
  private readonly defaults: Values;
  /** By their recorded text, the values that this run's steps have made. */
  private readonly made = new Map<string, string>();
  private readonly keywords: string[] = [];
  private readonly verdict: Pick<Verdict, "failure" | "accepted" | "values"> = { accepted: [], values: [] };
  private readonly modals = new ModalMemory();
  private beneath: PageItem[] | undefined;
  private steps: FlowStep[];
  private readonly secrets: ReplayedSecrets;
  private lastItems = (): PageItem[] => [];

  constructor(
    private readonly flow: Flow,
    private readonly browser: FlowBrowser,
    private readonly options: ReplayOptions,
  ) {
    assertFillable(flow, options.secrets ?? {});
    const { steps, values, defaults } = parameterised(flow, options.set ?? {});
    this.base = new BaseUrl(options.baseUrl ?? flow.baseUrl, steps[0]?.url);
    if (this.base.prefix === "" && steps.some(({ url }) => url?.startsWith("/")))
      throw new PagedeltaError("bad-input", 'The flow has no "baseUrl" on the web. Pass --base-url.');
    this.steps = steps;
    this.secrets = new ReplayedSecrets(options.secrets ?? {});
    this.values = { ...values, host: this.base.host };
    this.tabs = new ReplayTabs(browser);
    this.defaults = defaults;
  }

  async run(): Promise<Verdict> {
    const { verdict } = this;
    try {
      for (let index = 0; index < this.steps.length && !verdict.failure; index++)
        verdict.failure = await this.runStep(index);
    } finally {
      this.tabs.dispose();
    }
    const { secrets } = this;
    const { failure } = verdict;
    const firstLeft = failure ? failure.step - Number(!failure.wasTaken) : this.steps.length;
    // A field that was set by its label is no parameter of the file.
    const own = Object.fromEntries(
      Object.entries(this.defaults).filter(([name]) => !Object.hasOwn(this.flow.parameters, name)),
    );
    const told = <T>(part: T): T => mapTexts(part, (text) => secrets.told(text));
    secrets.shown.note(this.lastItems());
    const drawn = this.lastItems().flatMap(({ text, control }) => [text, control?.value ?? ""]);
    return {
      failure: told(failure),
      accepted: verdict.accepted.map(({ how, ...rest }) => ({ ...told(rest), how })),
      values: verdict.values.map((values) => new Map(told([...values]))),
      passed: !failure,
      page: this.tabs.current,
      left: told([...this.steps.keys()].slice(firstLeft).map((index) => this.textOf(index))),
      flow: secrets.sealed({ ...this.flow, steps: withValues(this.steps, own) }),
      secrets: Object.fromEntries(Object.entries(secrets.names.values).filter(([, value]) => value !== "")),
      showsSecret: drawn.some((text) => secrets.shown.conceal(text) !== text),
    };
  }

  private textOf(index: number): string {
    return stepText(this.secrets.toldStep(withValues(this.steps[index] as FlowStep, this.values), index));
  }

  private async runStep(index: number): Promise<StepFailure | undefined> {
    const { heal = false, timeout = DEFAULT_TIMEOUT_MS, signal } = this.options;
    const step = this.steps[index] as FlowStep;
    const text = this.textOf(index);
    this.options.onStep?.(index + 1, this.secrets.told(text));
    const failure = (differences: StepFailure["differences"], actual: string[], wasTaken: boolean): StepFailure => ({
      ...{ step: index + 1, text: this.textOf(index), actual, wasTaken },
      differences: differences.map(({ expected, actual: happened }) => ({
        expected,
        actual: happened + typoIn(expected),
      })),
      expected: effectLines(withValues(step.effect ?? {}, this.values)),
    });
    let runner: StepRunner | undefined;
    try {
      const tab = await this.tabs.tabFor(step, timeout);
      this.lastItems = () => tab.observer.items();
      const concrete = this.concrete(step, tab);
      runner = new StepRunner(tab, concrete, { base: this.base, shown: this.secrets.shown, timeout, heal, signal });
      try {
        await runner.take();
      } finally {
        if (runner.fillsPassword) this.secrets.notePassword(index, String(concrete.value));
      }
      this.secrets.notePage(index, runner.observed.before);
      this.beneath = this.modals.beneath(runner.observed.before);
      this.keywords.push(...[withValues(step, this.values).value ?? [], step.target?.row ?? []].flat());
      const differences = await this.judge(index, runner, tab);
      if (differences.length > 0) return failure(differences, effectLines(this.effectNow(runner, step)), true);
    } catch (error) {
      if (!(error instanceof PagedeltaError)) throw error;
      return failure(
        [{ expected: "the step can be taken", actual: error.message }],
        [],
        Boolean(runner?.outcomes.length),
      );
    }
    if (runner.newTarget) {
      this.steps[index] = {
        ...(this.steps[index] as FlowStep),
        ...runner.newInput,
        target: withPlaceholders(runner.newTarget, this.values),
      };
      const change = { expected: targetText(step.target ?? {}), actual: targetText(runner.newTarget) };
      if (runner.isHealed)
        this.verdict.accepted.push({ step: index + 1, text: this.textOf(index), how: "healed", ...change });
    }
    return undefined;
  }

  /** Gives the differences that are left once the effect has had its time, and the mode has accepted what it may. */
  private async judge(index: number, runner: StepRunner, tab: ReplayTab): Promise<Difference[]> {
    const { mode, timeout = DEFAULT_TIMEOUT_MS } = this.options;
    const step = this.steps[index] as FlowStep;
    const started = performance.now();
    const compare = (): Comparison =>
      new Comparison(this.expected(this.steps[index] as FlowStep, runner, tab), runner.observed);
    let comparison = compare();
    const isBusy = (): boolean =>
      runner.observed.requests.some(({ status }) => status === undefined) && !tab.page.isClosed();
    const isWorthWaiting = (): boolean => {
      const { differences } = comparison;
      const limit = isBusy() || (mode === undefined && differences.length > 0) ? timeout : LENIENT_MS;
      const isOpen = step.effect ? differences.length > 0 : isBusy();
      return isOpen && !differences.some(({ isFinal }) => isFinal) && performance.now() - started < limit;
    };
    while (isWorthWaiting()) {
      await runner.lookAgain();
      comparison = compare();
    }

    // One part of an effect may differ in several ways, which show one after another.
    for (let round = 0; round < MOST_ROUNDS && this.accept(index, comparison.differences, runner); round++)
      comparison = compare();
    this.verdict.values[index] = comparison.values;
    if (mode === "learn") this.steps[index] = withSteadyIds(this.steps[index] as FlowStep, comparison.values);
    if (makesValues(step))
      for (const [recorded, now] of comparison.values) if (isToken(recorded)) this.made.set(recorded, now);
    return comparison.differences;
  }

  /** Tells whether it has changed the step's effect. */
  private accept(index: number, differences: Difference[], runner: StepRunner): boolean {
    const { mode } = this.options;
    const step = this.steps[index] as FlowStep;
    const fresh = (): Effect =>
      mapTexts(withPlaceholders(this.effectNow(runner, step), this.values), (text) => this.secrets.shown.conceal(text));
    let effect: Effect | undefined;
    if (!step.effect) effect = differences.length === 0 || mode === "update" ? fresh() : undefined;
    else if (differences.length === 0) return false;
    else if (mode === "update") effect = updatedEffect(step.effect, differences, fresh(), isSameText);
    else if (mode === "learn" && differences.every((one) => mayBeNoise(one, step.effect as Effect)))
      effect = withDifferencesMarked(step.effect, differences);
    if (!effect || JSON.stringify(effect) === JSON.stringify(step.effect)) return false;
    this.steps = withNoiseMarked(this.steps.with(index, { ...step, effect }));
    const how = mode === "update" ? "updated" : "varies";
    for (const { expected, actual, changes } of differences)
      this.verdict.accepted.push({ step: index + 1, text: this.textOf(index), how, expected, actual, changes });
    return true;
  }

  private effectNow(runner: StepRunner, { action, target }: FlowStep): Effect {
    const ownRef = /^(?:fill|select|check|uncheck)$/.test(action) ? runner.ownRef : undefined;
    const told = new Set(
      runner.outcomes.flatMap(({ requests }) => requests.map(({ url }) => this.base.local(url).replace(/\?.*/s, ""))),
    );
    const seen = runner.observed;
    this.secrets.shown.note(seen.after);
    const requests = seen.requests.filter(({ method, url }) => method !== "GET" || told.has(url));
    return effectOf(
      { ...seen, requests },
      { keywords: this.keywords, beneath: this.beneath, ownRef, isArrival: !target && action !== "press" },
    );
  }

  /** The effect in this run's words. A step that has none yet may lead anywhere, but must not fail. */
  private expected({ effect, target }: FlowStep, runner: StepRunner, tab: ReplayTab): Effect {
    const { observer } = tab;
    const { url, closesTab, before, after, ...events } = runner.observed;
    if (!effect) return { url, closesTab };
    const renamed = runner.isHealed && target?.label ? runner.newTarget : undefined;
    // A control that is about to be healed may be expected under its old name.
    const successors = (shown: NonNullable<Effect["shows"]>): Effect["shows"] =>
      shown.map((one) => {
        const named = renamed && one.label === target?.label ? renamed : this.successorFor(one, observer);
        return named ? { ...one, role: named.role, label: named.label } : one;
      });
    const healed = this.options.heal ? { ...effect, shows: successors(effect.shows ?? []) } : effect;
    const seen = (): string[] => [url, ...textsOf([...before, ...after]), ...allTexts(events)];
    return mapTexts(this.secrets.shown.revealed(withValues(healed, this.values), seen), (text, key) =>
      this.asShown(key === "text" || key === "label" ? text.replace(/\s+/g, " ") : text, key, tab),
    );
  }

  private successorFor(shown: FlowTarget, observer: Observer): FlowTarget | undefined {
    const items = observer.items();
    if (shown.label === undefined || controlsFor(shown, items).length > 0) return undefined;
    const successor = successorOf({ ...shown, nth: undefined }, items, true);
    return successor && nameOf(successor.control);
  }

  /** As an effect has a text: with its secrets masked. A secret that this run was not given may be any text. */
  private asShown(text: string, key: string, { observer, requests }: ReplayTab): string {
    const { typed } = this.secrets;
    const known = text.replace(PLACEHOLDER, (placeholder, name: string) =>
      this.flow.secrets.includes(name) && !Object.hasOwn(typed, name) ? MASK : placeholder,
    );
    const whole = withValues({ [key]: known }, typed)[key] as string;
    if (whole === known) return observer.mask(known);
    if (key.startsWith("sent ")) return requests.sent(key.slice("sent ".length), whole);
    return key === "url" || key === "tabs" ? requests.masked(whole) : observer.mask(whole);
  }

  /** The step with this run's values. A time in a target stays a mark, and fits any time. */
  private concrete({ effect: _, ...recorded }: FlowStep, { observer }: ReplayTab): FlowStep {
    const { path = "flow.json" } = this.options;
    const { allowUrl = String, allowFile = String } = this.browser;
    const { target, to, ...step } = withValues(recorded, this.values);
    const madeOf = (text: string): string => filled(text, (old) => this.made.get(old) ?? old);
    const aimed = mapTexts(withValues({ target, to }, this.secrets.typed), (text, key) =>
      key === "text"
        ? madeOf(text)
        : observer.mask(filled(text, (old) => (isToken(old) ? madeOf(mark(old)) : mark(old)))),
    );
    const entered = this.secrets.shown.revealed(mapTexts(step, madeOf), () => textsOf(observer.items()));
    if (holdsDigest(entered))
      throw new PagedeltaError("not-found", "No page has shown the token that this step enters.");
    const { url, ...typed } = this.secrets.filled(entered);
    const files =
      step.action === "upload"
        ? [typed.value ?? []].flat().map((file) => allowFile(resolve(dirname(path), file)))
        : undefined;
    return {
      ...typed,
      ...aimed,
      value: files ?? typed.value,
      url: url && allowUrl(this.base.absolute(url)),
    };
  }
}

/** Whether a fresh part of an effect is one that is kept, apart from that one's marks. */
function isSameText(kept: unknown, fresh: unknown): boolean {
  const textOf = (part: unknown): string => JSON.stringify({ ...(part as object), again: undefined, brief: undefined });
  return fit(textOf(kept), textOf(fresh)) !== undefined;
}

/** A page may show such braces itself, so they are no error in the file. */
function typoIn(expected: string): string {
  const [placeholder] = expected.match(PLACEHOLDER) ?? [];
  return placeholder ? ` (${placeholder} is no parameter of the flow)` : "";
}
