// How controls and steps are named, and what their words say about them.
import type { Control, Gesture, PageElement, Surroundings } from "../../index.js";
import { CALENDAR_WORDS } from "../../language/hints.js";
import type { WordMeaning } from "../../language/table.js";
import { says } from "../../language/words.js";
import { quote } from "../../snapshot/style.js";
import type { PlannedStep } from "../protocol/plan.js";

const GESTURE_VERBS: Partial<Record<Gesture, string>> = {
  leave: "move the pointer out of",
  hold: "press and hold",
  focus: "focus",
  blur: "move the focus out of",
};

export const nameOf = ({ label, hint }: PageElement): string => label || hint || "";

/** A text without its numbers and dates. */
export const withoutData = (text: string): string =>
  text
    .toLowerCase()
    .replace(CALENDAR_WORDS, "0")
    .replace(/\d[\d.,:/-]*/g, "0");

/** The same for a control on every page that differs only in data. */
export const signatureOf = (control: PageElement): string => `${control.role} ${withoutData(nameOf(control))}`;

export const controlText = (control: PageElement): string =>
  `${control.role === "generic" ? "clickable" : control.role} ${quote(nameOf(control))}`;

/** Typed values are left out, as they may be secret. */
export function stepText({ action, control, spot, gesture, value }: PlannedStep): string {
  const target = control ? controlText(control) : spot && quote(spot.label);
  const shownValue = action === "fill" || value === undefined ? undefined : quote(value);
  return [(gesture && GESTURE_VERBS[gesture]) ?? action, target, shownValue].filter(Boolean).join(" ");
}

/** A control, with the language that its page declares. */
type Worded = PageElement & Pick<Surroundings, "language">;

export const means = (meaning: WordMeaning, control: Worded): boolean =>
  says(meaning, nameOf(control), control.language);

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
