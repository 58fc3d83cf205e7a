// Playwright's `body()` and `text()` fetch a script, a sheet, a picture or a prefetched page again if the browser gives
// an empty body for it, as after a 404. The protocol's Network domain never fetches, so it is asked first.
import type { CDPSession, Page, Request, Response } from "playwright-core";
import { forgetOldest } from "../../snapshot/forget.js";

const REQUESTS_KEPT = 1000;
/** Playwright fetches none of these again. The protocol spells them with capitals. */
const FETCHED_ONCE = /^(?:document|xhr|fetch)$/i;

/** For each page, the id of the latest request to each address. */
const watched = new WeakMap<Page, { session: CDPSession; ids: Map<string, string> }>();

/** The session must have the Network domain enabled. */
export function watchBodies(page: Page, session: CDPSession): void {
  const ids = new Map<string, string>();
  watched.set(page, { session, ids });
  session.on("Network.requestWillBeSent", ({ requestId, type = "", request }) => {
    if (FETCHED_ONCE.test(type)) return;
    ids.set(request.url, requestId);
    forgetOldest(ids, REQUESTS_KEPT);
  });
}

/** Gives nothing if the browser has no body, as for a redirect or for a page that has been left. */
export async function responseBodyOf(response: Response): Promise<Buffer | undefined> {
  const request = response.request();
  const mayFetch = !FETCHED_ONCE.test(request.resourceType()) && Number(response.headers()["content-length"]) > 0;
  if (mayFetch && (request.failure() || (await isKeptEmpty(request)))) return undefined;
  return response.body().catch(() => undefined);
}

/** The page's session does not hear the requests of a worker or of a frame in another process, and keeps no large body. */
async function isKeptEmpty(request: Request): Promise<boolean> {
  const tab = request.serviceWorker() ? undefined : watched.get(request.frame().page());
  const requestId = tab?.ids.get(request.url());
  if (!tab || requestId === undefined) return false;
  const kept = await tab.session.send("Network.getResponseBody", { requestId }).catch(() => undefined);
  return kept?.body === "";
}
