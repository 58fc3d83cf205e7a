import type { Response } from "playwright-core";
import type { GuardedRequest } from "../../../browser/network/guard.js";
import type { LoggedRequest } from "../../../browser/network/request-log.js";
import { responseBodyOf } from "../../../browser/network/response-body.js";
import { entryOf, queryOf } from "../../report/har.js";

/** A larger reply is a download, and is recorded without its body. */
const LONGEST_BODY = 5_000_000;

/** An entry of `replay.har`: a request as it was sent, cookies and all, with the body of its reply. */
export async function replayEntryOf(
  { request, method, url, type, startedAt }: LoggedRequest,
  response: Response,
  sent: GuardedRequest | undefined,
): Promise<object | undefined> {
  const [asked, answered, body] = await Promise.all([
    request.headersArray(),
    response.headersArray(),
    responseBodyOf(response),
  ]);
  // The browser keeps no body of a prefetched page, and an empty entry would be served in that page's place.
  if (!body && type === "other") return undefined;
  // Playwright hears of no cookie in a request that was sent in the browser's place.
  const isMissing = (name: string): boolean => !asked.some((one) => one.name.toLowerCase() === name.toLowerCase());
  for (const [name, value] of Object.entries(sent?.headers ?? {})) if (isMissing(name)) asked.push({ name, value });
  const text = request.postData() ?? sent?.body;
  const postData = text ? { mimeType: request.headers()["content-type"] ?? "", text } : undefined;
  const { location, "content-type": mimeType = "" } = response.headers();
  const kept = body && body.length <= LONGEST_BODY ? { text: body.toString("base64"), encoding: "base64" } : {};
  const content = { size: body?.length ?? 0, mimeType, ...kept };
  const redirectURL = location ? (URL.parse(location, url)?.href ?? "") : "";
  return entryOf(
    { startedAt: performance.timeOrigin + startedAt, ms: performance.now() - startedAt, httpVersion: "HTTP/1.1" },
    { method, url, headers: asked, queryString: queryOf(url), postData },
    { status: response.status(), statusText: response.statusText(), headers: answered, content, redirectURL },
  );
}
