// What gives a secret away that nobody has named: the name that it travels under, or its shape.
import { MASK } from "../model/element.js";

const SENSITIVE =
  /pass(?:word|wd|phrase|code)?$|password|pwd|secret|token|csrf|xsrf|authoriz|^auth$|cookie|session|^sid$|api[-_]?key|access[-_]?key|private[-_]?key|^key$|credential|signature|^sig$|^otp$|^jwt$|nonce$|sectok|sesskey|^pin$|^cv[cv]$|card[-_]?number|^iban$|^ssn$/i;
/** A shorter value, or a plain word such as a cookie's `english`, would garble the text in which it is masked. */
const LOOKS_SECRET = /^(?=.*[\d_.+/=-])(?![\d.]{1,9}$|https?:|\/)\S{8,}$/;
const IN_NESTED_URL = /(?<=%3F|%26)([\w.-]+)%3D([\w.~-]+)/gi;
/** Elsewhere in a path, a random text names a record. */
const IN_PATH =
  /(?<=\/(?:[\w-]*(?:reset|token|invit|verif|confirm|activat|share|magic|unsubscribe)[\w-]*)\/)[\w=.-]{20,}/gi;
const JWT = /\beyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g;

/** What such a field holds names a record, however random it looks. */
const NAMES_RECORD = /(?:^|[-_.[])(?:ids?|uuid|guid|sha|commit|ref|rev|before|after|cursor|etag|hash|v)\]?$|[a-z]Ids?$/;
/** In a random text the kind of character changes far more often than in words, even in camel case. */
const CHANGES_PER_CHARACTER = { mixedCase: 0.45, oneCase: 0.25 };

/** Also for a label, such as "API key". */
export const isSensitive = (name: string): boolean =>
  SENSITIVE.test(
    name
      .trim()
      .replace(/[\s*:]+$/, "")
      .replace(/\s+/g, "_"),
  );

/** Whether a field holds a token, to judge by the value's shape: 128 bits in hexadecimal, or 20 random characters. */
export function holdsToken(name: string, value: string): boolean {
  if (NAMES_RECORD.test(name) || !/^[\w+/=.:-]{20,}$/.test(value) || !/\d/.test(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return /^[\da-f]{32,}$/i.test(value) && /[a-f]/i.test(value);
  const runs = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  if (/[a-z]/.test(value) && /[A-Z]/.test(value)) return runs >= value.length * CHANGES_PER_CHARACTER.mixedCase;
  return /^[a-z\d]{24,}$/i.test(value) && runs >= value.length * CHANGES_PER_CHARACTER.oneCase;
}

export const looksSecret = (value: string): boolean => LOOKS_SECRET.test(value);

const unescapeQuery = (value: string): string => value.replace(/%(2[BF]|3[AD])/gi, decodeURIComponent);

/** Masks JSON web tokens, the parameters of a query that `isSecret` picks, and the login in a URL. */
export const maskByShape = (text: string, isSecret: (name: string, value: string) => boolean): string =>
  text
    .replace(JWT, MASK)
    .replace(IN_NESTED_URL, (pair, name: string, value: string) => (isSecret(name, value) ? `${name}%3D${MASK}` : pair))
    .replace(IN_PATH, (segment) => (holdsToken("", segment) ? MASK : segment))
    .replace(/(?<=[?&#;])([\w.%[\]-]+)=([^&#\s"]+)/g, (pair, name: string, value: string) =>
      isSecret(name, unescapeQuery(value)) ? `${name}=${MASK}` : pair,
    )
    .replace(/(?<=:\/\/)[^/\s@]+:[^/\s@]+@/g, `${MASK}@`);

/** A field of JSON, of a multipart form and of a plain one: what leads up to its value, its name, and its value. */
const FIELDS = [
  /("([\w.-]{1,100})"\s*:\s*")((?:[^"\\]|\\.)+)/g,
  /(; name="([^"\r\n]{1,100})"\r\n\r\n)([^\r]+)/g,
  /((?:^|&)([\w.%[\]-]{1,100})=)([^&\s]+)/g,
];

/** Masks the sensitive fields of a body, and leaves all else as it was sent. */
export const maskFields = (body: string): string =>
  FIELDS.reduce(
    (text, field) => text.replace(field, (all, lead: string, name: string) => (isSensitive(name) ? lead + MASK : all)),
    body,
  );
