// Finds the fields of a sign-in by their form, their type and their `autocomplete`. Words never choose where a password goes.
import type { Control } from "../../../index.js";
import { says } from "../../../language/words.js";
import { actsAsButton, type Form, formsOf, takesText } from "../../graph/forms.js";
import { isPassword, labelOf, means, signsIn, takesCode } from "../../graph/labels.js";

/** A user's name, a password, and perhaps a company or a domain. */
const MOST_FIELDS = 4;
const RANKS = { newPassword: 1, moreFields: 2, userAndPassword: 3, currentPassword: 4 };
const CODE_LENGTH = { least: 4, most: 10 };
/** A page that asks for a code has little else: a button, and links to send it again or to go back. */
export const CODE_PAGE_CONTROLS = 12;

export const textFieldsOf = ({ fields }: Form): Control[] =>
  fields.filter((field) => (takesText(field) || isPassword(field)) && field.enabled && !field.readonly);

const completes = (token: string) => (field: Control) => field.autocomplete?.split(/\s+/).includes(token) === true;

const searches = ({ role, landmarks }: Control): boolean => role === "searchbox" || landmarks.includes("search");

/** The surest first. */
const USER_SIGNS: ((field: Control) => boolean)[] = [
  completes("username"),
  completes("email"),
  ({ type }) => type === "email",
  (field) => means("user", field) || says("user", field.name ?? ""),
];

/**
 * The forms with one password field that may sign in: those whose markup fits best, and those whose button says so.
 * Several are given if these disagree, or if nothing tells them apart.
 */
export function signInFormsIn(controls: Control[]): Form[] {
  const forms = formsOf(controls).filter((form) => rankOf(form) > 0);
  const best = Math.max(...forms.map(rankOf));
  const isNamed = ({ senders }: Form): boolean => senders.some(signsIn);
  // Sign-in forms say `new-password` too, to switch autofill off, so such a form needs a button that signs in.
  const mayRegister = (form: Form): boolean =>
    best === RANKS.newPassword ||
    (best !== RANKS.currentPassword && form.senders.some((one) => means("registers", one)));
  const likeliest = forms.filter((form) => rankOf(form) === best || isNamed(form));
  return likeliest.every((form) => !isNamed(form) && mayRegister(form)) ? [] : likeliest;
}

function rankOf(form: Form): number {
  const fields = textFieldsOf(form);
  const [password, second] = fields.filter(isPassword);
  if (!password || second || fields.length > MOST_FIELDS) return 0;
  if (completes("current-password")(password)) return RANKS.currentPassword;
  if (completes("new-password")(password)) return RANKS.newPassword;
  return fields.length <= 2 ? RANKS.userAndPassword : RANKS.moreFields;
}

/** The first page of a sign-in that asks for the password on a second. */
export function userFormIn(controls: Control[]): Form | undefined {
  const forms = formsOf(controls).filter(
    (form) => textFieldsOf(form).some((one) => !searches(one)) && !form.fields.some(isPassword),
  );
  const plain = forms.filter((form) => textFieldsOf(form).length === 1);
  const forUsers = plain.filter((form) => textFieldsOf(form).some((field) => USER_SIGNS.some((sign) => sign(field))));
  return (
    forms.find(({ fields }) => fields.some(completes("username"))) ??
    forms.find(({ senders }) => senders.some(signsIn)) ??
    [forUsers, plain].find(({ length }) => length === 1)?.[0]
  );
}

export function userFieldOf(candidates: Control[]): Control | undefined {
  const empty = candidates.filter(({ value }) => !value);
  const signed = USER_SIGNS.map((test) => candidates.find(test)).find(Boolean);
  return signed ?? empty.find(({ required }) => required) ?? empty[0] ?? candidates[0];
}

/** A link or a button that may lead to the sign-in form. */
export function offerIn(controls: Control[]): Control | undefined {
  const partsOf = ({ href = "" }: Control): string[] => href.split(/[/?=&.]/).slice(3);
  const named = controls.find((control) => signsIn(control) && !control.submits);
  return named ?? controls.find((control) => partsOf(control).some((part) => says("signsIn", part)));
}

/** The field for a one-time code, or the boxes for its digits. */
export function codeFieldsIn(controls: Control[]): Control[] {
  const fields = controls.filter((field) => takesText(field) && field.enabled && !searches(field));
  const boxes = fields.filter(({ constraints }) => constraints?.maxlength === "1");
  if (boxes.length >= CODE_LENGTH.least) return boxes;
  const isShort = ({ constraints }: Control): boolean =>
    Number(constraints?.maxlength) >= CODE_LENGTH.least && Number(constraints?.maxlength) <= CODE_LENGTH.most;
  const isAlone = fields.length === 1 && controls.length <= CODE_PAGE_CONTROLS;
  const field =
    fields.find(completes("one-time-code")) ?? fields.find((one) => isAlone && (takesCode(one, true) || isShort(one)));
  return field ? [field] : [];
}

/** The buttons that may take away a notice over `target`, the least binding first. */
export function answersToNotice(target: Control | undefined, controls: Control[]): Control[] {
  const isInForm = ({ form }: Control): boolean => form !== undefined && form === target?.form;
  const buttons = controls.filter(
    (one) => actsAsButton(one) && labelOf(one) && one.ref !== target?.ref && !isInForm(one),
  );
  const meaning = (["declines", "goesBack", "agrees"] as const).flatMap((one) =>
    buttons.filter((button) => means(one, button)),
  );
  return [
    ...new Set([...meaning, ...buttons.filter(({ landmarks }) => landmarks.includes("dialog")), ...buttons.reverse()]),
  ];
}

/** In markup that was only fetched. */
export const PASSWORD_FIELD = /type=["']?password/i;
