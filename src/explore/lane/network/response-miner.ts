import type { Response } from "playwright-core";
import type { OriginList } from "../../../browser/navigation/origins.js";
import type { LoggedRequest } from "../../../browser/network/request-log.js";
import { responseBodyOf } from "../../../browser/network/response-body.js";
import { within } from "../../../browser/time-limit.js";
import type { Masker } from "../../../secrets/masker.js";
import { withoutAnchor } from "../../graph/patterns.js";
import type { MinedAddress } from "../../mining/address.js";
import { formatOf, type MinedResponse, mine } from "../../mining/response.js";
import type { RunConfig } from "../../protocol/queue.js";
import type { CurrentJob } from "../current-job.js";

/** A sitemap may have 50 MB, but parsing a larger script would hold the lane up for many seconds. */
export const LONGEST_BODY = 12_000_000;
const READING_MS = 3000;

/** Reads each response of the app once for each role, and reports the addresses in it. */
export class ResponseMiner {
  private readonly reading = new Set<Promise<unknown>>();
  private found: MinedAddress[] = [];
  /** Each with its role: what has been read, and what has been asked for or reported. */
  private readonly read = new Set<string>();
  private readonly known = new Set<string>();

  constructor(
    private readonly job: CurrentJob,
    private readonly masker: Masker,
    private readonly origins: OriginList,
    readonly config: Pick<RunConfig, "isCompared" | "skipsMining">,
  ) {}

  /** What the browser fetches by itself need not be fetched again. */
  noteRequest({ url, type }: LoggedRequest): void {
    if (type !== "document") this.known.add(`${this.job.role} ${url}`);
  }

  /** Call it when the body has come. */
  readLater({ url, method }: LoggedRequest, response: Response, pageUrl: string): void {
    const key = `${this.job.role} ${url}`;
    if (!this.origins.has(url) || (method === "GET" && this.read.has(key)) || response.status() >= 500) return;
    // An address that leads a stranger to the sign-in has another page for a user.
    if (!this.job.situation.isSignedOut) this.read.add(key);
    const { location, ...others } = response.headers();
    // The browser has followed a redirect itself.
    const headers = location && response.status() < 300 ? { ...others, location } : others;
    const body = formatOf(url, headers["content-type"]) ? responseBodyOf(response) : Promise.resolve("");
    const done = body.then((content) => {
      // A prefetched page has its body only when it is opened.
      if (content === undefined) this.read.delete(key);
      this.add({ url, pageUrl, headers, text: String(content ?? "") });
    });
    this.reading.add(done);
    // A read that failed stays, so that `take` throws its error.
    done.then(() => this.reading.delete(done)).catch(() => {});
  }

  add(response: MinedResponse): void {
    const { isCompared, skipsMining } = this.config;
    const format = formatOf(response.url, response.headers["content-type"]);
    const isTooLong = response.text.length > LONGEST_BODY;
    if (isTooLong) this.job.report.notes.push(`${response.url} is over ${LONGEST_BODY / 1e6} MB, and was not mined.`);
    else if (isCompared && format === "script") this.job.report.sources.scripts.push(response.text);
    // Markup is read in any case, as its hidden fields may be secrets.
    if (skipsMining && format !== "html") return;
    const { addresses, fields } = mine(isTooLong ? { ...response, text: "" } : response);
    for (const [name, value] of fields) this.masker.field(name, value);
    if (!skipsMining) for (const address of addresses) this.found.push(address);
  }

  async take(): Promise<MinedAddress[]> {
    await within(READING_MS, Promise.all(this.reading));
    const { found } = this;
    this.found = [];
    return found.filter(({ url, isPage }) => {
      const key = `${this.job.role} ${withoutAnchor(url)}${isPage ? " page" : ""}`;
      // An address with a token in it acts, and only a control says how.
      if (this.known.has(key) || !this.origins.has(url) || this.masker.hasToken(url)) return false;
      this.known.add(key);
      return true;
    });
  }
}
