import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import type { RateLimiter } from "../../../browser/network/rate-limiter.js";
import { within } from "../../../browser/time-limit.js";
import {
  type ChangeResult,
  type Control,
  estimateTokens,
  type Observer,
  type Outcome,
  type Outline,
  observe,
  type Stats,
} from "../../../index.js";
import type { Masker } from "../../../secrets/masker.js";
import { typedFor } from "../../../secrets/one-time-code.js";
import { withoutAnchor } from "../../graph/patterns.js";
import type { PlannedStep } from "../../protocol/plan.js";
import type { RoleConfig } from "../../protocol/queue.js";
import { counterpartOf, languageOf, type PageView, type TabState } from "../../protocol/task.js";
import type { Permit } from "../../safety/permit.js";
import type { Safety } from "../../safety/rules.js";
import { announcedSecrets, showsSecret } from "../../safety/shown-secrets.js";
import type { CurrentJob } from "../current-job.js";
import { type Fetched, Fetcher } from "../network/fetcher.js";
import type { GuardedBrowser } from "../network/guarded-browser.js";
import type { TrafficRecorder } from "../network/traffic-recorder.js";
import { lingerFor } from "../timer-policy.js";
import { answerTo } from "./dialog-answer.js";
import { DialogTracker } from "./dialog-tracker.js";
import { FieldHistory } from "./field-history.js";
import { formFieldsOf } from "./form-fields.js";
import { performGesture, sendFocusedForm } from "./gestures.js";
import type { SampleFiles } from "./sample-files.js";
import { scrolls } from "./scrolls.js";

/** A new document gets this many times the time that a page may fail to respond. */
const LOAD_TIMEOUTS = 3;
/** And a page that is slow, and not stuck in a script, this many times. */
const SLOW_TIMEOUTS = 12;
/** A tab that is closed in the middle of a navigation may never confirm it. It goes with the browser. */
const CLOSE_MS = 5000;
/** How long a page's requests may wait for their turns, before the page is taken as it is. */
const HELD_UP_MS = 30_000;
const LIMITER_POLL_MS = 50;
const SCREENSHOT = { type: "jpeg", quality: 45, scale: "css", timeout: 5000, caret: "initial" } as const;

const NO_OUTLINE: Outline = { controls: [], hoverSpots: [], gestureTargets: [], dialogs: [], lines: [] };
const BLANK_VIEW: PageView = { page: { url: "about:blank", title: "", estimatedTokens: 0 }, controls: [] };

/** Requests alone leave it as it was. A new document, in any frame, shows only in the verdict. */
const altersPage = ({ verdict, signals }: ChangeResult): boolean =>
  verdict === "full-scan" || Object.values({ ...signals, networkRequests: 0 }).some((count) => count !== 0);

export interface TabParts {
  job: CurrentJob;
  browser: GuardedBrowser;
  traffic: TrafficRecorder;
  limiter: RateLimiter;
  masker: Masker;
  safety: Safety;
  files: SampleFiles;
  timeout: number;
}

/** One role's tab: it takes steps, and keeps what the outcomes have told of the page. */
export class TabDriver {
  outline = NO_OUTLINE;
  view = BLANK_VIEW;
  /** The steps taken since the page was come to. */
  trail: PlannedStep[] = [];
  /** The last outcome, unless its longer timers have been waited for. */
  unfinished: Outcome | undefined;
  /** The whole reading, as the outcomes so far have told it. */
  text = "";
  /** Runs after each load of the app, as for a login that does not outlast one. */
  afterLoad: ((url: string) => Promise<void>) | undefined;
  private context: BrowserContext | undefined;
  /** `counted` is how much of the observer's work has been reported. */
  private tab: { page: Page; observer: Observer; counted: Stats } | undefined;
  readonly dialogs = new DialogTracker();
  fields = new FieldHistory();
  private readonly fetcher: Fetcher;

  constructor(
    private readonly parts: TabParts,
    private readonly role: RoleConfig,
  ) {
    this.fetcher = new Fetcher(parts.browser, LOAD_TIMEOUTS * parts.timeout);
  }

  get tabState(): TabState {
    return { view: this.view, spots: this.outline.gestureTargets, trail: [...this.trail] };
  }

  /** The last wait ran out, perhaps only because its requests had to take turns. */
  get isHeldUp(): boolean {
    return this.unfinished?.settled === false && this.parts.limiter.gap > 0;
  }

  find(control: Control): Control | undefined {
    return counterpartOf(control, this.view);
  }

  /** Loads an address afresh. */
  async load(url: string): Promise<Outcome> {
    await this.endDryRun();
    const { page, observer } = this.tab ?? (await this.openTab());
    const { signal, situation } = this.parts.job;
    situation.permits = [];
    const staysInDocument = url.includes("#") && url.split("#")[0] === page.url().split("#")[0];
    // A pointer that is left over a menu would open it on the next page too.
    if (this.trail.length > 0) await page.mouse.move(0, 0);
    const { unauthorized } = this.parts.traffic;
    let outcome = await observer.goto(url, { signal });
    if (staysInDocument) outcome = await observer.goto("reload", { signal });
    await this.absorb(outcome, undefined);
    if (!this.afterLoad) return outcome;
    // What was refused before the sign-in says nothing of the login.
    this.parts.traffic.unauthorized = unauthorized;
    await this.afterLoad(url);
    return { ...outcome, url: this.view.page.url };
  }

  /** A load that gets all the time that the run's pace costs, as a half-loaded page would look signed out. */
  async open(url: string): Promise<void> {
    await this.load(url);
    if (this.isHeldUp) await this.linger();
  }

  /** Lets other code work in the tab, and then reads where that has left it. */
  async lend<T>(work: (page: Page, observer: Observer) => Promise<T>): Promise<T> {
    const result = await work(this.page, this.observer);
    await this.absorb(await this.observer.changes({ signal: this.parts.job.signal }), undefined);
    return result;
  }

  /** `permits` say which writes the step may send, where the mode asks for evidence. */
  async take(step: PlannedStep, permits: Permit[] = []): Promise<Outcome> {
    const { action, control, spot, value } = step;
    const { observer } = this;
    const { signal, situation } = this.parts.job;
    situation.permits = permits;
    if (spot) return this.absorb(await observer.watch(() => performGesture(this.page, step), { signal }), step);
    const present = control && (this.find(control) ?? control);
    const given = action === "upload" ? this.parts.files.pathOf(value ?? "") : value && typedFor(value);
    if (present) this.fields.note(step, present, this.view.controls);
    const outcome = await observer.act({ action, ref: present?.ref, value: given }, { signal });
    const isUnsent = step.sendsForm && !outcome.change.changed && outcome.requests.length === 0;
    return this.absorb(isUnsent ? await observer.watch(() => sendFocusedForm(this.page), { signal }) : outcome, step);
  }

  /** Leaves the page of a dry run, which may still have a request to send, before requests pass again. */
  async endDryRun(): Promise<void> {
    const { signal, situation } = this.parts.job;
    if (!situation.dryRun) return;
    if (this.tab) await this.absorb(await this.observer.goto("about:blank", { signal }), undefined);
    situation.dryRun = undefined;
  }

  async fetch(url: string): Promise<Fetched | undefined> {
    return this.fetcher.fetch(await this.ownContext(), url);
  }

  /** Hears of what has changed by itself, or with a step that was refused. */
  async catchUp(): Promise<Outcome> {
    return this.absorb(await this.observer.changes({ signal: this.parts.job.signal }), "none");
  }

  /** Waits for the last step's longer timers, and for the requests that they make or that wait for their turn. */
  async linger(): Promise<Outcome | undefined> {
    const {
      job: { signal },
      traffic,
      limiter,
    } = this.parts;
    const { isHeldUp } = this;
    const ms = this.unfinished ? lingerFor(this.unfinished) : 0;
    this.unfinished = undefined;
    if (ms === 0 && !isHeldUp) return undefined;
    const wait = async (): Promise<void> => {
      const [since, deadline] = [isHeldUp ? 0 : Date.now(), Date.now() + HELD_UP_MS];
      await sleep(ms, undefined, { signal });
      do {
        while (!limiter.isClear && Date.now() < deadline) await sleep(LIMITER_POLL_MS, undefined, { signal });
        await traffic.answered(since, signal);
      } while (!limiter.isClear && Date.now() < deadline);
    };
    return this.absorb(await this.observer.watch(wait, { signal }), "none");
  }

  /** In doubt it does. */
  async scrolls(): Promise<boolean> {
    const answer = this.tab?.page.evaluate(scrolls).catch(() => true);
    return (answer && (await within(this.parts.timeout, answer))) ?? true;
  }

  /** In base64. Gives none if the page shows a secret, or cannot be drawn: a state is whole without its picture. */
  async screenshot(): Promise<string | undefined> {
    await this.learnSecrets();
    if (showsSecret(this.parts.masker, this.outline.lines, this.outline.controls)) return undefined;
    return (await this.tab?.page.screenshot(SCREENSHOT).catch(() => undefined))?.toString("base64");
  }

  /** Puts the scans since the last call in the report, and the cookies among its secrets. */
  async account(): Promise<void> {
    const { tab } = this;
    for (const key of ["skips", "scans", "fullScans"] as const)
      this.parts.job.report.costs[key] += tab ? tab.observer.stats[key] - tab.counted[key] : 0;
    if (tab) tab.counted = { ...tab.observer.stats };
    await this.learnSecrets();
  }

  /** Gives up a tab that is stuck or has crashed; with `andLogin`, its cookies and storage too. */
  async discard(andLogin = false): Promise<void> {
    await this.account();
    const { tab, context } = this;
    this.tab = undefined;
    this.trail = [];
    this.unfinished = undefined;
    this.view = BLANK_VIEW;
    if (andLogin) this.context = undefined;
    // The browser may have gone, and have taken them with it.
    await within(CLOSE_MS, Promise.allSettled([(andLogin ? context : tab?.page)?.close()]));
    Object.assign(this.parts.job.situation, { dryRun: undefined, permits: [] });
  }

  private get observer(): Observer {
    return (this.tab as { observer: Observer }).observer;
  }

  private get page(): Page {
    return (this.tab as { page: Page }).page;
  }

  private async ownContext(): Promise<BrowserContext> {
    this.context ??= await this.parts.browser.newContext(this.role);
    return this.context;
  }

  private async learnSecrets(): Promise<void> {
    // A browser that has gone has no cookies left to leak.
    const cookies =
      this.context &&
      (await within(
        CLOSE_MS,
        this.context.cookies().catch(() => []),
      ));
    for (const { value } of cookies ?? []) this.parts.masker.suspect(value);
  }

  private async openTab(): Promise<{ page: Page; observer: Observer }> {
    const { browser, safety, job, timeout } = this.parts;
    const page = await browser.newPage(await this.ownContext());
    page.on("popup", (popup) => {
      if (job.situation.signingIn === "flow") return;
      job.report.popups.push(popup.url());
      // It may have closed itself.
      popup.close().catch(() => {});
    });
    const dialogs = (dialog: { type: string; message: string }): boolean | string => answerTo(dialog, job, safety);
    const limits = { timeout, navigationTimeout: LOAD_TIMEOUTS * timeout, slowTimeout: SLOW_TIMEOUTS * timeout };
    const observer = await observe(page, { ...limits, planningProfile: "stable", dialogs });
    this.tab = { page, observer, counted: { ...observer.stats } };
    return this.tab;
  }

  /** `step` is undefined for a load. */
  private async absorb(outcome: Outcome, step: PlannedStep | "none" | undefined): Promise<Outcome> {
    const moved = step === undefined || withoutAnchor(outcome.url) !== withoutAnchor(this.view.page.url);
    if (step !== "none") this.unfinished = outcome;
    if (moved || outcome.loaded) this.trail = [];
    if (!moved && typeof step === "object") this.trail.push(step);
    if (moved || altersPage(outcome.change)) {
      this.outline = await this.observer.outline();
      this.parts.masker.noteFields(await formFieldsOf(this.page, this.parts.timeout));
      for (const secret of announcedSecrets(this.outline)) this.parts.masker.addSecret(secret);
      const controls = this.outline.controls.filter(({ covered }) => !covered);
      const dialog = this.dialogs.follow(this.outline, moved, typeof step === "object" ? step : undefined);
      const { text, meta } = this.observer.recall();
      const { url, title, status, estimatedTokens } = meta;
      this.text = text;
      if (moved || outcome.loaded) this.fields = new FieldHistory();
      this.fields.follow(controls);
      this.view = { page: { url, title, status, estimatedTokens }, dialog, controls };
      this.parts.job.situation.language = languageOf(this.view) ?? this.parts.job.situation.language;
    }
    if (typeof step === "object") {
      const whole = this.view.page.estimatedTokens;
      const told = Math.min(whole, estimateTokens(outcome.text));
      this.parts.job.report.costs.tokensRead += told;
      this.parts.job.report.costs.tokensSaved += whole - told;
    }
    return outcome;
  }
}
