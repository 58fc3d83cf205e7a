import type { Exchange } from "../protocol/queue.js";

/** Each address of the app that was asked for, once, for a scanner's or a proxy's list. */
export function urlsOf(exchanges: Exchange[], isOwn: (url: string) => boolean, mask: (url: string) => string): string {
  const sent = exchanges.filter(({ aborted, method, url }) => !aborted && method !== "WS" && isOwn(url));
  return [...new Set(sent.map(({ url }) => `${mask(url)}\n`))].sort().join("");
}
