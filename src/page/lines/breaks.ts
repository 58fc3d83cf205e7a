// Which boxes end a line, and which keep all that they hold on one.
import type { LineShape } from "../../model/line.js";
import { BLOCK, FIXED, FLEX } from "../dom/look.js";
import { attribute } from "../dom/tree.js";
import { type Box, isBox } from "../walk/box.js";
import { IN_POPUP } from "../walk/context.js";

/** A row or heading with more than this is layout, and its content gets lines of its own. */
const ONE_LINE = { characters: 1000, controls: 30 };
/** More options than this would make a line too long to read. */
const LIST_CONTROLS = 60;
/** A flex container turns these into blocks, but they still read as one phrase. */
const PHRASING = new Set("span b strong i em small code kbd time abbr label a sup sub".split(" "));

export function breaksLine(box: Box): boolean {
  if (box.tag === "br") return true;
  const isFlexItem = ((box.parent?.look ?? 0) & FLEX) !== 0;
  return (box.look & BLOCK) !== 0 && !(isFlexItem && PHRASING.has(box.tag));
}

/** The lists that dropdowns in a box have opened, which must not break its row apart. Undefined if it has other structure. */
function openListsIn(box: Box): Box[] | undefined {
  const role = box.meaning.group?.role;
  const floats = box.context & IN_POPUP || box.look & FIXED;
  if ((role === "listbox" || role === "menu") && floats && box.controls <= LIST_CONTROLS) return [box];
  const lists: Box[] = [];
  for (const child of box.structured ? box.children.filter(isBox) : []) {
    const inner = child.role === "row" || child.meaning.frame ? undefined : openListsIn(child);
    if (!inner || (child.meaning.group && inner[0] !== child)) return undefined;
    lists.push(...inner);
  }
  return lists;
}

export function oneLineShape(box: Box): LineShape | undefined {
  if (box.role !== "row" && box.role !== "heading") return undefined;
  const lists = openListsIn(box);
  if (!lists) return undefined;
  const own = (key: keyof typeof ONE_LINE): number => lists.reduce((rest, list) => rest - list[key], box[key]);
  if (own("characters") > ONE_LINE.characters || own("controls") > ONE_LINE.controls) return undefined;
  if (box.role === "row") return { kind: "row" };
  const level = Number(attribute(box.element, "aria-level") ?? box.tag.slice(1));
  return { kind: "heading", level: Number.isInteger(level) && level >= 1 && level <= 6 ? level : 2 };
}
