// The one printer of targets and stored steps.
import type { StoredStep } from "../../model/step.js";
import type { Target } from "../../model/target.js";
import { quote } from "../style.js";

/** What stands before each part, as in a reading. */
const LEADS = {
  query: "",
  label: "",
  beside: "beside ",
  placeholder: "placeholder=",
  hint: "hint=",
  id: "id=",
  testId: "testid=",
  row: "for ",
  column: "under ",
  section: "in ",
} as const;

/** Such as `button "Remove" for "Leek"`. */
export function targetText(target: Target): string {
  const { role, nth, text, css = [] } = target;
  const parts = (Object.keys(LEADS) as (keyof typeof LEADS)[]).map(
    (key) => target[key] !== undefined && LEADS[key] + quote(target[key]),
  );
  const control = [role === "generic" ? "clickable" : role, ...parts, nth && `number ${nth}`].filter(Boolean).join(" ");
  const all = [text !== undefined && quote(text), control, target.in !== undefined && quote(target.in)];
  return all.filter(Boolean).join(" in ") || (css[0] === undefined ? "" : quote(css[0]));
}

export function stepText({ action, url, target, value, at, to, absent, count }: StoredStep): string {
  const end = to && (targetText(to) || `${to.x},${to.y}`);
  const values = [value ?? []].flat().map(quote);
  return [
    action,
    url,
    target && targetText(target),
    at && `at ${at.x},${at.y}`,
    end && `to ${end}`,
    ...values,
    absent && "to be absent",
    count !== undefined && `${count} times`,
  ]
    .filter(Boolean)
    .join(" ");
}
