// The ways in which a page, a request or a script may write a secret.
import { literal } from "../model/fit.js";

/** A shorter text cannot be told from other text. */
export const SHORTEST_SECRET = 4;
/** The longest text that is cut before it is masked is a label. */
const LONGEST_START = 200;
/** What a field may put between the characters of a card's or a telephone's number. */
const SEPARATORS = "[\\s().-]{0,3}";

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const inForm = (text: string): string => String(new URLSearchParams({ "": text })).slice(1);
/** https://html.spec.whatwg.org/multipage/parsing.html#escapingString */
const inHtml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** As it is, and in a URL, a form, JSON and HTML. Stored journals name a spelling by its index, so add only at the end. */
export const spellingsOf = (value: string): string[] => [
  value,
  encodeURIComponent(value.toWellFormed()),
  inForm(value),
  inJson(value),
  inHtml(value),
  inHtml(value).replaceAll('"', "&quot;"),
];

/** The source of a pattern for a value's spellings, and for the value as a field formats it or a label cuts it short. */
export function loosePatternOf(value: string): string {
  const characters = [...value];
  const formatted = characters.filter((character) => !/[\s().-]/.test(character));
  const starts = characters
    .slice(SHORTEST_SECRET, SHORTEST_SECRET + LONGEST_START)
    .map((_, more) => characters.slice(0, SHORTEST_SECRET + more).join(""));
  const encoded = spellingsOf(value);
  // What a script gives is written as JSON once more.
  const written = [...new Set([...encoded.map(inJson), ...encoded])];
  return [
    ...written.map(literal),
    ...(formatted.length >= SHORTEST_SECRET ? [formatted.map(literal).join(SEPARATORS)] : []),
    ...starts.map((start) => `${literal(start.trimEnd())}(?=…)`),
  ].join("|");
}

/** Fewer characters of Base64 turn up by chance. */
const SHORTEST_IN_BASE64 = 5;

/**
 * What Base64 makes of a value wherever it stands in a longer text, as in `user:password`. Three bytes make four
 * characters, so there are three ways. The characters at each end that also hold bits of a neighbour are left out.
 */
export function base64CoresOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const cores = [0, 1, 2].map((lead) =>
    Buffer.concat([Buffer.alloc(lead), bytes])
      .toString("base64")
      .slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3)),
  );
  return cores
    .filter(({ length }) => length >= SHORTEST_IN_BASE64)
    .flatMap((core) => [core, encodeURIComponent(core), core.replaceAll("+", "-").replaceAll("/", "_")]);
}

/** A query's parameter as it stands after `?` and after `&`. */
export const parameterSpellingsOf = (name: string, value: string): string[] =>
  [inForm, (text: string) => encodeURIComponent(text.toWellFormed())].flatMap((encode) =>
    ["?", "&"].map((lead) => `${lead}${encode(name)}=${encode(value)}`),
  );
