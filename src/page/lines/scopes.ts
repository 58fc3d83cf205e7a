// The parts of a page that a diff must respect: its records, and the sections that its headings rule.
import { BLOCK, INLINE_BLOCK } from "../dom/look.js";
import { attribute } from "../dom/tree.js";
import { type Box, cachedFor, isBox, shapeOf } from "../walk/box.js";
import { isHeaderRow } from "./captions.js";

/** A record that is told is told whole, so it must be short. */
const RECORD_CHARACTERS = 1000;
const RECORD_ROLES = new Set(["row", "listitem", "article", "option", "treeitem"]);
const NEVER_RECORDS = /^(?:p|h\d|td|th|tbody|thead|label|br|input|select|textarea|button|dt|dd|section|fieldset|form)$/;
const HEADER_CLASS = /head|title|bar\b/i;
const HEADER_CHARACTERS = 200;

const buildOf = cachedFor((box: Box) => `${shapeOf(box)} ${box.children.find(isBox)?.tag}`);

const mayRepeat = ({ look, tag, structured }: Box): boolean =>
  (look & (BLOCK | INLINE_BLOCK)) !== 0 && !NEVER_RECORDS.test(tag) && !structured;

/** The children of a box that are records: by their role, or because a neighbour is built alike. */
export function recordsIn(parent: Box): ReadonlySet<Box> | undefined {
  if (parent.showing === 0 || parent.role === "row") return undefined;
  let records: Set<Box> | undefined;
  let last: Box | undefined;
  for (const box of parent.children) {
    if (!isBox(box) || box.showing === 0 || box.characters > RECORD_CHARACTERS) continue;
    if (RECORD_ROLES.has(box.role)) {
      records ??= new Set();
      if (box.role !== "row" || !isHeaderRow(box)) records.add(box);
    } else if (last?.tag === box.tag && mayRepeat(box) && buildOf(last) === buildOf(box)) {
      records = (records ?? new Set<Box>()).add(last).add(box);
    }
    last = box;
  }
  return records;
}

/** It only dresses a heading, which rules what follows the box. */
const isHeader = (box: Box): boolean =>
  box.tag === "header" ||
  box.tag === "hgroup" ||
  box.showing === 1 ||
  (box.characters <= HEADER_CHARACTERS && HEADER_CLASS.test(attribute(box.element, "class") ?? ""));

const holdsHeading = (box: Box): boolean =>
  box.headings > 0 &&
  box.children.some((child) => isBox(child) && (child.role === "heading" || (isHeader(child) && holdsHeading(child))));

/** The heading in it rules nothing outside it. */
export const isSection = (box: Box): boolean => box.role !== "heading" && holdsHeading(box) && !isHeader(box);
