// The state of a native checkbox or radio button, whose `aria-checked` may disagree with it.
import { attribute } from "../dom/tree.js";

const lastSeen = new WeakMap<Element, { native: boolean; stated: string; shown: boolean }>();

/**
 * A script that cancels the click and draws the box itself changes only `aria-checked`, while one that is left over in
 * the markup never changes. So whichever of the two changed last is right.
 */
export function checkedOf(box: HTMLInputElement): boolean | "mixed" {
  const native = box.checked;
  if (box.type !== "checkbox") return native;
  if (box.indeterminate) return "mixed";
  const stated = attribute(box, "aria-checked");
  if (stated !== "true" && stated !== "false") return native;
  const last = lastSeen.get(box);
  let shown = last?.native === native ? last.shown : native;
  if (last && last.stated !== stated) shown = stated === "true";
  lastSeen.set(box, { native, stated, shown });
  return shown;
}
