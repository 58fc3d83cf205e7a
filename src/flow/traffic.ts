// What one tab sends and downloads, from which each step gets its share.
import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import type { Download as BrowserDownload, Page, Response, WebSocket } from "playwright-core";
import { listen, type Unlisten } from "../browser/frames/listen.js";
import { type Entry, entriesOfBody, jsonIn } from "../browser/network/payload.js";
import { type LoggedRequest, RequestLog } from "../browser/network/request-log.js";
import { responseBodyOf } from "../browser/network/response-body.js";
import { withoutNumbers } from "../effect/marks.js";
import { pathOf, type SeenRequest, type StepRecord } from "../effect/observation.js";
import { isTimezone } from "../language/zones.js";
import type { Download, SentRequest } from "../model/effect.js";
import type { Outcome } from "../model/outcome.js";
import { hasLetter } from "../model/words.js";
import { Masker } from "../secrets/masker.js";
import { groupBy } from "../snapshot/group-by.js";
import type { BaseUrl } from "./format/parameters.js";

/** Of each kind. A step takes its share long before so many more have come. */
const KEPT = 2000;
/** Longer than a text that is typed. A longer value is stored as its digest. */
const LONGEST_VALUE = 20_000;
const TYPES = /^(?:document|xhr|fetch)$/;
/** The page gave it up itself, as by going elsewhere. */
const CANCELLED = "net::ERR_ABORTED";

/** Times are those of `performance.now()`. */
interface Window {
  start: number;
  end: number;
}

export type StepTraffic = Required<Pick<StepRecord, "requests" | "downloads" | "address">> &
  Pick<StepRecord, "timezone">;

interface SocketMessage {
  startedAt: number;
  url: string;
  text: string;
  isOfAction?: boolean;
}

const keep = <T>(list: T[], one: T): void => void list.splice(0, list.push(one) - KEPT);

export class TabTraffic {
  private readonly requests: LoggedRequest[] = [];
  /** For each GraphQL request: whether its reply has errors, once that has been read. */
  private readonly hasErrors = new WeakMap<LoggedRequest, boolean | "unread">();
  private readonly messages: SocketMessage[] = [];
  private readonly downloads: (Download & { startedAt: number; ended: Promise<void> })[] = [];
  /** It knows tokens by their names and shapes. */
  private readonly masker = Masker.strict();
  private readonly unlisten: Unlisten[];
  private timezone: string | undefined;

  constructor(
    page: Page,
    private readonly mask: (text: string) => string,
  ) {
    const log = new RequestLog(page, {
      onStart: (logged) => TYPES.test(logged.type) && logged.url.startsWith("http") && keep(this.requests, logged),
      onAnswer: (logged, response) => void this.readErrors(logged, response),
    });
    const websocket = (socket: WebSocket): void =>
      void socket.on("framesent", ({ payload }) => {
        // A binary message cannot be read.
        if (typeof payload === "string")
          keep(this.messages, { startedAt: performance.now(), url: socket.url(), text: payload });
      });
    const download = (one: BrowserDownload): void => this.measure(one);
    const domcontentloaded = (): void => void this.askTimezone(page);
    this.unlisten = [log.dispose, listen(page, { websocket, download, domcontentloaded })];
    domcontentloaded();
  }

  during(window: Window, base: BaseUrl, caused: Outcome["requests"]): StepTraffic {
    return this.shareOf(window)(base, caused);
  }

  /**
   * Sets a step's share aside, and gives the function that writes it out, however much later.
   * `caused` are the requests that the step's outcome has told, which leave the page's own polling out.
   */
  shareOf({ start, end }: Window): (base: BaseUrl, caused: Outcome["requests"]) => StepTraffic {
    const isWithin = ({ startedAt }: { startedAt: number }): boolean => startedAt >= start && startedAt < end;
    const requests = this.requests.filter(isWithin);
    const messages = this.messages.filter(isWithin);
    const downloads = this.downloads.filter(isWithin);
    const hasLoaded = requests.some(({ type }) => type === "document");
    for (const message of messages) message.isOfAction = !hasLoaded;
    const idle = this.messages.filter(({ startedAt, isOfAction }) => startedAt < start && !isOfAction);
    return (base, caused) => ({
      requests: [...this.requestsOf(requests, base, caused), ...this.messagesOf(messages, base, idle)],
      downloads: downloads.map(({ name, bytes }) => ({ name: this.mask(name), bytes })),
      address: (url) => base.local(this.masked(url)),
      timezone: this.timezone,
    });
  }

  /** A navigation may cut the question off, and the next page is then asked. */
  private async askTimezone(page: Page): Promise<void> {
    if (this.timezone) return;
    const zone = await page.evaluate<string>("Intl.DateTimeFormat().resolvedOptions().timeZone").catch(() => undefined);
    if (zone && isTimezone(zone)) this.timezone ??= zone;
  }

  /** Resolves once every download so far has ended. */
  async downloaded(): Promise<void> {
    await Promise.all(this.downloads.map(({ ended }) => ended));
  }

  /** An address without the tokens in it. */
  masked(url: string): string {
    return this.masker.maskKnown(this.mask(url));
  }

  /** The value of a request's field, as an effect has it. */
  sent(name: string, value: string): string {
    const shown = this.masker.field(name, this.mask(value.replaceAll("\r\n", "\n")));
    return shown.length > LONGEST_VALUE ? `sha256:${createHash("sha256").update(shown).digest("base64url")}` : shown;
  }

  dispose(): void {
    for (const unlisten of this.unlisten) unlisten();
  }

  private requestsOf(requests: LoggedRequest[], base: BaseUrl, caused: Outcome["requests"]): SeenRequest[] {
    const told = new Set(caused.map(({ method, url }) => `${method} ${pathOf(url)}`));
    return requests.flatMap((logged): SeenRequest[] => {
      const { method, url, type, status, failure } = logged;
      const errors = this.hasErrors.get(logged);
      const seen = {
        method,
        url: base.local(this.masked(url)),
        status: errors === "unread" ? undefined : (status ?? (failure && failure !== CANCELLED ? 0 : undefined)),
        errors: errors === true || undefined,
        isCutOff: failure === CANCELLED,
        isBackground: type !== "document" && !told.has(`${method} ${pathOf(this.mask(url))}`),
      };
      if (base.isOwn(url)) return [{ ...seen, sent: this.sentBy(logged) }];
      // Of other sites, only whether their services answer is the app's concern.
      return type === "document" ? [] : [{ ...seen, url: pathOf(this.masked(url)), isForeign: true }];
    });
  }

  /** A heartbeat is known by being among the `idle` messages, which no action sent, with nothing but other numbers. */
  private messagesOf(messages: SocketMessage[], base: BaseUrl, idle: SocketMessage[]): SeenRequest[] {
    const beats = new Set(idle.map(({ text }) => withoutNumbers(text)));
    return messages.flatMap(({ url, text }): SeenRequest[] => {
      // Socket.IO puts a number before the JSON.
      const entries = entriesOfBody(text.replace(/^\d+(?=[[{])/, ""), "");
      if (entries.length === 0 && !hasLetter(text)) return [];
      const sent = entries.length > 0 ? this.fieldsOf(entries) : { message: this.sent("message", text) };
      const address = base.local(this.masked(pathOf(url)).replace(/^ws/, "http"));
      return [{ method: "WS", url: address, sent, isBackground: beats.has(withoutNumbers(text)) }];
    });
  }

  private sentBy({ request }: LoggedRequest): SentRequest["sent"] {
    const entries = entriesOfBody(request.postData() ?? "", request.headers()["content-type"] ?? "");
    return entries.length > 0 ? this.fieldsOf(entries) : undefined;
  }

  private fieldsOf(entries: Entry[]): SentRequest["sent"] {
    const fields = [...groupBy(entries, ({ name }) => name)].map(([name, all]) => {
      const values = all.map(({ value }) => this.sent(name, value));
      return [this.mask(name), values.length > 1 ? values : values[0]];
    });
    return Object.fromEntries(fields);
  }

  /** GraphQL answers 200 to an operation that has failed. https://spec.graphql.org/October2021/#sec-Errors */
  private async readErrors(logged: LoggedRequest, response: Response): Promise<void> {
    const isGraphql =
      /graphql/i.test(logged.url) ||
      /"query"\s*:\s*"(?:\s|\\n)*(?:query|mutation|\{)/.test(logged.request.postData() ?? "");
    if (!isGraphql || !response.headers()["content-type"]?.includes("json")) return;
    this.hasErrors.set(logged, "unread");
    // The body is gone if the page has left.
    const replies = [jsonIn(String((await responseBodyOf(response)) ?? "")) ?? []].flat() as { errors?: unknown[] }[];
    const hasErrors = replies.some((reply) => (reply?.errors?.length ?? 0) > 0);
    this.hasErrors.set(logged, hasErrors);
  }

  private measure(download: BrowserDownload): void {
    // The path is refused for a download that has failed.
    const size = download.path().then(async (path) => (await stat(path)).size);
    const entry: (typeof this.downloads)[number] = {
      name: download.suggestedFilename(),
      startedAt: performance.now(),
      ended: size.catch(() => 0).then((bytes) => void Object.assign(entry, { bytes })),
    };
    keep(this.downloads, entry);
  }
}
