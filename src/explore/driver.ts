import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page } from "playwright-core";
import {
  type Control,
  estimateTokens,
  type HoverSpot,
  type Observer,
  type Outcome,
  type Outline,
  observe,
  PagedeltaError,
  within,
} from "../index.js";
import { Dialogs } from "./dialogs.js";
import type { Sight } from "./graph.js";
import type { Role } from "./options.js";
import { lingerFor } from "./patience.js";
import { SAMPLE_WORD, withoutAnchor } from "./patterns.js";
import type { Step } from "./plan.js";
import type { Run } from "./run.js";
import { nameOf, signatureOf } from "./wording.js";

/** A stuck page costs this much each time that it is met. */
const LIMITS = { timeout: 5000, navigationTimeout: 15_000 };
/** A tab that is closed in the middle of a navigation may never confirm it. It goes with the browser. */
const CLOSE_MS = 5000;
const HOVER_MS = 1000;
const SCREENSHOT = { type: "jpeg", quality: 45, scale: "css", timeout: 5000, caret: "initial" } as const;

const NO_OUTLINE: Outline = { controls: [], hoverSpots: [], dialogs: [] };

/** One role's tab: it takes steps, and keeps what the outcomes have told of the page. */
export class Driver {
  outline = NO_OUTLINE;
  sight!: Sight;
  /** The steps taken since the page was come to. */
  trail: Step[] = [];
  /** The last outcome, unless its longer timers have been waited for. */
  unfinished: Outcome | undefined;
  /** The addresses of pop-ups, which are closed at once and visited later like links. */
  readonly popups: string[] = [];
  private context: BrowserContext | undefined;
  private tab: { page: Page; observer: Observer } | undefined;
  readonly dialogs = new Dialogs();

  constructor(
    private readonly run: Run,
    private readonly role: Role,
    /** Of the present share of the time. */
    public signal: AbortSignal,
  ) {}

  get text(): string {
    return this.observer.recall().text;
  }

  /** A control as the page now has it: by its ref, or else one that differs only in data. */
  find(control: Control): Control | undefined {
    const { controls } = this.sight;
    const isAlike = (other: Control): boolean =>
      other.shape === control.shape && signatureOf(other) === signatureOf(control);
    return (
      controls.find(({ ref }) => ref === control.ref) ??
      controls.find((other) => isAlike(other) && nameOf(other) === nameOf(control)) ??
      controls.find(isAlike)
    );
  }

  /** Loads an address afresh. */
  async load(url: string): Promise<Outcome> {
    const { page, observer } = this.tab ?? (await this.openTab());
    const { signal } = this;
    const staysInDocument = url.includes("#") && url.split("#")[0] === page.url().split("#")[0];
    // A pointer that is left over a menu would open it on the next page too.
    if (this.trail.length > 0) await page.mouse.move(0, 0);
    let outcome = await observer.goto(url, { signal });
    if (staysInDocument) outcome = await observer.goto("reload", { signal });
    return this.absorb(outcome, undefined);
  }

  async take(step: Step): Promise<Outcome> {
    const { action, control, spot, value } = step;
    const { observer, signal } = this;
    if (spot) return this.absorb(await observer.watch(() => this.hover(spot), { signal }), step);
    const ref = control && (this.find(control) ?? control).ref;
    const given = action === "upload" ? this.run.files.pathOf(value ?? "") : value;
    return this.absorb(await observer.act({ action, ref, value: given }, { signal }), step);
  }

  /** Hears of what has changed by itself, or with a step that was refused. */
  async catchUp(): Promise<Outcome> {
    return this.absorb(await this.observer.changes({ signal: this.signal }), "none");
  }

  /** Waits for the last step's longer timers, and for the requests that they make. */
  async linger(): Promise<Outcome | undefined> {
    const { signal } = this;
    const ms = this.unfinished && lingerFor(this.unfinished);
    this.unfinished = undefined;
    if (!ms) return undefined;
    const wait = async (): Promise<void> => {
      const since = Date.now();
      await sleep(ms, undefined, { signal });
      await this.run.traffic.answered(since, signal);
    };
    return this.absorb(await this.observer.watch(wait, { signal }), "none");
  }

  /** Gives none if the page shows a secret, or cannot be drawn: a state is whole without its picture. */
  async screenshot(): Promise<Buffer | undefined> {
    await this.learnSecrets();
    const text = this.text.replace(/.*\n/, "");
    if (this.run.redactor.text(text) !== text) return undefined;
    return this.tab?.page.screenshot(SCREENSHOT).catch(() => undefined);
  }

  /** Gives up a tab that is stuck or has crashed; with `andLogin`, its cookies and storage too. */
  async discard(andLogin = false): Promise<void> {
    const { tab, context } = this;
    this.tab = undefined;
    this.trail = [];
    this.unfinished = undefined;
    if (this.sight) this.sight = { page: { ...this.sight.page, url: "about:blank" }, controls: [] };
    for (const key of ["skips", "scans", "fullScans"] as const) this.run.stats[key] += tab?.observer.stats[key] ?? 0;
    if (andLogin || !this.run.browser.connected) this.context = undefined;
    if (!this.run.browser.connected) return;
    if (andLogin && context) await within(CLOSE_MS, this.learnSecrets(context));
    await within(CLOSE_MS, Promise.resolve((andLogin ? context : tab?.page)?.close()));
  }

  private get observer(): Observer {
    return (this.tab as { observer: Observer }).observer;
  }

  private async hover({ selector }: HoverSpot): Promise<void> {
    try {
      // Twice, as a menu that closes when the pointer leaves it may move what is below.
      for (const _ of [1, 2]) await this.tab?.page.locator(selector).hover({ timeout: HOVER_MS, force: true });
    } catch (cause) {
      throw new PagedeltaError("out-of-reach", "The pointer could not be moved there.", { cause });
    }
  }

  private async learnSecrets(context = this.context): Promise<void> {
    for (const { value } of (await context?.cookies()) ?? []) this.run.redactor.suspect(value);
  }

  private async openTab(): Promise<{ page: Page; observer: Observer }> {
    const { browser, traffic, safety } = this.run;
    if (!this.context) {
      this.context = await browser.newContext(this.role);
      traffic.watch(this.context, this.role.name);
    }
    const page = await browser.newPage(this.context);
    page.on("popup", (popup) => {
      this.popups.push(popup.url());
      // It may have closed itself.
      popup.close().catch(() => {});
    });
    const dialogs = ({ type, message }: { type: string; message: string }): boolean | string => {
      const reason = type === "confirm" || type === "prompt" ? safety.ofQuestion(message) : undefined;
      if (reason) this.run.hold(`the dialog ${JSON.stringify(message)}`, reason);
      return reason === undefined && (type !== "prompt" || SAMPLE_WORD);
    };
    this.tab = { page, observer: await observe(page, { ...LIMITS, planningProfile: "stable", dialogs }) };
    return this.tab;
  }

  /** `step` is undefined for a load. */
  private async absorb(outcome: Outcome, step: Step | "none" | undefined): Promise<Outcome> {
    const moved = step === undefined || withoutAnchor(outcome.url) !== withoutAnchor(this.sight.page.url);
    if (step !== "none") this.unfinished = outcome;
    if (moved || outcome.loaded) this.trail = [];
    if (!moved && typeof step === "object") this.trail.push(step);
    if (moved || outcome.change.changed) {
      this.outline = await this.observer.outline();
      const controls = this.outline.controls.filter(({ covered }) => !covered);
      const dialog = this.dialogs.follow(this.outline, moved, typeof step === "object" ? step : undefined);
      this.sight = { page: this.observer.recall().meta, dialog, controls };
    }
    if (typeof step === "object") {
      const whole = this.sight.page.estimatedTokens;
      const told = Math.min(whole, estimateTokens(outcome.text));
      this.run.stats.tokensRead += told;
      this.run.stats.tokensSaved += whole - told;
    }
    return outcome;
  }
}
