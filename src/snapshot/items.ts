import type { ControlItem, PageItem } from "../model/item.js";
import type { ControlPiece, Line, Snapshot } from "../model/line.js";
import { coveredControls } from "./text/layout.js";

interface Surround extends Pick<PageItem, "groups" | "section" | "sections" | "frames"> {
  depth: number;
  /** Its `sections` without the latest heading. */
  names: string[];
}

const itemsByLines = new WeakMap<Line[], PageItem[]>();
/** Items are given to callers, so what they were made from, with its passwords and nodes, is kept beside them. */
const linesByItems = new WeakMap<PageItem[], Line[]>();

/** A snapshot as a flat list, with none of our syntax. */
export function itemsOf({ lines }: Pick<Snapshot, "lines">): PageItem[] {
  const items = itemsByLines.get(lines) ?? flatten(lines);
  itemsByLines.set(lines, items);
  linesByItems.set(items, lines);
  return items;
}

/** The lines that `itemsOf` made a page of. */
export const linesBehind = (page: PageItem[]): Line[] => linesByItems.get(page) ?? [];

export const pieceBehind = (page: PageItem[], { line, control }: ControlItem): ControlPiece =>
  linesBehind(page)[line]?.pieces.find(
    (piece) => piece.type === "control" && piece.element === control,
  ) as ControlPiece;

const MENU_GROUPS = /^(?:navigation|banner|contentinfo|menubar|menu|tablist|toolbar|listbox)$/;

/** Whether an item is part of the app's menus, and not of its content. */
export const isInMenu = ({ groups }: PageItem): boolean => groups.some((role) => MENU_GROUPS.test(role));

function flatten(lines: Line[]): PageItem[] {
  const covered = coveredControls(lines);
  const stack: Surround[] = [{ depth: -1, groups: [], frames: [], names: [], sections: [] }];
  const frameCounts = new Map<string, number>();
  const items: PageItem[] = [];
  for (const [index, line] of lines.entries()) {
    const { depth } = line;
    while ((stack.at(-1) as Surround).depth >= depth) stack.pop();
    const around = stack.at(-1) as Surround;
    const { groups, section, sections, frames } = around;
    if (line.kind === "group") {
      const names = line.label ? [...sections, line.label] : sections;
      const inner = { groups: [...groups, line.role], section: line.label || section, names, sections: names };
      stack.push({ depth, frames, ...inner });
    }
    if (line.kind === "frame") {
      const position = frameCounts.get(String(frames)) ?? 0;
      frameCounts.set(String(frames), position + 1);
      stack.push({ depth, groups, frames: [...frames, line.label || position], names: sections, sections });
    }
    const records = line.records?.map(([, record]) => `${frames} ${record}`) ?? [];
    const lists = line.records?.map(([list]) => `${frames} ${list}`) ?? [];
    const [isHeading, isNoise] = [line.kind === "heading", line.ad !== undefined || line.ticking === true];
    const place = { records, lists, groups, section, sections, frames };
    for (const piece of line.pieces) {
      if (piece.type !== "text" && piece.type !== "control") continue;
      const text = piece.type === "text" ? piece.text : piece.element.label;
      const item: PageItem = { text, line: index, isHeading, ...place, isNoise, isCovered: false };
      if (piece.type === "control")
        Object.assign(item, { control: piece.element, column: piece.column, isCovered: covered.has(piece) });
      items.push(item);
    }
    const last = items.at(-1);
    if (isHeading && last?.line === index)
      Object.assign(around, { section: last.text, sections: [...around.names, last.text] });
  }
  return items;
}
