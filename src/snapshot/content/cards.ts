// Reads a list of like cards as a table, in which the parts that are built alike share a column.
import type { ContentNode } from "../../model/content.js";
import { groupBy } from "../group-by.js";
import { type Grid, type GridRow, isBlank } from "./grid.js";
import { hasText, isNode, type MarkedSpan, type Marks, marksOf, ownSpans, spansOf } from "./spans.js";

/** Two like boxes are as often two columns of the layout. */
const LEAST_CARDS = 3;
/** Items with one part each are a menu or a plain list. */
const LEAST_PARTS = 2;

const MOST_COLUMNS = 40;
/** At least this share of all parts is of kinds that most cards have. */
const SHARED_PARTS = 0.75;

/** The parts that hold words or a value, by their kind and by which of that kind they are. */
function partsOf(card: ContentNode): GridRow["cells"] {
  const parts: GridRow["cells"] = new Map();
  const counts = new Map<string, number>();
  const add = (kind: string, spans: MarkedSpan[]): void => {
    if (isBlank(spans.filter((span) => span.kind !== "name" && span.kind !== "image"))) return;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    parts.set(`${kind} ${counts.get(kind)}`, spans);
  };
  const visit = (node: ContentNode, outerKind: string, outer: Marks): void => {
    // A part with no class is known by the nearest box around it that has one.
    const kind = node.role === "heading" ? "title" : node.shape.endsWith(".") || node === card ? outerKind : node.shape;
    const isPhrase = node.children.some((child) => !isNode(child) && hasText(child));
    const holdsBlock = node.children.some((child) => isNode(child) && child.flow === "block" && hasText(child));
    if (node.role === "heading" || (isPhrase && !holdsBlock)) {
      add(kind, spansOf(node, outer));
      return;
    }
    const marks = marksOf(node, outer);
    add(kind, ownSpans(node, marks));
    for (const child of node.children)
      if (isNode(child)) visit(child, kind, marks);
      else add(kind, spansOf(child, marks));
  };
  visit(card, "", {});
  return parts;
}

/** The largest set of like cards among a node's children. `shape` asks for those of a list that is already known. */
export function cardGridOf(node: ContentNode, shape?: string): Grid | undefined {
  const records = node.children.filter(isNode).filter(({ isRecord, role }) => isRecord && role !== "row");
  const kinds = groupBy(records, (record) => record.shape);
  const cards =
    (shape === undefined ? [...kinds.values()].sort((a, b) => b.length - a.length)[0] : kinds.get(shape)) ?? [];
  if (shape === undefined && cards.length < LEAST_CARDS) return undefined;
  const rows = cards.map((card): GridRow => ({ id: card.id, part: "body", extent: card.extent, cells: partsOf(card) }));
  const keys = rows.flatMap(({ cells }) => [...cells.keys()]);
  const columns = [...groupBy(keys, (key) => key).values()];
  const shared = columns.filter(({ length }) => length > rows.length / 2);
  const areAlike = shared.length >= LEAST_PARTS && shared.flat().length >= keys.length * SHARED_PARTS;
  if (!areAlike && shape === undefined) return undefined;
  joinRareParts(rows, columns);
  return { node, kind: "list", rows, shape: cards[0]?.shape ?? shape };
}

/** A class may hold a record's id, and would then make a column for each card. Such parts share the last one. */
function joinRareParts(rows: GridRow[], columns: (string | number)[][]): void {
  if (columns.length <= MOST_COLUMNS) return;
  const common = new Set(
    columns
      .toSorted((a, b) => b.length - a.length)
      .slice(0, MOST_COLUMNS)
      .flatMap((keys) => (keys.length > 1 ? keys.slice(0, 1) : [])),
  );
  for (const { cells } of rows) {
    const rare = [...cells].filter(([key]) => !common.has(key));
    for (const [key] of rare) cells.delete(key);
    if (rare.length > 0)
      cells.set(
        "others 0",
        rare.flatMap(([, spans]) => [...spans, { text: " " }]),
      );
  }
}

/** Cards have no headers, so a column is named after its class, if that is made of words. */
export function cardHeaders(rows: GridRow[]): GridRow {
  const keys = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  const cells = keys.map((key, at): [string | number, MarkedSpan[]] => {
    const name = /(?:^|\.)([a-z][a-z_-]*[a-z]) \d+$/.exec(String(key))?.[1];
    return [key, [{ text: name ?? `column ${at + 1}` }]];
  });
  return { id: 0, part: "head", cells: new Map(cells) };
}
