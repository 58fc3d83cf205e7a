import type { CDPSession } from "playwright-core";
import { forgetOldest } from "../../snapshot/forget.js";
import type { Probe } from "./probe.js";

const SHEETS_KEPT = 200;
/** The browser keeps bodies for each session that listens. A sheet is asked for soon after it has come. */
const BUFFERS = { maxTotalBufferSize: 20_000_000, maxResourceBufferSize: 5_000_000, maxPostDataSize: 1 };

/**
 * Gives a probe the text of a style sheet from another origin, out of the page's own request for it. It asks the
 * protocol's Network domain, which never fetches. Playwright's `text()` and the CSS domain may fetch a sheet again.
 */
export class ForeignSheets {
  /** The address of each request under way, before any redirect, which is the one that a sheet gives. */
  private readonly loading = new Map<string, string>();
  /** By that address. */
  private readonly ended = new Map<string, { requestId: string; hasFailed: boolean }>();

  /** Call it before the page loads. */
  static enable(session: CDPSession): Promise<unknown> {
    return session.send("Network.enable", BUFFERS);
  }

  constructor(private readonly session: CDPSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type, request, redirectResponse }) => {
      if (type !== "Stylesheet" || redirectResponse) return;
      this.loading.set(requestId, request.url + (request.urlFragment ?? ""));
      forgetOldest(this.loading, SHEETS_KEPT);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.end(requestId, false));
    session.on("Network.loadingFailed", ({ requestId }) => this.end(requestId, true));
  }

  /** A probe that gets no text only measures more elements, so nothing waits for this, and it may fail. */
  send(url: string, probe: Probe): void {
    this.textOf(url, probe)
      .catch(() => null)
      .then((text) => probe.call("noteSheet", url, text))
      .catch(() => {});
  }

  private end(requestId: string, hasFailed: boolean): void {
    const url = this.loading.get(requestId);
    if (url === undefined) return;
    this.loading.delete(requestId);
    this.ended.set(url, { requestId, hasFailed });
    forgetOldest(this.ended, SHEETS_KEPT);
  }

  private async textOf(url: string, { session }: Probe): Promise<string | null> {
    const load = this.ended.get(url);
    // A frame in another process has made a request of its own, which this session does not hear.
    if (!load || session !== this.session) return null;
    if (load.hasFailed) return "";
    const { body, base64Encoded } = await session.send("Network.getResponseBody", { requestId: load.requestId });
    // The browser also gives an empty body for one that it has not kept.
    return (base64Encoded ? Buffer.from(body, "base64").toString() : body) || null;
  }
}
