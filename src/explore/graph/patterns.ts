// Tells the part of an address that names a page or an endpoint from the part that is data.
import { withoutData } from "./labels.js";

/** What the built-in planner types starts so, and comes back in the addresses of what it created. */
export const SAMPLE_WORD = "sample";
export const SAMPLE_PASSWORD = "Sample-pass-4821";

const IDS = [
  // A token that the journal has masked.
  /^\*{8}$/,
  /^\d[\d.,:_T-]*$/,
  /^(?=.*\d)[\da-f-]{7,}$/i,
  /^(?=.*\d.*\d)(?=.*[a-z])\w{16,}$/i,
  /^[a-z]{1,12}[-_]\d{3,}$|^\d+-[a-z][\w-]*-[\w-]+$/i,
];
const SAMPLE = new RegExp(`^${SAMPLE_WORD}\\d+`, "i");
/** Parameters whose value, when it is a word, chooses a page or an operation. */
const ROUTING = /^(?:tab|view|page|p|action|do|op|cmd|section|screen|route|r|module|controller|mode|step|panel)$/i;

export class Patterns {
  private readonly names = new Set<string>();

  /** From now on this segment is the name of a record, wherever it stands. */
  learn(segment: string): void {
    this.names.add(segment);
  }

  /** `https://shop.test/items/{id}?tab=reviews` */
  endpoint(url: string): string {
    const { protocol, host, pathname, search } = new URL(url);
    return `${protocol}//${host}${this.part(pathname + search)}`;
  }

  /** The same, with a fragment that is used as a path. */
  page(url: string): string {
    const route = /#!?(\/.*)/.exec(url)?.[1];
    return this.endpoint(url) + (route && route !== "/" ? `#${this.part(route)}` : "");
  }

  private part(target: string): string {
    const [path = "", query] = target.replace(/;jsessionid=[^/?]*/i, "").split("?");
    const segments = path.replace(/(?<=.)\/$/, "").split("/");
    const routing = [...new URLSearchParams(query)].filter(
      ([name, value]) => ROUTING.test(name) && value && this.segment(value) === value,
    );
    return (
      segments.map((segment) => this.segment(segment)).join("/") +
      (routing.length > 0 ? `?${new URLSearchParams(routing.sort())}` : "")
    );
  }

  private segment(segment: string): string {
    const [, stem = "", extension = ""] = /^(.*?)(\.[a-z]{2,5})?$/s.exec(segment) ?? [];
    if (this.names.has(segment) || SAMPLE.test(stem)) return `{name}${extension}`;
    const isId = IDS.some((id) => id.test(stem)) || /^0(?:-0?)*$/.test(withoutData(stem));
    return isId ? `{id}${extension}` : segment;
  }
}

/** The two segments in which two patterns differ, if they differ in just one. */
export function differingSegments(a: string, b: string): [string, string] | undefined {
  const [left, right] = [a.split("/"), b.split("/")];
  const pairs = left
    .map((segment, index): [string, string] => [segment, right[index] ?? ""])
    .filter(([x, y]) => x !== y);
  return left.length === right.length &&
    pairs.length === 1 &&
    !/[?#]|^$/.test(pairs[0]?.[1] ?? "") &&
    pairs[0]?.[0] !== ""
    ? pairs[0]
    : undefined;
}

/** Where a link leads, if that is another page and not a place on this one. */
export function destinationOf(href: string | undefined, base: string): string | undefined {
  if (!href || !/^(?:https?:|#!?\/)/.test(href) || !URL.canParse(href, base)) return undefined;
  return withoutAnchor(new URL(href, base).href);
}

export const withoutAnchor = (url: string): string => url.replace(/#(?!!?\/).*/s, "");
