import type { PageItem } from "../model/item.js";
import type { Line, Snapshot } from "../model/line.js";
import { coveredControls } from "./text/layout.js";

interface Surround extends Pick<PageItem, "groups" | "section" | "frames"> {
  depth: number;
}

const made = new WeakMap<Line[], PageItem[]>();

/** A snapshot as a flat list, with none of our syntax. */
export function itemsOf({ lines }: Pick<Snapshot, "lines">): PageItem[] {
  const items = made.get(lines) ?? flatten(lines);
  made.set(lines, items);
  return items;
}

function flatten(lines: Line[]): PageItem[] {
  const covered = coveredControls(lines);
  const stack: Surround[] = [{ depth: -1, groups: [], frames: [] }];
  const frameCounts = new Map<string, number>();
  const items: PageItem[] = [];
  for (const [index, line] of lines.entries()) {
    while ((stack.at(-1) as Surround).depth >= line.depth) stack.pop();
    const around = stack.at(-1) as Surround;
    const { groups, section, frames } = around;
    if (line.kind === "group")
      stack.push({ depth: line.depth, frames, groups: [...groups, line.role], section: line.label || section });
    if (line.kind === "frame") {
      const position = frameCounts.get(String(frames)) ?? 0;
      frameCounts.set(String(frames), position + 1);
      stack.push({ depth: line.depth, groups, frames: [...frames, line.label || position] });
    }
    const records = (line.records ?? []).map(([, record]) => `${frames} ${record}`);
    const list = line.records?.length ? `${frames} ${line.records.at(-1)?.[0]}` : undefined;
    const isNoise = line.ad !== undefined || line.ticking === true;
    const shared = { line: index, isHeading: line.kind === "heading", records, list, groups, section, frames, isNoise };
    for (const piece of line.pieces) {
      if (piece.type === "text") items.push({ ...shared, text: piece.text, isCovered: false });
      if (piece.type !== "control") continue;
      const { element, column } = piece;
      items.push({ ...shared, text: element.label, control: element, column, isCovered: covered.has(piece) });
    }
    if (line.kind === "heading" && items.at(-1)?.line === index) around.section = items.at(-1)?.text;
  }
  return items;
}
