// Describes the control around an element, outside any probe.
import type { SeenElement } from "../model/person-input.js";
import { isPressedAnywhere } from "../model/roles.js";
import { shorten } from "../model/words.js";
import { pathOf } from "./act/path.js";
import { nameOf, wordsOf } from "./describe/name.js";
import { CONTROL_ROLES, isEditingHost, isNativeControl, roleOf } from "./describe/role.js";
import { isPassword } from "./describe/value.js";
import { forgetLooks } from "./dom/look.js";
import { attribute, nearest, parentOf, plain, tagOf } from "./dom/tree.js";

const LABEL_LENGTH = 200;
const RECORD_CHARACTERS = 400;
/** Nobody aims at a part of something smaller. */
const ICON_PX = 48;
/** So many like parts side by side are a scale, as the stars of a rating are. */
const SCALE_PARTS = 3;
const keys = new WeakMap<Element, string>();

const isControl = (element: Element): boolean =>
  isNativeControl(element, tagOf(element)) || isEditingHost(element) || CONTROL_ROLES.has(roleOf(element));

const hasPointer = (element: Element | null): boolean =>
  element !== null && getComputedStyle(element).cursor === "pointer";

export const controlAround = (element: Element): Element =>
  nearest(element, isControl) ?? nearest(element, (one) => hasPointer(one) && !hasPointer(parentOf(one))) ?? element;

function isSurface(element: Element, inner: Element, role: string): boolean {
  if ((inner as HTMLElement).isContentEditable || plain(inner).matches("canvas, [usemap], input[type=image]"))
    return true;
  if (role !== "generic") return !isPressedAnywhere(role);
  const { width, height } = plain(inner).getBoundingClientRect();
  if (wordsOf(inner) === "" && Math.max(width, height) > ICON_PX) return true;
  if (inner === element) return !hasPointer(element) && plain(element).childElementCount > 0;
  return [...(parentOf(inner)?.children ?? [])].filter((one) => tagOf(one) === tagOf(inner)).length >= SCALE_PARTS;
}

function selectorOf(element: Element): string {
  const id = attribute(element, "id");
  // An id with a digit or a colon may be generated anew on each load.
  const isLasting = id && /^[a-z_][a-z_-]*$/i.test(id) && document.querySelectorAll(`#${id}`).length === 1;
  return isLasting && document.getElementById(id) === element ? `#${id}` : String(pathOf(element));
}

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
    css: selectorOf(element),
    isSurface: isSurface(element, inner, role),
  };
}
