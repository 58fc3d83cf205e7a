// Files that list a site's addresses: robots.txt, sitemaps and feeds.

import { Parser as MarkupParser } from "htmlparser2";
import { looksLikeAddress, type Reference } from "./address.js";

/** https://www.rfc-editor.org/rfc/rfc9309#section-2.2. Of a rule with a wildcard, the part before it is taken. */
export function referencesInRobots(text: string): Reference[] {
  const rules = text.matchAll(/^[^\S\r\n]*(?:allow|disallow|sitemap)[^\S\r\n]*:[^\S\r\n]*([^\s#*$]+)/gim);
  return [...rules].map(([, href = ""]) => ({ href, source: "listing" }));
}

export function referencesInXml(xml: string): Reference[] {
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
