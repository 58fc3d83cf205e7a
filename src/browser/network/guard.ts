// Playwright's own routing sees neither the hops of a redirect nor `file:` requests, so this asks the browser itself.
import type { Browser, CDPSession, Page } from "playwright-core";
import { unlessGone } from "../frames/gone.js";

export interface GuardedRequest {
  url: string;
  method: string;
  /** The browser's name for its kind, such as `Document` or `XHR`. */
  type: string;
  body: string | undefined;
  headers: Record<string, string>;
}

export interface GuardOptions {
  patterns: { urlPattern?: string; resourceType?: "Document" | "XHR" | "Fetch" | "Ping" | "EventSource" | "Other" }[];
  /** In a browser that is not ours alone, only the tabs that are included, and their pop-ups, are guarded. */
  everyTab: boolean;
}

export interface RequestGuard {
  include(page: Page): Promise<void>;
}

/** Holds each matching request until `allows` has judged it. A refused navigation leaves its page as it was. */
export async function guardRequests(
  browser: Browser,
  { patterns, everyTab }: GuardOptions,
  allows: (request: GuardedRequest) => boolean,
): Promise<RequestGuard> {
  const session = await browser.newBrowserCDPSession();
  const frames = new Set<string>();
  const isGuarded = async (frameId: string): Promise<boolean> =>
    everyTab || frames.has(frameId) || frames.has((await tabOf(session, frameId))?.openerId ?? "");

  session.on("Fetch.requestPaused", async ({ requestId, frameId, resourceType: type, request }) => {
    const { url, method, headers, postData: body } = request;
    if (!(await isGuarded(frameId)) || allows({ url, method, type, headers, body })) {
      await answer(session.send("Fetch.continueRequest", { requestId }));
      return;
    }
    await answer(session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }));
    // A pop-up that was refused its first page would stay, blank and out of Playwright's sight.
    const tab = type === "Document" ? await tabOf(session, frameId) : undefined;
    if (tab?.openerId && tab.url === "") await answer(session.send("Target.closeTarget", { targetId: frameId }));
  });
  await session.send("Fetch.enable", { patterns });

  return {
    async include(page) {
      if (everyTab) return;
      const own = await page.context().newCDPSession(page);
      own.on("Page.frameAttached", ({ frameId }) => frames.add(frameId));
      const [{ targetInfo }] = await Promise.all([own.send("Target.getTargetInfo"), own.send("Page.enable")]);
      frames.add(targetInfo.targetId);
    },
  };
}

/** A tab has the id of its main frame. */
async function tabOf(session: CDPSession, frameId: string): Promise<{ url: string; openerId?: string } | undefined> {
  const info = (await answer(session.send("Target.getTargetInfo", { targetId: frameId })))?.targetInfo;
  return info?.type === "page" ? info : undefined;
}

/** The request, or its tab, may be gone by the time that it is answered. */
function answer<T>(sent: Promise<T>): Promise<T | undefined> {
  return unlessGone(sent).catch((error: unknown) => {
    if (/Invalid InterceptionId|No target with given id|Invalid state for/.test(String(error))) return undefined;
    throw error;
  });
}
