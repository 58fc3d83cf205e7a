import type { BrowserContext, Page, Request, Response } from "playwright-core";
import { listen, type Unlisten } from "../frames/listen.js";

/** A request, and what has become of it so far. Its times are those of `performance.now()`. */
export interface LoggedRequest {
  /** Counts from 1 in each log. */
  id: number;
  method: string;
  url: string;
  /** Playwright's resource type, such as `fetch` or `document`. */
  type: string;
  status?: number;
  /** The browser's name for what went wrong, such as `net::ERR_ABORTED`. */
  failure?: string;
  startedAt: number;
  answeredAt?: number;
  ended: boolean;
  redirectOf?: LoggedRequest;
  request: Request;
  response?: Response;
}

interface RequestLogOptions {
  /** How many of the latest requests are kept in `recent`. */
  kept?: number;
  onStart?(logged: LoggedRequest): void;
  onAnswer?(logged: LoggedRequest, response: Response): void;
  onEnd?(logged: LoggedRequest): void;
}

/** Follows each request of a page or a context from its start to its end. */
export class RequestLog {
  readonly recent: LoggedRequest[] = [];
  readonly dispose: Unlisten;
  private readonly entries = new WeakMap<Request, LoggedRequest>();
  private started = 0;

  constructor(
    source: Page | BrowserContext,
    private readonly options: RequestLogOptions,
  ) {
    this.dispose = listen(source, {
      request: (request: Request) => this.start(request),
      response: (response: Response) => this.answer(response),
      requestfinished: (request: Request) => this.end(request),
      requestfailed: (request: Request) => this.end(request),
    });
  }

  private start(request: Request): void {
    const redirected = request.redirectedFrom();
    const logged: LoggedRequest = {
      id: ++this.started,
      method: request.method(),
      url: request.url(),
      type: request.resourceType(),
      startedAt: performance.now(),
      ended: false,
      redirectOf: redirected ? this.entries.get(redirected) : undefined,
      request,
    };
    this.entries.set(request, logged);
    if (this.recent.push(logged) > (this.options.kept ?? 0)) this.recent.shift();
    this.options.onStart?.(logged);
  }

  private answer(response: Response): void {
    const logged = this.entries.get(response.request());
    if (!logged) return;
    Object.assign(logged, { response, status: response.status(), answeredAt: performance.now() });
    this.options.onAnswer?.(logged, response);
  }

  private end(request: Request): void {
    const logged = this.entries.get(request);
    if (!logged) return;
    Object.assign(logged, { ended: true, failure: request.failure()?.errorText });
    this.options.onEnd?.(logged);
  }
}
