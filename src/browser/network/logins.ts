// Playwright would give a context's headers and credentials to every site that a page loads something from.
import type { Browser } from "playwright-core";
import { type ContextOptions, headersOf } from "../context-options.js";
import type { RequestGuard } from "./guard.js";
import { TabFilter, unlessOver } from "./tab-filter.js";

/** Sends the secret headers, and answers a server's challenge with the credentials, only for URLs that are trusted. */
export async function sendLogins(
  browser: Browser,
  options: ContextOptions,
  everyTab: boolean,
  isTrusted: (url: string) => boolean,
): Promise<RequestGuard | undefined> {
  const { httpCredentials } = options;
  const secret = Object.entries(headersOf(options, true));
  if (secret.length === 0 && !httpCredentials) return undefined;
  const session = await browser.newBrowserCDPSession();
  const filter = everyTab ? undefined : new TabFilter(session);
  const isMeant = async (url: string, frameId: string): Promise<boolean> =>
    isTrusted(url) && (!filter || (await filter.has(frameId)));

  session.on("Fetch.requestPaused", async ({ requestId, frameId, request }) => {
    const all = new Map(
      [...Object.entries(request.headers), ...secret].map(([name, value]) => [name.toLowerCase(), { name, value }]),
    );
    // The browser uses these for this request alone, and not for the next hop of a redirect.
    const headers = secret.length > 0 && (await isMeant(request.url, frameId)) ? [...all.values()] : undefined;
    await unlessOver(session.send("Fetch.continueRequest", { requestId, headers }));
  });
  const answered = new Set<string>();
  session.on("Fetch.authRequired", async ({ requestId, frameId, request, authChallenge }) => {
    // A second challenge for one request means that the credentials are wrong.
    const gives = authChallenge.source !== "Proxy" && !answered.has(requestId) && (await isMeant(request.url, frameId));
    if (gives) answered.add(requestId);
    const authChallengeResponse = gives
      ? { response: "ProvideCredentials" as const, ...httpCredentials }
      : { response: "Default" as const };
    await unlessOver(session.send("Fetch.continueWithAuth", { requestId, authChallengeResponse }));
  });
  await session.send("Fetch.enable", { handleAuthRequests: httpCredentials !== undefined });
  return { include: async (page) => filter?.include(page) };
}
