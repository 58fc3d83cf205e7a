// Finds the successor of a control that is gone. It goes by words alone, and never tries one to see what it does.
import type { PageItem } from "../../index.js";
import type { FlowTarget } from "../format/format.js";
import { filled } from "../format/template.js";
import { type ControlItem, isControl, isPlaced } from "./targets.js";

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

export function successorOf(target: FlowTarget, items: PageItem[], maySeveral = false): ControlItem | undefined {
  const meaning = meaningOf(filled(target.label ?? target.beside ?? target.placeholder ?? ""));
  const { role = "" } = target;
  const isKind = (other: string): boolean => other === role || (PRESSABLE.test(other) && PRESSABLE.test(role));
  const found = items.filter(isControl).filter((item) => {
    const { control } = item;
    const name = control.label || control.caption || control.placeholder || "";
    return !item.isCovered && isKind(control.role) && meaningOf(name) === meaning && isPlaced(item, target, items);
  });
  return meaning !== "" && (found.length === 1 || maySeveral) ? found[0] : undefined;
}
