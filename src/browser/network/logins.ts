// Playwright would give a context's headers and credentials, even the proxy's, to every site that a page loads something from.
import type { Browser } from "playwright-core";
import { type ContextOptions, proxyLoginOf } from "../launch/context-options.js";
import type { RequestGuard } from "./guard.js";
import { TabFilter, unlessOver } from "./tab-filter.js";

/** Sends the headers, and answers a server's challenge with the credentials, only for URLs that are trusted. */
export async function sendLogins(
  browser: Browser,
  options: ContextOptions,
  everyTab: boolean,
  isTrusted: (url: string) => boolean,
): Promise<RequestGuard | undefined> {
  const [serverLogin, proxyLogin] = [options.httpCredentials, proxyLoginOf(options)];
  const given = Object.entries(options.headers ?? {});
  if (given.length === 0 && !serverLogin && !proxyLogin) return undefined;
  const session = await browser.newBrowserCDPSession();
  const filter = new TabFilter(session, everyTab);
  const isMeant = async (url: string, frameId: string): Promise<boolean> => isTrusted(url) && filter.has(frameId);

  session.on("Fetch.requestPaused", async ({ requestId, frameId, request }) => {
    const all = new Map(
      [...Object.entries(request.headers), ...given].map(([name, value]) => [name.toLowerCase(), { name, value }]),
    );
    // The browser uses these for this request alone, and not for the next hop of a redirect.
    const headers = given.length > 0 && (await isMeant(request.url, frameId)) ? [...all.values()] : undefined;
    await unlessOver(session.send("Fetch.continueRequest", { requestId, headers }));
  });
  const answered = new Set<string>();
  session.on("Fetch.authRequired", async ({ requestId, frameId, request, authChallenge }) => {
    const isProxy = authChallenge.source === "Proxy";
    const isOurs = await (isProxy ? filter.has(frameId) : isMeant(request.url, frameId));
    // The same challenge again means that the credentials are wrong.
    const challenge = `${requestId} ${isProxy}`;
    const login = isOurs && !answered.has(challenge) ? (isProxy ? proxyLogin : serverLogin) : undefined;
    if (login) answered.add(challenge);
    const authChallengeResponse = login
      ? { response: "ProvideCredentials" as const, ...login }
      : { response: "Default" as const };
    await unlessOver(session.send("Fetch.continueWithAuth", { requestId, authChallengeResponse }));
  });
  await session.send("Fetch.enable", { handleAuthRequests: (serverLogin ?? proxyLogin) !== undefined });
  return filter;
}
