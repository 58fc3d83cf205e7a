// The parts of the user's headers and logins that are masked wherever a page repeats them.
import { isSensitive } from "../../secrets/sensitive.js";

/** By their definition these hold a media type, a language or a site's name, which pages have for other reasons. */
const DESCRIPTIVE_HEADER =
  /^(?:accept(?:-encoding|-language)?|content-type|cache-control|origin|x-requested-with|x-forwarded-(?:for|host))$/i;
/** Masking a value that is shorter, or plain, would garble the page, and the gaps would give it away. */
const SHORTEST_MASKED = 6;
/** A short word, a date, a version or a site's address. */
const PLAIN_VALUE =
  /^(?:\p{L}\p{Ll}{0,10}|\p{Lu}{0,11}|\d{4}-\d\d-\d\d|v?\d{1,3}(?:\.\d{1,3})+|https?:\/\/[\w.:-]+\/?)$/u;

const isDistinctive = (value: string): boolean => value.length >= SHORTEST_MASKED && !PLAIN_VALUE.test(value);

const isCookie = (name: string): boolean => name.toLowerCase() === "cookie";

export function secretsOfHeader(name: string, value: string): string[] {
  if (DESCRIPTIVE_HEADER.test(name)) return [];
  // Under a name such as `X-Api-Key` even a word is a secret. Cookies hold settings too.
  const isKey = isSensitive(name) && !isCookie(name);
  return partsOf(name, value).filter((part) => isDistinctive(part) || (isKey && part.length >= SHORTEST_MASKED));
}

/** The password, and the login as HTTP Basic sends it. */
export function secretsOfLogin(login: { username: string; password: string } | undefined): string[] {
  if (!login) return [];
  return [login.password, Buffer.from(`${login.username}:${login.password}`).toString("base64")].filter(isDistinctive);
}

/** A server takes these headers apart, so a page may show a part alone. */
function partsOf(name: string, value: string): string[] {
  if (isCookie(name)) return value.split(";").map((cookie) => cookie.replace(/^[^=]*=/, "").trim());
  // https://www.rfc-editor.org/rfc/rfc9110#name-credentials
  const [, scheme, token] = /^([a-z-]+) +(\S+)$/i.exec(value) ?? [];
  if (token === undefined || token.length < SHORTEST_MASKED || !(isSensitive(name) || isDistinctive(token)))
    return [value];
  return /^basic$/i.test(scheme ?? "")
    ? [token, String(Buffer.from(token, "base64")).replace(/^[^:]*:?/, "")]
    : [token];
}
