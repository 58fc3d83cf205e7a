import type { Page } from "playwright-core";
import { passingMessages, safeEvents } from "../change/events.js";
import { Narrator } from "../change/narrator.js";
import { afterPartialRead, routeOf } from "../change/told.js";
import type { Action, DialogPolicy } from "../model/action.js";
import type { PageElement } from "../model/element.js";
import { PagedeltaError } from "../model/errors.js";
import type { Snapshot } from "../model/line.js";
import type { Outcome, Stats } from "../model/outcome.js";
import type { Outline } from "../model/outline.js";
import type { Reading, ReadOptions } from "../model/reading.js";
import { controlsOf } from "../snapshot/assemble.js";
import { controlName } from "../snapshot/control-text.js";
import { type FindOptions, findControl } from "../snapshot/find.js";
import { Transcript, type View } from "../snapshot/reading.js";
import { isRef } from "../snapshot/refs.js";
import { urlText } from "../snapshot/style.js";
import { perform } from "./actions/perform.js";
import { controlFor, GONE, Target } from "./actions/target.js";
import { type LocatorResult, locate } from "./locator.js";
import { Monitor } from "./monitor.js";
import { navigate } from "./navigate.js";
import * as door from "./options.js";
import { outlineOf } from "./probe/outline.js";
import { linesInScope } from "./probe/scope.js";
import { navigationText } from "./settle/survey.js";
import { waitForText } from "./settle/wait-for-text.js";

const COUNTERS = { skip: "skips", scan: "scans", "full-scan": "fullScans" } as const;
const NO_PAGE: Snapshot = { document: 0, url: "about:blank", title: "", status: 0, lines: [] };

/** Starts to observe a Playwright Chromium page, before or after it has loaded. */
export async function observe(page: Page, options: door.ObserveOptions = {}): Promise<Observer> {
  const settings = door.parse(door.observeOptions, options, "observe");
  const dialogs = { policy: settings.dialogs };
  return new Observer(await Monitor.attach(page, settings, () => dialogs.policy), settings, dialogs);
}

/** Reads a page once, then tells only what changed. Its calls run one after another. */
export class Observer {
  /** The page as the caller knows it. */
  private told: Snapshot | undefined;
  /** The reading that a cursor continues. */
  private paged: { transcript: Transcript; maxTokens: number | undefined } | undefined;
  private readonly narrator = new Narrator();
  private readonly counts = { skips: 0, scans: 0, fullScans: 0 };
  private turn: Promise<unknown> = Promise.resolve();

  /** Use `observe`. */
  constructor(
    private readonly monitor: Monitor,
    private readonly settings: door.Settings,
    private readonly dialogs: { policy: DialogPolicy | undefined },
  ) {}

  get stats(): Stats {
    const { ms, walked } = this.monitor.scanner;
    return { ...this.counts, scanMs: ms, elementsWalked: walked };
  }

  /** The page as text and as a list of controls. */
  read(options: ReadOptions = {}): Promise<Reading> {
    return this.inTurn(async () => {
      const given = door.parse(door.readOptions, options, "read");
      const continued = await this.continuedBy(given.cursor);
      const transcript = continued?.transcript ?? (await this.transcribe(given));
      const maxTokens = given.maxTokens ?? continued?.maxTokens;
      const { reading, shown } = transcript.part(maxTokens, given.cursor);
      if (reading.meta.nextCursor) this.paged = { transcript, maxTokens };

      const partial = given.scope || given.filter === "interactive" || given.cursor || reading.meta.nextCursor;
      if (partial && this.told) {
        if (this.told !== transcript.snapshot) this.told = afterPartialRead(this.told, transcript.snapshot, shown);
      } else {
        this.told = transcript.snapshot;
        await this.monitor.rebase();
      }
      return reading;
    });
  }

  /** The page as the readings and outcomes so far have told it. It does not ask the browser, and is empty before the first. */
  recall(options: Pick<ReadOptions, "planningProfile" | "filter" | "urls"> = {}): Reading {
    const view = this.viewOf(door.parse(door.recallOptions, options, "recall"));
    return new Transcript(this.told ?? NO_PAGE, view).part(undefined, undefined).reading;
  }

  /** The controls that the caller has been told of, with their forms, lists and dialogs. */
  outline(): Promise<Outline> {
    return this.inTurn(async () => {
      const known = this.told ?? (await this.prepare());
      return this.monitor.lifeline.guard(outlineOf(this.monitor.scanner, known));
    });
  }

  /** A text or a URL of your own, without the secrets and the passwords that this observer knows. */
  mask(text: string): string {
    return this.monitor.scanner.secrets.maskUrl(text);
  }

  /** Does one thing to a control, waits for what that caused, and tells what changed. */
  act(input: Action, options: door.CallOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const { planningProfile } = this.begin(door.parse(door.callOptions, options, "act"));
      const action = door.parse(door.actionInput, input, "act");
      const { monitor } = this;
      const snapshot = await this.prepare();
      // Scrolling the page is harmless wherever it has got to.
      if (action.ref !== undefined || action.action !== "scroll") this.assertTold(snapshot);
      const target = this.targetOf(action.ref, action.action);
      const destination = this.targetOf(action.to, "drop on");
      const cause = `${action.action}${target ? ` ${controlName(target.control.element)}` : ""}`;

      await monitor.beginSpan(true);
      this.dialogs.policy = action.dialogs ?? this.settings.dialogs;
      try {
        const proof = await perform(monitor, action, { target, destination });
        const pending = await monitor.settle();
        if (proof && target && !monitor.lifeline.navigation) {
          await monitor.scanner.refresh("check");
          const after = monitor.scanner.controls.get(target.control.element.ref);
          if (after?.document === target.control.document) proof(after);
        }
        return await this.outcome(cause, pending, planningProfile);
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
      await this.prepare();
      await this.monitor.beginSpan(true);
    });
    try {
      // Out of turn, so that the code may call this observer itself.
      await action();
      return await this.inTurn(async () => {
        this.begin(call);
        return this.outcome(undefined, await this.monitor.settle(), call.planningProfile);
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
      this.outcome(undefined, [], this.begin(door.parse(door.callOptions, options, "changes")).planningProfile),
    );
  }

  /** Like `changes`, once the page shows a text. If the time runs out, the outcome is not `settled`. */
  waitFor(text: string, options: door.WaitOptions = {}): Promise<Outcome> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.textInput, text, "waitFor");
      const { timeout, planningProfile } = this.begin(door.parse(door.waitOptions, options, "waitFor"));
      return this.outcome(undefined, await waitForText(this.monitor, wanted, timeout), planningProfile);
    });
  }

  /** The control that a label or a ref names, among those that the caller has been told of. */
  find(query: string, options: FindOptions = {}): Promise<PageElement> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.findOptions, options, "find");
      const known = this.told ?? (await this.prepare());
      return findControl(controlsOf(known.lines), String(query), wanted);
    });
  }

  /** A Playwright locator for a control, and its source text, for a test that outlives this run. */
  locator(ref: string): Promise<LocatorResult> {
    return this.inTurn(async () => {
      const wanted = door.parse(door.refInput, ref, "locator");
      await this.prepare();
      return this.monitor.lifeline.guard(locate(this.targetOf(wanted, "locate") as Target));
    });
  }

  /** Undoes every hook. The page can be observed again. */
  close(): Promise<void> {
    return this.monitor.close();
  }

  private inTurn<T>(call: () => Promise<T>): Promise<T> {
    const run = (): Promise<T> => {
      this.monitor.lifeline.assertAlive();
      this.monitor.signal = undefined;
      return call();
    };
    const result = this.turn.then(run, run);
    this.turn = result;
    return result;
  }

  private begin<T extends door.CallOptions>(call: T): T {
    call.signal?.throwIfAborted();
    this.monitor.signal = call.signal;
    return call;
  }

  private viewOf({ planningProfile = this.settings.planningProfile, urls = false, filter }: ReadOptions): View {
    return { profile: planningProfile, urls, interactive: filter === "interactive" };
  }

  /** The page as it now is. With no reading yet, that is also what later changes are measured from. */
  private async prepare(): Promise<Snapshot> {
    const snapshot = await this.monitor.scanner.refresh("check");
    if (!this.told) {
      this.told = snapshot;
      this.counts.fullScans++;
      await this.monitor.rebase();
    }
    return snapshot;
  }

  private async transcribe(options: ReadOptions): Promise<Transcript> {
    const { scope } = options;
    const { scanner, lifeline } = this.monitor;
    const snapshot = await scanner.refresh("full");
    this.counts.fullScans++;
    const ref = scope?.replace(/^\[(.*)\]$/, "$1") ?? "";
    const within = isRef(ref) ? controlFor(scanner, ref) : scope;
    return new Transcript(snapshot, {
      ...this.viewOf(options),
      scope: within === undefined ? undefined : await lifeline.guard(linesInScope(scanner, snapshot, within)),
    });
  }

  /** A cursor continues its own reading, even if the page has changed since; but not once the page has left. */
  private async continuedBy(cursor: string | undefined): Promise<Observer["paged"]> {
    if (cursor === undefined || !this.paged?.transcript.owns(cursor)) return undefined;
    const [then, now] = [this.paged.transcript.snapshot, await this.monitor.scanner.refresh("check")];
    return then.document === now.document && routeOf(then.url) === routeOf(now.url) ? this.paged : undefined;
  }

  private assertTold(now: Snapshot): void {
    if (this.told?.document === now.document && routeOf(this.told.url) === routeOf(now.url)) return;
    const place = urlText(now.url, { profile: "default" });
    throw new PagedeltaError(
      "stale-ref",
      `The page has navigated to ${place} since it was last reported. Read it, or ask for its changes, first.`,
    );
  }

  private targetOf(ref: string | undefined, verb: ConstructorParameters<typeof Target>[2]): Target | undefined {
    if (ref === undefined) return undefined;
    const told = controlsOf(this.told?.lines ?? []).find(({ element }) => element.ref === ref);
    const target = new Target(this.monitor, controlFor(this.monitor.scanner, ref, told), verb);
    // Its frame has a new document, of which the caller has not heard.
    if (told && told.document !== target.control.document) throw target.refusal(GONE);
    return target;
  }

  /** After a refusal or an error no outcome has ended the span. */
  private async endSpan(): Promise<void> {
    if (this.monitor.acting && this.monitor.lifeline.responsive) await this.monitor.beginSpan(false);
  }

  private async outcome(
    cause: string | undefined,
    waitedFor: string[],
    profile = this.settings.planningProfile,
  ): Promise<Outcome> {
    const { monitor, told: before } = this;
    monitor.events.rethrow();
    const { snapshot: after, change, events: seen } = await monitor.check();
    const messages = passingMessages(seen.messages, [before?.lines ?? [], after.lines]);
    const events = safeEvents({ ...seen, messages }, monitor.scanner.secrets);
    const pending = waitedFor.length === 0 && monitor.lifeline.navigation ? [navigationText(monitor)] : waitedFor;
    const account = this.narrator.tell({ cause, before, after, events, pending, profile });
    this.told = after;
    this.counts[COUNTERS[change.verdict]]++;
    const loaded = before?.document !== after.document;
    return {
      change,
      ...account,
      url: after.url,
      loaded,
      laterTimers: monitor.laterTimers.splice(0),
      settled: pending.length === 0,
      pending,
      ...events,
    };
  }
}
