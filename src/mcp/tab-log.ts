import type { Page, Request } from "playwright-core";

/** Of each kind, this many of the latest are kept. */
const ENTRIES_KEPT = 200;

export interface LoggedRequest {
  method: string;
  url: string;
  type: string;
  /** The status, or why there is none. */
  result: number | string;
}

export interface LoggedMessage {
  level: string;
  text: string;
}

function keep<T>(list: T[], entry: T): void {
  if (list.push(entry) > ENTRIES_KEPT) list.shift();
}

/** The latest requests and console messages of a tab, whatever caused them. */
export class TabLog {
  readonly requests: LoggedRequest[] = [];
  readonly messages: LoggedMessage[] = [];

  constructor(page: Page) {
    const entries = new WeakMap<Request, LoggedRequest>();
    const conclude = (request: Request, result: number | string): void => {
      const entry = entries.get(request);
      if (entry?.result === "unanswered") entry.result = result;
    };
    page.on("request", (request) => {
      const entry = {
        method: request.method(),
        url: request.url(),
        type: request.resourceType(),
        result: "unanswered",
      };
      entries.set(request, entry);
      keep(this.requests, entry);
    });
    page.on("response", (response) => conclude(response.request(), response.status()));
    page.on("requestfailed", (request) => conclude(request, request.failure()?.errorText ?? "failed"));
    page.on("console", (message) => keep(this.messages, { level: message.type(), text: message.text() }));
    page.on("pageerror", (error) => keep(this.messages, { level: "uncaught", text: String(error) }));
  }
}
