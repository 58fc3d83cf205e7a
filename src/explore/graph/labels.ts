// How controls and steps are named, and what their words say about them.
import type { Control, Gesture, PageElement, Surroundings } from "../../index.js";
import { CALENDAR_WORDS } from "../../language/hints.js";
import type { WordMeaning } from "../../language/table.js";
import { says } from "../../language/words.js";
import type { Target } from "../../model/target.js";
import { stepText, targetText } from "../../snapshot/targets/text.js";
import type { TaskStep } from "../protocol/plan.js";

const GESTURE_VERBS: Partial<Record<Gesture, string>> = {
  leave: "move the pointer out of",
  hold: "press and hold",
  focus: "focus",
  blur: "move the focus out of",
};

export const labelOf = ({ label, hint }: PageElement): string => label || hint || "";

/** A text without its numbers and dates. */
export const withoutData = (text: string): string =>
  text
    .toLowerCase()
    .replace(CALENDAR_WORDS, "0")
    .replace(/\d[\d.,:/-]*/g, "0");

/** The same for a control on every page that differs only in data. */
export const signatureOf = (control: PageElement): string => `${control.role} ${withoutData(labelOf(control))}`;

const plainTarget = (control: PageElement): Target => ({ role: control.role, label: labelOf(control) });

export const controlText = (control: PageElement): string => targetText(plainTarget(control));

/** A step with no more of its target than a role and a label. Typed values are left out, as they may be secret. */
export function describeStep({ action, control, spot, gesture, value }: TaskStep): string {
  const target = control ? plainTarget(control) : spot && { text: spot.label };
  const text = stepText({ action, target, value: action === "fill" ? undefined : value });
  return text.replace(action, (gesture && GESTURE_VERBS[gesture]) ?? action);
}

/** A control, with the language that its page declares. */
type Worded = PageElement & Pick<Surroundings, "language">;

export const means = (meaning: WordMeaning, control: Worded): boolean =>
  says(meaning, labelOf(control), control.language);

export const signsIn = (control: Worded): boolean =>
  /^(?:link|button|generic|menuitem)$/.test(control.role) && means("signsIn", control);
export const agrees = (control: Worded): boolean => means("agrees", control);
export const goesBack = (control: Worded): boolean => means("goesBack", control);
export const goesOn = (control: Worded): boolean => means("goesOn", control);
export const saves = (control: Worded): boolean => means("saves", control);

export const isPassword = ({ type }: PageElement): boolean => type === "password";

/** Beside other fields, a "Code" is as likely a product's or a country's. */
export const takesCode = (control: Control, isAlone: boolean): boolean =>
  control.autocomplete?.includes("one-time-code") ||
  (isAlone && (means("code", control) || says("code", control.name ?? "") || control.constraints?.maxlength === "1"));
