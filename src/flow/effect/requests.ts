import type { Page } from "playwright-core";
import { entriesOfBody } from "../../browser/network/payload.js";
import { type LoggedRequest, RequestLog } from "../../browser/network/request-log.js";
import type { Outcome } from "../../index.js";
import { MASK } from "../../model/element.js";
import { Masker } from "../../secrets/masker.js";
import type { ExpectedRequest } from "../format/format.js";
import type { BaseUrl } from "../format/parameters.js";

const KEPT = { requests: 300, fields: 40, characters: 120 };
const TYPES = /^(?:document|xhr|fetch)$/;
/** The page gave it up itself, as by going elsewhere. */
const CANCELLED = "net::ERR_ABORTED";

/** The requests of one tab, from which each step gets its own. */
export class StepRequests {
  private readonly log: RequestLog;
  /** It knows tokens by their names and shapes. */
  private readonly masker = Masker.strict();

  constructor(
    page: Page,
    private readonly mask: (text: string) => string,
  ) {
    this.log = new RequestLog(page, { kept: KEPT.requests });
  }

  /** With `told`, a GET counts only if it is among them, which leaves the page's polling out. */
  between(start: number, end: number, base: BaseUrl, told?: Outcome["requests"]): ExpectedRequest[] {
    const isOfStep = ({ startedAt, type, url, method }: LoggedRequest): boolean =>
      startedAt >= start &&
      startedAt < end &&
      TYPES.test(type) &&
      url.startsWith("http") &&
      base.isOwn(url) &&
      (!told || method !== "GET" || type === "document" || told.some((one) => one.url === this.mask(url)));
    return this.log.recent.filter(isOfStep).map((logged) => ({
      method: logged.method,
      url: base.local(this.mask(logged.url)).replace(/\?.*/s, ""),
      status: logged.status ?? (logged.failure && logged.failure !== CANCELLED ? 0 : undefined),
      sent: this.sentBy(logged),
    }));
  }

  /** Without the tokens in it. */
  address(url: string, base: BaseUrl): string {
    return base.local(this.masked(url));
  }

  masked(url: string): string {
    return this.masker.maskKnown(this.mask(url));
  }

  /** The value of a request's field, as an effect has it. */
  sent(name: string, value: string): string {
    const shown = this.mask(value.replaceAll("\r\n", "\n"));
    return value.length > KEPT.characters ? MASK : this.masker.field(name, shown);
  }

  dispose(): void {
    this.log.dispose();
  }

  private sentBy({ request }: LoggedRequest): ExpectedRequest["sent"] {
    const entries = entriesOfBody(request.postData() ?? "", request.headers()["content-type"] ?? "");
    const fields = entries.slice(0, KEPT.fields).map(({ name, value }) => [name, this.sent(name, value)]);
    return fields.length > 0 ? Object.fromEntries(fields) : undefined;
  }
}
