import type { Masker } from "../../internal.js";
import type { Body } from "../protocol/queue.js";

/** A longer body is a file or a document, and is left out of the record. */
const TEXT_KEPT = 20_000;

export function bodyOf(raw: string | null, mimeType: string, masker: Masker): Body | undefined {
  if (!raw) return undefined;
  const body = (names: string[], text = ""): Body => ({
    mimeType,
    names: [...new Set(names)],
    text: text.length <= TEXT_KEPT ? text : "",
  });
  if (mimeType.startsWith("multipart/"))
    return body([...raw.matchAll(/; name="([^"]*)"/g)].map(([, name = ""]) => name));
  // `fetch` calls a string plain text unless told otherwise, so JSON is known by its content.
  const json = maskedJson(raw, masker);
  if (json) return body(Object.keys((Array.isArray(json) ? json[0] : json) ?? {}), JSON.stringify(json));
  if (!mimeType.includes("urlencoded")) return body([]);
  const fields = [...new URLSearchParams(raw)].map(([name, value]): [string, string] => [
    name,
    masker.field(name, value),
  ]);
  return body(
    fields.map(([name]) => name),
    String(new URLSearchParams(fields)),
  );
}

function maskedJson(raw: string, masker: Masker): object | undefined {
  if (!/^\s*(?:\[\s*)?\{/.test(raw)) return undefined;
  try {
    return JSON.parse(raw, (name, value: unknown) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      const masked = masker.field(name, text);
      return masked === text ? value : masked;
    });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
