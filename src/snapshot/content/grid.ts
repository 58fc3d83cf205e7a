// Puts the cells of a table or an ARIA grid into their columns.
import type { ContentNode } from "../../model/content.js";
import { tidy } from "../../model/words.js";
import { hasText, isNode, type MarkedSpan, type Mask, plainText, spansOf } from "./spans.js";

export interface GridRow {
  /** The id of its element. */
  id: number;
  part: "head" | "body" | "foot";
  /** Its `aria-rowindex`. */
  index?: number;
  extent?: [top: number, bottom: number];
  /** By column. A list of cards names its columns, and a table numbers them. */
  cells: Map<number | string, MarkedSpan[]>;
}

export interface Grid {
  node: ContentNode;
  kind: "table" | "list";
  /** Of the cards of a list. */
  shape?: string;
  rows: GridRow[];
}

/** HTML allows no wider span. https://html.spec.whatwg.org/multipage/tables.html#attr-tdth-colspan */
const WIDEST_SPAN = 1000;

export const isTable = ({ role }: ContentNode): boolean => /^(?:table|grid|treegrid)$/.test(role);
const isCell = ({ role }: ContentNode): boolean => /^(?:cell|gridcell|columnheader|rowheader)$/.test(role);

/** The outermost nodes inside that pass a test. */
export function outermost(
  node: ContentNode,
  test: (node: ContentNode) => boolean,
  found: ContentNode[] = [],
): ContentNode[] {
  for (const child of node.children)
    if (!isNode(child)) continue;
    else if (test(child)) found.push(child);
    else outermost(child, test, found);
  return found;
}

export const rowNodesOf = (table: ContentNode): ContentNode[] => outermost(table, ({ role }) => role === "row");

/** Undefined for a table that only lays out the page. */
export function gridOf(node: ContentNode): Grid | undefined {
  const sections = outermost(node, ({ tag, role }) => role === "row" || /^t(?:head|body|foot)$/.test(tag));
  const sectionOf = new Map(
    sections.flatMap((one) => (one.role === "row" ? [] : rowNodesOf(one).map((row) => [row, one] as const))),
  );
  const placed = rowNodesOf(node).map((row) => ({ row, section: sectionOf.get(row), cells: outermost(row, isCell) }));
  const isHeader = ({ section, cells }: (typeof placed)[number]): boolean =>
    section?.tag === "thead" ||
    (cells.some(({ role }) => role === "columnheader") &&
      cells.every((cell) => cell.role === "columnheader" || !hasText(cell)));
  const holdsLayout = (): boolean =>
    outermost(node, (one) => isTable(one) || one.role === "heading" || one.tag === "pre").length > 0;
  if (
    node.role === "table" &&
    !placed.some(isHeader) &&
    (placed.every(({ cells }) => cells.length < 2) || holdsLayout())
  )
    return undefined;

  const rows: GridRow[] = [];
  let hasBody = false;
  /** By column, the cells that reach down, with the last row that each reaches. */
  let above = new Map<number, { spans: MarkedSpan[]; span: number; last: number }>();
  for (const [at, one] of placed.entries()) {
    const { row, section, cells } = one;
    // A span ends with its row group.
    above = new Map(section === placed[at - 1]?.section ? [...above].filter(([, { last }]) => last >= at) : []);
    // Below the first rows, a row of headers is the title of a section. An index may place it above them, though.
    const isHead: boolean = isHeader(one) && (!hasBody || row.numbers?.rowindex !== undefined);
    const part: GridRow["part"] = section?.tag === "tfoot" ? "foot" : isHead ? "head" : "body";
    hasBody ||= part === "body" && hasText(row);
    const own: GridRow["cells"] = new Map();
    const put = (column: number, span: number, spans: MarkedSpan[]): void => {
      own.set(column, spans);
      // A header stands over each of its columns. A value that was repeated sideways would be counted twice.
      for (let more = 1; more < span && part === "head"; more++) own.set(column + more, spans);
    };
    for (const [column, { span, spans }] of above) put(column, span, spans);
    let column = (row.numbers?.colindex ?? 1) - 1;
    for (const cell of cells) {
      const { colindex, colspan = 1, rowspan = 1 } = cell.numbers ?? {};
      if (colindex !== undefined) column = colindex - 1;
      else for (let taken = above.get(column); taken; taken = above.get(column)) column += taken.span;
      const [span, spans] = [Math.min(Math.max(colspan, 1), WIDEST_SPAN), spansOf(cell)];
      put(column, span, spans);
      if (rowspan !== 1) above.set(column, { spans, span, last: rowspan === 0 ? placed.length : at + rowspan - 1 });
      column += span;
    }
    rows.push({
      id: row.id,
      part,
      index: row.numbers?.rowindex ?? cells[0]?.numbers?.rowindex,
      extent: row.extent,
      cells: own,
    });
  }
  return { node, kind: "table", rows: joinedByIndex(rows.filter(({ cells }) => cells.size > 0)) };
}

export const isBlank = (spans: MarkedSpan[] = []): boolean => spans.every(({ text }) => tidy(text) === "");

export const hasContent = ({ cells }: GridRow): boolean => ![...cells.values()].every(isBlank);

/** A grid draws a row in parts if some columns are pinned, and in any order. Later parts fill the gaps of earlier ones. */
export function joinedByIndex(rows: GridRow[]): GridRow[] {
  const byIndex = new Map<string | GridRow, GridRow>();
  for (const row of rows) {
    const key = row.index === undefined ? row : `${row.part} ${row.index}`;
    const known = byIndex.get(key);
    if (!known) byIndex.set(key, { ...row, cells: new Map(row.cells) });
    else for (const [column, spans] of row.cells) if (isBlank(known.cells.get(column))) known.cells.set(column, spans);
  }
  const all = [...byIndex.values()];
  const sorted = all.filter(({ index }) => index !== undefined).sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
  let next = 0;
  return all.map((row) => (row.index === undefined ? row : (sorted[next++] as GridRow)));
}

/** Rows under one line of headers, without the rows and columns that hold nothing. */
export function layOutGrid({ rows }: Pick<Grid, "rows">, mask: Mask): { headers: string[]; body: MarkedSpan[][][] } {
  const filled = rows.filter(hasContent);
  const start = filled.findIndex(({ part }) => part === "body");
  const heads = filled.slice(0, start < 0 ? undefined : start).filter(({ part }) => part === "head");
  const isHead = new Set(heads);
  const rest = filled.filter((row) => !isHead.has(row));
  const body = [...rest.filter(({ part }) => part !== "foot"), ...rest.filter(({ part }) => part === "foot")];
  // A column counts if a cell begins in it, and not if a header only spans it.
  const begun = filled.flatMap(({ cells }) =>
    [...cells].flatMap(([column, spans]) => (isBlank(spans) || cells.get(Number(column) - 1) === spans ? [] : column)),
  );
  const columns = [...new Set(begun)].sort((a, b) => (typeof a === "number" && typeof b === "number" ? a - b : 0));
  const headerOf = (column: number | string): string => {
    const words = heads.map(({ cells }) =>
      plainText(cells.get(column)?.filter(({ kind }) => kind !== "check") ?? [], mask),
    );
    return [...new Set(words)].filter(Boolean).join(" / ");
  };
  const cellOf = ({ cells }: GridRow, column: number | string): MarkedSpan[] =>
    cells.get(Number(column) - 1) === cells.get(column) ? [] : (cells.get(column) ?? []);
  return {
    headers: heads.length > 0 ? columns.map(headerOf) : [],
    body: body.map((row) => columns.map((column) => cellOf(row, column))),
  };
}

const widthOf = ({ rows }: Grid): number => rows.reduce((most, { cells }) => Math.max(most, cells.size), 0);

/** A page keeps headers in sight by giving them a table of their own, just before that of the rows. */
export function withHeadersOf(head: Grid, body: Grid): Grid | undefined {
  const isSplit =
    head.rows.every(({ part }) => part === "head") && !body.rows.some((row) => row.part === "head" && hasContent(row));
  // The headers may have one more cell, above the scroll bar.
  const extra = widthOf(head) - widthOf(body);
  return isSplit && head.rows.length > 0 && (extra === 0 || extra === 1)
    ? { ...body, rows: [...head.rows, ...body.rows] }
    : undefined;
}
