// Records what a person does in a browser: a script in each page reports the input, and an observer its effect.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import { z } from "zod";
import { watchDialogAnswers } from "../../browser/events/dialogs.js";
import { WATCH_INPUT } from "../../browser/probe/bundles.generated.js";
import { within } from "../../browser/time-limit.js";
import {
  ACTIONS,
  type DialogAnswer,
  MODIFIERS,
  type Observer,
  type Outcome,
  observe,
  PagedeltaError,
} from "../../index.js";
import type { PersonInput } from "../../model/person-input.js";
import { Masker } from "../../secrets/masker.js";
import type { Flow } from "../format/format.js";
import type { Values } from "../format/parameters.js";
import { TabTraffic } from "../traffic.js";
import { FlowDraft, type SaveOptions } from "./draft.js";
import { addStep, type RawStep, type WatchedTab } from "./raw-step.js";

const LOOK_MS = 50;
/** The clock of a browser on another machine may be wrong. */
const OLDEST_INPUT_MS = 300;
/** What comes later than this after an input, with no request of its own open, is not its effect. */
const EFFECT_MS = 1500;
const LAST_LOOK_MS = 500;
/** A dialog waits for the person, and the page with it. */
const PATIENCE_MS = 3_600_000;

const element = z.object({
  ...{ key: z.string(), role: z.string(), label: z.string(), around: z.array(z.string()), isPassword: z.boolean() },
  ...{ id: z.string().optional(), placeholder: z.string().optional() },
});
/** The page's own scripts can call the binding too. */
const personInput = z.object({
  action: z.enum(ACTIONS),
  time: z.number(),
  element: element.optional(),
  to: element.optional(),
  value: z.union([z.string(), z.array(z.string())]).optional(),
  modifiers: z.array(z.enum(MODIFIERS)).optional(),
}) satisfies z.ZodType<PersonInput>;

export class PersonRecorder {
  private readonly tabs = new Map<Page, WatchedTab>();
  private readonly steps: RawStep[] = [];
  private readonly draft: FlowDraft;
  private readonly watching: Promise<void>[] = [];
  /** An observer may have seen only the start of a password before its form was sent. */
  private readonly typed: Masker;
  private isStopped = false;

  constructor(private readonly secrets: Values) {
    this.draft = new FlowDraft(secrets);
    this.typed = new Masker(secrets);
  }

  /** Opens the first page. Its pop-ups and the tabs that the person opens are recorded too, unless the context is `shared`. */
  async start(
    context: BrowserContext,
    url: string,
    isShared: boolean,
    prepare?: (page: Page) => Promise<void>,
  ): Promise<Page> {
    const binding = `pagedelta_${randomBytes(6).toString("hex")}`;
    await context.exposeBinding(binding, ({ page }, input) => this.heard(page, personInput.safeParse(input).data));
    await context.addInitScript(`${WATCH_INPUT}.watchInput((input) => void window.${binding}(input))`);
    this.draft.localUrl(url);
    const page = await context.newPage();
    await prepare?.(page);
    const observer = await this.attach(page);
    context.on("page", async (other) => {
      if (isShared && !this.tabs.has((await other.opener()) as Page)) return;
      // It may close before it can be observed.
      this.watching.push(
        this.attach(other).then(
          (own) => this.watch(other, own),
          () => {},
        ),
      );
    });
    const tab = this.tabs.get(page) as WatchedTab;
    this.begin(tab, url);
    this.absorb(tab, await observer.goto(url), observer, performance.now());
    this.watching.push(this.watch(page, observer));
    return page;
  }

  /** Resolves once every tab has been closed. */
  async ended(): Promise<void> {
    while (this.watching.length > 0) await Promise.all(this.watching.splice(0));
  }

  /** Takes a last look, so that the last step has its effect. */
  async stop(): Promise<void> {
    await sleep(LAST_LOOK_MS);
    this.isStopped = true;
    await within(LAST_LOOK_MS, this.ended());
  }

  flow(options: SaveOptions): Flow {
    const { draft } = this;
    for (const { tab } of this.steps) this.finish(tab);
    for (const raw of this.steps.splice(0)) addStep(draft, raw);
    return draft.flow(options);
  }

  private async attach(page: Page): Promise<Observer> {
    let observer: Observer | undefined;
    const traffic = new TabTraffic(page, (text) => {
      const masked = this.typed.maskUrl(text);
      return observer?.mask(masked) ?? masked;
    });
    const tab: WatchedTab = { number: this.tabs.size + 1, traffic, items: [], url: page.url() };
    this.tabs.set(page, tab);
    page.on("request", (request) => {
      // Only what the address bar or a bookmark opens has no referrer, and no input just before it.
      const isTyped =
        request.isNavigationRequest() &&
        request.frame() === page.mainFrame() &&
        !request.redirectedFrom() &&
        !request.headers().referer;
      if (isTyped && performance.now() > (tab.open?.endsAt ?? 0) && this.steps.length > 0)
        this.begin(tab, request.url());
    });
    let answered = (_: DialogAnswer): void => {};
    await watchDialogAnswers(page, (answer, type) => {
      if (tab.open) Object.assign(tab.open, { endsAt: performance.now() + EFFECT_MS }, type !== "alert" && { answer });
      answered(answer);
    });
    const dialogs = (): Promise<DialogAnswer> =>
      new Promise((resolve) => {
        answered = resolve;
      });
    observer = await observe(page, {
      secrets: this.secrets,
      dialogs,
      timeout: PATIENCE_MS,
      navigationTimeout: PATIENCE_MS,
    });
    return observer;
  }

  private async watch(page: Page, observer: Observer): Promise<void> {
    const tab = this.tabs.get(page) as WatchedTab;
    while (!this.isStopped && !page.isClosed()) {
      const askedAt = performance.now();
      try {
        const outcome = await observer.changes();
        // It may show the effect of an input that is still on its way here.
        await sleep(LOOK_MS);
        this.absorb(tab, outcome, observer, askedAt);
      } catch (error) {
        if (!(error instanceof PagedeltaError)) throw error;
        if (error.code === "crashed" || error.code === "closed") break;
      }
      await sleep(LOOK_MS);
    }
    // A pop-up that closes on an input has closed itself. The first tab is closed by the person, to finish.
    if (tab.open && tab.number > 1 && page.isClosed() && performance.now() < tab.open.startedAt + EFFECT_MS)
      tab.open.closedTab = true;
  }

  private absorb(tab: WatchedTab, outcome: Outcome, observer: Observer, askedAt: number): void {
    const { open } = tab;
    [tab.items, tab.url] = [observer.items(), outcome.url];
    if (open && askedAt >= open.inputAt) open.isSeen = true;
    if (!open || askedAt > open.endsAt) return;
    const isWaiting = tab.traffic
      .during({ start: open.startedAt, end: open.startedAt + EFFECT_MS }, this.draft.base, [])
      .requests.some(({ status, method, isCutOff }) => status === undefined && method !== "WS" && !isCutOff);
    if (isWaiting || outcome.loaded) open.endsAt = performance.now() + EFFECT_MS;
    if (outcome.change.changed || open.outcomes.length === 0 || outcome.notes.length > 0) open.outcomes.push(outcome);
    open.after = tab.items;
  }

  private heard(page: Page, input: PersonInput | undefined): void {
    const tab = this.tabs.get(page);
    if (!tab || !input || this.isStopped) return;
    const last = tab.open === this.steps.at(-1) ? tab.open : undefined;
    const isOnSame = (step: RawStep | undefined, action: string): boolean =>
      typeof step?.input === "object" && step.input.action === action && step.input.element?.key === input.element?.key;
    // Each key of a text, and each click of a double click, is a part of one step.
    if (input.action === "dblclick" && isOnSame(last, "click") && isOnSame(this.steps.at(-2), "click")) {
      this.steps.pop();
      tab.open = this.steps.at(-1);
    }
    const continues =
      (input.action === "fill" && isOnSame(last, "fill")) ||
      (input.action === "dblclick" && isOnSame(tab.open, "click"));
    if (continues && tab.open)
      Object.assign(tab.open, {
        input,
        inputAt: performance.now(),
        isSeen: false,
        endsAt: performance.now() + EFFECT_MS,
      });
    else this.begin(tab, input);
  }

  private begin(tab: WatchedTab, input: RawStep["input"]): void {
    // A request's event may overtake that of the input which caused it, so the page's own clock is asked.
    const age = typeof input === "string" ? 0 : Math.max(0, Math.min(Date.now() - input.time, OLDEST_INPUT_MS));
    const startedAt = performance.now() - age - 1;
    this.finish(tab, startedAt);
    const { open: last } = tab;
    // A field's own value is no part of the effect of Enter in it.
    const isInSameField =
      typeof input === "object" &&
      input.action === "press" &&
      typeof last?.input === "object" &&
      last.input.element?.key === input.element?.key;
    const isBlurred =
      typeof input === "object" && last !== undefined && !last.isSeen && (last.isBlurred || !isInSameField);
    const times = { startedAt, inputAt: startedAt, endsAt: startedAt + EFFECT_MS };
    tab.open = { tab, input, ...times, isBlurred, before: tab.items, after: tab.items, fromUrl: tab.url, outcomes: [] };
    this.steps.push(tab.open);
  }

  private finish({ open }: WatchedTab, now = performance.now()): void {
    if (!open) return;
    const { input } = open;
    if (typeof input === "object" && input.action === "fill" && input.element?.isPassword)
      this.typed.addPassword(String(input.value));
    open.endsAt = Math.min(now, open.endsAt);
  }
}
