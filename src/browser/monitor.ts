import type { CDPSession, Page } from "playwright-core";
import { judge } from "../change/verdict.js";
import { PagedeltaError } from "../model/errors.js";
import type { Snapshot } from "../model/line.js";
import type { ChangeResult, PageEvents } from "../model/outcome.js";
import type { DialogPolicy } from "../model/step.js";
import { Secrets } from "../snapshot/secrets.js";
import { EventLog } from "./events/event-log.js";
import { Channels } from "./frames/channels.js";
import { unlessGone } from "./frames/gone.js";
import { Lifeline } from "./frames/lifeline.js";
import { within } from "./frames/within.js";
import type { Channel } from "./frames/world.js";
import { RequestLog } from "./network/request-log.js";
import { assertChromiumPage, type DetectorOptions, type ObserveOptions } from "./options.js";
import { News } from "./probe/news.js";
import { PageScanner } from "./probe/page-scanner.js";
import type { Depth } from "./probe/probed-document.js";
import { settle } from "./settle/settle.js";
import type { Watched } from "./settle/survey.js";

/** How long a child frame, or a page that is being let go, may take to answer. */
const PATIENCE_MS = 1000;

type MonitorSettings = Required<DetectorOptions> & Pick<ObserveOptions, "secrets">;

export interface Settled {
  /** What was still going on when the wait ran out. */
  pending: string[];
  /** The page as the wait left it, if that was looked at. */
  snapshot?: Snapshot;
}

export interface Check {
  snapshot: Snapshot;
  change: ChangeResult;
  events: PageEvents;
  /** Messages that the action put up, whether or not the page showed them before. */
  repeats: string[];
}

/** Everything that watches one page. The observer and the exported parts are all faces on this. */
export class Monitor implements Watched {
  readonly session: CDPSession;
  readonly scanner: PageScanner;
  readonly requests: RequestLog;
  readonly events: EventLog;
  acting = false;
  laterTimers: number[] = [];
  /** The signal of the call that is running. */
  signal: AbortSignal | undefined;
  private baseline = { document: 0, controls: 0 };
  private closing: Promise<void> | undefined;

  private constructor(
    readonly page: Page,
    readonly lifeline: Lifeline,
    private readonly channels: Channels,
    main: Channel,
    private readonly settings: MonitorSettings,
    dialogPolicy: (() => DialogPolicy | undefined) | undefined,
  ) {
    this.session = main.session;
    this.scanner = new PageScanner(channels, main, lifeline, new Secrets(settings.secrets));
    this.requests = new RequestLog(page, main.session);
    this.events = new EventLog(page, main.session, dialogPolicy);
  }

  static async attach(
    page: Page,
    settings: MonitorSettings,
    dialogPolicy?: () => DialogPolicy | undefined,
  ): Promise<Monitor> {
    assertChromiumPage(page);
    const lifeline = new Lifeline(page, settings);
    const channels = new Channels(page, settings.settle === "cause");
    try {
      const attaching = channels.attachMain((session) => {
        // This also tells of a crash that came before.
        session.on("Inspector.targetCrashed", () => lifeline.noteCrash());
        return session.send("Inspector.enable");
      });
      return new Monitor(page, lifeline, channels, await lifeline.guard(attaching), settings, dialogPolicy);
    } catch (error) {
      lifeline.dispose();
      await channels.close(false);
      // A persistent context has no browser to ask for its engine.
      if (!/only available in Chromium/.test(String(error))) throw error;
      throw new PagedeltaError(
        "unsupported-browser",
        "This page is not from Chromium, and pagedelta works only with Chromium, Chrome or Edge.",
      );
    }
  }

  /** From now on, work that is already running in the page counts as earlier, and is not waited for. */
  async beginSpan(acting: boolean): Promise<void> {
    const begin = (): Promise<unknown[]> =>
      Promise.all(
        this.scanner.documents().map(async ({ probe }, index) => {
          const begun = unlessGone(probe.call("begin", acting));
          this.requests.explain((await (index === 0 ? begun : within(PATIENCE_MS, begun))) ?? []);
        }),
      );
    await this.lifeline.unlessNavigating(begin);
    this.requests.beginSpan(acting);
    this.events.beginSpan(acting);
    this.acting = acting;
  }

  /** Waits for what the span caused. */
  async settle(maxWait = this.settings.maxWait): Promise<Settled> {
    const deadline = performance.now() + maxWait;
    const pending = await settle(this, { ...this.settings, maxWait });
    if (pending.length > 0 || this.settings.settle === "quiet") return { pending };
    // A frame that the action added is found only by a scan, and may have work of its own under way.
    const known = new Set(this.scanner.documents());
    // Input nearly always restyles something, so asking whether it did would only add a round trip.
    const snapshot = await this.refresh(this.acting ? "scan" : "check");
    const left = deadline - performance.now();
    const hasNewFrame = this.scanner.documents().some((document) => !known.has(document));
    return hasNewFrame && left > 0 ? this.settle(left) : { pending, snapshot };
  }

  /** For an action with several parts: the page once the last part has had its effect. */
  async settledSnapshot(): Promise<Snapshot> {
    return (await this.settle()).snapshot ?? this.refresh("check");
  }

  /** Judges what has happened since the last check, up to a snapshot just taken, or else up to now. */
  async check(latest?: Snapshot): Promise<Check> {
    let snapshot = latest ?? (await this.refresh(this.acting ? "scan" : "check"));
    const view = this.acting && !this.lifeline.navigation ? this.scanner.view() : [];
    if (this.acting || !this.requests.spanIsEmpty) await this.beginSpan(false);
    const { events: requests, caused } = this.requests.take();
    const judged = (): ChangeResult => {
      const { signals, newDocument } = this.scanner.news;
      const elementCountDelta = Math.abs(this.scanner.controls.size - this.baseline.controls);
      return judge({ ...signals, networkRequests: caused, elementCountDelta }, newDocument, this.settings);
    };
    // A new page has just been walked in full.
    if (judged().verdict === "full-scan" && !this.lifeline.navigation && snapshot.document === this.baseline.document) {
      snapshot = await this.scanner.refresh("full");
    }
    const change = judged();
    const { messages, repeats, validation } = this.scanner.news;
    this.scanner.news = new News();
    this.baseline = { document: snapshot.document, controls: this.scanner.controls.size };
    return { snapshot, change, repeats, events: { ...this.events.take(), requests, messages, validation, view } };
  }

  /** Makes the page as it was last scanned the baseline of the next check. Events are kept, as a reading does not tell them. */
  async rebase(): Promise<void> {
    const { messages, validation } = this.scanner.news;
    this.scanner.news = Object.assign(new News(), { messages, validation });
    this.baseline = { document: this.scanner.snapshot?.document ?? 0, controls: this.scanner.controls.size };
    if (!this.requests.spanIsEmpty && !this.acting) await this.beginSpan(false);
    this.requests.dismiss();
  }

  close(): Promise<void> {
    const close = async (): Promise<void> => {
      const { alive } = this.lifeline;
      this.lifeline.dispose();
      this.requests.dispose();
      this.events.dispose();
      if (alive) await within(PATIENCE_MS, this.scanner.main.dispose());
      await this.channels.close(alive);
    };
    this.closing ??= close();
    return this.closing;
  }

  /** While the page waits for a new document it cannot be asked, and the last snapshot stands. */
  private async refresh(depth: Depth): Promise<Snapshot> {
    this.lifeline.assertAlive();
    return (this.lifeline.navigation && this.scanner.snapshot) || this.scanner.refresh(depth);
  }
}
