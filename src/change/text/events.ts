// What happened during an action that the page no longer shows, made safe and written out.
import type { Line } from "../../model/line.js";
import type { DialogEvent, PageEvents, RequestEvent, ValidationEvent } from "../../model/outcome.js";
import { shorten, tidy } from "../../model/words.js";
import type { Masker } from "../../secrets/masker.js";
import { count, quote, type Style, targetText, word } from "../../snapshot/style.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { safeView } from "./view-text.js";

/** Of each kind of event, this many are written and the rest are counted. */
const EVENTS_WRITTEN = 6;
const WARNINGS_WRITTEN = 2;
const MESSAGE_LENGTH = 500;
const REQUEST_URL_LENGTH = 80;
/** A brief text with less than this share of new text is the page itself, caught while it was drawn anew. */
const NEW_SHARE = 0.25;

export const NO_EVENTS: PageEvents = {
  ...{ requests: [], dialogs: [], tabs: [], downloads: [], errors: [] },
  ...{ messages: [], validation: [], warnings: [], view: [] },
};

export function safeEvents(events: PageEvents, masker: Masker): PageEvents {
  const text = (raw: string): string => shorten(tidy(masker.mask(raw)), MESSAGE_LENGTH);
  const withUrl = <T extends { url: string }>(event: T): T => ({
    ...event,
    url: event.url.startsWith("data:") ? "data:" : masker.maskUrl(event.url),
  });
  return {
    requests: events.requests.map(withUrl),
    dialogs: events.dialogs.map((dialog) => ({ ...dialog, message: text(dialog.message) })),
    tabs: events.tabs.map(withUrl),
    downloads: events.downloads.map((download) => withUrl({ ...download, filename: text(download.filename) })),
    errors: [...new Set(events.errors.map(text))],
    messages: [...new Set(events.messages.map(text))],
    validation: events.validation.map(({ label, message }) => ({ label: text(label), message: text(message) })),
    warnings: [...new Set(events.warnings.map(text))],
    view: events.view.map((event) => safeView(event, masker)),
  };
}

export const joinEvents = (earlier: PageEvents, later: PageEvents): PageEvents =>
  Object.fromEntries(
    Object.entries(later).map(([kind, events]) => [kind, [...earlier[kind as keyof PageEvents], ...events]]),
  ) as unknown as PageEvents;

const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** How often some lines say a message. */
export const timesSaid = (lines: Line[], message: string): number =>
  bare(lines.map(wordsOf).join("")).split(bare(message)).length - 1;

/**
 * The messages that no diff will show: brief texts that are not just parts of the old page or of the new one, and
 * `repeats` that the page says no more often than before.
 */
export function passingMessages(brief: string[], repeats: string[], before: Line[], after: Line[]): string[] {
  if (brief.length + repeats.length === 0) return [];
  const pages = [before, after].map((lines) => lines.map((line) => bare(wordsOf(line))).filter(Boolean));
  const isKnown = (text: string): boolean => {
    if (pages.some((lines) => lines.join("").includes(text))) return true;
    const parts = pages.flat().filter((line) => line.length > 1 && text.includes(line));
    const rest = parts.sort((a, b) => b.length - a.length).reduce((left, part) => left.replace(part, ""), text);
    return parts.length > 1 && rest.length <= text.length * NEW_SHARE;
  };
  const told = [
    ...brief.filter((text) => !isKnown(bare(text))),
    ...repeats.filter((text) => bare(text) !== "" && timesSaid(after, text) <= timesSaid(before, text)),
  ];
  return told.filter((text) => !told.some((other) => other.length > text.length && bare(other).includes(bare(text))));
}

export const hasFailed = ({ status = 0, failure }: RequestEvent): boolean => status >= 400 || failure !== undefined;

/** Scripts and pictures matter only when they fail, and fonts never; a page that was fetched shows as the new page. */
const isWorthTelling = (request: RequestEvent): boolean =>
  (hasFailed(request) && request.type !== "font") ||
  request.type === "fetch" ||
  request.type === "xhr" ||
  request.method !== "GET";

function requestText(request: RequestEvent, style: Style): string {
  const { method, url, status, failure } = request;
  const target = targetText(url, style);
  const result = failure ?? status ?? "unanswered";
  const shown = target.startsWith('"') ? target : shorten(target, REQUEST_URL_LENGTH);
  return `${hasFailed(request) ? "failed request" : "request"}: ${word(method)} ${shown} ${result}`;
}

/** The browser shows no words of the page's in a `beforeunload` dialog, so these say what it was about. */
const LEAVING: Record<DialogEvent["answer"], string> = {
  accepted: "the page was left, although it warned of unsaved changes",
  dismissed: "the page warned of unsaved changes, and was not left",
  handled: "the page warned of unsaved changes",
};

const dialogText = ({ type, message, answer }: DialogEvent): string =>
  `${type} dialog, ${answer}: ${type === "beforeunload" ? LEAVING[answer] : quote(message)}`;

const validationText = ({ label, message }: ValidationEvent): string =>
  `the browser stopped the form at ${quote(label)}: ${quote(message)}`;

/** `isStanding` tells whether the page still shows a message. */
export function eventsText(events: PageEvents, style: Style, isStanding: (message: string) => boolean): string[] {
  const requests = events.requests.filter(isWorthTelling);
  const kinds: [noun: string, lines: string[]][] = [
    ["dialog", events.dialogs.map(dialogText)],
    ["form error", events.validation.map(validationText)],
    ["message", events.messages.map((text) => `shown ${isStanding(text) ? "again" : "briefly"}: ${quote(text)}`)],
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

export const withoutGoodReads = (events: PageEvents): PageEvents => ({
  ...events,
  requests: events.requests.filter((request) => hasFailed(request) || request.method !== "GET"),
});

/** The console may say why an action did nothing. */
export const warningsText = ({ warnings }: PageEvents): string[] =>
  warnings.slice(0, WARNINGS_WRITTEN).map((warning) => `console: ${quote(warning)}`);
