// Secrets that nobody has named, found by the shape of their value: tokens and card numbers.
import { says } from "../language/words.js";

/** What such a field, or the part of a path after such a word, holds names a record, however random it looks. */
const NAMES_RECORD =
  /(?:^|[-_.[])(?:ids?|uuid|guid|sha|commits?|blob|tree|ref|rev|before|after|cursor|etag|hash|v)\]?$|[a-z]Ids?$/;
/** In a random text the kind of character changes far more often than in words, even in camel case. */
const CHANGES_PER_CHARACTER = { mixedCase: 0.45, oneCase: 0.25 };
const SHORTEST_TOKEN = 20;
/** Issuers mark their keys so that scanners find them. */
const ISSUED = /^(?:gh[pousr]_|github_pat_|glpat-|[sr]k_(?:live|test)_|whsec_|xox[a-z]-|npm_|AIza|A[KS]IA[A-Z\d]{16}$)/;

export const JWT = /\beyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g;
/** An escape of a URL is no part of the word after it. */
const LONG_WORD = /%[\dA-F]{2}|[\w+-]{20,}(?:={1,2}(?!\w))?/g;
/** Base64 that stands alone. Anywhere else a slash parts a path. */
const WITH_SLASHES = /(?<![^\s"'=:])[A-Za-z\d+][A-Za-z\d+/]{31,}={0,2}(?![^\s"',.])/g;
const CARD = /(?<![\w.,-])(?:\d{14,16}|\d{4}([ +-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![\w-]|[.,]\d)/g;
/** The issuers' ranges, each with its length. One number in ten passes the check digit alone. */
const CARD_RANGES = /^(?:(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[0689]\d{12})$/;
/** The name that a value has in a query, in JSON or in a path. */
const NAME_BEFORE = /([\w.[\]-]+)(?:=|"\s*:\s*"|\/)$/;
const LONGEST_NAME = 40;
/** A build puts the digest of an asset in its name. */
const ASSET_ENDING = /^\.(?:chunk|min|bundle|m?js|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?)\b/;

/** Short words change the kind of character often too, as in `How-We-Grew-40-Kinds-Of-Kale`. */
function isSlug(value: string): boolean {
  const words = value.split(/[-_+.:/]/).filter((piece) => /^(?:[A-Z]?[a-z]+|[A-Z]+|\d+)$/.test(piece));
  return words.length > 2 && words.join("").length * 2 > value.length;
}

function isRandom(value: string): boolean {
  if (value.length < SHORTEST_TOKEN || !/\d/.test(value) || isSlug(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return /^[\da-f]{32,}$/i.test(value) && /[a-f]/i.test(value);
  const runs = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  if (/[a-z]/.test(value) && /[A-Z]/.test(value)) return runs >= value.length * CHANGES_PER_CHARACTER.mixedCase;
  return /^[a-z\d]{24,}$/i.test(value) && runs >= value.length * CHANGES_PER_CHARACTER.oneCase;
}

/** Whether a field holds a token: an issuer's key, 128 bits in hexadecimal, or 20 random characters. */
export function holdsToken(name: string, value: string): boolean {
  if (value.length < SHORTEST_TOKEN || !/^[\w+/=.:-]+$/.test(value)) return false;
  return ISSUED.test(value) || (!NAMES_RECORD.test(name) && [value, ...value.split(/[_-]/)].some(isRandom));
}

/** https://en.wikipedia.org/wiki/Luhn_algorithm */
export function isCardNumber(value: string): boolean {
  const digits = value.replace(/[ +-]/g, "");
  if (!CARD_RANGES.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return weighted.reduce((sum, one) => sum + (one > 9 ? one - 9 : one), 0) % 10 === 0;
}

interface ShapeContext {
  /** The field that holds the text. */
  name?: string;
  /** A shorter random part of a path is taken for the id of a record. */
  shortestInPath?: number;
}

/** Replaces each token and each card number in a text. */
export function replaceShapes(
  text: string,
  replace: (secret: string) => string,
  { name = "", shortestInPath = SHORTEST_TOKEN }: ShapeContext = {},
): string {
  const ifToken = (word: string, at: number, whole: string): string => {
    if (word.length < SHORTEST_TOKEN || (whole[at - 1] === "/" && word.length < shortestInPath)) return word;
    const own = at === 0 ? name : (NAME_BEFORE.exec(whole.slice(Math.max(0, at - LONGEST_NAME), at))?.[1] ?? "");
    return holdsToken(own, word) && !ASSET_ENDING.test(whole.slice(at + word.length)) ? replace(word) : word;
  };
  const isPath = (word: string): boolean => /(?:^|\/)[a-z]{3,}\//.test(word);
  return text
    .replace(JWT, (token) => replace(token))
    .replace(WITH_SLASHES, (word, at: number, whole: string) => (isPath(word) ? word : ifToken(word, at, whole)))
    .replace(LONG_WORD, ifToken)
    .replace(CARD, (number) => (isCardNumber(number) ? replace(number) : number));
}

export function shapesIn(text: string, context?: ShapeContext): string[] {
  const found: string[] = [];
  const note = (secret: string): string => {
    found.push(secret);
    return " ";
  };
  replaceShapes(text, note, context);
  return found;
}

/** The words of a text that could be a key or a password: letters with digits, and no address or date. */
export const codesIn = (text: string): string[] =>
  (text.match(/[!-~]{8,}/g) ?? [])
    .map((word) => word.replace(/^["'(<[]|["')>\]]?[.,;:]?$/g, ""))
    .filter((word) => word.length >= 8 && /\d/.test(word) && /[a-z]/i.test(word))
    .filter((word) => !/^\/|:\/\/|@[\w-]+\.[a-z]|^\d{4}-\d\d-\d\d|\*{4}|\{\{|…/i.test(word));

/** In a sentence about a password, a shorter word is more likely the name of a user. */
const SHORTEST_IN_SENTENCE = 16;

/** The secrets that a text announces in words, or that its `label` does if the text is only the value. */
export function announcedIn(text: string, label = ""): string[] {
  const codes = codesIn(text);
  if (codes.length === 0) return [];
  if (codes[0] === text.trim()) return says("secret", label) ? codes : [];
  if (!says("secret", text)) return [];
  const afterColon = new Set([...text.matchAll(/[:：]\s*(\S+)/g)].flatMap(([, word = ""]) => codesIn(word)));
  return codes.filter((code) => code.length >= SHORTEST_IN_SENTENCE || afterColon.has(code));
}
