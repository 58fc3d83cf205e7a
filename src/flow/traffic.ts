// What one tab sends and downloads, from which each step gets its share.
import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import type { Download as BrowserDownload, Page, Response, WebSocket } from "playwright-core";
import { listen, type Unlisten } from "../browser/frames/listen.js";
import { type Entry, entriesOfBody, jsonIn } from "../browser/network/payload.js";
import { type LoggedRequest, RequestLog } from "../browser/network/request-log.js";
import { withoutNumbers } from "../effect/marks.js";
import type { SeenRequest, StepRecord } from "../effect/observation.js";
import { isTimezone } from "../language/zones.js";
import type { Download, SentRequest } from "../model/effect.js";
import type { Outcome } from "../model/outcome.js";
import { hasLetter } from "../model/words.js";
import { Masker } from "../secrets/masker.js";
import { groupBy } from "../snapshot/group-by.js";
import type { BaseUrl } from "./format/parameters.js";

/** Of each kind. A step is made into an effect long before so many more have come. */
const KEPT = 2000;
/** Longer than a text that is typed. A longer value is stored as its digest. */
const LONGEST_VALUE = 20_000;
const TYPES = /^(?:document|xhr|fetch)$/;
/** The page gave it up itself, as by going elsewhere. */
const CANCELLED = "net::ERR_ABORTED";

/** Times are those of `performance.now()`. */
export interface Window {
  start: number;
  end: number;
}

const keep = <T>(list: T[], one: T): void => void list.splice(0, list.push(one) - KEPT);
const pathOf = (url: string): string => url.replace(/[?#].*/s, "");

export class TabTraffic {
  private readonly requests: LoggedRequest[] = [];
  /** For each GraphQL request: whether its reply has errors, once that has been read. */
  private readonly hasErrors = new WeakMap<LoggedRequest, boolean | "unread">();
  private readonly messages: { startedAt: number; url: string; text: string; isOfAction?: boolean }[] = [];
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

  /** `caused` are the requests that the step's outcome has told, which leave the page's own polling out. */
  during(
    window: Window,
    base: BaseUrl,
    caused: Outcome["requests"],
  ): Required<Pick<StepRecord, "requests" | "downloads" | "address">> & Pick<StepRecord, "timezone"> {
    const isWithin = ({ startedAt }: { startedAt: number }): boolean =>
      startedAt >= window.start && startedAt < window.end;
    const told = new Set(caused.map(({ method, url }) => `${method} ${pathOf(url)}`));
    const requests = this.requests.filter(isWithin).flatMap((logged): SeenRequest[] => {
      const isBackground = logged.type !== "document" && !told.has(`${logged.method} ${pathOf(this.mask(logged.url))}`);
      if (base.isOwn(logged.url)) return [{ ...this.seen(logged, base), sent: this.sentBy(logged), isBackground }];
      // Of other sites, only whether their services answer is the app's concern.
      const url = pathOf(this.masked(logged.url));
      return logged.type === "document" ? [] : [{ ...this.seen(logged, base), url, isBackground, isForeign: true }];
    });
    const hasLoaded = this.requests.some((logged) => isWithin(logged) && logged.type === "document");
    const own = this.messages.filter(isWithin);
    for (const message of own) message.isOfAction = !hasLoaded;
    // A heartbeat is known by having been sent earlier with no action, with nothing but other numbers.
    const idle = this.messages.filter(({ startedAt, isOfAction }) => startedAt < window.start && !isOfAction);
    const beats = new Set(idle.map(({ text }) => withoutNumbers(text)));
    const messages = own.flatMap(({ url, text }): SeenRequest[] => {
      // Socket.IO puts a number before the JSON.
      const entries = entriesOfBody(text.replace(/^\d+(?=[[{])/, ""), "");
      if (entries.length === 0 && !hasLetter(text)) return [];
      const sent = entries.length > 0 ? this.fieldsOf(entries) : { message: this.sent("message", text) };
      const address = base.local(this.masked(pathOf(url)).replace(/^ws/, "http"));
      return [{ method: "WS", url: address, sent, isBackground: beats.has(withoutNumbers(text)) }];
    });
    return {
      requests: [...requests, ...messages],
      downloads: this.downloads.filter(isWithin).map(({ name, bytes }) => ({ name: this.mask(name), bytes })),
      address: (url) => base.local(this.masked(url)),
      timezone: this.timezone,
    };
  }

  /** A navigation may cut the question off, and the next page is then asked. */
  private async askTimezone(page: Page): Promise<void> {
    if (this.timezone) return;
    const zone = await page.evaluate<string>("Intl.DateTimeFormat().resolvedOptions().timeZone").catch(() => undefined);
    if (zone && isTimezone(zone)) this.timezone = zone;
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

  private seen(logged: LoggedRequest, base: BaseUrl): SeenRequest {
    const { method, url, status, failure } = logged;
    const errors = this.hasErrors.get(logged);
    return {
      method,
      url: base.local(this.masked(url)),
      status: errors === "unread" ? undefined : (status ?? (failure && failure !== CANCELLED ? 0 : undefined)),
      errors: errors === true || undefined,
      isCutOff: failure === CANCELLED,
    };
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
    const replies = [jsonIn(await response.text().catch(() => "")) ?? []].flat() as { errors?: unknown[] }[];
    this.hasErrors.set(
      logged,
      replies.some((reply) => (reply?.errors?.length ?? 0) > 0),
    );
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
