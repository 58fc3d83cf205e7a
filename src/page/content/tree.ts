// Copies the boxes that show something to plain data.
import { CONTENT_NUMBERS, type Content, type ContentNode, LONGEST_URL } from "../../model/content.js";
import { CELL_ROLES } from "../describe/role.js";
import { attribute } from "../dom/tree.js";
import { breaksLine } from "../lines/breaks.js";
import { isRecordAt } from "../lines/scopes.js";
import type { Scanner } from "../scanner.js";
import { type Box, isBox, shapeOf, standsApart } from "../walk/box.js";
import type { Panes } from "./panes.js";

const NUMBERED_ROLES = new Set([...CELL_ROLES, "heading", "list", "listitem", "row", "table", "grid", "treegrid"]);

interface TreeOptions {
  scanner: Scanner;
  /** The elements of frames, with their nodes. */
  owners: Map<Node, number>;
  inScope(element: Element): boolean;
  panes: Panes | undefined;
}

const ids = new WeakMap<Element, number>();
let lastId = 0;

export function contentIdOf(element: Element): number {
  if (!ids.has(element)) ids.set(element, ++lastId);
  return ids.get(element) as number;
}

export function treeOf(box: Box, options: TreeOptions, isRecord = false): ContentNode | undefined {
  const { element, tag, role, meaning } = box;
  if (role === "") return undefined;
  const children: Content[] = meaning.standIn ? [meaning.standIn] : [];
  for (const [at, child] of meaning.standIn ? [] : box.children.entries()) {
    const copy = isBox(child) ? treeOf(child, options, isRecordAt(box, at)) : child;
    if (copy) children.push(copy);
  }
  // An invisible cell still takes up its column.
  if (!box.shown && children.length === 0 && !CELL_ROLES.has(role)) return undefined;
  return {
    id: contentIdOf(element),
    tag,
    role,
    shape: shapeOf(box),
    flow: breaksLine(box) ? "block" : standsApart(box) ? "apart" : undefined,
    children,
    isRecord: isRecord || undefined,
    inScope: options.inScope(element) || undefined,
    label: meaning.group?.label || undefined,
    node: meaning.control?.node ?? options.owners.get(element),
    control: hiddenBoxOf(box, options.scanner),
    image: imageOf(box),
    numbers: NUMBERED_ROLES.has(role) ? numbersOf(element) : undefined,
    extent: isRecord || role === "row" ? options.panes?.extentOf(element) : undefined,
  };
}

/** A page may hide a checkbox, and style its label instead. */
function hiddenBoxOf({ element, shown, meaning }: Box, scanner: Scanner): ContentNode["control"] {
  const input = shown && !meaning.control && element instanceof HTMLLabelElement ? element.control : null;
  if (!(input instanceof HTMLInputElement) || !/^(?:checkbox|radio)$/.test(input.type)) return undefined;
  return scanner.boxOf(input)?.meaning.control ? undefined : { role: input.type, label: "", checked: input.checked };
}

function imageOf({ element, meaning: { image } }: Box): ContentNode["image"] {
  if (!image?.label || image.medium === "shape") return undefined;
  if (!(element instanceof HTMLImageElement)) return { label: image.label };
  const url = element.currentSrc || element.src;
  return { label: image.label, url: url.length <= LONGEST_URL ? url : "" };
}

function numbersOf(element: Element): ContentNode["numbers"] {
  const entries = CONTENT_NUMBERS.map((name) => {
    const value = attribute(element, name) ?? attribute(element, `aria-${name}`) ?? "";
    return [name, Number.parseInt(value, 10)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => Number.isSafeInteger(value)));
}
