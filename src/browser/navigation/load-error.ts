import { PagedeltaError, TimeLimitError } from "../../model/errors.js";
import { quote } from "../../snapshot/style.js";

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

/** Playwright's error for a load that failed, in plain words if its cause is known. */
export function loadError(error: unknown, maskedUrl: string, timeout: number): unknown {
  const message = error instanceof Error ? error.message : String(error);
  const shown = quote(maskedUrl.replace(/\/\/[^/@]*@/, "//"));
  if (message.includes("Download is starting")) return new DownloadError(shown, error);
  const timedOut = error instanceof Error && error.name === "TimeoutError";
  const known = timedOut
    ? `it did not answer within ${timeout / 1000} s`
    : CAUSES.find(([sign]) => sign.test(message))?.[1];
  const cause = known ?? /net::\w+/.exec(message)?.[0];
  if (!cause) return error;
  const Failure = timedOut ? TimeLimitError : PagedeltaError;
  return new Failure("unreachable", `Cannot open ${shown}: ${cause}${cause.endsWith("?") ? "" : "."}`, {
    cause: error,
  });
}
