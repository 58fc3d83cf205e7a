// The addresses that one response names, in its headers and in its body.
import { Parser as MarkupParser } from "htmlparser2";
import { looksLikeAddress, type MinedAddress, type Reference, referencesInText } from "./address.js";
import { referencesInJson, referencesInYaml } from "./data.js";
import { type MinedMarkup, readMarkup, targetOfRefresh } from "./markup.js";
import { referencesInScript } from "./script.js";
import { referencesInStyle } from "./style.js";

type BodyFormat = "html" | "script" | "style" | "json" | "yaml" | "xml" | "robots" | "text";

export interface MinedResponse {
  url: string;
  /** The page that asked for it. */
  pageUrl: string;
  headers: Record<string, string>;
  text: string;
}

const FORMATS: [BodyFormat, RegExp][] = [
  ["html", /html|svg/],
  ["script", /(?:java|ecma)script/],
  ["style", /css/],
  ["json", /json/],
  ["yaml", /yaml/],
  ["xml", /[/+]xml/],
  ["text", /^text\/plain/],
];

/** Nothing for a body that names no addresses, such as a picture or a stream of events. */
export function formatOf(url: string, contentType = ""): BodyFormat | undefined {
  const { pathname } = new URL(url);
  const format = FORMATS.find(([, types]) => types.test(contentType.toLowerCase()))?.[0];
  if (format === "html") return format;
  if (pathname === "/robots.txt") return "robots";
  return /\.ya?ml$/.test(pathname) ? "yaml" : format;
}

export function mine(response: MinedResponse): Pick<MinedMarkup, "fields"> & { addresses: MinedAddress[] } {
  const { url, pageUrl, headers, text } = response;
  const format = formatOf(url, headers["content-type"]);
  const markup = format === "html" ? readMarkup(text) : undefined;
  const references = markup?.references ?? referencesIn(text, format);
  // In a file of script, `./x` is a module of its sources, and any other path is the page's.
  const inBody = format === "script" ? references.filter(({ href }) => !href.startsWith(".")) : references;
  const base = format === "script" ? pageUrl : (URL.parse(markup?.base ?? "", url)?.href ?? url);
  // A `<base>` is itself relative to the document.
  const ofBase: Reference[] = markup?.base ? [{ href: markup.base, source: "markup" }] : [];
  const readings = inBody.flatMap((one) => readingsOf(one, markup?.base));
  const addresses = [...resolved([...ofBase, ...referencesInHeaders(headers)], url), ...resolved(readings, base)];
  return { addresses, fields: markup?.fields ?? [] };
}

/** No rule says what a path in words or in a script's string starts from. It may be the root, or where the app is mounted. */
function readingsOf(reference: Reference, mount: string | undefined): Reference[] {
  const { href, source } = reference;
  if (source !== "text" && source !== "script" && source !== "comment") return [reference];
  const fromRoot = href.startsWith(".") ? [href.replace(/^(?:\.{1,2}\/)+/, "/")] : [];
  const mounted = mount && /^\/[^/]/.test(href) ? [mount.replace(/\/$/, "") + href] : [];
  return [href, ...fromRoot, ...mounted].map((one) => ({ ...reference, href: one }));
}

function referencesIn(text: string, format: BodyFormat | undefined): Reference[] {
  if (format === "script") return referencesInScript(text, (html) => readMarkup(html).references);
  if (format === "style") return referencesInStyle(text);
  if (format === "json") return referencesInJson(text);
  if (format === "yaml") return referencesInYaml(text);
  if (format === "xml") return referencesInXml(text);
  return format === "robots" ? referencesInRobots(text) : referencesInText(text, "text");
}

function referencesInHeaders(headers: Record<string, string>): Reference[] {
  const { link = "", refresh = "", location, "content-location": other } = headers;
  const policy = headers["content-security-policy"] ?? "";
  const linked = [...link.matchAll(/<([^>]+)>/g)].map(([, href]) => href);
  const hrefs = [...linked, targetOfRefresh(refresh), location, other].filter((href) => href !== undefined);
  return [...hrefs.map((href): Reference => ({ href, source: "header" })), ...referencesInText(policy, "header")];
}

function resolved(references: Reference[], base: string): MinedAddress[] {
  return references.flatMap(({ href, ...rest }) => {
    const url = href === "" || href.startsWith("#") ? null : URL.parse(href, base);
    return url && /^https?:$/.test(url.protocol) ? { ...rest, url: url.href } : [];
  });
}

/** https://www.rfc-editor.org/rfc/rfc9309#section-2.2. Of a rule with a wildcard, the part before it is taken. */
function referencesInRobots(text: string): Reference[] {
  const rules = text.matchAll(/^[^\S\r\n]*(?:allow|disallow|sitemap)[^\S\r\n]*:[^\S\r\n]*([^\s#*$]+)/gim);
  return [...rules].map(([, href = ""]) => ({ href, source: "listing" }));
}

function referencesInXml(xml: string): Reference[] {
  const references: Reference[] = [];
  let [text, listsPages] = ["", false];
  const add = (href: string, isPage: boolean): void => {
    if (looksLikeAddress(href)) references.push({ href, source: "listing", isPage });
  };
  const handlers: ConstructorParameters<typeof MarkupParser>[0] = {
    onopentag(tag, attributes) {
      text = "";
      listsPages ||= tag === "urlset";
      for (const [name, value] of Object.entries(attributes)) if (!name.startsWith("xmlns")) add(value, false);
    },
    ontext(piece) {
      text += piece;
    },
    onclosetag(tag) {
      add(text.trim(), listsPages && tag === "loc");
      text = "";
    },
  };
  new MarkupParser(handlers, { xmlMode: true }).end(xml);
  return references;
}
