// How controls and steps are named, and what their words say about them.
import type { Gesture, PageElement } from "../../index.js";
import { quote } from "../../snapshot/style.js";
import type { PlannedStep } from "../protocol/plan.js";
import type { Candidate } from "../protocol/task.js";

const CALENDAR_WORDS =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/g;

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

export function taskText({ task, destination, mined }: Candidate): string {
  const point = task.steps.at(-1);
  return point ? stepText(point) : `${mined?.isPage === false ? "fetch" : "open"} ${destination}`;
}

export const signsIn = (control: PageElement): boolean =>
  /^(?:link|button|generic|menuitem)$/.test(control.role) &&
  /^(?:(?:sign|log)[ -]?(?:in|on)|anmelden|connexion|iniciar sesión)$/i.test(nameOf(control));

export const goesBack = (control: PageElement): boolean =>
  /^(?:(?:cancel|close|back|previous|prev|dismiss|reset|clear|no|not now|skip)\b|[×✕✖←‹«]|x$)/i.test(nameOf(control));

export const goesOn = (control: PageElement): boolean =>
  /\b(?:next|continue|proceed|forward|more|weiter|suivant|siguiente)\b|^[→›»>]$/i.test(nameOf(control));

export const isPassword = ({ type }: PageElement): boolean => type === "password";

export const saves = (control: PageElement): boolean =>
  /\b(?:save|update|apply|publish|change)\b/i.test(nameOf(control));
