import { setTimeout as sleep } from "node:timers/promises";
import type { ConsoleMessage, Dialog, Download, Page, Request } from "playwright-core";
import type { DialogEvent, PageEvents } from "../../model/outcome.js";
import type { DialogAnswer, DialogPolicy } from "../../model/step.js";
import { isUsersTab } from "../attach/user-tabs.js";
import { listen, type Unlisten } from "../frames/listen.js";
import type { Channel } from "../frames/world.js";
import { answerDialog, Departures } from "./dialogs.js";

/** A page may throw in a loop for hours; of each kind of event, this many are kept until they are told. */
const EVENTS_KEPT = 100;
/** The download that an aborted navigation turned into is announced a moment later. */
const DOWNLOAD_GRACE_MS = 150;
/** A new WebSocket gets this long to connect and bring its first message. */
const SOCKET_GRACE_MS = 300;

/** A page has stopped opening dialogs once it has opened none for this long. */
const DIALOG_CALM_MS = 500;
const POLL_MS = 20;

type BrowserEvents = Pick<PageEvents, "dialogs" | "tabs" | "downloads" | "errors" | "warnings">;

const noEvents = (): BrowserEvents => ({ dialogs: [], tabs: [], downloads: [], errors: [], warnings: [] });

function keep<T>(list: T[], event: T): void {
  if (list.length < EVENTS_KEPT) list.push(event);
}

/** A new tab whose first request is aborted never becomes a page. Playwright tells of that only by having no frame for it. */
export function isOfUnopenedTab(request: Request): boolean {
  try {
    return request.isNavigationRequest() && !request.frame();
  } catch {
    return true;
  }
}

/** Collects what the browser does around a page: dialogs, new tabs, downloads and script errors. */
export class EventLog {
  /** What the latest action's confirm or prompt was answered with; false if it had none. */
  answer: DialogAnswer = false;
  /** The dialog policy of the step that is running, which comes before the standing one. */
  stepPolicy: DialogPolicy | undefined;
  private events = noEvents();
  /** Since the latest action began or ended. */
  private period = { tabsAnnounced: 0, tabs: 0, downloads: 0, downloadDue: 0, socketDue: 0 };
  private acting = false;
  /** `goto` is taking the tab elsewhere. */
  private isLeaving = false;
  private readonly departures: Departures;
  private dialogs = { opened: 0, lastAt: Number.NEGATIVE_INFINITY };
  /** Warnings that came with no action running, and so are not the next one's doing. */
  private readonly unprompted = new Set<string>();
  private failure: { error: unknown } | undefined;
  private readonly unlisten: Unlisten[];

  /** With no `answering`, dialogs are left to Playwright and the caller. */
  constructor(page: Page, main: Channel, answering?: { dialogs?: DialogPolicy }) {
    this.departures = new Departures(main);
    main.session.on("Page.windowOpen", () => this.period.tabsAnnounced++);
    const onDialog = (dialog: Dialog): void => {
      // In a tab of the user's, a dialog that no action of ours led to is theirs to answer.
      if (isUsersTab(page) && !this.acting && !this.isLeaving) return;
      const event: DialogEvent = { type: dialog.type(), message: dialog.message(), answer: "handled" };
      keep(this.events.dialogs, event);
      this.dialogs = { opened: this.dialogs.opened + 1, lastAt: performance.now() };
      const onAnswer = (answer: DialogAnswer): void => {
        if (event.type !== "alert") this.answer = answer;
      };
      const policy = this.policyFor(dialog, this.stepPolicy ?? answering?.dialogs);
      answerDialog(page, dialog, policy, event, onAnswer).catch((error: unknown) => {
        this.failure ??= { error };
      });
    };
    this.unlisten = [
      listen(page.context(), {
        requestfailed: (request: Request) => {
          if (!isOfUnopenedTab(request)) return;
          this.period.tabs++;
          this.period.downloadDue = performance.now() + DOWNLOAD_GRACE_MS;
        },
      }),
      listen(page, answering ? { dialog: onDialog } : {}),
      listen(page, {
        popup: (tab: Page) => {
          this.period.tabs++;
          // One with no address turned out to be a download, and closes at once.
          if (tab.url() !== "") keep(this.events.tabs, { url: tab.url() });
        },
        download: (download: Download) => {
          this.period.downloads++;
          this.period.downloadDue = 0;
          keep(this.events.downloads, { filename: download.suggestedFilename(), url: download.url() });
        },
        console: (message: ConsoleMessage) => this.noteConsole(message),
        pageerror: (error: Error) =>
          keep(this.events.errors, error.name ? `${error.name}: ${error.message}` : error.message),
        requestfailed: (request: Request) => {
          if (request.isNavigationRequest()) this.period.downloadDue = performance.now() + DOWNLOAD_GRACE_MS;
        },
        websocket: () => {
          this.period.socketDue = performance.now() + SOCKET_GRACE_MS;
        },
      }),
    ];
  }

  /** While `leave` runs, a page that asks before it is left is left all the same. */
  async whileLeaving(leave: () => Promise<void>): Promise<void> {
    this.isLeaving = true;
    try {
      await leave();
    } finally {
      this.isLeaving = false;
    }
  }

  /** After a dialog, this watches for a moment whether more follow unprompted. */
  async keepsOpeningDialogs(): Promise<boolean> {
    const before = this.dialogs.opened;
    while (performance.now() - this.dialogs.lastAt < DIALOG_CALM_MS) {
      if (this.dialogs.opened > before + 1) return true;
      await sleep(POLL_MS);
    }
    return false;
  }

  beginPeriod(acting: boolean): void {
    this.acting = acting;
    if (acting) this.answer = false;
    this.period = { tabsAnnounced: 0, tabs: 0, downloads: 0, downloadDue: 0, socketDue: 0 };
  }

  /** `downloadsAnnounced` is the number that the probes have seen links begin. */
  pending(downloadsAnnounced: number): string[] {
    const { tabsAnnounced, tabs, downloads, downloadDue, socketDue } = this.period;
    const now = performance.now();
    return [
      // A new tab whose address is a file never opens, and gives a download instead.
      ...(tabsAnnounced > tabs + downloads ? ["a new tab"] : []),
      ...(downloadsAnnounced > downloads || now < downloadDue ? ["a download"] : []),
      ...(now < socketDue ? ["a new WebSocket"] : []),
    ];
  }

  /** Throws what the caller's dialog policy threw, which had nowhere to go at the time. */
  rethrow(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }

  take(): BrowserEvents {
    const { events } = this;
    this.events = noEvents();
    return events;
  }

  dispose(): void {
    for (const unlisten of this.unlisten) unlisten();
  }

  /** A page that asks before it is left is left if the caller named where to go. */
  private policyFor(dialog: Dialog, given: DialogPolicy | undefined): DialogPolicy | undefined {
    const isNamed = this.isLeaving || (this.departures.isCommanded && !given);
    return dialog.type() === "beforeunload" && isNamed ? "accept" : given;
  }

  private noteConsole(message: ConsoleMessage): void {
    if (message.type() !== "warning" && message.type() !== "error") return;
    const text = message.text();
    // A failed request is told as one, and the browser asks for a page's icon unprompted.
    if (text.startsWith("Failed to load resource") || this.unprompted.has(text)) return;
    if (this.acting) keep(this.events.warnings, text);
    else if (this.unprompted.size < EVENTS_KEPT) this.unprompted.add(text);
  }
}
