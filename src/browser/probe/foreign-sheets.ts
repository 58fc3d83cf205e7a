import type { Page, Request } from "playwright-core";
import { forgetOldest } from "../../snapshot/forget.js";
import { listen, type Unlisten } from "../frames/listen.js";
import type { Probe } from "./probe.js";

const SHEETS_KEPT = 200;
/** Playwright fetches a body again if it has a length and no text. This many bytes may be only the headers of gzip. */
const MAY_BE_EMPTY = 300;

/**
 * Gives a probe the text of a style sheet from another origin, out of the page's own request for it.
 * The protocol's CSS domain could too, but it fetches sheets again, which a server would notice.
 */
export class ForeignSheets {
  readonly dispose: Unlisten;
  /** By the address before any redirect, which is the one that a sheet gives. */
  private readonly ended = new Map<string, Request>();

  constructor(page: Page) {
    const note = (request: Request): void => {
      if (request.resourceType() === "stylesheet") this.ended.set(firstOf(request).url(), request);
      forgetOldest(this.ended, SHEETS_KEPT);
    };
    this.dispose = listen(page, { requestfinished: note, requestfailed: note });
  }

  /** A probe that gets no text only measures more elements, so nothing waits for this, and it may fail. */
  send(url: string, probe: Probe): void {
    const sending = async (request: Request): Promise<void> => {
      const text = request.failure() ? "" : await bodyOf(request);
      if (text !== undefined) await probe.call("noteSheet", url, text);
    };
    const request = this.ended.get(url);
    if (request) sending(request).catch(() => {});
  }
}

async function bodyOf(request: Request): Promise<string | undefined> {
  const response = await request.response();
  const length = Number(response?.headers()["content-length"] ?? 0);
  return length > 0 && length < MAY_BE_EMPTY ? undefined : response?.text();
}

function firstOf(request: Request): Request {
  const earlier = request.redirectedFrom();
  return earlier ? firstOf(earlier) : request;
}
