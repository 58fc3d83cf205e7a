// The words that a person takes for a control's label, though the markup does not tie them to it.

import type { ControlFacts } from "../../model/line.js";
import { FIELD_ROLES } from "../../model/roles.js";
import { hasWord, shorten, tidy, withoutColon } from "../../model/words.js";
import { CELL_ROLES } from "../describe/role.js";
import { ABSOLUTE, BLOCK, FLEX, GONE, GRID, styleOf } from "../dom/look.js";
import { attribute, plain } from "../dom/tree.js";
import type { PlacedControl } from "../walk/box.js";
import { type Box, cachedFor, isBox, ownText, placesIn } from "../walk/box.js";
import { IN_CONTROL } from "../walk/context.js";

/** More is a sentence, and no label. */
const CAPTION_LENGTH = 60;
/** A label with its description. A larger part is content of its own. */
const PART_CHARACTERS = 200;
/** From a field up through its wrappers to the row of its form. */
const LEVELS = 5;
const FRAME_LEVELS = 5;
/** A trigger and its list, with the text around them. */
const DROPDOWN_PARTS = 7;
/** A larger grid is a table of data, and no form. */
const MOST_GRID_PARTS = 80;
const SWITCH_CLASS = /switch|toggle|checkbox/i;
const DROPDOWN_CLASS = /(?<![a-z-])select(?!ed)|[-_]select(?![a-z])|dropdown|picker|combo/i;

const classesOf = (box: Box): string =>
  `${attribute(box.element, "class")} ${box.parent?.controls === 1 ? attribute(box.parent.element, "class") : ""}`;

const isToggle = (box: Box, { checked, label, role }: ControlFacts): boolean =>
  checked !== undefined || (!label && /^(?:generic|button)$/.test(role) && SWITCH_CLASS.test(classesOf(box)));

/** One that its author has named needs no other words. Undefined if ARIA says nothing. */
const declaresDropdown = cachedFor(({ element }: Box): boolean | undefined => {
  if (attribute(element, "aria-label") ?? attribute(element, "aria-labelledby")) return false;
  return attribute(element, "aria-haspopup") === "listbox" || undefined;
});

/** Its label is the option that is chosen, which does not say what is being chosen. */
function isPlainDropdown(box: Box, { role, label }: ControlFacts): boolean {
  if (role !== "generic" && role !== "button") return false;
  const declared = declaresDropdown(box);
  if (declared !== undefined) return declared;
  if (role === "generic" && DROPDOWN_CLASS.test(classesOf(box))) return true;
  const siblings = box.parent?.children ?? [];
  if (siblings.length < 2 || siblings.length > DROPDOWN_PARTS) return false;
  const [first, list, ...more] = siblings.filter(isBox);
  if (first !== box || !list || more.length > 0 || (list.controls < 2 && !(list.look & GONE))) return false;
  return [...plain(list.element).children].some((option) => tidy(option.textContent ?? "") === label);
}

/** The first words of a part: its title, where it has a description too. */
const firstWordsOf = cachedFor((box: Box): string => {
  const isOneLine = box.ownCharacters > 0 || !box.children.some((child) => isBox(child) && child.look & BLOCK);
  const inner = isOneLine ? undefined : box.children.filter(isBox).find(({ characters }) => characters > 0);
  return inner ? firstWordsOf(inner) : tidy(ownText(box, CAPTION_LENGTH, false));
});

/** The nearest words on one side of a child. Null if another control comes first. */
function wordsBeside(child: Box, step: 1 | -1): string | null | undefined {
  const parent = child.parent as Box;
  for (let at = (placesIn(parent).get(child) ?? 0) + step; ; at += step) {
    const other = parent.children[at];
    if (other === undefined) return undefined;
    if (isBox(other) && other.controls > 0) return null;
    if (isBox(other) && /^(?:log|status|alert)$/.test(other.role)) continue;
    if (isBox(other) && (other.structured || other.meaning.group || other.characters > PART_CHARACTERS)) return null;
    if (isBox(other) && other.element instanceof HTMLLabelElement && other.element.control) return null;
    const words = isBox(other) ? firstWordsOf(other) : tidy(other);
    if (hasWord(words)) return words;
  }
}

const endsWithWords = cachedFor((box: Box): boolean => {
  const last = box.children.findLast((child) => (isBox(child) ? child.showing > 0 : child.trim() !== ""));
  return last !== undefined && (!isBox(last) || last.controls === 0 || last.meaning.control?.facts.role === "button");
});

function endsWithLabel({ children, controls }: Box): boolean {
  const label = controls === 1 ? children.findLast((child) => isBox(child) && child.characters > 0) : undefined;
  return label !== undefined && isBox(label) && (label.tag === "label" || (label.look & ABSOLUTE) !== 0);
}

const isLabelLike = ({ controls, characters }: Box): boolean =>
  controls === 0 && characters > 0 && characters <= CAPTION_LENGTH;

const isBareField = ({ controls, showing }: Box): boolean => controls === 1 && showing === 1;

/** In a row of fields under a row of as many labels, the one above. The two may be siblings, or the rows of one grid. */
function wordsAbove(part: Box): string | undefined {
  const parent = part.parent as Box;
  if (parent.controls < 2 || parent.children.length > MOST_GRID_PARTS || !isBareField(part)) return undefined;
  const cells = parent.children.filter(isBox);
  const at = cells.indexOf(part);
  const start = cells.findLastIndex((cell, index) => index < at && !isBareField(cell)) + 1;
  const end = cells.findIndex((cell, index) => index > at && !isBareField(cell));
  const width = (end < 0 ? cells.length : end) - start;
  if (width < 2) return undefined;
  const isGrid = (parent.look & GRID) !== 0;
  const isRow = start === 0 && (isGrid || parent.role === "row" || parent.look & FLEX);
  const labels = isRow ? cellsBefore(parent) : isGrid && start >= width ? cells.slice(start - width, start) : [];
  const areLabels = labels.length === width && labels.every((one) => isLabelLike(one) && one.tag === labels[0]?.tag);
  return areLabels ? firstWordsOf(labels[at - start] as Box) : undefined;
}

function cellsBefore(row: Box): Box[] {
  const { children } = row.parent ?? row;
  const at = row.parent ? (placesIn(row.parent).get(row) ?? 0) : 0;
  const above = children.slice(Math.max(0, at - 2), at).findLast(isBox);
  return above?.tag === row.tag ? above.children.filter(isBox) : [];
}

function needsCaption(box: Box, facts: ControlFacts): boolean {
  const isUnnamed = !facts.label || facts.label === facts.placeholder;
  return (isUnnamed && (isToggle(box, facts) || FIELD_ROLES.has(facts.role))) || isPlainDropdown(box, facts);
}

/** `taken` are words that the switch before this one has. */
function captionOf(box: Box, facts: ControlFacts, taken: string | undefined): string | undefined {
  if (!needsCaption(box, facts)) return undefined;
  const toggles = isToggle(box, facts);
  const frame = toggles ? box : frameOf(box);
  return captionAround(frame, toggles, taken) ?? (frame === box ? undefined : captionAround(box, toggles));
}

/** A field with no border of its own is part of what has one, with its value or its chips. */
function frameOf(box: Box): Box {
  const hasBorder = ({ element }: Box): boolean => styleOf(element).borderTopWidth !== "0px";
  if (box.meaning.control?.facts.role !== "combobox" || box.tag !== "input" || hasBorder(box)) return box;
  let frame = box;
  for (let outer = box.parent, level = 0; outer && level < FRAME_LEVELS; outer = outer.parent, level++) {
    if (hasBorder(outer)) return frame === box || styleOf(outer.element).cursor === "text" ? outer : frame;
    if (styleOf(outer.element).cursor === "text") frame = outer;
  }
  return frame;
}

function captionAround(box: Box, toggles: boolean, taken?: string): string | undefined {
  for (let part = box, level = 0; part.parent && level < LEVELS; part = part.parent, level++) {
    // In a table with headers, the row and the column say what a field is.
    if (CELL_ROLES.has(part.role) && part.parent.children.filter(isBox).length > 2 && columnOf(box)) return undefined;
    const before = wordsAbove(part) ?? wordsBeside(part, -1);
    // A box's label more often follows it, and so does one that floats over its field.
    const mayFollow = toggles
      ? !before || before === taken || endsWithWords(part.parent)
      : !before && endsWithLabel(part.parent);
    const after = mayFollow ? wordsBeside(part, 1) : undefined;
    const words = after ?? before;
    if (words) return words.length <= CAPTION_LENGTH && !/\w \w.*\w\.$/.test(words) ? withoutColon(words) : undefined;
    if (before === null || part.parent.tag === "form") return undefined;
  }
  return undefined;
}

const cellsOf = (row: Box): Box[] => row.children.filter(isBox).filter(({ role }) => CELL_ROLES.has(role));

/** A row that names the columns, and is no record. */
export const isHeaderRow = cachedFor((row: Box): boolean => {
  const cells = cellsOf(row);
  return (
    cells.length > 1 &&
    cells.every(({ role, characters }) => role === "columnheader" || characters === 0) &&
    cells.some(({ role }) => role === "columnheader")
  );
});

const headerRowIn = cachedFor((box: Box): Box | undefined => {
  if (box.role === "row") return isHeaderRow(box) ? box : undefined;
  for (const child of box.children) {
    const found = isBox(child) && (child.role === "row" || child.structured) ? headerRowIn(child) : undefined;
    if (found || (isBox(child) && child.role === "row")) return found;
  }
  return undefined;
});

const allWordsOf = (box: Box): string =>
  box.children.map((child) => (isBox(child) ? allWordsOf(child) : child)).join(" ");

/** The header of the table's column that a control is in. */
export function columnOf(box: Box): string | undefined {
  let cell: Box | undefined = box;
  while (cell && !CELL_ROLES.has(cell.role)) cell = cell.parent;
  let table = cell?.parent;
  while (table && !/^(?:table|grid|treegrid)$/.test(table.role)) table = table.parent;
  const header = table && headerRowIn(table);
  if (!cell?.parent || !header || header === cell.parent) return undefined;
  const [cells, headers] = [cellsOf(cell.parent), cellsOf(header)];
  const own = cells.length === headers.length ? headers[cells.indexOf(cell)] : undefined;
  // An arrow that shows the sorting is no part of it.
  const words = own ? tidy(allWordsOf(own)).slice(0, CAPTION_LENGTH) : "";
  return words.replace(/[\s^:\u2190-\u21ff\u25a0-\u25ff]+$/, "") || undefined;
}

/** An icon in a control, such as a chip's cross, goes by that control's label. */
function labelAround(box: Box, { role }: ControlFacts): string | undefined {
  let around = role === "generic" && box.outer & IN_CONTROL ? box.parent : undefined;
  while (around && !around.meaning.control) around = around.parent;
  return (around && shorten(tidy(ownText(around, CAPTION_LENGTH, false)), CAPTION_LENGTH)) || undefined;
}

/** The thumbs of a range share their words. */
function captionOfThumb({ box, record }: PlacedControl, last: PlacedControl | undefined): string | undefined {
  if (record.facts.role !== "slider" || record.facts.label || last?.record.facts.role !== "slider") return undefined;
  const isOneTrack = last.box.parent === box.parent || last.box.parent?.parent === box.parent?.parent;
  return isOneTrack ? last.record.caption : undefined;
}

/** If not, it has none for as long as its box and its parent's stand. */
export const mayTakeCaption = ({ box, record: { facts } }: PlacedControl): boolean =>
  facts.role === "slider" || (facts.role === "generic" && (box.outer & IN_CONTROL) !== 0) || needsCaption(box, facts);

/** For the controls at the indexes in `open`. */
export function assignCaptions(controls: PlacedControl[], open: number[]): void {
  for (const at of open) {
    const control = controls[at] as PlacedControl;
    const { box, record } = control;
    const { facts } = record;
    const last = controls[at - 1];
    const taken = last?.record.facts.checked === undefined || facts.role === "radio" ? undefined : last.record.caption;
    const around = labelAround(box, facts);
    const own = facts.role === "link" ? undefined : (around ?? captionOf(box, facts, taken));
    const caption = own ?? captionOfThumb(control, last);
    const isIcon = facts.role === "generic" && box.characters === 0 && facts.label !== "";
    record.isAside = (caption !== undefined && (around !== undefined || isIcon)) || undefined;
    record.caption = caption === facts.label ? undefined : caption;
  }
}
