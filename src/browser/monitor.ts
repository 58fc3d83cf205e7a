import type { CDPSession, Page } from "playwright-core";
import { PagedeltaError } from "../model/errors.js";
import { Masker } from "../secrets/masker.js";
import { ChangeChecker } from "./change-checker.js";
import { EventLog } from "./events/event-log.js";
import { Channels } from "./frames/channels.js";
import { isRunningScript } from "./frames/metrics.js";
import { PageWatchdog } from "./frames/watchdog.js";
import type { Channel } from "./frames/world.js";
import { RequestTracker } from "./network/request-tracker.js";
import { watchBodies } from "./network/response-body.js";
import type { DetectorOptions, ObserveOptions } from "./options.js";
import { ForeignSheets } from "./probe/foreign-sheets.js";
import { PageScanner } from "./probe/page-scanner.js";
import { Settler } from "./settle/settler.js";
import { within } from "./time-limit.js";

/** How long a page that is being let go may take to answer. */
const PATIENCE_MS = 1000;

type MonitorSettings = Required<DetectorOptions> & Pick<ObserveOptions, "dialogs" | "secrets" | "slowTimeout">;

/** Attaches the parts that watch one page, and detaches them again. Its owner hands each part to those that use it. */
export class Monitor {
  readonly session: CDPSession;
  readonly scanner: PageScanner;
  private readonly requests: RequestTracker;
  readonly events: EventLog;
  readonly settler: Settler;
  readonly checker: ChangeChecker;
  private closing: Promise<void> | undefined;

  private constructor(
    readonly page: Page,
    readonly watchdog: PageWatchdog,
    private readonly channels: Channels,
    main: Channel,
    settings: MonitorSettings,
    answersDialogs: boolean,
  ) {
    this.session = main.session;
    watchdog.isRunningScript = () => isRunningScript(main.session);
    const sheets = new ForeignSheets(main.session);
    this.scanner = new PageScanner(channels, main, watchdog, sheets, new Masker(settings.secrets));
    this.requests = new RequestTracker(page, main.session);
    watchBodies(page, main.session);
    this.events = new EventLog(page, main, answersDialogs ? settings : undefined);
    this.settler = new Settler(watchdog, this.scanner, this.requests, this.events, settings);
    this.checker = new ChangeChecker(watchdog, this.scanner, this.requests, this.events, this.settler, settings);
    page.on("domcontentloaded", this.setUpDocument);
  }

  /** Half of a first reading is set-up, which is done while the page loads. A failure surfaces in the next call. */
  private readonly setUpDocument = (): void => {
    this.scanner.main.withDocument(({ probe }) => probe.call("forgetListeners", [])).catch(() => {});
  };

  static async attach(page: Page, settings: MonitorSettings, answersDialogs = false): Promise<Monitor> {
    const watchdog = new PageWatchdog(page, settings);
    const channels = new Channels(page, settings.settle === "cause");
    try {
      const attaching = channels.attachMain((session) => {
        // This also tells of a crash that came before.
        session.on("Inspector.targetCrashed", () => watchdog.noteCrash());
        return Promise.all([session.send("Inspector.enable"), ForeignSheets.enable(session)]);
      });
      return new Monitor(page, watchdog, channels, await watchdog.guard(attaching), settings, answersDialogs);
    } catch (error) {
      watchdog.dispose();
      await channels.close(false);
      // A persistent context has no browser to ask for its engine.
      if (!/only available in Chromium/.test(String(error))) throw error;
      throw new PagedeltaError(
        "unsupported-browser",
        "This page is not from Chromium, and pagedelta works only with Chromium, Chrome or Edge.",
      );
    }
  }

  close(): Promise<void> {
    const close = async (): Promise<void> => {
      const { alive } = this.watchdog;
      this.watchdog.dispose();
      this.page.off("domcontentloaded", this.setUpDocument);
      this.requests.dispose();
      this.events.dispose();
      if (alive) await within(PATIENCE_MS, this.scanner.main.dispose());
      await this.channels.close(alive);
    };
    this.closing ??= close();
    return this.closing;
  }
}
