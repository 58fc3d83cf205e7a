// What happened during an action that the page no longer shows, made safe and written out.
import type { Line } from "../model/line.js";
import type { PageEvents, RequestEvent } from "../model/outcome.js";
import { shorten, tidy } from "../model/words.js";
import type { Secrets } from "../snapshot/secrets.js";
import { count, quote, type Style, targetText, word } from "../snapshot/style.js";
import { wordsOf } from "./runs.js";

/** Of each kind of event, this many are written and the rest are counted. */
const EVENTS_WRITTEN = 6;
const MESSAGE_LENGTH = 500;
const REQUEST_URL_LENGTH = 120;

export function safeEvents(events: PageEvents, secrets: Secrets): PageEvents {
  const text = (raw: string): string => shorten(tidy(secrets.mask(raw)), MESSAGE_LENGTH);
  const withUrl = <T extends { url: string }>(event: T): T => ({
    ...event,
    url: event.url.startsWith("data:") ? "data:" : secrets.maskUrl(event.url),
  });
  return {
    requests: events.requests.map(withUrl),
    dialogs: events.dialogs.map((dialog) => ({ ...dialog, message: text(dialog.message) })),
    tabs: events.tabs.map(withUrl),
    downloads: events.downloads.map((download) => withUrl({ ...download, filename: text(download.filename) })),
    errors: [...new Set(events.errors.map(text))],
    messages: [...new Set(events.messages.map(text))],
    validation: events.validation.map(({ label, message }) => ({ label: text(label), message: text(message) })),
  };
}

/** The glimpsed texts that neither the old page nor the new one holds, and that no longer glimpse holds. */
export function passingMessages(glimpses: string[], pages: Line[][]): string[] {
  if (glimpses.length === 0) return [];
  const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  const known = pages.map((lines) => bare(lines.map(wordsOf).join("")));
  return glimpses.filter((text) => {
    const longer = glimpses.filter((other) => other.length > text.length).map(bare);
    return ![...known, ...longer].some((words) => words.includes(bare(text)));
  });
}

const hasFailed = ({ status = 0, failure }: RequestEvent): boolean => status >= 400 || failure !== undefined;

/** Scripts and pictures matter only when they fail; a page that was fetched shows as the new page. */
const isWorthTelling = (request: RequestEvent): boolean =>
  hasFailed(request) || request.type === "fetch" || request.type === "xhr" || request.method !== "GET";

function requestText(request: RequestEvent, style: Style): string {
  const { method, url, status, failure } = request;
  const target = targetText(url, style);
  const result = failure ?? status ?? "unanswered";
  const shown = target.startsWith('"') ? target : shorten(target, REQUEST_URL_LENGTH);
  return `${hasFailed(request) ? "failed request" : "request"}: ${word(method)} ${shown} ${result}`;
}

export function eventsText(events: PageEvents, style: Style): string[] {
  const requests = events.requests.filter(isWorthTelling);
  const kinds: [noun: string, lines: string[]][] = [
    ["dialog", events.dialogs.map(({ type, message, answer }) => `${type} dialog, ${answer}: ${quote(message)}`)],
    [
      "form error",
      events.validation.map(
        ({ label, message }) => `the browser stopped the form at ${quote(label)}: ${quote(message)}`,
      ),
    ],
    ["message", events.messages.map((message) => `shown briefly: ${quote(message)}`)],
    ["tab", events.tabs.map(({ url }) => `new tab: ${targetText(url, style)}`)],
    ["download", events.downloads.map(({ filename }) => `download: ${quote(filename)}`)],
    ["failed request", requests.filter(hasFailed).map((request) => requestText(request, style))],
    ["request", requests.filter((request) => !hasFailed(request)).map((request) => requestText(request, style))],
    ["script error", events.errors.map((error) => `script error: ${quote(error)}`)],
  ];
  return kinds.flatMap(([noun, all]) => {
    const lines = [...new Set(all)];
    const more = lines.length - EVENTS_WRITTEN;
    return more > 0 ? [...lines.slice(0, EVENTS_WRITTEN), `and ${count(more, `more ${noun}`)}`] : lines;
  });
}
