// What gives a secret away that nobody has named: the name that it travels under, or its shape.
import { PASSWORD_MASK as MASK } from "../model/element.js";

const SENSITIVE =
  /pass(?:word|wd|phrase|code)?$|password|pwd|secret|token|csrf|xsrf|authoriz|^auth$|cookie|session|^sid$|api[-_]?key|access[-_]?key|private[-_]?key|^key$|credential|signature|^sig$|^otp$|^jwt$/i;
/** A shorter value, or a plain word such as a cookie's `english`, would garble the text in which it is masked. */
const LOOKS_SECRET = /^(?=.*[\d_.+/=-])(?![\d.]{1,9}$|https?:|\/)\S{8,}$/;
const JWT = /\beyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g;

export const isSensitive = (name: string): boolean => SENSITIVE.test(name);

export const looksSecret = (value: string): boolean => LOOKS_SECRET.test(value);

/** Masks JSON web tokens, sensitive parameters of a query, and the login in a URL. */
export const maskByShape = (text: string): string =>
  text
    .replace(JWT, MASK)
    .replace(/(?<=[?&#;])([\w.%[\]-]+)=[^&#\s"]+/g, (pair, name: string) =>
      isSensitive(name) ? `${name}=${MASK}` : pair,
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
