import { entriesOfBody, jsonIn, withPartsChanged } from "../../../browser/network/payload.js";
import { MASK } from "../../../model/element.js";
import type { Masker } from "../../../secrets/masker.js";
import { operationsOf } from "../../graph/patterns.js";
import type { Body } from "../../protocol/queue.js";

/** A longer body is a file or a document, and is left out of the record. */
const TEXT_KEPT = 20_000;
/** More paths are the keys of a map, and no parameters. */
const FIELDS_KEPT = 500;

export function bodyOf(raw: string | undefined, mimeType: string, masker: Masker): Body | undefined {
  if (!raw) return undefined;
  const entries = entriesOfBody(raw, mimeType);
  const byName = new Map(entries.map(({ value: _, ...field }) => [field.name, field]));
  const fields = [...byName.values()].slice(0, FIELDS_KEPT);
  const isJson = jsonIn(raw) !== undefined;
  const outermost = fields.map(({ name }) => (isJson ? name.replace(/^\[\]\.|[.[].*/g, "") : name));
  const text = entries.length > 0 ? masked(raw, mimeType, masker) : "";
  return {
    mimeType,
    names: [...new Set(outermost)].filter(Boolean),
    fields,
    operations: operationsOf(entries),
    text: text.length <= TEXT_KEPT ? text : "",
  };
}

/** A GraphQL document may have its values written into it. */
const maskedArguments = (query: string, masker: Masker): string =>
  query.replace(
    /(\w+)(\s*:\s*")((?:[^"\\]|\\.)*)"/g,
    (_, name: string, colon: string, value: string) => `${name}${colon}${masker.field(name, value)}"`,
  );

function masked(raw: string, mimeType: string, masker: Masker): string {
  if (/^multipart\//i.test(mimeType)) return withPartsChanged(raw, mimeType, (name, text) => masker.field(name, text));
  const json = jsonIn(raw, (name, value) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (masker.field(name, text) !== text) return MASK;
    return name === "query" && typeof value === "string" ? maskedArguments(value, masker) : value;
  });
  if (json) return JSON.stringify(json);
  if (mimeType.includes("graphql")) return maskedArguments(raw, masker);
  const form = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(raw)) form.append(name, masker.field(name, value));
  return String(form);
}
