// The fields of a request's query and body.
import {
  getMultipartBoundary,
  MultipartParseError,
  type MultipartPart,
  parseMultipart,
} from "@remix-run/multipart-parser";

/** A leaf of a query or a body. `name` is its path, such as `order.items[].sku`. */
export interface Entry {
  name: string;
  in: "query" | "body";
  type: "string" | "integer" | "number" | "boolean" | "null" | "array" | "object" | "file";
  value: string;
}

/** Deeper data is a document, and no list of parameters. */
const DEEPEST_PATH = 12;
/** The body is in memory already, so the parser's limits would only hide fields. */
const NO_LIMITS = { maxFileSize: Number.POSITIVE_INFINITY, maxParts: Number.POSITIVE_INFINITY };

const typeOfText = (value: string): Entry["type"] =>
  /^-?(?:0|[1-9]\d{0,14})$/.test(value)
    ? "integer"
    : /^-?\d+\.\d+$/.test(value)
      ? "number"
      : /^(?:true|false)$/.test(value)
        ? "boolean"
        : "string";

const entriesOfForm = (form: URLSearchParams, place: Entry["in"]): Entry[] =>
  [...form].map(([name, value]) => ({ name, in: place, type: typeOfText(value), value }));

export const entriesOfQuery = (url: string): Entry[] => entriesOfForm(new URL(url).searchParams, "query");

export function entriesOfBody(raw: string, mimeType: string): Entry[] {
  if (/^multipart\//i.test(mimeType))
    return partsOf(raw, mimeType).map(({ name = "", filename, text }) =>
      filename === undefined
        ? { name, in: "body", type: typeOfText(text), value: text }
        : { name, in: "body", type: "file", value: filename },
    );
  if (/^application\/graphql(?:;|$)/i.test(mimeType))
    return [{ name: "query", in: "body", type: "string", value: raw }];
  const json = jsonIn(raw);
  if (json) return leavesOf(json, "", 0);
  return /^[\w.%[\]-]+=/.test(raw) || mimeType.includes("urlencoded")
    ? entriesOfForm(new URLSearchParams(raw), "body")
    : [];
}

/** The parts of a multipart body (RFC 7578). Of a malformed body, those before the fault. */
function partsOf(raw: string, mimeType: string): MultipartPart[] {
  const [boundary, parts] = [getMultipartBoundary(mimeType), [] as MultipartPart[]];
  try {
    if (boundary) for (const part of parseMultipart(Buffer.from(raw), { boundary, ...NO_LIMITS })) parts.push(part);
  } catch (error) {
    if (!(error instanceof MultipartParseError)) throw error;
  }
  return parts;
}

/** A multipart body with other texts in its fields, and with its files empty. */
export function withPartsChanged(
  raw: string,
  mimeType: string,
  change: (name: string, text: string) => string,
): string {
  const delimiter = `--${getMultipartBoundary(mimeType)}`;
  const parts = partsOf(raw, mimeType).map(({ headers, name = "", filename, text }) => {
    const head = Object.entries(headers).map(([key, value]) => `${key}: ${value}`);
    return [delimiter, ...head, "", filename === undefined ? change(name, text) : ""];
  });
  return [...parts.flat(), `${delimiter}--`, ""].join("\r\n");
}

/** `fetch` calls a string plain text unless told otherwise, so JSON is known by its content. */
export function jsonIn(raw: string, reviver?: (name: string, value: unknown) => unknown): object | undefined {
  if (!/^\s*[[{]/.test(raw)) return undefined;
  try {
    return JSON.parse(raw, reviver);
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function leavesOf(value: unknown, name: string, depth: number): Entry[] {
  const leaf = (type: Entry["type"], text = ""): Entry[] =>
    name === "" ? [] : [{ name, in: "body", type, value: text }];
  if (value === null) return leaf("null");
  if (typeof value === "number") return leaf(Number.isInteger(value) ? "integer" : "number", String(value));
  if (typeof value !== "object") return leaf(typeof value as "string" | "boolean", String(value));
  const members = Object.entries(value);
  if (members.length === 0 || depth === DEEPEST_PATH) return leaf(Array.isArray(value) ? "array" : "object");
  const pathTo = (key: string): string => (Array.isArray(value) ? `${name}[]` : name === "" ? key : `${name}.${key}`);
  return members.flatMap(([key, member]) => leavesOf(member, pathTo(key), depth + 1));
}
