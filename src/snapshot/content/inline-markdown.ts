// One line of Markdown, in which the page's words stay words. https://spec.commonmark.org/0.31.2/#inlines
import { LONGEST_URL } from "../../model/content.js";
import { isRef } from "../refs/ref-history.js";
import { relativeTo } from "../style.js";
import { NOTICE, withRefsEscaped } from "../text/line-text.js";
import type { MarkedSpan } from "./spans.js";

/** An underscore inside a word, and an ampersand that starts no entity, mean nothing. */
const MARKUP = /[\\`*[\]<~|]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w{1,32};)|!$|(?<=cursor)=/gi;
const BLOCK_START = /^(?:\d{1,9}(?=[.)](?: |$))|page (?=")|(?=[#>+=-]))/;
const PUNCTUATION = /[\p{P}\p{S}]/u;

const escaped = (text: string): string => text.replace(MARKUP, "\\$&").replaceAll(NOTICE, NOTICE.replace(",", "\\,"));

/** More backticks than the code has in a row. */
export const fenceFor = (code: string, least: number): string =>
  "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Escapes what would begin a block, or a line of ours. */
export const asParagraph = (line: string): string => line.replace(BLOCK_START, "$&\\");

/** Empty for an address that holds data or a script. One of the origin of `base` is written as its path. */
function destinationOf(url: string, base: string): string {
  if (url.length > LONGEST_URL || /^(?:data|blob|javascript|vbscript):/i.test(url)) return "";
  return relativeTo(base, url)
    .replace(/[\s\p{Cc}<>[\]|\\`"]/gu, encodeURIComponent)
    .replace(/[()]|&(?=#?\w{1,32};)/g, "\\$&");
}

function bracketed(text: string, destination: string): string {
  return `[${text}${isRef(text) ? " " : ""}](${destination})`;
}

/** Puts something around a text, and leaves the spaces at its ends outside. */
function around(text: string, wrap: (inner: string) => string): string {
  const inner = text.trim();
  return inner === "" ? text : `${text.startsWith(" ") ? " " : ""}${wrap(inner)}${text.endsWith(" ") ? " " : ""}`;
}

function spanText({ text, kind, url = "", code, link }: MarkedSpan, base: string): string {
  if (kind === "check") return text;
  if (kind === "name" && !link) return "";
  const source = kind === "image" && destinationOf(url, base);
  if (source) return `!${bracketed(escaped(text), source)}`;
  if (!code) return escaped(text);
  return around(text, (inner) => {
    const fence = fenceFor(inner, 1);
    const pad = fence.length > 1 ? " " : "";
    return `${fence}${pad}${withRefsEscaped(inner)}${pad}${fence}`;
  });
}

/** Emphasis is left out where its signs would be read as text. https://spec.commonmark.org/0.31.2/#left-flanking-delimiter-run */
function styled(spans: MarkedSpan[], base: string): string {
  const texts = spans.map((span) => spanText(span, base));
  const fits = (inner = "", outer = " "): boolean =>
    inner === " " || outer === " " || (!/[*~]/.test(outer) && (!PUNCTUATION.test(inner) || PUNCTUATION.test(outer)));
  for (const [at, { strong, emphasis, struck }] of spans.entries()) {
    const signs = [strong && "**", emphasis && "*", struck && "~~"].filter(Boolean);
    const text = texts[at] as string;
    const [first, last] = struck && signs.length > 1 ? "~~" : [text[0], text.at(-1)];
    if (
      signs.length > 0 &&
      fits(text[0] === " " ? " " : first, texts[at - 1]?.at(-1)) &&
      fits(text.endsWith(" ") ? " " : last, texts[at + 1]?.[0])
    )
      texts[at] = around(text, (inner) => `${signs.join("")}${inner}${signs.toReversed().join("")}`);
  }
  return texts.join("");
}

/** The spans are masked and tidy. */
export function inlineMarkdown(spans: MarkedSpan[], base: string): string {
  const runs: MarkedSpan[][] = [];
  for (const [at, span] of spans.entries()) {
    const link =
      span.link ?? (span.text === " " && spans[at - 1]?.link === spans[at + 1]?.link ? spans[at - 1]?.link : undefined);
    if (at > 0 && runs.at(-1)?.[0]?.link === link) runs.at(-1)?.push(span);
    else runs.push([span]);
  }
  const texts = runs.map((run) => {
    const destination = destinationOf(run[0]?.link?.url ?? "", base);
    // An icon's name is a link's text only if the link has no other.
    const worded = run.filter(({ kind }) => kind !== "name");
    const text = styled(worded.some((span) => span.text.trim()) ? worded : run, base);
    return destination ? around(text, (inner) => bracketed(inner, destination)) : text;
  });
  return texts.join("").replace(/ {2,}/g, " ").trim();
}
