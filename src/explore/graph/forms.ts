import type { Control } from "../../index.js";
import { goesBack, nameOf } from "./labels.js";

/** Fields, and the buttons that send them. */
export interface Form {
  fields: Control[];
  senders: Control[];
}

/** More buttons in a row are a toolbar, which has nothing to do with the fields before it. */
const PLAIN_SENDERS = 4;
const FIELD_ROLES = /^(?:textbox|searchbox|spinbutton|checkbox|radio|switch)$/;

export const isField = ({ role, tag, type }: Control): boolean =>
  FIELD_ROLES.test(role) || tag === "select" || type === "file" || (tag === "input" && role !== "button");

export const takesText = ({ role, tag }: Control): boolean =>
  /^(?:textbox|searchbox|combobox|spinbutton)$/.test(role) && tag !== "select";

export const holdsText = (control: Control): boolean => takesText(control) && Boolean(control.value);

export const plainLabel = (label: string): string =>
  label
    .normalize()
    .toLowerCase()
    .replace(/[\s*:]+/g, " ")
    .trim();

/** The user's own value for a field's label, whatever its letter case, asterisk or colon. */
export const givenFor = (control: Control, values: Record<string, string>): string | undefined =>
  Object.entries(values).findLast(([label]) => plainLabel(label) === plainLabel(nameOf(control)))?.[1];

const isButton = (control: Control): boolean =>
  !isField(control) &&
  control.expanded === undefined &&
  (control.role === "button" || control.role === "generic" || control.href === "#");

/** A page's forms. Where the markup has none, a run of fields and the buttons right after it make one. */
export function formsOf(controls: Control[]): Form[] {
  const marked = new Map<string, Control[]>();
  const loose: Control[][] = [];
  for (const [index, control] of controls.entries()) {
    const before = controls[index - 1];
    const continues = before !== undefined && loose.at(-1)?.at(-1) === before;
    if (control.form !== undefined)
      (marked.get(control.form) ?? marked.set(control.form, []).get(control.form))?.push(control);
    else if (continues && (isButton(control) || (isField(control) && isField(before)))) loose.at(-1)?.push(control);
    else if (isField(control)) loose.push([control]);
  }
  return [...marked.values(), ...loose].flatMap((members) => {
    const lastField = members.findLastIndex(isField);
    const submitters = members.filter(({ submits }) => submits);
    const isPlain = (control: Control): boolean =>
      !control.submits && (submitters.length > 0 ? control.role === "button" : isButton(control));
    const senders = [
      ...submitters,
      ...members
        .slice(lastField + 1)
        .filter(isPlain)
        .slice(0, PLAIN_SENDERS),
    ].filter((control) => !goesBack(control));
    return lastField < 0 ? [] : { fields: members.filter(isField), senders };
  });
}
