// What a request's query and body say: their fields, and the operation that they choose.
import { type DocumentNode, GraphQLError, Kind, parseGraphql, type SelectionSetNode } from "../mining/parsers.js";
import type { Field } from "../protocol/result.js";

/** A leaf of a query or a body. `name` is its path, such as `order.items[].sku`. */
export interface Entry extends Field {
  value: string;
}

export interface GraphqlOperation {
  /** Such as `query GetUser`, or with no name `mutation addItem,pay`. */
  name: string;
  writes: boolean;
  /** Its name, and the fields at its first two levels. */
  words: string[];
}

/** Deeper data is a document, and no list of parameters. */
const DEEPEST_PATH = 12;
/** A multipart body's part: its name, its file's name, and its content. https://www.rfc-editor.org/rfc/rfc7578 */
export const PART =
  /; name="([^"\r\n]*)"(?:; filename="([^"\r\n]*)")?\r\n(?:[^\r\n]+\r\n)*\r\n(.*?)(?=\r\n--[\w'()+,./:=?-]{8,}(?:\r\n|$)|$)/gs;

const typeOfText = (value: string): Field["type"] =>
  /^-?(?:0|[1-9]\d{0,14})$/.test(value)
    ? "integer"
    : /^-?\d+\.\d+$/.test(value)
      ? "number"
      : /^(?:true|false)$/.test(value)
        ? "boolean"
        : "string";

const entriesOfForm = (form: URLSearchParams, place: Field["in"]): Entry[] =>
  [...form].map(([name, value]) => ({ name, in: place, type: typeOfText(value), value }));

export const entriesOfQuery = (url: string): Entry[] => entriesOfForm(new URL(url).searchParams, "query");

export function entriesOfBody(raw: string, mimeType: string): Entry[] {
  if (/^multipart\//i.test(mimeType))
    return [...raw.matchAll(PART)].map(([, name = "", file, value = ""]) =>
      file === undefined
        ? { name, in: "body", type: typeOfText(value), value }
        : { name, in: "body", type: "file", value: file },
    );
  if (/^application\/graphql(?:;|$)/i.test(mimeType))
    return [{ name: "query", in: "body", type: "string", value: raw }];
  const json = jsonIn(raw);
  if (json) return leavesOf(json, "", 0);
  return /^[\w.%[\]-]+=/.test(raw) || mimeType.includes("urlencoded")
    ? entriesOfForm(new URLSearchParams(raw), "body")
    : [];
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
  const leaf = (type: Field["type"], text = ""): Entry[] =>
    name === "" ? [] : [{ name, in: "body", type, value: text }];
  if (value === null) return leaf("null");
  if (typeof value === "number") return leaf(Number.isInteger(value) ? "integer" : "number", String(value));
  if (typeof value !== "object") return leaf(typeof value as "string" | "boolean", String(value));
  const members = Object.entries(value);
  if (members.length === 0 || depth === DEEPEST_PATH) return leaf(Array.isArray(value) ? "array" : "object");
  const pathTo = (key: string): string => (Array.isArray(value) ? `${name}[]` : name === "" ? key : `${name}.${key}`);
  return members.flatMap(([key, member]) => leavesOf(member, pathTo(key), depth + 1));
}

/** The operations of a GraphQL request or batch. One that was stored on the server is known by its name alone. */
export function graphqlOperationsIn(entries: Entry[]): GraphqlOperation[] {
  const valuesOf = (key: string): string[] =>
    entries.flatMap(({ name, value }) => (value && name.replace(/^\[\]\./, "") === key ? value : []));
  const chosen = valuesOf("operationName");
  const written = valuesOf("query").flatMap((text) => operationsOf(text));
  if (written.length === 0) return chosen.map((name) => ({ name, writes: true, words: [name] }));
  // A document may hold other operations than the one that is run.
  const run = written.filter(({ name }) => chosen.includes(name.split(" ")[1] ?? ""));
  return run.length >= valuesOf("query").length ? run : written;
}

function operationsOf(text: string): GraphqlOperation[] {
  let document: DocumentNode;
  try {
    document = parseGraphql(text, { noLocation: true });
  } catch (error) {
    if (error instanceof GraphQLError || error instanceof RangeError) return [];
    throw error;
  }
  const fragments = new Map(
    document.definitions.flatMap((one) =>
      one.kind === Kind.FRAGMENT_DEFINITION ? [[one.name.value, one.selectionSet]] : [],
    ),
  );
  const fieldsOf = (set: SelectionSetNode | undefined, levels: number, spread: string[] = []): string[] =>
    (levels === 0 ? [] : (set?.selections ?? [])).flatMap((one) => {
      if (one.kind === Kind.INLINE_FRAGMENT) return fieldsOf(one.selectionSet, levels, spread);
      const name = one.name.value;
      if (one.kind === Kind.FIELD) return [name, ...fieldsOf(one.selectionSet, levels - 1, spread)];
      return spread.includes(name) ? [] : fieldsOf(fragments.get(name), levels, [...spread, name]);
    });
  return document.definitions.flatMap((one) => {
    if (one.kind !== Kind.OPERATION_DEFINITION) return [];
    const name = `${one.operation} ${one.name?.value ?? fieldsOf(one.selectionSet, 1)}`;
    return {
      name,
      writes: one.operation === "mutation",
      words: [one.name?.value ?? "", ...fieldsOf(one.selectionSet, 2)],
    };
  });
}
