// Far from the pointer, a script may slide a carousel, fill a bar or swap a picture, and no line shows it.
import type { ViewRecord } from "../../model/view.js";
import { colourName } from "../describe/colour.js";
import { isOffered } from "../dom/node-ids.js";
import { attribute, plain } from "../dom/tree.js";
import { isTicking } from "../watch/ticks.js";
import { subjectOf } from "./subject.js";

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
