import { PagedeltaError, TimeLimitError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";
import { unlessGone } from "../frames/gone.js";
import type { Monitor } from "../monitor.js";
import { leaveFor } from "./leave.js";

/** Chromium's network errors in plain words. */
const CAUSES: [RegExp, string][] = [
  [/ERR_NAME_(?:NOT_RESOLVED|RESOLUTION_FAILED)/, "its host name was not found"],
  [/ERR_CONNECTION_REFUSED/, "nothing is listening there; is the server running?"],
  [/ERR_INTERNET_DISCONNECTED|ERR_ADDRESS_UNREACHABLE/, "the network does not reach it"],
  [/ERR_CERT_/, "its certificate is not trusted"],
  [/ERR_SSL_/, "it does not speak HTTPS; try http://"],
  [/ERR_(?:PROXY|TUNNEL|SOCKS)_CONNECTION_FAILED/, "the proxy did not connect to it; is the proxy running?"],
  [/ERR_UNSAFE_PORT/, "the browser does not allow that port"],
  [/ERR_FILE_NOT_FOUND/, "there is no such file"],
  [/ERR_TOO_MANY_REDIRECTS/, "it redirects in a loop"],
  [/ERR_EMPTY_RESPONSE|ERR_CONNECTION_(?:RESET|CLOSED)/, "the server hung up without an answer"],
  [/ERR_INVALID_AUTH_CREDENTIALS/, "it asks for a user name and a password"],
  [/ERR_ABORTED/, "it gave no page"],
  [/invalid URL/i, "it is not a URL"],
];

/** The address gave a file, which the browser is now downloading. */
export class DownloadError extends PagedeltaError {
  constructor(shownUrl: string, cause: unknown) {
    super("unreachable", `Cannot open ${shownUrl}: it is a download, not a page.`, { cause });
  }
}

/**
 * Starts to load a page, and returns once its document has begun. A reply with an error status is a page too.
 * `begin` gets the present page ready for being left.
 */
export async function navigate(monitor: Monitor, url: string, begin: () => Promise<void>): Promise<void> {
  const { page, watchdog, scanner, session } = monitor;
  const { signal } = monitor.span;
  const timeout = watchdog.limits.navigationTimeout;
  // While a document is awaited the page answers nothing, so a load that is given up must be stopped.
  const stop = (): void => void unlessGone(session.send("Page.stopLoading"));
  signal?.addEventListener("abort", stop);
  try {
    await monitor.events.departures.force(() => leaveFor(monitor, url, begin));
  } catch (error) {
    watchdog.assertAlive();
    signal?.throwIfAborted();
    const message = error instanceof Error ? error.message : String(error);
    // For an error with no body the browser shows a page of its own, and calls that a failure.
    if (message.includes("ERR_HTTP_RESPONSE_CODE_FAILURE")) {
      if (!page.url().startsWith("chrome-error:")) await page.waitForEvent("framenavigated", { timeout });
      return;
    }
    const shown = quote(scanner.masker.maskUrl(url).replace(/\/\/[^/@]*@/, "//"));
    if (message.includes("Download is starting")) throw new DownloadError(shown, error);
    const timedOut = error instanceof Error && error.name === "TimeoutError";
    if (timedOut) stop();
    const known = timedOut
      ? `it did not answer within ${timeout / 1000} s`
      : CAUSES.find(([sign]) => sign.test(message))?.[1];
    const cause = known ?? /net::\w+/.exec(message)?.[0];
    if (!cause) throw error;
    const Failure = timedOut ? TimeLimitError : PagedeltaError;
    throw new Failure("unreachable", `Cannot open ${shown}: ${cause}${cause.endsWith("?") ? "" : "."}`, {
      cause: error,
    });
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
