import type { Control } from "../../index.js";
import { TEXT_ROLES, TOGGLE_ROLES } from "../../model/roles.js";
import { groupBy } from "../../snapshot/group-by.js";
import { goesBack, labelOf } from "./labels.js";

/** Fields, and the buttons that send them. */
export interface Form {
  fields: Control[];
  senders: Control[];
  /** The button that Enter in a field presses. */
  defaultButton?: Control;
}

/** More buttons in a row are a toolbar, which has nothing to do with the fields before it. */
const PLAIN_SENDERS = 4;

/** A combobox that is neither an `<input>` nor a `<select>` is pressed like a button. */
export const isField = ({ role, tag, type }: Control): boolean =>
  TOGGLE_ROLES.has(role) ||
  (TEXT_ROLES.has(role) && role !== "combobox") ||
  tag === "select" ||
  (tag === "input" && (role !== "button" || type === "file"));

export const takesText = ({ role, tag }: Control): boolean => TEXT_ROLES.has(role) && tag !== "select";

export const holdsText = (control: Control): boolean => takesText(control) && Boolean(control.value);

export const plainLabel = (label: string): string =>
  label
    .normalize()
    .toLowerCase()
    .replace(/[\s*:]+/g, " ")
    .trim();

/** The user's own value for a field's label, whatever its letter case, asterisk or colon. */
export const givenFor = (control: Control, values: Record<string, string>): string | undefined =>
  Object.entries(values).findLast(([label]) => plainLabel(label) === plainLabel(labelOf(control)))?.[1];

/** A button, or a link that leads to no page. */
export const actsAsButton = ({ role, href }: Control): boolean =>
  /^(?:button|generic|link)$/.test(role) && !href?.startsWith("http");

const isButton = (control: Control): boolean =>
  !isField(control) &&
  control.expanded === undefined &&
  (control.role === "button" || control.role === "generic" || control.href === "#");

/** Each of a page's thousands of controls may be judged, so its forms are found once. */
const known = new WeakMap<Control[], Map<string, Form>>();

/** The form of which a control is a field or a button. */
export function formOf({ ref }: Control, controls: Control[]): Form | undefined {
  if (!known.has(controls)) {
    const pairs = groupsIn(controls).flatMap((members) => {
      const form = formFrom(members);
      return members.map((member) => [member.ref, form] as const);
    });
    known.set(controls, new Map(pairs));
  }
  return known.get(controls)?.get(ref);
}

export const formsOf = (controls: Control[]): Form[] => groupsIn(controls).map(formFrom);

/** Where the markup has no form, a run of fields and the buttons right after it make one. */
function groupsIn(controls: Control[]): Control[][] {
  const marked = groupBy(controls, ({ form }) => form);
  marked.delete(undefined);
  const loose: Control[][] = [];
  // The arrow that opens a field's list does not part it from the next field.
  const isArrow = ({ role, expanded }: Control, at: number): boolean =>
    role === "button" &&
    expanded !== undefined &&
    [controls[at - 1], controls[at + 1]].every((one) => one && isField(one));
  const parts = controls.filter((control, at) => !isArrow(control, at));
  for (const [index, control] of parts.entries()) {
    const before = parts[index - 1];
    const continues = before !== undefined && loose.at(-1)?.at(-1) === before;
    if (control.form !== undefined) continue;
    if (continues && (isButton(control) || (isField(control) && isField(before)))) loose.at(-1)?.push(control);
    else if (isField(control)) loose.push([control]);
  }
  return [...marked.values(), ...loose].filter((members) => members.some(isField));
}

function formFrom(members: Control[]): Form {
  const submitters = members.filter(({ submits }) => submits);
  const isPlain = (control: Control): boolean =>
    !control.submits && (submitters.length > 0 ? control.role === "button" : isButton(control));
  const plain = members.slice(members.findLastIndex(isField) + 1).filter(isPlain);
  const senders = [...submitters, ...plain.slice(0, PLAIN_SENDERS)].filter((control) => !goesBack(control));
  return { fields: members.filter(isField), senders, defaultButton: submitters[0] };
}
