// Changes of style that no line shows. What is near the pointer is compared before and after an action, since a page may
// show a state by any class. Further away only inline styles are watched, by which a script slides a carousel or fills a bar.

import type { ViewRecord } from "../../model/view.js";
import { isHovered } from "../act/points.js";
import { colourName } from "../describe/colour.js";
import { paintChange, paintOf, partsOf } from "../describe/paint.js";
import { isEditingHost } from "../describe/role.js";
import { withoutPassingClasses } from "../describe/state-words.js";
import { isTextField } from "../describe/value.js";
import { isEditor } from "../dom/editors.js";
import { isOffered } from "../dom/node-ids.js";
import { attribute, nearest, parentOf, plain } from "../dom/tree.js";
import { isTicking } from "../watch/ticks.js";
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
  const lasting = attributes.filter(({ name }) => !/hover|focus/i.test(name));
  return withoutPassingClasses(lasting.map(({ name, value }) => `${name}= ${value}`).join(" "));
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
  const watched = row.map((element) => ({
    element,
    markup: markupOf(element),
    wasHovered: isHovered(element),
    paint: paintOf(element),
  }));
  return () =>
    watched.flatMap(({ element, markup, wasHovered, paint }): ViewRecord[] => {
      // With the same markup, only `:hover`, `:focus` and the like can have changed its paint.
      if (!plain(element).checkVisibility() || markupOf(element) === markup) return [];
      // A dialog has come between it and the pointer.
      if (wasHovered && !isHovered(element)) return [];
      const look = paintChange(paint, paintOf(element));
      return look ? [{ type: "look", subject: subjectOf(element), look }] : [];
    });
}

const ELEMENTS_WATCHED = 20;
const ELEMENTS_TOLD = 3;

/** The inline properties that are told, and the words for a new value of each. */
const PROPERTIES: Record<string, (own: string, computed: string) => string> = {
  transform: () => "shifted",
  translate: () => "shifted",
  left: () => "shifted",
  top: () => "shifted",
  "margin-left": () => "shifted",
  width: (own, computed) => `${own.endsWith("%") ? own : computed} wide`,
  height: (own, computed) => `${own.endsWith("%") ? own : computed} high`,
  "background-color": (_, computed) => `${colourName(computed)} background`,
  "background-image": () => "another picture",
  color: (_, computed) => `${colourName(computed)} text`,
};

/** Watches until `signal` is aborted. Returns a function that tells which elements look different so far. */
export function watchInlineLooks(signal: AbortSignal): () => ViewRecord[] {
  /** For each element, what its changed attributes first were. */
  const before = new Map<HTMLElement, Map<string, string>>();
  const note = (records: MutationRecord[]): void => {
    for (const { target, attributeName, oldValue } of records) {
      if (!(target instanceof HTMLElement) || !attributeName || isOffered(target) || isTicking(target)) continue;
      const old = before.get(target) ?? new Map<string, string>();
      if (!old.has(attributeName)) old.set(attributeName, oldValue ?? "");
      if (before.size < ELEMENTS_WATCHED) before.set(target, old);
    }
  };
  const observer = new MutationObserver(note);
  observer.observe(document, { subtree: true, attributeFilter: ["style", "src"], attributeOldValue: true });
  signal.addEventListener("abort", () => observer.disconnect());
  return () => {
    note(observer.takeRecords());
    const records = [...before].flatMap(([element, old]): ViewRecord[] => {
      const look = isSeen(element) ? lookChange(element, old) : "";
      return look ? [{ type: "look", subject: subjectOf(element), look }] : [];
    });
    return records.slice(0, ELEMENTS_TOLD);
  };
}

function isSeen(element: HTMLElement): boolean {
  const { offsetWidth, offsetHeight } = plain(element);
  return (
    offsetWidth * offsetHeight > 1 &&
    plain(element).checkVisibility({ opacityProperty: true, visibilityProperty: true })
  );
}

function lookChange(element: HTMLElement, old: Map<string, string>): string {
  if (element instanceof HTMLImageElement && old.has("src") && old.get("src") !== attribute(element, "src"))
    return "another picture";
  // An element that is in no document parses the old text.
  const { style: was } = document.createElement("div");
  was.cssText = old.get("style") ?? attribute(element, "style") ?? "";
  const [{ style }, computed] = [plain(element), getComputedStyle(element)];
  const words = Object.entries(PROPERTIES).flatMap(([name, say]) => {
    const own = style.getPropertyValue(name);
    return own === was.getPropertyValue(name) ? [] : say(own, computed.getPropertyValue(name));
  });
  return [...new Set(words)].join(", ");
}
