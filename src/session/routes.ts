import type { BrowserContext, Page, Route } from "playwright-core";
import { unlessGone } from "../browser/frames/gone.js";
import { globPattern } from "../model/glob.js";
import type { Fence } from "./files/fence.js";

/** What to do with the requests whose address fits a pattern. With no `status` they are blocked. */
interface RouteRule {
  url: string;
  status?: number;
  body?: string;
  contentType?: string;
  hits: number;
}

/** `*` stands for any characters. A pattern may leave out the scheme or the whole origin, and the query. */
function matcherOf(pattern: string): (url: URL) => boolean {
  const whole = globPattern(pattern);
  return ({ protocol, host, pathname, search }) =>
    [`${protocol}//${host}`, host, ""].some(
      (start) => whole.test(start + pathname) || whole.test(start + pathname + search),
    );
}

/** The mocked and blocked routes of a session. The latest rule that fits a request decides. */
export class Routes {
  private readonly active = new Map<string, { rule: RouteRule; remove(): Promise<unknown> }>();

  constructor(private readonly fence: Fence) {}

  get rules(): RouteRule[] {
    return [...this.active.values()].map(({ rule }) => ({ ...rule }));
  }

  async add(scope: BrowserContext | Page, rule: RouteRule): Promise<void> {
    await this.remove(rule.url);
    const matches = matcherOf(rule.url);
    const handle = (route: Route): Promise<void> => unlessGone(this.answer(route, rule));
    await scope.route(matches, handle);
    const entry = { rule, remove: () => unlessGone(scope.unroute(matches, handle)) };
    this.active.set(rule.url, entry);
    (scope as Page).once("close", () => this.active.get(rule.url) === entry && this.active.delete(rule.url));
  }

  /** Tells whether there was such a rule. */
  async remove(url: string): Promise<boolean> {
    await this.active.get(url)?.remove();
    return this.active.delete(url);
  }

  private async answer(route: Route, rule: RouteRule): Promise<void> {
    const request = route.request();
    // A mocked document would run with the storage of an origin that is not allowed.
    if (request.isNavigationRequest() && this.fence.objection(request.url())) return route.fallback();
    rule.hits++;
    const { status, body, contentType } = rule;
    return status === undefined ? route.abort("blockedbyclient") : route.fulfill({ status, body, contentType });
  }
}
