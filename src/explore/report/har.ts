// http://www.softwareishard.com/blog/har-12-spec/

import { entriesOfBody } from "../../browser/network/payload.js";
import { VERSION } from "../../index.js";
import type { Masker } from "../../secrets/masker.js";
import { isMapped } from "../graph/endpoints.js";
import type { Body, Exchange } from "../protocol/queue.js";

const pairs = (entries: Iterable<[string, string]>): { name: string; value: string }[] =>
  [...entries].map(([name, value]) => ({ name, value }));

/** The bodies of replies are left out, since no name says which of their parts are secret. */
export function harOf(exchanges: Exchange[], masker: Masker): object {
  const sent = exchanges.filter((exchange) => isMapped(exchange) && exchange.method !== "WS");
  const entries = sent.map(({ method, url, headers, body, response, startedAt, role, cause, failure, isWithheld }) => {
    const common = { httpVersion: "", cookies: [], headersSize: -1, bodySize: -1 };
    const query = [...new URL(url).searchParams].map(([name, value]): [string, string] => [
      name,
      masker.field(name, value),
    ]);
    return {
      startedDateTime: new Date(startedAt).toISOString(),
      time: response?.ms ?? 0,
      comment: `${role}: ${cause.description}${isWithheld ? " (not sent)" : ""}`,
      _notSent: isWithheld,
      request: {
        ...common,
        method,
        url,
        headers: pairs(Object.entries(headers)),
        queryString: pairs(query),
        postData: body && { mimeType: body.mimeType, text: body.text, params: partsOf(body) },
      },
      response: {
        ...common,
        status: response?.status ?? 0,
        statusText: response?.statusText ?? "",
        headers: pairs(Object.entries(response?.headers ?? {})),
        content: { size: 0, mimeType: response?.headers["content-type"] ?? "", comment: "not recorded" },
        redirectURL: response?.headers.location ?? "",
        _error: failure,
      },
      cache: {},
      timings: { send: 0, wait: response?.ms ?? 0, receive: 0 },
    };
  });
  return logOf(masker.deep(entries, /^(?:startedDateTime|method)$/));
}

export const logOf = (entries: object[]): object => ({
  log: { version: "1.2", creator: { name: "pagedelta", version: VERSION }, entries },
});

function partsOf({ mimeType, text }: Body): object[] | undefined {
  if (!mimeType.startsWith("multipart/")) return undefined;
  return entriesOfBody(text, mimeType).map(({ name, type, value }) =>
    type === "file" ? { name, fileName: value } : { name, value },
  );
}
