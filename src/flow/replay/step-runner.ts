// Takes one step of a flow in a browser, and gathers what it does.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Observer } from "../../browser/observer.js";
import { type Observation, observationOf } from "../../effect/observation.js";
import type { PageElement } from "../../model/element.js";
import { type ErrorCode, PagedeltaError } from "../../model/errors.js";
import type { PageItem, TakenStep } from "../../model/item.js";
import type { Outcome } from "../../model/outcome.js";
import { isPressedAnywhere, isTextBox } from "../../model/roles.js";
import { isMove, SETS_VALUE, type StoredStep } from "../../model/step.js";
import { namesControl } from "../../model/target.js";
import { quote } from "../../snapshot/style.js";
import { MissingTargetError } from "../../snapshot/targets/choose.js";
import { nameOf, targetOf } from "../../snapshot/targets/describe.js";
import { controlsFor } from "../../snapshot/targets/match.js";
import { targetText } from "../../snapshot/targets/text.js";
import type { BaseUrl } from "../format/parameters.js";
import { isPasswordField } from "../secrets/keys.js";
import type { TabTraffic } from "../traffic.js";
import { successorOf } from "./heal.js";

export const POLL_MS = 50;
/** A page that is still loading may refuse in these ways for a while. */
const PASSING: ErrorCode[] = ["not-found", "stale-ref", "disabled", "covered", "out-of-reach"];

/** A canvas or a rich editor may have the role of a button or a field too. */
const takesNoPoint = (control: PageElement | undefined): boolean =>
  control !== undefined &&
  isPressedAnywhere(control.role) &&
  control.tag !== "canvas" &&
  control.type !== "image" &&
  (!isTextBox(control.role) || /^(?:input|textarea)$/.test(control.tag));

export interface ReplayTab {
  page: Page;
  observer: Observer;
  traffic: TabTraffic;
}

export interface StepSettings {
  base: BaseUrl;
  timeout: number;
  heal: boolean;
  signal?: AbortSignal;
}

export class StepRunner {
  /** What the step has turned out to be, if it was healed or imported. */
  rewritten: Partial<StoredStep> | undefined;
  isHealed = false;
  /** The step as it was last tried. */
  step: StoredStep | undefined;
  private taken: TakenStep | undefined;
  private readonly outcomes: Outcome[] = [];

  /** `stepNow` gives the step for the page as it is. */
  constructor(
    private readonly tab: ReplayTab,
    private readonly stepNow: () => StoredStep,
    private readonly settings: StepSettings,
  ) {}

  get before(): PageItem[] {
    return this.taken?.before() ?? [];
  }

  /** It holds for a step that was refused, too. */
  get fillsPassword(): boolean {
    const { action, target } = this.step ?? {};
    const page = this.tab.observer.items();
    const ref = this.taken?.ref ?? (target && controlsFor(target, page)[0]?.control.ref);
    return action === "fill" && isPasswordField(ref, [this.before, page]);
  }

  observation(beneath: PageItem[] | undefined): Observation {
    const { page, observer, traffic } = this.tab;
    const { startedAt: start, fromUrl, ref } = this.taken as TakenStep;
    return observationOf({
      outcomes: page.isClosed() ? [] : this.outcomes,
      ...{ before: this.before, after: observer.items(), beneath, fromUrl },
      ownRef: SETS_VALUE.includes(this.step?.action ?? "") ? ref : undefined,
      ...traffic.during({ start, end: Number.POSITIVE_INFINITY }, this.settings.base, this.outcomes[0]?.requests ?? []),
    });
  }

  /** Waits for its target as long as the timeout allows, and throws the last refusal. */
  async take(): Promise<void> {
    const { page, observer } = this.tab;
    const { timeout, signal } = this.settings;
    const deadline = performance.now() + timeout;
    const stop = observer.onStep((taken) => {
      this.taken = taken;
    });
    try {
      for (;;) {
        try {
          this.step = { ...this.stepNow(), ...this.rewritten };
          this.outcomes.push(await this.attempt(this.step));
          return this.noteImported(this.step);
        } catch (error) {
          if (page.isClosed() && this.taken) return;
          if (!(error instanceof PagedeltaError)) throw error;
          if (this.step && this.adapt(this.step, error)) continue;
          // A dropdown that lacks an option has been opened, and is not tried again.
          const mayPass =
            error instanceof MissingTargetError || (PASSING.includes(error.code) && this.step?.action !== "select");
          if (!mayPass || performance.now() > deadline) throw this.withAdvice(error);
        }
        await sleep(POLL_MS, undefined, { signal });
        await observer.changes({ signal });
      }
    } finally {
      stop();
    }
  }

  /** Hears of what has changed since. */
  async lookAgain(): Promise<void> {
    const { page, observer } = this.tab;
    await sleep(POLL_MS, undefined, { signal: this.settings.signal });
    try {
      this.outcomes.push(await observer.changes({ signal: this.settings.signal }));
    } catch (error) {
      if (!page.isClosed()) throw error;
    }
  }

  private async attempt(stored: StoredStep): Promise<Outcome> {
    const { observer } = this.tab;
    const { signal, timeout } = this.settings;
    const { action, url, absent, count, tab: _, viewport: __, timeout: ___, markup: ____, ...step } = stored;
    if (isMove(action)) return observer.goto(url ?? action, { signal });
    if (action === "expect") return observer.expect(step.target ?? {}, { absent, count, signal });
    if (action !== "wait") return observer.act({ ...step, action }, { signal });
    const outcome = await observer.waitFor(String(step.value), { timeout, signal });
    if (!outcome.settled)
      throw new PagedeltaError("not-found", `The page did not show ${quote(String(step.value))} in time.`);
    return outcome;
  }

  /** Tells whether the refusal has shown another way to take the step. */
  private adapt({ action, target, at }: StoredStep, error: PagedeltaError): boolean {
    if (this.rewritten || !target) return false;
    const page = this.tab.observer.items();
    // Chrome's Recorder notes a point for each click, which a button of another size may not have.
    const [named, other] = at && action !== "drag" && namesControl(target) ? controlsFor(target, page) : [];
    if (!other && takesNoPoint(named?.control) && /^(?:bad-value|covered|out-of-reach)$/.test(error.code))
      this.rewritten = { at: undefined };
    // It also notes a choice in a select as a change of its value.
    if (target.css && action === "fill" && error.code === "wrong-control") this.rewritten = { action: "select" };
    const isOwn = error instanceof MissingTargetError && controlsFor(target, page).length === 0;
    const successor = isOwn && this.settings.heal ? successorOf(target, page) : undefined;
    if (successor) this.rewritten = { target: { ...targetOf(successor, page), text: target.text }, markup: undefined };
    this.isHealed = successor !== undefined;
    return this.rewritten !== undefined;
  }

  /** An imported step's selectors give way to what they have found, unless its point is measured from their element. */
  private noteImported({ action, target, at }: StoredStep): void {
    if (!target?.css || !this.taken || action === "expect") return;
    const { ref, step, after } = this.taken;
    const { target: found, markup } = step();
    const control = this.before.find((item) => item.control && item.control.ref === ref)?.control;
    const isClear = control !== undefined || this.before.filter(({ text }) => text === found?.text).length === 1;
    if (!isClear || (at && (action === "drag" || !takesNoPoint(control)))) return;
    const chosen =
      action === "select" ? after().find(({ control }) => control?.ref === ref)?.control?.value : undefined;
    this.rewritten = { action, target: found, at: undefined, markup, ...(chosen !== undefined && { value: chosen }) };
  }

  private withAdvice(error: PagedeltaError): PagedeltaError {
    const successor = error instanceof MissingTargetError && successorOf(error.target, this.tab.observer.items());
    const advice = successor && `${error.message} --heal would try ${targetText(nameOf(successor.control))}.`;
    return advice ? new PagedeltaError(error.code, advice) : error;
  }
}
