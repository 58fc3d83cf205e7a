// Tells the part of an address that names a page or an endpoint from the part that is data.

import type { Entry } from "../../browser/network/payload.js";
import { CSRF_NAME } from "../../language/hints.js";
import { wordsIn } from "../../language/words.js";
import { graphqlOperationsIn } from "./graphql.js";
import { withoutData } from "./labels.js";

/** What the built-in planner types starts so, and comes back in the addresses of what it created. */
export const SAMPLE_WORD = "sample";
export const SAMPLE_PASSWORD = "Sample-pass-4821";
/** A sample's number has this many digits, so that no text of the app's own is taken for one. */
export const SAMPLE_DIGITS = 7;
const SAMPLES = new RegExp(`${SAMPLE_WORD}\\d{${SAMPLE_DIGITS}}(?!\\d)`, "gi");

export const samplesIn = (text: string): string[] => text.toLowerCase().match(SAMPLES) ?? [];

/** Whether a field holds one sample and no other words. It may be an email address or a URL. */
export const isSample = (text: string): boolean => samplesIn(text).length > 0 && !/\s/.test(text.trim());

const IDS = [
  // A token that the journal has masked.
  /^\*{8}$/,
  /^\d[\d.,:_T-]*$/,
  /^(?=.*\d)[\da-f-]{7,}$/i,
  /^(?=.*\d.*\d)(?=.*[a-z])[a-z\d]{16,}$/i,
  // A short number before words, as in `02-post-form`, only puts pages in order.
  /^[a-z]{1,12}[-_]\d{3,}$|^[1-9]\d{2,}-[a-z][\w-]*-[\w-]+$/i,
];
/** Each such file is a program of its own, whatever its name. */
const PROGRAM = /^\.(?:php|aspx?|jspx?|cgi|pl|cfm)$/;
const SAMPLE = new RegExp(`^${SAMPLE_WORD}\\d+`, "i");
/** Parameters whose value, when it is a word, chooses an operation; and those that choose a page. */
export const COMMAND = /^_{0,2}(?:action|act|do|op|operation|cmd|command|call|task|fn|func|function|intent|method)$/i;
const VIEW = /^(?:tab|view|page|p|section|screen|route|r|module|option|controller|mode|step|panel)$/i;
const WORD = /^[\w./:-]{1,80}$/;

export class Patterns {
  /** Names of records, each after the key of its position. */
  private readonly names = new Set<string>();
  private readonly positions = new Set<string>();

  /** From now on, `name` is the name of a record where it follows this part of a pattern. */
  learn(prefix: string, name: string): void {
    const position = positionAfter(prefix);
    this.positions.add(position);
    this.names.add(`${position}/${name}`);
  }

  /** Whether records have been found where an address has its last segment. */
  isAmongRecords(url: string): boolean {
    return this.positions.has(positionAfter(pathOf(this.page(url)).replace(/\/[^/]*$/, "")));
  }

  /** `https://shop.test/items/{id}?tab=reviews` */
  endpoint(url: string): string {
    const { protocol, host, pathname, search } = new URL(url);
    return this.folded(`${protocol}//${host}`, pathname + search);
  }

  /** The same, with a fragment that is used as a path. */
  page(url: string): string {
    const route = /#!?(\/.*)/.exec(url)?.[1];
    return route && route !== "/" ? this.folded(`${this.endpoint(url)}#`, route) : this.endpoint(url);
  }

  private folded(start: string, target: string): string {
    const [path = "", query] = target.replace(/;jsessionid=[^/?]*/i, "").split("?");
    let [pattern, parent] = [start, ""];
    const [, ...segments] = path.replace(/(?<=.)\/$/, "").split("/");
    for (const segment of segments) {
      const isName = [positionAfter(pattern), parent].some((position) => this.names.has(`${position}/${segment}`));
      pattern += `/${placeholderFor(segment, isName) ?? segment}`;
      parent = segment;
    }
    const routing = routingIn([...new URLSearchParams(query)]);
    return routing ? `${pattern}?${routing}` : pattern;
  }
}

/** Patterns that know no names of records. A lane does with these, as only the coordinator learns names. */
export const PLAIN = new Patterns();

/** A position is known by the word before it, so that `/api/fruit/fig` folds with `/fruit/fig`; after data, by the whole path. */
function positionAfter(prefix: string): string {
  const parent = prefix.slice(prefix.lastIndexOf("/") + 1);
  return parent.startsWith("{") || parent === "#" ? prefix : parent;
}

function placeholderFor(segment: string, isName = false): string | undefined {
  const [, stem = "", extension = ""] = /^(.*?)(\.[a-z]{2,5})?$/s.exec(segment) ?? [];
  if (isName || SAMPLE.test(stem)) return `{name}${extension}`;
  const isId = IDS.some((id) => id.test(stem)) || /^0(?:-0?)*$/.test(withoutData(stem));
  return isId && !PROGRAM.test(extension) ? `{id}${extension}` : undefined;
}

export const isId = (value: string): boolean => placeholderFor(value) !== undefined && !SAMPLE.test(value);

export interface RecordId {
  /** The segment before it, or its parameter. */
  name: string;
  value: string;
}

/** The parts of an address that name records. */
export function idsIn(url: string): RecordId[] {
  const { pathname, searchParams } = new URL(url);
  const inPath = pathname.split("/").map((segment, at, all) => [all[at - 1] ?? "", segment] as const);
  // A token in a query is as random as an id, and names nothing.
  const inQuery = [...searchParams].filter(([name]) => !CSRF_NAME.test(wordsIn(name)));
  return [...inPath, ...inQuery].flatMap(([name, value]) => (placeholderFor(value) ? { name, value } : []));
}

/** The same for the addresses of one record's page, however its lists are sorted or filtered. */
export function recordKeyOf(url: string): string {
  const { pathname, hash } = new URL(url);
  const ids = idsIn(url).flatMap(({ name, value }) => (isId(value) ? `${name}=${value}` : []));
  return [PLAIN.page(url), pathname.replace(/\/$/, ""), /^#!?(\/[^?]+)/.exec(hash)?.[1], ...ids.sort()].join(" ");
}

/** The fields that route, as a query. A button may put its command in its name, as in `do[save]`. */
function routingIn(fields: [name: string, value: string][], routes = [COMMAND, VIEW]): string {
  const pairs = fields.map(([name, value]) => {
    const [, key = "", command] = /^(\w+)\[([a-z]\w*)\]/i.exec(name) ?? [];
    return COMMAND.test(key) ? [key, command] : [name, value];
  });
  const routing = pairs.flatMap(([name = "", value = ""]) =>
    routes.some((names) => names.test(name)) && WORD.test(value) && !placeholderFor(value)
      ? String(new URLSearchParams([[name, value]]))
      : [],
  );
  return [...new Set(routing)].sort().join("&");
}

/** What tells requests to one address apart, besides their query: GraphQL operations, or fields of the body that route. */
export function operationsOf(entries: Entry[]): string[] {
  const graphql = graphqlOperationsIn(entries).map(({ name }) => name);
  if (graphql.length > 0) return [...new Set(graphql)];
  const fields = entries
    .filter((entry) => entry.in === "body")
    .map(({ name, value }): [string, string] => [name, value]);
  // Each call of a batch is an operation.
  const batch = fields.flatMap(
    ([name, value]) => (name.startsWith("[].") && routingIn([[name.slice(3), value]], [COMMAND])) || [],
  );
  if (batch.length > 0) return [...new Set(batch)];
  // Without a command, a field such as `mode` or `view` is as likely a setting that is being saved.
  return routingIn(fields, [COMMAND]) ? [routingIn(fields, [COMMAND, /^(?:page|module|controller)$/i])] : [];
}

/** A pattern without the query at its end. */
export const pathOf = (pattern: string): string => pattern.replace(/\?[^/]*$/, "");

/** The index of the one segment in which two patterns differ, if they differ in just one. */
export function differingSegment(a: string, b: string): number | undefined {
  const [left, right] = [pathOf(a).split("/"), pathOf(b).split("/")];
  const [index, second] = left.flatMap((segment, at) => (segment === right[at] ? [] : at));
  if (left.length !== right.length || index === undefined || second !== undefined) return undefined;
  const isPlain = [left[index], right[index]].every((segment) => segment && !/[?#]/.test(segment));
  return index > 2 && isPlain && a.slice(pathOf(a).length) === b.slice(pathOf(b).length) ? index : undefined;
}

/** Where a link leads, if that is another page and not a place on this one. */
export function destinationOf(href: string | undefined, base: string): string | undefined {
  if (!href || !/^(?:https?:|#!?\/)/.test(href) || !URL.canParse(href, base)) return undefined;
  return withoutAnchor(new URL(href, base).href);
}

export const withoutAnchor = (url: string): string => url.replace(/#(?!!?\/).*/s, "");
