// Fetches a mined address from a blank page of the app's origin. So the request has the role's cookies and passes the
// safety rules and the pace like any other, while the tab stays where it is.
import type { BrowserContext, Page } from "playwright-core";
import { bringToFront } from "../../../browser/foreground.js";
import { within } from "../../../browser/time-limit.js";
import type { MinedResponse } from "../../mining/response.js";
import { LONGEST_BODY } from "./response-miner.js";

/** No request for it leaves the browser. */
const BLANK_PATH = "/.pagedelta-blank";
const BLANK = '<link rel="icon" href="data:,">';

export interface Fetched extends MinedResponse {
  status: number;
  /** A body that is a gzip file. Its `text` is empty. */
  packed?: Uint8Array;
}

export const isBlankPage = (url: string): boolean => url.endsWith(BLANK_PATH);

export class Fetcher {
  private page: Page | undefined;

  constructor(
    private readonly browser: { newPage(context: BrowserContext): Promise<Page> },
    private readonly timeout: number,
  ) {}

  /** Gives nothing if no reply came. The request's own record says why. */
  async fetch(context: BrowserContext, url: string): Promise<Fetched | undefined> {
    if (this.page?.context() !== context || this.page.isClosed()) {
      const [tab] = context.pages();
      this.page = await this.browser.newPage(context);
      // A tab that lies behind another is drawn only once a second.
      if (tab) await bringToFront(tab);
      await this.page.route(`**${BLANK_PATH}`, (route) => route.fulfill({ contentType: "text/html", body: BLANK }));
    }
    const blank = new URL(BLANK_PATH, url).href;
    if (this.page.url() !== blank) await this.page.goto(blank);
    const limits = { url, timeout: this.timeout, longest: LONGEST_BODY };
    return within(2 * this.timeout, this.page.evaluate(fetchText, limits));
  }
}

/** Runs in the page. A redirect to another origin fails, and a body that is neither text nor gzip is not read. */
async function fetchText({
  url,
  timeout,
  longest,
}: {
  url: string;
  timeout: number;
  longest: number;
}): Promise<Fetched | undefined> {
  const response = await fetch(url, {
    mode: "same-origin",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(timeout),
  }).catch(() => undefined);
  if (!response) return undefined;
  const headers = Object.fromEntries(response.headers);
  const type = headers["content-type"] ?? "";
  const { pathname } = new URL(response.url);
  const isText = /^text\/(?!event-stream)|json|xml|yaml|script|^$/.test(type) || /\.ya?ml$/.test(pathname);
  const mayBePacked = (type.includes("gzip") || pathname.endsWith(".gz")) && !/\.t(?:ar\.)?gz$/.test(pathname);
  const isWanted = (isText || mayBePacked) && Number(headers["content-length"] ?? 0) <= 5 * longest;
  if (!isWanted) await response.body?.cancel();
  const body = new Uint8Array(isWanted ? await response.arrayBuffer().catch(() => []) : []);
  const reply = { url: response.url, pageUrl: response.url, status: response.status, headers };
  // The type does not tell: a server may call a gzip file XML, or have the browser unpack it.
  const isPacked = body[0] === 0x1f && body[1] === 0x8b;
  return isPacked
    ? { ...reply, text: "", packed: body.slice(0, 2 * longest) }
    : { ...reply, text: new TextDecoder().decode(body).slice(0, longest + 1) };
}
