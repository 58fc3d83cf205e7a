import type { Page } from "playwright-core";
import type { PageElement } from "../model/element.js";
import { PagedeltaError } from "../model/errors.js";
import type { Snapshot } from "../model/line.js";
import type { Outcome, Stats } from "../model/outcome.js";
import type { Outline } from "../model/outline.js";
import type { Found, Reading, ReadOptions, SearchOptions } from "../model/reading.js";
import type { DialogPolicy, Step } from "../model/step.js";
import { Turns } from "../model/turns.js";
import { type FindOptions, findControl } from "../snapshot/find.js";
import { urlText } from "../snapshot/style.js";
import { perform } from "./actions/perform.js";
import { Resolver } from "./actions/resolve.js";
import type { ControlTarget, Verb } from "./actions/target.js";
import { type LocatorResult, locate } from "./locator.js";
import { Monitor } from "./monitor.js";
import { navigate } from "./navigate.js";
import * as door from "./options.js";
import { outlineOf } from "./probe/outline.js";
import { isSamePage, Reporter } from "./reporter.js";
import { type Screenshot, type ScreenshotOptions, screenshot } from "./screenshot.js";
import { waitForText } from "./settle/wait-for-text.js";
import { stepInput } from "./step-input.js";

/** Starts to observe a Playwright Chromium page, before or after it has loaded. */
export async function observe(page: Page, options: door.ObserveOptions = {}): Promise<Observer> {
  const settings = door.parse(door.observeOptions, options, "observe");
  const dialogs = { policy: settings.dialogs };
  return new Observer(await Monitor.attach(page, settings, () => dialogs.policy), settings, dialogs);
}

/** Reads a page once, then tells only what changed. Its calls run one after another. */
export class Observer {
  private readonly reporter: Reporter;
  private readonly turns = new Turns();

  /** Use `observe`. */
  constructor(
    private readonly monitor: Monitor,
    private readonly settings: door.Settings,
    private readonly dialogs: { policy: DialogPolicy | undefined },
  ) {
    this.reporter = new Reporter(monitor, settings.planningProfile);
  }

  get stats(): Stats {
    return this.reporter.stats;
  }

  /** The page as text and as a list of controls. */
  read(options: ReadOptions = {}): Promise<Reading> {
    return this.inTurn(() => this.reporter.reading(door.parse(door.readOptions, options, "read")));
  }

  /** The page as the readings and outcomes so far have told it. It does not ask the browser, and is empty before the first. */
  recall(options: Pick<ReadOptions, "planningProfile" | "filter" | "urls" | "maxTokens"> = {}): Reading {
    return this.reporter.recollection(door.parse(door.recallOptions, options, "recall"));
  }

  /** The controls that the caller has been told of, with their forms, lists and dialogs. */
  outline(): Promise<Outline> {
    return this.inTurn(async () => {
      const known = await this.known();
      return this.monitor.lifeline.guard(outlineOf(this.monitor.scanner, known));
    });
  }

  /** A text or a URL of your own, without the secrets and the passwords that this observer knows. */
  mask(text: string): string {
    return this.monitor.scanner.secrets.maskUrl(text);
  }

  /** Takes one step, waits for what that caused, and tells what changed. */
  act(input: Step, options: door.CallOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const { planningProfile } = this.begin(door.parse(door.callOptions, options, "act"));
      const step = door.parse(stepInput, input, "act");
      const { action, at, to } = step;
      const { monitor } = this;
      const snapshot = await this.reporter.prepare();
      // Scrolling the page is harmless wherever it has got to.
      if (action !== "scroll" || (step.ref ?? step.text ?? step.query) !== undefined) this.assertTold(snapshot);
      const resolver = new Resolver(monitor, this.reporter.told, snapshot);
      const target = await resolver.target(step, action);
      const destination = to === undefined ? undefined : await resolver.destination(to);
      const cause = [action, target?.name, at && `at ${at.x},${at.y}`].filter(Boolean).join(" ");

      await monitor.beginSpan(true);
      this.dialogs.policy = step.dialogs ?? this.settings.dialogs;
      try {
        const proof = await perform(monitor, step, { target, at }, destination);
        const settled = await monitor.settle();
        if (proof && !monitor.lifeline.navigation) {
          settled.snapshot ??= await monitor.scanner.refresh("scan");
          await proof();
        }
        return await this.reporter.outcome({ action, text: cause }, settled, planningProfile);
      } finally {
        this.dialogs.policy = this.settings.dialogs;
        await this.endSpan();
      }
    });
  }

  /** Runs code of your own, waits for what it caused, and tells what changed. */
  async watch(action: () => unknown, options: door.CallOptions = {}): Promise<Outcome> {
    if (typeof action !== "function") throw new PagedeltaError("bad-input", "Bad input to watch: expected a function.");
    const call = door.parse(door.callOptions, options, "watch");
    await this.inTurn(async () => {
      this.begin(call);
      await this.reporter.prepare();
      await this.monitor.beginSpan(true);
    });
    try {
      // Out of turn, so that the code may call this observer itself.
      await action();
      return await this.inTurn(async () => {
        this.begin(call);
        return this.reporter.outcome(undefined, await this.monitor.settle(), call.planningProfile);
      });
    } finally {
      await this.endSpan();
    }
  }

  /** Opens a URL, or goes `back`, `forward` or `reload`; waits for the new page to settle, and tells what is new on it. */
  async goto(url: string, options: door.CallOptions = {}): Promise<Outcome> {
    const place = door.parse(door.textInput, url, "goto");
    return this.watch(() => navigate(this.monitor, place, options.signal), options);
  }

  /** Whatever changed since the last reading or outcome. It does not wait. */
  changes(options: door.CallOptions = {}): Promise<Outcome> {
    return this.inTurn(() =>
      this.reporter.outcome(
        undefined,
        { pending: [] },
        this.begin(door.parse(door.callOptions, options, "changes")).planningProfile,
      ),
    );
  }

  /** Like `changes`, once the page shows a text. If the time runs out, the outcome is not `settled`. */
  waitFor(text: string, options: door.WaitOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.textInput, text, "waitFor");
      const { timeout, planningProfile } = this.begin(door.parse(door.waitOptions, options, "waitFor"));
      const pending = await waitForText(this.monitor, wanted, timeout);
      return this.reporter.outcome(undefined, { pending }, planningProfile);
    });
  }

  /** The lines of the page, as it is now, that hold some words or match a pattern. */
  find(search: SearchOptions): Promise<Found>;
  /** The control that a label or a ref names, among those that the caller has been told of. */
  find(query: string, options?: FindOptions): Promise<PageElement>;
  find(query: string | SearchOptions, options: FindOptions = {}): Promise<PageElement | Found> {
    return this.inTurn(async () => {
      if (typeof query === "object") return this.reporter.search(door.parse(door.searchOptions, query, "find"));
      const wanted = door.parse(door.findOptions, options, "find");
      return findControl((await this.known()).lines, String(query), wanted).element;
    });
  }

  /** A picture of the viewport, the whole page or one control, of bounded size. */
  screenshot(options: ScreenshotOptions = {}): Promise<Screenshot> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.screenshotOptions, options, "screenshot");
      const target = wanted.ref === undefined ? undefined : await this.controlAt(wanted.ref, "picture");
      if (wanted.marks && !target) await this.reporter.prepare();
      return screenshot(this.monitor, target, wanted, Object.values(this.settings.secrets ?? {}));
    });
  }

  /** A Playwright locator for a control, and its source text, for a test that outlives this run. */
  locator(ref: string): Promise<LocatorResult> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.refInput, ref, "locator");
      return this.monitor.lifeline.guard(locate(await this.controlAt(wanted, "locate")));
    });
  }

  /** Undoes every hook. The page can be observed again. */
  close(): Promise<void> {
    return this.monitor.close();
  }

  private inTurn<T>(call: () => Promise<T>): Promise<T> {
    return this.turns.take(() => {
      this.monitor.lifeline.assertAlive();
      this.monitor.signal = undefined;
      return call();
    });
  }

  private begin<T extends door.CallOptions>(call: T): T {
    call.signal?.throwIfAborted();
    this.monitor.signal = call.signal;
    return call;
  }

  private async known(): Promise<Snapshot> {
    return this.reporter.told ?? this.reporter.prepare();
  }

  private assertTold(now: Snapshot): void {
    if (this.reporter.told && isSamePage(this.reporter.told, now)) return;
    const place = urlText(now.url, { profile: "default" });
    throw new PagedeltaError(
      "stale-ref",
      `The page has navigated to ${place} since it was last reported. Read it, or ask for its changes, first.`,
    );
  }

  private async controlAt(ref: string, verb: Verb): Promise<ControlTarget> {
    const snapshot = await this.reporter.prepare();
    return new Resolver(this.monitor, this.reporter.told, snapshot).byRef(ref, verb);
  }

  /** After a refusal or an error no outcome has ended the span. */
  private async endSpan(): Promise<void> {
    if (this.monitor.acting && this.monitor.lifeline.responsive) await this.monitor.beginSpan(false);
  }
}
