// A page may show a state by any class or style. What is near the pointer is compared before and after an action.
import type { ViewRecord } from "../../model/view.js";
import { paintChange, paintOf, partsOf } from "../describe/paint.js";
import { isEditingHost } from "../describe/role.js";
import { withoutPassingClasses } from "../describe/state-words.js";
import { isTextField } from "../describe/value.js";
import { isEditor } from "../dom/editors.js";
import { isOffered } from "../dom/node-ids.js";
import { nearest, parentOf, plain } from "../dom/tree.js";
import { subjectOf } from "./subject.js";

/** The tabs of a bar, or the stars of a rating, on each side of the target. */
const NEIGHBOURS = 6;
const WRAPPERS = 2;

/** The attributes that a style can rest on, of an element, its parts, its wrappers and the page. */
function markupOf(element: Element): string {
  const around: (Element | null)[] = [document.documentElement, document.body];
  for (let outer = parentOf(element); outer && around.length < WRAPPERS + 2; outer = parentOf(outer))
    around.push(outer);
  const attributes = [...partsOf(element), ...around].flatMap((one) => (one ? [...plain(one).attributes] : []));
  const text = attributes.map(({ name, value }) => `${name}= ${value}`).join(" ");
  return withoutPassingClasses(text.replace(/\S*(?:hover|focus)\S*= \S*/gi, ""));
}

/** The target, and the controls that stand in a row with it. */
function rowOf(target: Element): Element[] {
  const own = nearest(target, isOffered) ?? target;
  let item = own;
  for (let level = 0; level < WRAPPERS && parentOf(item)?.childElementCount === 1; level++)
    item = parentOf(item) as Element;
  const items = [...(parentOf(item)?.children ?? [])];
  const at = items.indexOf(item);
  const near = at < 0 ? [] : items.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  const fellows = near.flatMap((one) => partsOf(one, WRAPPERS).find(isOffered) ?? []);
  return [...new Set([own, ...fellows])];
}

/** Call just before a press, when the pointer has had its effect. Returns a function that tells what is painted differently. */
export function watchRestyles(target: Element): () => ViewRecord[] {
  // A field restyles itself as the caret comes and moves.
  const row = nearest(target, (one) => isTextField(one) || isEditingHost(one) || isEditor(one)) ? [] : rowOf(target);
  const watched = row.map((element) => ({ element, markup: markupOf(element), paint: paintOf(element) }));
  return () =>
    watched.flatMap(({ element, markup, paint }): ViewRecord[] => {
      // With the same markup, only `:hover`, `:focus` and the like can have changed its paint.
      if (!plain(element).checkVisibility() || markupOf(element) === markup) return [];
      const look = paintChange(paint, paintOf(element));
      return look ? [{ type: "look", subject: subjectOf(element), look }] : [];
    });
}
