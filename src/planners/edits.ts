// What a form of a disposable app changes of the values that it holds, to learn whether each is saved.
import { takesText } from "../explore/graph/forms.js";
import { isPassword, labelOf } from "../explore/graph/labels.js";
import type { Control } from "../index.js";
import { ACCOUNT_FIELD, VITAL_FIELD } from "../language/field-hints.js";
import { wordsIn } from "../language/words.js";
import { codeWordsOf, WHOLE_NUMBER } from "./values.js";

/** No address, path, key or formula. A full stop counts only at the end of a sentence. */
const PLAIN_WORDS = /^(?=.*\p{L})(?:[\p{L}\p{M}\p{N}\s,!?'’()、。！？-]|\.(?!\S))+$/su;
/** As a setting, such a value may name a theme, a folder or a file mode. */
const NAME_IN_CODE = /^(?:[a-z][a-z\d-]*|[A-Z]+|0\d+)$/;

const wordsOf = (field: Control): string =>
  wordsIn(`${codeWordsOf(field)} ${field.autocomplete ?? ""} ${labelOf(field)}`);

export const isVital = (field: Control): boolean => VITAL_FIELD.test(wordsOf(field));

export const holdsWords = ({ value = "" }: Control): boolean => PLAIN_WORDS.test(value);

/**
 * The fields that hold plain words or a number, and a record's longer text, which may have markup. An account's form has
 * none: its names may be what signs in.
 */
export function editableTextsIn(fields: Control[], isOfRecord: boolean): Control[] {
  if (fields.some(isPassword)) return [];
  return fields.filter((field) => {
    const { role, tag, type = "text", value = "", constraints } = field;
    const isText = role === "textbox" && /^text(?:area)?$/.test(type) && !constraints?.pattern;
    const isProse = holdsWords(field) || (isOfRecord && tag === "textarea" && value !== "");
    const isPlain = type === "number" ? value !== "" : isText && (isProse || WHOLE_NUMBER.test(value));
    return isPlain && !isVital(field) && (isOfRecord || !NAME_IN_CODE.test(value));
  });
}

const namesAccount = (field: Control): boolean =>
  field.type === "email" || (takesText(field) && ACCOUNT_FIELD.test(wordsOf(field)));

/** A record's selects and checkboxes. A form that names an account has none, as one of them may be what keeps that account open. */
export function editableChoicesIn(fields: Control[]): Control[] {
  if (fields.some((field) => isPassword(field) || namesAccount(field))) return [];
  return fields.filter((field) => (field.tag === "select" || field.role === "checkbox") && !isVital(field));
}
