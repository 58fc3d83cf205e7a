import type { Frame, Page } from "playwright-core";
import { type LoggedRequest, RequestLog } from "../browser/network/request-log.js";

/** Of each kind, this many of the latest are kept. */
const ENTRIES_KEPT = 200;
/** A page may log a whole file. */
const MESSAGE_KEPT = 5000;

export interface LoggedMessage {
  level: string;
  text: string;
}

/** The latest requests and console messages of a tab, whatever caused them. */
export class TabLog {
  private readonly requestLog: RequestLog;
  private readonly messageLog: LoggedMessage[] = [];
  /** The present page's first request, and how many of the latest messages are its own. */
  private firstRequest = 0;
  private ownMessages = 0;
  /** The main frame's request for a document that has not begun yet, and the first of its redirects. */
  private awaited: { last: LoggedRequest; firstId: number } | undefined;

  constructor(page: Page) {
    this.requestLog = new RequestLog(page, {
      kept: ENTRIES_KEPT,
      onStart: (logged) => {
        if (!logged.request.isNavigationRequest() || logged.request.frame() !== page.mainFrame()) return;
        this.awaited = { last: logged, firstId: (logged.redirectOf && this.awaited?.firstId) || logged.id };
      },
    });
    page.on("framenavigated", (frame) => frame === page.mainFrame() && this.noteNavigation(frame));
    page.on("console", (message) => this.keep(message.type(), message.text()));
    page.on("pageerror", (error) => this.keep("uncaught", String(error)));
  }

  requests(earlier: boolean): LoggedRequest[] {
    return this.requestLog.recent.filter(({ id }) => earlier || id >= this.firstRequest);
  }

  messages(earlier: boolean): LoggedMessage[] {
    return earlier ? this.messageLog : this.messageLog.slice(Math.max(0, this.messageLog.length - this.ownMessages));
  }

  /** The event also comes for a new address in the same document, which is the same page. */
  private noteNavigation(frame: Frame): void {
    const { awaited } = this;
    const hasArrived =
      awaited && awaited.last.failure !== "net::ERR_ABORTED" && (awaited.last.response ?? awaited.last.ended);
    if (!hasArrived && !/^(?:about|data):[^#]*$/.test(frame.url())) return;
    this.firstRequest = hasArrived ? awaited.firstId : (this.requestLog.recent.at(-1)?.id ?? 0) + 1;
    this.ownMessages = 0;
    this.awaited = undefined;
  }

  private keep(level: string, text: string): void {
    this.ownMessages++;
    if (this.messageLog.push({ level, text: text.slice(0, MESSAGE_KEPT) }) > ENTRIES_KEPT) this.messageLog.shift();
  }
}
