// The entry of a bundle that describes the control around an element, outside any probe.
import type { SeenElement } from "../model/person-input.js";
import { shorten } from "../model/words.js";
import { nameOf, wordsOf } from "./describe/name.js";
import { CONTROL_ROLES, isEditingHost, isNativeControl, roleOf } from "./describe/role.js";
import { isPassword } from "./describe/value.js";
import { forgetLooks } from "./dom/look.js";
import { attribute, nearest, parentOf, tagOf } from "./dom/tree.js";

const LABEL_LENGTH = 200;
const RECORD_CHARACTERS = 400;
const keys = new WeakMap<Element, string>();

const isControl = (element: Element): boolean =>
  isNativeControl(element, tagOf(element)) || isEditingHost(element) || CONTROL_ROLES.has(roleOf(element));

const hasPointer = (element: Element | null): boolean =>
  element !== null && getComputedStyle(element).cursor === "pointer";

export const controlAround = (element: Element): Element =>
  nearest(element, isControl) ?? nearest(element, (one) => hasPointer(one) && !hasPointer(parentOf(one))) ?? element;

export function describeElement(inner: Element): SeenElement {
  forgetLooks();
  const element = controlAround(inner);
  const role = isControl(element) ? roleOf(element) : "generic";
  const around: string[] = [];
  for (
    let outer = parentOf(element);
    outer && (outer.textContent?.length ?? 0) < 10 * RECORD_CHARACTERS;
    outer = parentOf(outer)
  ) {
    const words = wordsOf(outer);
    if (words.length > RECORD_CHARACTERS) break;
    if (words !== around.at(-1)) around.push(words);
  }
  if (!keys.has(element)) keys.set(element, String(Math.random()));
  return {
    key: keys.get(element) as string,
    role,
    label: shorten(role === "generic" ? wordsOf(element) : nameOf(element, role), LABEL_LENGTH),
    id: attribute(element, "id") ?? undefined,
    placeholder: attribute(element, "placeholder") ?? undefined,
    around,
    isPassword: isPassword(element as HTMLInputElement),
  };
}
