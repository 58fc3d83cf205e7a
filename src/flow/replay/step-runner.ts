// Takes one step of a flow in a browser, and gathers what it does.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { DESCRIBE } from "../../browser/probe/bundles.generated.js";
import {
  type Destination,
  type ErrorCode,
  type Observer,
  type Outcome,
  PagedeltaError,
  type PageItem,
  type Step,
} from "../../index.js";
import type { SeenElement } from "../../model/person-input.js";
import type { Observed } from "../effect/effect.js";
import { observedOf } from "../effect/observed.js";
import type { StepRequests } from "../effect/requests.js";
import type { FlowStep, FlowTarget } from "../format/format.js";
import type { BaseUrl } from "../format/parameters.js";
import { targetText } from "../format/wording.js";
import { isPasswordField } from "../secrets/keys.js";
import { type ShownSecrets, textsOf } from "../secrets/shown.js";
import { successorOf } from "../targets/heal.js";
import { targetSeenAs } from "../targets/seen-element.js";
import { areOneLink, type ControlItem, controlsFor, targetOf } from "../targets/targets.js";

export const POLL_MS = 50;
/** A page that is still loading may refuse in these ways for a while. */
const PASSING: ErrorCode[] = ["not-found", "stale-ref", "disabled", "covered", "out-of-reach"];

export interface ReplayTab {
  page: Page;
  observer: Observer;
  requests: StepRequests;
}

export interface StepSettings {
  base: BaseUrl;
  timeout: number;
  heal: boolean;
  shown: ShownSecrets;
  signal?: AbortSignal;
}

export class StepRunner {
  /** What its target has turned out to be, if it was healed or imported. */
  newTarget: FlowTarget | undefined;
  /** What an imported step has turned out to do. */
  newInput: Pick<Step, "action" | "value"> | undefined;
  isHealed = false;
  ownRef: string | undefined;
  private aimedOn: PageItem[] = [];
  readonly outcomes: Outcome[] = [];
  private before: PageItem[] = [];
  private fromUrl = "";
  private startedAt = 0;

  constructor(
    private readonly tab: ReplayTab,
    private readonly step: FlowStep,
    private readonly settings: StepSettings,
  ) {}

  get observed(): Observed {
    const { page, observer, requests } = this.tab;
    const { base } = this.settings;
    const { before, fromUrl } = this;
    return observedOf({
      outcomes: page.isClosed() ? [] : this.outcomes,
      ...{ before, fromUrl, after: observer.items() },
      requests: requests.between(this.startedAt, Number.POSITIVE_INFINITY, base),
      address: (url) => requests.address(url, base),
    });
  }

  /** It holds for a step that was refused, too. */
  get fillsPassword(): boolean {
    return this.step.action === "fill" && isPasswordField(this.ownRef, [this.aimedOn, this.tab.observer.items()]);
  }

  /** Waits for its target as long as the timeout allows, and throws the last refusal. */
  async take(): Promise<void> {
    const { page, observer } = this.tab;
    const { timeout, signal } = this.settings;
    const deadline = performance.now() + timeout;
    const stop = observer.onStep((taken) => {
      Object.assign(this, { before: taken.before(), fromUrl: taken.fromUrl, startedAt: taken.startedAt });
    });
    try {
      for (;;) {
        try {
          this.outcomes.push(await this.attempt());
          return;
        } catch (error) {
          if (page.isClosed() && this.startedAt > 0) return;
          const mayPass =
            error instanceof PagedeltaError && PASSING.includes(error.code) && this.step.action !== "select";
          if (!(mayPass || error instanceof MissingTarget) || performance.now() > deadline) throw error;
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

  private async attempt(): Promise<Outcome> {
    const { observer } = this.tab;
    const { signal } = this.settings;
    const { action, url, target, to, toPoint, at, via, hold, modifiers, value, dialog, promptText } = this.step;
    if (action === "open" || action === "back" || action === "forward" || action === "reload")
      return observer.goto(url ?? action, { signal });
    const aimed = target && (await this.aimAt(target, true));
    this.ownRef = aimed?.ref;
    this.aimedOn = observer.items();
    if (target?.css && action === "fill") await this.adaptImportedFill(aimed?.ref);
    const end = to && (await this.aimAt(to, false));
    const destination = (end ? { ...(end.ref ? { ref: end.ref } : { text: end.text }), ...toPoint } : toPoint) as
      | Destination
      | undefined;
    const dialogs = promptText === undefined ? dialog : (): string => promptText;
    return observer.act(
      { action, value, ...this.newInput, ...aimed, at, to: destination, via, hold, modifiers, dialogs },
      { signal },
    );
  }

  private async aimAt(given: FlowTarget, isOwn: boolean): Promise<Pick<Step, "ref" | "text">> {
    const items = this.tab.observer.items();
    const target = given.css
      ? await this.importedTarget(given, items)
      : this.settings.shown.revealed(given, () => textsOf(items));
    if (given.css && isOwn) this.newTarget = target;
    const { text, nth } = target;
    if (target.role === undefined && target.label === undefined) return { text };
    const found = controlsFor(target, items);
    if (found.length > 1 && nth === undefined && !areOneLink(found))
      throw new PagedeltaError(
        "ambiguous",
        `${found.length} controls are ${targetText(target)}. Give the target a "row", a "section" or an "nth".`,
      );
    const item = found[(nth ?? 1) - 1] ?? (isOwn && found.length === 0 ? this.healed(target, items) : undefined);
    if (!item) throw new MissingTarget(target, successorOf(target, items));
    return { ref: item.control.ref, text };
  }

  /** Chrome notes a choice in a select as a change to the option's value, where a flow has its label. */
  private async adaptImportedFill(ref: string | undefined): Promise<void> {
    const { observer } = this.tab;
    if (!ref || observer.items().find(({ control }) => control?.ref === ref)?.control?.tag !== "select") return;
    const option = (await observer.locator(ref)).locator.locator(`option[value=${JSON.stringify(this.step.value)}]`);
    const [label = this.step.value] = await option.allTextContents();
    this.newInput = { action: "select", value: String(label).trim() };
  }

  private healed(target: FlowTarget, items: PageItem[]): ControlItem | undefined {
    const successor = this.settings.heal ? successorOf(target, items) : undefined;
    if (!successor) return undefined;
    this.isHealed = true;
    this.newTarget = { ...targetOf(successor, items), text: target.text };
    return successor;
  }

  /** Chrome's selectors are tried in its order, and the words that it noted last. */
  private async importedTarget({ css = [], ...named }: FlowTarget, items: PageItem[]): Promise<FlowTarget> {
    const byName = named.label === undefined ? [] : controlsFor(named, items);
    if (byName.length === 1) return targetOf(byName[0] as ControlItem, items);
    for (const selector of css) {
      for (const frame of this.tab.page.frames()) {
        const locator = frame.locator(selector);
        // A selector that Playwright cannot read finds nothing.
        if ((await locator.count().catch(() => 0)) !== 1) continue;
        const element: SeenElement = await locator.evaluate(
          (node, bundle) => new Function(`return ${bundle}`)().describeElement(node),
          DESCRIBE,
        );
        return targetSeenAs(element, [items]);
      }
    }
    if (named.text === undefined) throw new MissingTarget({ ...named, css }, undefined);
    return { text: named.text };
  }
}

class MissingTarget extends PagedeltaError {
  constructor(target: FlowTarget, successor: ControlItem | undefined) {
    const hint = successor
      ? ` --heal would try ${targetText({ role: successor.control.role, label: successor.text })}.`
      : "";
    super("not-found", `The page has no ${targetText(target)}.${hint}`);
  }
}
