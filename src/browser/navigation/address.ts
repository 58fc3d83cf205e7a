import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { PagedeltaError } from "../../model/errors.js";

const SCHEMES = new Set(["http:", "https:", "file:", "about:", "data:"]);
const HAS_SCHEME = /^[a-z][a-z\d+.-]+:(?!\d+(?:[/?#]|$))/i;
const LOOKS_LIKE_PATH = /^(?:\.{0,2}[/\\]|~[/\\]|[a-z]:[/\\])|^[^/]*\.x?html?$/i;
/** Hosts that seldom have a certificate: this machine, an address in figures, and names with no domain. */
const PLAIN_HOST = /^(?:[^.]+|[\d.]+|\[.*\]|.*\.(?:localhost|local|test|internal))$/;

const malformed = (typed: string, cause: string): PagedeltaError =>
  new PagedeltaError("bad-input", `Cannot open ${JSON.stringify(typed)}: ${cause}.`);

/** The URL that someone means by `localhost:3000`, `example.org`, a file's path or a pasted address. A path starts at `folder`. */
export function urlOf(typed: string, folder = "."): string {
  const text = typed.trim().replace(/^<(.*)>$|^["“'](.*)["”']$/s, "$1$2");
  const path = resolve(folder, text.replace(/^~(?=[/\\])/, homedir()));
  if (text !== "" && existsSync(path) && statSync(path).isFile()) return pathToFileURL(path).href;
  if (LOOKS_LIKE_PATH.test(text) && !HAS_SCHEME.test(text) && !text.startsWith("//")) {
    throw malformed(typed, existsSync(path) ? "it is a folder, not a file" : "there is no such file");
  }

  const hasScheme = HAS_SCHEME.test(text);
  const absolute = hasScheme ? text : `http://${text.replace(/^\/\//, "").replace(/^(?=:\d)/, "localhost")}`;
  const url = URL.canParse(absolute) ? new URL(absolute) : undefined;
  if (!url || /[^\w.[\]:-]/.test(url.hostname) || /^https?\/\//i.test(text)) {
    throw malformed(typed, "it is neither a URL nor the path of a file");
  }
  if (!SCHEMES.has(url.protocol))
    throw malformed(typed, `${url.protocol} is not a scheme of web pages; use http: or https:`);
  const isSecure = url.port === "443" || (!/^[^/]*:\d/.test(text) && !PLAIN_HOST.test(url.hostname));
  if (!hasScheme && isSecure) url.protocol = "https:";
  return url.href;
}
