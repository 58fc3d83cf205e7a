// Fetches a mined address from a blank page of the app's origin. So the request has the role's cookies and passes the
// safety rules and the pace like any other, while the tab stays where it is.
import type { Page } from "playwright-core";
import { within } from "../../../browser/time-limit.js";
import type { MinedResponse } from "../../mining/response.js";

/** No request for it leaves the browser. */
const BLANK_PATH = "/.pagedelta-blank";
const BLANK = '<link rel="icon" href="data:,">';

export interface Fetched extends MinedResponse {
  status: number;
  /** A body that is a gzip file. Its `text` is empty. */
  packed?: Uint8Array;
}

interface FetchRequest {
  url: string;
  credentials?: "omit";
  timeout: number;
  /** In characters. */
  longest: number;
}

export const isBlankPage = (url: string): boolean => url.endsWith(BLANK_PATH);

/** `page` serves for this alone. Gives nothing if no reply came; the request's own record says why. */
export async function fetchFrom(page: Page, request: FetchRequest): Promise<Fetched | undefined> {
  const blank = new URL(BLANK_PATH, request.url).href;
  if (page.url() !== blank) {
    await page.route(blank, (route) => route.fulfill({ contentType: "text/html", body: BLANK }), { times: 1 });
    await page.goto(blank);
  }
  return within(2 * request.timeout, page.evaluate(fetchText, request));
}

/** Runs in the page. A redirect to another origin fails, and a body that is neither text nor gzip is not read. */
async function fetchText({ url, credentials, timeout, longest }: FetchRequest): Promise<Fetched | undefined> {
  const options = { mode: "same-origin", cache: "no-store", referrerPolicy: "no-referrer", credentials } as const;
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(timeout) }).catch(() => undefined);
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
