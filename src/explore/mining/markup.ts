import { unescape as unescapeQuery } from "node:querystring";
import { looksLikeAddress, type Reference, referencesInText, type Source } from "./address.js";
import { referencesInJson } from "./data.js";
import { MarkupParser } from "./parsers.js";
import { referencesInScript } from "./script.js";
import { referencesInStyle } from "./style.js";

/** Attributes that hold one address, or several with spaces between, in HTML of any age and in SVG. */
const ONE_ADDRESS =
  /^(?:href|xlink:href|src|data|poster|background|cite|codebase|longdesc|lowsrc|dynsrc|manifest|icon|implementation|action)$/;
const ADDRESS_LIST = /^(?:ping|archive|profile)$/;
/** These say that the element's address is for another method than GET. */
const WRITES = /^(?:data-)?(?:hx-(?:post|put|patch|delete)|(?:turbo-)?(?:method|confirm))$/;
const OPENS_PAGE = /^(?:a|area|i?frame)$/;
/** Markup within a comment or an attribute, within markup. */
const DEEPEST_NESTING = 3;
const LABEL_LENGTH = 200;

export interface Markup {
  references: Reference[];
  /** The `href` of its `<base>`. */
  base?: string;
  /** Hidden fields and `<meta>` values, which may be tokens. */
  fields: [name: string, value: string][];
}

interface OpenElement {
  tag: string;
  type: string;
  names: string;
  references: Reference[];
  text: string;
}

export function readMarkup(html: string, source: Source = "markup", nesting = 0): Markup {
  const markup: Markup = { references: [], fields: [] };
  if (nesting > DEEPEST_NESTING) return markup;
  const add = (references: Reference[]): void => {
    for (const reference of references) markup.references.push(reference);
  };
  const nested = (inner: string, from = source): Reference[] => readMarkup(inner, from, nesting + 1).references;
  const open: OpenElement[] = [];
  /** The innermost open element that has an address, which the words inside it describe. */
  let labelled: OpenElement | undefined;
  let [prose, justClosed] = ["", ""];

  const parser = new MarkupParser({
    onprocessinginstruction: (_, doctype) => add(referencesInText(doctype, source)),
    oncomment(comment) {
      // `<!-- /sidebar -->` marks the end of an element.
      const marked = /^\s*\/(\w+)\s*$/.exec(comment)?.[1];
      if (marked && justClosed.includes(marked)) return;
      add(comment.includes("<") ? nested(comment, "comment") : referencesInText(comment, "comment"));
    },
    onopentag(tag, attributes) {
      const { type = "", name, value, content, href } = attributes;
      if (tag === "base") markup.base ??= href;
      if (name && (type.toLowerCase() === "hidden" || tag === "meta"))
        markup.fields.push([name, value ?? content ?? ""]);
      prose += " ";
      const names = `${tag} ${attributes.id} ${attributes.class}`;
      const element = { tag, type, names, references: referencesOf(tag, attributes, source, nested), text: "" };
      add(element.references);
      open.push(element);
      if (element.references.length > 0 && tag !== "img") labelled = element;
      const words = ["aria-label", "title", "alt", "class", "id"].map((key) => attributes[key] ?? "");
      if (labelled) labelled.text += ` ${words.join(" ")} `;
    },
    ontext(text) {
      const element = open.at(-1);
      if (element?.tag === "script" || element?.tag === "style") element.text += text;
      else if (labelled?.tag === "a") labelled.text += text;
      else prose += text;
    },
    onclosetag() {
      // A tag that the text ends in is closed without having been opened.
      const { tag, type = "", names = "", references = [], text = "" } = open.pop() ?? {};
      prose += " ";
      justClosed = `${justClosed.slice(-LABEL_LENGTH)} ${names}`;
      if (tag === "style") add(referencesInStyle(text));
      else if (tag === "script" && references.length === 0) add(referencesInBlock(text, type, nested));
      if (labelled?.references !== references) return;
      labelled = undefined;
      if (tag === "a" || tag === "area" || tag === "button")
        for (const reference of references) reference.label = text.replace(/\s+/g, " ").trim().slice(0, LABEL_LENGTH);
    },
  });
  parser.end(html);
  add(referencesInText(prose, "text"));
  return markup;
}

function referencesInBlock(text: string, type: string, nested: (html: string) => Reference[]): Reference[] {
  if (/json|importmap/i.test(type)) return referencesInJson(text);
  return /^$|script|module/i.test(type) ? referencesInScript(text, nested) : nested(text);
}

/** Handlers, and forms that the explorer can send, are left out: only their controls say whether they are safe. */
function referencesOf(
  tag: string,
  attributes: Record<string, string>,
  source: Source,
  nested: (html: string) => Reference[],
): Reference[] {
  const entries = Object.entries(attributes);
  if (
    tag === "base" ||
    (tag === "form" && source === "markup") ||
    entries.some(([name, value]) => WRITES.test(name) && !/^get$/i.test(value))
  )
    return [];
  const at = (href: string, isPage = false): Reference[] => [{ href: href.trim(), source, isPage }];
  return entries.flatMap(([name, value]): Reference[] => {
    if (name.startsWith("on") || name === "formaction" || name.startsWith("xmlns")) return [];
    if (name === "style") return referencesInStyle(value);
    if (/^data:(?:image\/svg|text\/html)/i.test(value)) return nested(textOfDataUrl(value));
    if (ONE_ADDRESS.test(name))
      return at(value, OPENS_PAGE.test(tag) && /^(?:href|src)$/.test(name) && !("download" in attributes));
    if (ADDRESS_LIST.test(name)) return value.split(/[\s,]+/).flatMap((href) => at(href));
    if (name.endsWith("srcset"))
      return value.split(/,\s+|(?<=\s\S+),/).flatMap((one) => at(one.trim().split(/\s/)[0] ?? ""));
    if (/<[a-z]/i.test(value)) return nested(value);
    if (name !== "content") return looksLikeAddress(value) ? at(value) : [];
    const refresh = /^refresh$/i.test(attributes["http-equiv"] ?? "") ? targetOfRefresh(value) : undefined;
    return refresh ? at(refresh, true) : referencesInText(value, source);
  });
}

/** https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps */
export const targetOfRefresh = (value: string): string | undefined =>
  /^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(value)?.[1];

function textOfDataUrl(url: string): string {
  const [head = "", data = ""] = url.split(/,(.*)/s);
  return head.endsWith(";base64") ? Buffer.from(data, "base64").toString() : unescapeQuery(data);
}
