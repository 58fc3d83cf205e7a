// Chromium sends a request again, even a POST, when a connection that it had used before is cut without a reply.
// https://www.rfc-editor.org/rfc/rfc9112#name-retrying-requests
import type { BrowserContext } from "playwright-core";
import type { ContextOptions } from "../launch/context-options.js";

/** The browser may know a name or trust a certificate that Node does not. */
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|certificate|CERT_/;
/** Playwright has unpacked the body. */
const OF_THE_WIRE = /^(?:content-encoding|content-length|transfer-encoding|connection)$/i;

export interface OutgoingRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: Buffer | undefined;
}

export interface RelayedReply {
  status: number;
  statusText: string;
  headers: { name: string; value: string }[];
  body: Buffer;
}

/**
 * Sends a request in the browser's place, exactly once. Gives nothing if the server cannot have carried it out, so that
 * the browser may still send it: there was no connection, or the reply asks for credentials that only the browser can give.
 */
export async function sendOnce(
  context: BrowserContext,
  request: OutgoingRequest,
  options: Pick<ContextOptions, "locale" | "headers" | "httpCredentials">,
): Promise<RelayedReply | "cut" | undefined> {
  const { locale = new Intl.DateTimeFormat().resolvedOptions().locale, httpCredentials: login } = options;
  const { url, method, body: data } = request;
  const headers = Object.fromEntries(
    Object.entries({ ...request.headers, ...options.headers }).map(([name, value]) => [name.toLowerCase(), value]),
  );
  // The browser adds these only as a request leaves it.
  headers["accept-language"] ??= locale;
  if (URL.parse(headers.origin ?? headers.referer ?? "")?.origin === new URL(url).origin)
    headers["sec-fetch-site"] ??= "same-origin";
  // A connection of its own cannot have gone stale.
  headers.connection = "close";
  try {
    const response = await context.request.fetch(url, { method, headers, data, maxRedirects: 0, timeout: 0 });
    const [status, body] = [response.status(), await response.body()];
    await response.dispose();
    const scheme = response.headers()["www-authenticate"] ?? "";
    if (login && status === 401 && /^Basic\b/i.test(scheme)) {
      headers.authorization = `Basic ${Buffer.from(`${login.username}:${login.password}`).toString("base64")}`;
      return await sendOnce(context, { ...request, headers }, { locale });
    }
    const isChallenge = status === 407 || (status === 401 && /^(?:Digest|NTLM|Negotiate)\b/i.test(scheme));
    return isChallenge
      ? undefined
      : {
          status,
          statusText: response.statusText(),
          body,
          headers: response.headersArray().filter(({ name }) => !OF_THE_WIRE.test(name)),
        };
  } catch (error) {
    return NEVER_CONNECTED.test(String(error).split("\n")[0] as string) ? undefined : "cut";
  }
}
