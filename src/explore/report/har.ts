// http://www.softwareishard.com/blog/har-12-spec/

import { getMultipartBoundary } from "@remix-run/multipart-parser";
import { VERSION } from "../../index.js";
import { literal } from "../../model/fit.js";
import type { Masker } from "../../secrets/masker.js";
import { isMapped } from "../graph/endpoints.js";
import type { Exchange } from "../protocol/queue.js";

const BOUNDARY = "pagedelta-part";

type Pair = { name: string; value: string };

const pairs = (record: object): Pair[] => Object.entries(record).map(([name, value]) => ({ name, value }));

export const queryOf = (url: string): Pair[] =>
  [...new URL(url).searchParams].map(([name, value]) => ({ name, value }));

/** An entry, with the fields that the format requires and that are not measured. */
export function entryOf(
  how: { startedAt: number; ms: number; httpVersion: string },
  request: object,
  response: object,
): object {
  const common = { httpVersion: how.httpVersion, cookies: [], headersSize: -1, bodySize: -1 };
  return {
    startedDateTime: new Date(how.startedAt).toISOString(),
    time: how.ms,
    request: { ...common, ...request },
    response: { ...common, ...response },
    cache: {},
    timings: { send: 0, wait: how.ms, receive: 0 },
  };
}

/** The bodies of replies are left out, since no name says which of their parts are secret. */
export function harOf(exchanges: Exchange[], masker: Masker): object {
  const sent = exchanges.filter((exchange) => isMapped(exchange) && exchange.method !== "WS");
  const entries = sent
    .map(withPlainBoundary)
    .map(({ method, url, headers, body, response, startedAt, role, cause, failure, isWithheld }) => {
      // The format allows `text` or `params`, and not both. Only the text keeps the headers of a multipart body's parts.
      const postData = body && { mimeType: body.mimeType, text: body.text };
      const queryString = queryOf(url).map(({ name, value }) => ({ name, value: masker.field(name, value) }));
      const { status = 0, statusText = "", headers: answered = {}, ms = 0 } = response ?? {};
      const content = { size: 0, mimeType: answered["content-type"] ?? "", comment: "not recorded" };
      const request = { method, url, headers: pairs(headers), queryString, postData };
      const reply = { status, statusText, headers: pairs(answered), content, redirectURL: answered.location ?? "" };
      const entry = entryOf({ startedAt, ms, httpVersion: "" }, request, { ...reply, _error: failure });
      const comment = `${role}: ${cause.description}${isWithheld ? " (not sent)" : ""}`;
      return { ...entry, comment, _notSent: isWithheld };
    });
  return logOf(masker.deep(entries, /^(?:startedDateTime|method)$/));
}

export const logOf = (entries: object[]): object => ({
  log: { version: "1.2", creator: { name: "pagedelta", version: VERSION }, entries },
});

/** A random boundary has the shape of a secret, and a multipart body cannot be parsed once that is masked. */
function withPlainBoundary(exchange: Exchange): Exchange {
  const { headers, body } = exchange;
  const boundary = body && getMultipartBoundary(body.mimeType);
  if (!boundary || body.text.includes(`--${BOUNDARY}`)) return exchange;
  const mimeType = `${body.mimeType.split(";")[0]}; boundary=${BOUNDARY}`;
  const text = body.text.replace(new RegExp(`^--${literal(boundary)}`, "gm"), `--${BOUNDARY}`);
  return { ...exchange, headers: { ...headers, "content-type": mimeType }, body: { ...body, mimeType, text } };
}

/** Each address of the app that was asked for, once, for a scanner's or a proxy's list. */
export function urlsOf(exchanges: Exchange[], isOwn: (url: string) => boolean, masker: Masker): string {
  const sent = exchanges.filter(({ aborted, method, url }) => !aborted && method !== "WS" && isOwn(url));
  return [...new Set(sent.map(({ url }) => `${masker.mask(url)}\n`))].sort().join("");
}
