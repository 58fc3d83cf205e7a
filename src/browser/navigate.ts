import type { Page } from "playwright-core";
import { PagedeltaError } from "../model/errors.js";
import { quote } from "../snapshot/style.js";
import { unlessGone } from "./frames/gone.js";
import type { Monitor } from "./monitor.js";

/** Chromium's network errors in plain words. */
const CAUSES: [RegExp, string][] = [
  [/ERR_NAME_(?:NOT_RESOLVED|RESOLUTION_FAILED)/, "its host name was not found"],
  [/ERR_CONNECTION_REFUSED/, "nothing is listening there; is the server running?"],
  [/ERR_INTERNET_DISCONNECTED|ERR_ADDRESS_UNREACHABLE/, "the network does not reach it"],
  [/ERR_CERT_/, "its certificate is not trusted"],
  [/ERR_SSL_/, "it does not speak HTTPS; try http://"],
  [/ERR_UNSAFE_PORT/, "the browser does not allow that port"],
  [/ERR_FILE_NOT_FOUND/, "there is no such file"],
  [/ERR_TOO_MANY_REDIRECTS/, "it redirects in a loop"],
  [/ERR_EMPTY_RESPONSE|ERR_CONNECTION_(?:RESET|CLOSED)/, "the server hung up without an answer"],
  [/ERR_INVALID_AUTH_CREDENTIALS/, "it asks for a user name and a password"],
  [/Download is starting/, "it is a download, not a page"],
  [/ERR_ABORTED/, "it gave no page"],
  [/invalid URL/i, "it is not a URL"],
];

/** Starts to load a page, and returns once its document has begun. A reply with an error status is a page too. */
export async function navigate(monitor: Monitor, url: string, signal: AbortSignal | undefined): Promise<void> {
  const { page, lifeline, scanner, session } = monitor;
  const timeout = lifeline.limits.navigationTimeout;
  // While a document is awaited the page answers nothing, so a load that is given up must be stopped.
  const stop = (): void => void unlessGone(session.send("Page.stopLoading"));
  signal?.addEventListener("abort", stop);
  try {
    await start(monitor, url, { waitUntil: "commit", timeout });
  } catch (error) {
    lifeline.assertAlive();
    signal?.throwIfAborted();
    const message = error instanceof Error ? error.message : String(error);
    // For an error with no body the browser shows a page of its own, and calls that a failure.
    if (message.includes("ERR_HTTP_RESPONSE_CODE_FAILURE")) {
      if (!page.url().startsWith("chrome-error:")) await page.waitForEvent("framenavigated", { timeout });
      return;
    }
    const timedOut = error instanceof Error && error.name === "TimeoutError";
    if (timedOut) stop();
    const known = timedOut
      ? `it did not answer within ${timeout / 1000} s`
      : CAUSES.find(([sign]) => sign.test(message))?.[1];
    const cause = known ?? /net::\w+/.exec(message)?.[0];
    if (!cause) throw error;
    const shown = scanner.secrets.maskUrl(url).replace(/\/\/[^/@]*@/, "//");
    throw new PagedeltaError("unreachable", `Cannot open ${quote(shown)}: ${cause}${cause.endsWith("?") ? "" : "."}`, {
      cause: error,
    });
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

async function start({ page, session }: Monitor, url: string, options: Parameters<Page["goto"]>[1]): Promise<unknown> {
  if (url === "reload") return page.reload(options);
  if (url !== "back" && url !== "forward") return page.goto(url, options);
  const { currentIndex, entries } = await session.send("Page.getNavigationHistory");
  if (entries[currentIndex + (url === "back" ? -1 : 1)])
    return url === "back" ? page.goBack(options) : page.goForward(options);
  throw new PagedeltaError("not-found", `This tab has no page to go ${url} to.`);
}
