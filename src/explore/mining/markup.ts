import { unescape as unescapeQuery } from "node:querystring";
import { Parser as MarkupParser } from "htmlparser2";
import { looksLikeAddress, type Reference, referencesInText, type Source } from "./address.js";
import { referencesInJson } from "./data.js";
import { referencesInScript } from "./script.js";
import { referencesInStyle } from "./style.js";

/** Attributes that hold one address, or several with spaces between, in HTML of any age and in SVG. */
const ONE_ADDRESS =
  /^(?:href|xlink:href|src|data|poster|background|cite|codebase|longdesc|lowsrc|dynsrc|manifest|icon|implementation|action)$/;
const ADDRESS_LIST = /^(?:ping|archive|profile)$/;
/** These name the method of the element's request, as `method`, `data-turbo-method` and `hx-delete` do. */
const METHOD = /method$|(?:^|-)hx-(?:post|put|patch|delete)$/;
/** Handlers of a click or a submit, in plain HTML and in the templates of Vue, Alpine, Angular, Livewire and Stimulus. */
const HANDLER = /(?:^|on|[-:@(])(?:click|mouse(?:down|up)|pointer(?:down|up)|submit)\b|^(?:data-action|data-remote|_)$/;
/** The browser asks for these by itself, with no click. */
const LOADED = /^(?:src|srcset|srcdoc|poster|background|style)$/;
const OPENS_PAGE = /^(?:a|area|i?frame)$/;
/** Markup within a comment or an attribute, within markup. */
const DEEPEST_NESTING = 3;
const LABEL_LENGTH = 200;

export interface MinedMarkup {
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
  /** It asks for a confirmation, or lies in an element that does. */
  isConfirmed: boolean;
  references: Reference[];
  text: string;
}

export function readMarkup(html: string, source: Source = "markup", nesting = 0): MinedMarkup {
  const markup: MinedMarkup = { references: [], fields: [] };
  if (nesting > DEEPEST_NESTING) return markup;
  const add = (references: Reference[]): void => {
    for (const reference of references) markup.references.push(reference);
  };
  const nested = (inner: string, from = source): Reference[] => readMarkup(inner, from, nesting + 1).references;
  const open: OpenElement[] = [];
  /** The innermost open element that has an address, which the words inside it describe. */
  let labelled: OpenElement | undefined;
  let [prose, justClosed] = ["", ""];
  /** To fetch one of these would skip the script or the confirmation before it, wherever else the page names it. */
  const takenOver = new Set<string>();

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
      const isConfirmed = (open.at(-1)?.isConfirmed ?? false) || asksToConfirm(attributes);
      const isTakenOver = isConfirmed || takesOverClick(attributes);
      const references = Object.keys(attributes).flatMap((key) => {
        const found = referencesOf(tag, key, attributes, source, nested);
        if (isTakenOver && !LOADED.test(key)) for (const { href } of found) takenOver.add(href);
        return found;
      });
      // A click on a button within a link or a form is a click on that too.
      if (isTakenOver && (labelled?.tag === "a" || labelled?.tag === "form"))
        for (const { href } of labelled.references.splice(0)) takenOver.add(href);
      const element = { tag, type, names, isConfirmed, references, text: "" };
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
  return { ...markup, references: markup.references.filter(({ href }) => !takenOver.has(href)) };
}

/** As `data-confirm`, `hx-confirm` and `onclick="return confirm()"`, which also hold for the elements within. */
export const asksToConfirm = (attributes: Record<string, string>): boolean =>
  Object.entries(attributes).some(([name, value]) =>
    HANDLER.test(name) ? /confirm/i.test(value) : name.endsWith("confirm"),
  );

const takesOverClick = (attributes: Record<string, string>): boolean =>
  Object.entries(attributes).some(([name, value]) => {
    if (METHOD.test(name)) return !/^get$/i.test(value);
    // As in `data-confirm-text`, `class="js-confirm"` and `data-toggle="confirmation"`.
    return HANDLER.test(name) || /confirm(?!ed)/i.test(/^class$|-toggle$/.test(name) ? value : name);
  });

function referencesInBlock(text: string, type: string, nested: (html: string) => Reference[]): Reference[] {
  if (/json|importmap/i.test(type)) return referencesInJson(text);
  return /^$|script|module/i.test(type) ? referencesInScript(text, nested) : nested(text);
}

/** The addresses in one attribute. Handlers, and forms that the explorer can send, are left to their controls. */
function referencesOf(
  tag: string,
  name: string,
  attributes: Record<string, string>,
  source: Source,
  nested: (html: string) => Reference[],
): Reference[] {
  if (tag === "base" || (tag === "form" && source === "markup")) return [];
  const at = (href: string, isPage = false): Reference[] => [{ href: href.trim(), source, isPage }];
  const value = attributes[name] ?? "";
  if (name.startsWith("on") || HANDLER.test(name) || name === "formaction" || name.startsWith("xmlns")) return [];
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
}

/** https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps */
export const targetOfRefresh = (value: string): string | undefined =>
  /^\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(value)?.[1];

function textOfDataUrl(url: string): string {
  const [head = "", data = ""] = url.split(/,(.*)/s);
  return head.endsWith(";base64") ? Buffer.from(data, "base64").toString() : unescapeQuery(data);
}
