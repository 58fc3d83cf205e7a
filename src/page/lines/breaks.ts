// Which boxes end a line, and which keep all that they hold on one.
import type { LineShape } from "../../model/line.js";
import { BLOCK, FLEX } from "../dom/look.js";
import { attribute } from "../dom/tree.js";
import type { Box } from "../walk/box.js";

/** A row or heading with more than this is layout, and its content gets lines of its own. */
const ONE_LINE = { characters: 1000, controls: 30 };
/** A flex container turns these into blocks, but they still read as one phrase. */
const PHRASING = new Set("span b strong i em small code kbd time abbr label a sup sub".split(" "));

export function breaksLine(box: Box): boolean {
  if (box.tag === "br") return true;
  const isFlexItem = ((box.parent?.look ?? 0) & FLEX) !== 0;
  return (box.look & BLOCK) !== 0 && !(isFlexItem && PHRASING.has(box.tag));
}

export function oneLineShape(box: Box): LineShape | undefined {
  if (box.role !== "row" && box.role !== "heading") return undefined;
  if (box.structured || box.characters > ONE_LINE.characters || box.controls > ONE_LINE.controls) return undefined;
  if (box.role === "row") return { kind: "row" };
  const level = Number(attribute(box.element, "aria-level") ?? box.tag.slice(1));
  return { kind: "heading", level: Number.isInteger(level) && level >= 1 && level <= 6 ? level : 2 };
}
