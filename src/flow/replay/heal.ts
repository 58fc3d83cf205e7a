// Finds the successor of a control that is gone. It goes by words alone, and never tries one to see what it does.
import { CELL, type Effect } from "../../model/effect.js";
import { type ControlItem, isControl, type PageItem } from "../../model/item.js";
import type { Target } from "../../model/target.js";
import { nameOf } from "../../snapshot/targets/describe.js";
import { controlsFor, isPlaced } from "../../snapshot/targets/match.js";

/** A label means the same with or without these. Any other word might make it do something else. */
const FILLERS = new Set("a an the my your this now please changes here it".split(" "));
const SYNONYMS = new Map(
  [
    ["basket", "cart", "bag", "trolley"],
    ["signin", "login", "logon"],
    ["signout", "logout", "logoff"],
    ["signup", "register"],
    ["next", "continue"],
  ].flatMap((words) => words.map((word) => [word, words[0]])),
);
const PRESSABLE = /^(?:button|link|generic|menuitem|tab)$/;

function meaningOf(label: string): string {
  const joined = label.toLowerCase().replace(/\b(sign|log|check|e)[ -](in|on|out|off|up|mail)\b/g, "$1$2");
  const words = joined.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words
    .filter((word) => !FILLERS.has(word))
    .map((word) => SYNONYMS.get(word) ?? word)
    .join(" ");
}

export function successorOf(target: Target, items: PageItem[], maySeveral = false): ControlItem | undefined {
  const meaning = meaningOf(target.label ?? target.beside ?? target.placeholder ?? "");
  const { role = "" } = target;
  const isKind = (other: string): boolean => other === role || (PRESSABLE.test(other) && PRESSABLE.test(role));
  const found = items.filter(isControl).filter((item) => {
    const { control } = item;
    const name = control.label || control.caption || control.placeholder || "";
    return !item.isCovered && isKind(control.role) && meaningOf(name) === meaning && isPlaced(item, target, items);
  });
  return meaning !== "" && (found.length === 1 || maySeveral) ? found[0] : undefined;
}

/** An effect that expects each renamed control under its new name, alone or in a row. */
export function withSuccessors(effect: Effect, page: PageItem[]): Effect {
  const labels = new Map(page.filter(isControl).map(({ text }) => [meaningOf(text), text]));
  const texts = new Set(page.map(({ text }) => text));
  const renamed = (cell: string): string => (texts.has(cell) ? cell : labels.get(meaningOf(cell)) || cell);
  const shows = effect.shows?.map((shown) => {
    if (shown.label === undefined) return { ...shown, text: shown.text?.split(CELL).map(renamed).join(CELL) };
    const successor = controlsFor(shown, page).length > 0 ? undefined : successorOf(shown, page, true);
    return successor ? { ...shown, ...nameOf(successor.control) } : shown;
  });
  return { ...effect, shows };
}
