import type { PageItem } from "../../model/item.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { linesBehind } from "../../snapshot/items.js";
import { linesOf } from "./align.js";
import { diffElements } from "./element-diff.js";
import { alignRecords } from "./records.js";

/** The diff of an outcome, by the items of the two pages. An item that has moved has both gone and come. */
interface PageChange {
  came: Set<PageItem>;
  went: Set<PageItem>;
}

export function changeBetween(before: PageItem[], after: PageItem[]): PageChange {
  const [old, now] = [linesBehind(before), linesBehind(after)];
  if (old === now) return { came: new Set(), went: new Set() };
  const { edits } = alignRecords(old, now);
  const { stateChanged } = diffElements(controlsOf(old), controlsOf(now));
  const changed = new Set(stateChanged.map(({ element }) => element.ref));
  const itemsIn = (page: PageItem[], op: "added" | "removed"): Set<PageItem> => {
    const [lines, edited] = [linesBehind(page), new Set(linesOf(edits, op))];
    const isEdited = (index: number): boolean => lines[index] !== undefined && edited.has(lines[index]);
    return new Set(page.filter(({ line, control }) => isEdited(line) || changed.has(control?.ref ?? "")));
  };
  return { came: itemsIn(after, "added"), went: itemsIn(before, "removed") };
}
