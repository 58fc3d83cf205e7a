// Playwright's own routing sees neither the hops of a redirect nor `file:` requests, so this asks the browser itself.
import type { Browser, CDPSession, Page } from "playwright-core";
import type { OutgoingRequest, RelayedReply } from "./relay.js";
import { TabFilter, targetOf, unlessOver } from "./tab-filter.js";

export interface GuardedRequest {
  url: string;
  method: string;
  /** The browser's name for its kind, such as `Document` or `XHR`. */
  type: string;
  body: string | undefined;
  headers: Record<string, string>;
}

interface GuardOptions {
  patterns: {
    urlPattern?: string;
    resourceType?: "Document" | "XHR" | "Fetch" | "Ping" | "EventSource" | "Image" | "Script" | "Other";
  }[];
  /** In a browser that is not ours alone, only the tabs that are included, and their pop-ups, are guarded. */
  everyTab: boolean;
}

/** Sends a request in the browser's place. A piece of the body is missing where the browser would read a file. */
export type Relay = (
  request: Omit<OutgoingRequest, "body">,
  pieces: (Buffer | undefined)[],
) => Promise<RelayedReply | "cut" | undefined>;

export interface RequestGuard {
  include(page: Page): Promise<void>;
}

/** Holds each matching request until `allows` has judged it. A refused navigation leaves its page as it was. */
export async function guardRequests(
  browser: Browser,
  { patterns, everyTab }: GuardOptions,
  allows: (request: GuardedRequest) => boolean | Relay,
): Promise<RequestGuard & { guards(frameId: string): Promise<boolean> }> {
  const session = await browser.newBrowserCDPSession();
  const filter = new TabFilter(session, everyTab);

  session.on("Fetch.requestPaused", async ({ requestId, frameId, resourceType: type, request }) => {
    const { url, method, headers, postData, postDataEntries } = request;
    // A body with a file in it comes in pieces, of which the file's own has no bytes.
    const pieces = postDataEntries?.map(({ bytes }) =>
      bytes === undefined ? undefined : Buffer.from(bytes, "base64"),
    );
    const body = pieces ? Buffer.concat(pieces.filter((piece) => piece !== undefined)).toString() : postData;
    const verdict = !(await filter.has(frameId)) || allows({ url, method, type, headers, body });
    if (verdict) {
      const reply = verdict === true ? undefined : await verdict({ url, method, headers }, pieces ?? []);
      await unlessOver(answer(session, requestId, reply));
      return;
    }
    await unlessOver(session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }));
    // A pop-up that was refused its first page would stay, blank and out of Playwright's sight.
    const tab = type === "Document" ? await targetOf(session, frameId) : undefined;
    if (tab?.openerId && tab.url === "") await unlessOver(session.send("Target.closeTarget", { targetId: frameId }));
  });
  await session.send("Fetch.enable", { patterns });
  return { include: (page) => filter.include(page), guards: (frameId) => filter.has(frameId) };
}

function answer(session: CDPSession, requestId: string, reply: RelayedReply | "cut" | undefined): Promise<unknown> {
  if (!reply) return session.send("Fetch.continueRequest", { requestId });
  if (reply === "cut") return session.send("Fetch.failRequest", { requestId, errorReason: "ConnectionReset" });
  const { status: responseCode, statusText, headers: responseHeaders, body } = reply;
  // The browser refuses a status for which it has no phrase.
  const head = { responseCode, responsePhrase: statusText || String(responseCode), responseHeaders };
  return session.send("Fetch.fulfillRequest", { requestId, ...head, body: body.toString("base64") });
}
