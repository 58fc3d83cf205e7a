// Files that are gzipped themselves, as sitemaps may be: https://www.sitemaps.org/protocol.html#index
import { gunzipSync } from "node:zlib";

export type Unpacked = { text: string } | "too-long" | "broken";

/** A server calls all such files `application/gzip`, so the text itself must tell. */
const TYPES: [type: string, start: RegExp][] = [
  ["application/xml", /^\s*</],
  ["application/json", /^\s*[{[]/],
  ["text/plain", /^\s*https?:/],
];

export const typeOfUnpacked = (text: string): string | undefined => TYPES.find(([, start]) => start.test(text))?.[0];

/** Stops at `longest` bytes, as a small file can unpack to gigabytes. */
export function unpack(packed: Uint8Array, longest: number): Unpacked {
  try {
    return { text: gunzipSync(packed, { maxOutputLength: longest }).toString() };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") return "too-long";
    if (code?.startsWith("Z_")) return "broken";
    throw error;
  }
}
