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

const mayBeRecord = (child: Box | string | undefined): child is Box =>
  typeof child === "object" && child.showing > 0 && child.characters <= RECORD_CHARACTERS;

const repeats = (box: Box | undefined, last: Box | undefined): boolean =>
  box !== undefined &&
  last?.tag === box.tag &&
  !RECORD_ROLES.has(box.role) &&
  mayRepeat(box) &&
  buildOf(last) === buildOf(box);

export const isRecordByRole = (box: Box): boolean =>
  mayBeRecord(box) && RECORD_ROLES.has(box.role) && (box.role !== "row" || !isHeaderRow(box));

/** Whether a child of a box is a record: by its role, or because a neighbour is built alike. */
export function isRecordAt({ role, children }: Box, at: number): boolean {
  const box = children[at];
  if (role === "row" || !mayBeRecord(box)) return false;
  if (isRecordByRole(box)) return true;
  const neighbour = (step: 1 | -1): Box | undefined => {
    let next = at + step;
    while (children[next] !== undefined && !mayBeRecord(children[next])) next += step;
    return children[next] as Box | undefined;
  };
  return repeats(box, neighbour(-1)) || repeats(neighbour(1), box);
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
