// The commands that show what a tab has logged, and what the session has counted.
import { z } from "zod";
import type { LoggedRequest } from "../../browser/network/request-log.js";
import { responseBodyOf } from "../../browser/network/response-body.js";
import { PagedeltaError } from "../../index.js";
import { MASK } from "../../model/element.js";
import { shorten } from "../../model/words.js";
import { isSensitive, maskFields } from "../../secrets/sensitive.js";
import { count, quote } from "../../snapshot/style.js";
import { NOTICE } from "../../snapshot/text/line-text.js";
import { defineCommand, tabId } from "../command.js";
import type { LoggedMessage } from "../tab-log.js";

const ENTRIES_SHOWN = 30;
const MESSAGE_LENGTH = 1000;

interface LogSection<Entry> {
  entries: Entry[];
  /** How many there are, with those that are left out at the start. */
  total: number;
  /** How many more the tab's earlier pages have. */
  earlier: number;
}

/** The status, or why there is none. */
const resultOf = ({ status, failure }: LoggedRequest): number | string => status ?? failure ?? "unanswered";

const isNotable = ({ type, status = 400 }: LoggedRequest): boolean =>
  ["document", "fetch", "xhr"].includes(type) || status >= 400;

const isFault = ({ level }: LoggedMessage): boolean => ["error", "warning", "assert", "uncaught"].includes(level);

export const logs = defineCommand({
  name: "logs",
  passive: true,
  input: z.strictObject({
    kind: z.enum(["requests", "console"]).optional(),
    all: z.boolean().optional(),
    earlier: z.boolean().optional(),
    tabId,
  }),
  async run({ kind, all, earlier = false, tabId }, call) {
    const { log } = await call.tab(tabId);
    const { tabs } = call.session;
    const sectionOf = <T, Entry>(
      list: (earlier: boolean) => T[],
      matters: (one: T) => boolean,
      entryOf: (one: T) => Entry,
    ): LogSection<Entry> => {
      const [wanted = [], ever = []] = [earlier, true].map((pages) => list(pages).filter((one) => all || matters(one)));
      const shown = all ? wanted : wanted.slice(-ENTRIES_SHOWN);
      return { entries: shown.map(entryOf), total: wanted.length, earlier: ever.length - wanted.length };
    };
    const requests = sectionOf(
      (pages) => log.requests(pages),
      isNotable,
      (one) => ({ id: one.id, method: one.method, url: tabs.shownUrl(one.url), type: one.type, result: resultOf(one) }),
    );
    const messages = sectionOf(
      (pages) => log.messages(pages),
      isFault,
      ({ level, text }) => ({ level, text: shorten(tabs.mask(text), MESSAGE_LENGTH) }),
    );
    return { requests: kind === "console" ? undefined : requests, console: kind === "requests" ? undefined : messages };
  },
  text: ({ requests, console }) =>
    [
      NOTICE,
      ...sectionText(
        "requests",
        requests,
        ({ id, method, url, result }) => `${method} ${quote(url)} ${result} id=${id}`,
      ),
      ...sectionText("console", console, ({ level, text }) => `${level} ${quote(text)}`),
    ].join("\n"),
});

function sectionText<Entry>(
  name: string,
  section: LogSection<Entry> | undefined,
  write: (entry: Entry) => string,
): string[] {
  if (!section) return [];
  const { entries, total, earlier } = section;
  const part = entries.length < total ? `, the last ${entries.length} of ${total}` : "";
  const others = earlier > 0 ? `, without ${count(earlier, "line")} of earlier pages` : "";
  return [`${name}${part}${others}:${total === 0 ? " none" : ""}`, ...entries.map(write)];
}

/** A larger body is a file. */
const LARGEST_BODY_BYTES = 5_000_000;

interface HttpMessage {
  headers: Record<string, string>;
  body?: string;
  /** Why the body is not shown. */
  withheld?: string;
}

export const request = defineCommand({
  name: "request",
  passive: true,
  input: z.strictObject({ id: z.union([z.number(), z.string()]), tabId }),
  async run({ id, tabId }, call) {
    const { log } = await call.tab(tabId);
    const { tabs, settings } = call.session;
    const wanted = String(id).trim().replace(/^id=/, "");
    const isWanted = (one: LoggedRequest): boolean =>
      /^\d+$/.test(wanted) ? one.id === Number(wanted) : tabs.mask(one.url).includes(wanted);
    const logged = log.requests(true).findLast(isWanted);
    if (!logged)
      throw new PagedeltaError(
        "not-found",
        `No recent request has the id or the address ${quote(wanted)}. The logs list them.`,
      );
    const messages = Promise.all([sentOf(logged), receivedOf(logged)]);
    const [sent, received] = await call.limited("Reading the request", messages);
    const given = new Headers(settings.context.headers);
    const isSecret = (name: string, value: string): boolean =>
      isSensitive(name) || [...given].some((header) => header[0] === name && header[1] === value);
    const masked = ({ headers, body, withheld }: HttpMessage): HttpMessage => ({
      headers: Object.fromEntries(
        Object.entries(headers).map(([name, value]) => [name, isSecret(name, value) ? MASK : tabs.mask(value)]),
      ),
      body: body && maskFields(tabs.mask(body)),
      withheld,
    });
    const facts = { id: logged.id, method: logged.method, url: tabs.mask(logged.url), result: resultOf(logged) };
    return { ...facts, request: masked(sent), response: received && masked(received) };
  },
  text: ({ method, url, result, request, response }) =>
    [
      `${method} ${quote(url)} ${result}. ${NOTICE}`,
      ...messageText("request", request),
      ...messageText("response", response),
    ].join("\n"),
});

const sentOf = async ({ request, ended }: LoggedRequest): Promise<HttpMessage> => ({
  // The browser tells the headers that it added only with the answer.
  headers: ended ? await request.allHeaders() : request.headers(),
  ...bodyOf(request.postDataBuffer()),
});

async function receivedOf({ response, ended }: LoggedRequest): Promise<HttpMessage | undefined> {
  if (!response) return undefined;
  const headers = response.headers();
  if (!ended) return { headers, withheld: "it has not ended, or the page has not read it" };
  // The browser keeps no body of a redirect, nor of a page that has left.
  const content = await responseBodyOf(response);
  return { headers, ...(content ? bodyOf(content) : { withheld: "the browser no longer has it" }) };
}

function bodyOf(bytes: Buffer | null): Omit<HttpMessage, "headers"> {
  if (!bytes?.length) return {};
  if (bytes.length > LARGEST_BODY_BYTES || bytes.includes(0))
    return { withheld: `it is a file of ${bytes.length} bytes` };
  return { body: bytes.toString() };
}

function messageText(name: string, message: HttpMessage | undefined): string[] {
  if (!message) return [];
  const { headers, body, withheld } = message;
  const lines =
    body?.split(/\r\n|[\n\r\u0085\u2028\u2029]/).map((line) => `| ${line.replace(/[^\P{Cc}\t]/gu, " ")}`) ?? [];
  return [
    `${name} headers:`,
    ...Object.entries(headers).map(([header, value]) => ` ${header}: ${quote(value)}`),
    ...(withheld ? [`${name} body: not shown, as ${withheld}`] : body ? [`${name} body:`, ...lines] : []),
  ];
}

export const metrics = defineCommand({
  name: "metrics",
  givesJson: true,
  input: z.strictObject({}),
  run: async (_, { session }) =>
    session.metrics.report([...session.tabs.all.values()].flatMap(({ stats }) => stats ?? [])),
  text: (report) => JSON.stringify(report),
});
