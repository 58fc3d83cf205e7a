// Finds a page's tables and lists of cards, and chooses among them.
import type { ContentNode, Table, TableChoice } from "../../model/content.js";
import { shorten, tidy } from "../../model/words.js";
import { count } from "../style.js";
import { cardGridOf, cardHeaders } from "./cards.js";
import {
  type Grid,
  type GridRow,
  gridOf,
  hasContent,
  isTable,
  layOutGrid,
  outermost,
  rowNodesOf,
  withHeadersOf,
} from "./grid.js";
import { hasText, isNode, type MarkedSpan, type Mask, plainText, spansOf } from "./spans.js";

const NAME_LENGTH = 80;
/** The like items in these are ways to go, and no data. */
const MENU_ROLES = /^(?:navigation|menu|menubar|tablist|toolbar)$/;

export interface FoundGrid extends Grid {
  document: number;
  /** Its own name, or else the heading before it. */
  name: string;
  /** The table of its headers, if they have one of their own. */
  head?: ContentNode;
}

/** In the order of the page. `withCards` includes the lists of like cards. */
export function gridsIn(top: ContentNode, mask: Mask, withCards: boolean): FoundGrid[] {
  const grids: FoundGrid[] = [];
  let heading = "";
  /** The last table, until any text follows it. */
  let adjacent: FoundGrid | undefined;
  const visit = (node: ContentNode, outer: number, mayHoldCards: boolean): void => {
    const seeksCards = mayHoldCards && !MENU_ROLES.test(node.role);
    const document = node.document ?? outer;
    if (node.role === "heading") heading = plainText(spansOf(node), mask);
    const grid = isTable(node) ? gridOf(node) : seeksCards ? cardGridOf(node) : undefined;
    if (!grid) {
      for (const child of node.children)
        if (isNode(child)) visit(child, document, seeksCards);
        else if (hasText(child)) adjacent = undefined;
      return;
    }
    const found: FoundGrid = { ...grid, document, name: node.label ? mask(node.label) : heading };
    const whole =
      adjacent && withHeadersOf(adjacent, grid.kind === "list" ? { ...grid, rows: numbered(grid.rows) } : grid);
    if (adjacent && whole) {
      Object.assign(found, whole, { head: adjacent.node, name: node.label ? found.name : adjacent.name });
      grids.splice(grids.lastIndexOf(adjacent), 1);
    }
    grids.push(found);
    const before = heading;
    adjacent = undefined;
    for (const inner of grid.kind === "table" ? rowNodesOf(node) : node.children.filter(isNode))
      visit(inner, document, seeksCards && grid.kind === "list" && inner.shape !== grid.shape);
    [heading, adjacent] = [before, found];
  };
  visit(top, 0, withCards);
  return grids.filter(({ rows }) => rows.some(hasContent));
}

/** Under real headers, the parts of a card are columns by their order. */
const numbered = (rows: GridRow[]): GridRow[] =>
  rows.map((row) => ({ ...row, cells: new Map([...row.cells.values()].entries()) }));

/** The rows that a table shows in a later tree. A list may by then have too few cards to be found anew. */
export function rowsNow({ node, shape, head }: FoundGrid, top: ContentNode): GridRow[] | undefined {
  const [now] = outermost(top, ({ id }) => id === node.id);
  const rows = now && ((shape === undefined ? gridOf(now) : cardGridOf(now, shape))?.rows ?? []);
  return rows && head && shape !== undefined ? numbered(rows) : rows;
}

/** `urls` adds a column of addresses after each column that has links. */
export function tableOf(grid: FoundGrid, mask: Mask, urls = false): Table {
  const isBare = grid.kind === "list" && !grid.head;
  const { headers, body } = layOutGrid({ rows: isBare ? [cardHeaders(grid.rows), ...grid.rows] : grid.rows }, mask);
  const urlOf = (spans: MarkedSpan[] = []): string => spans.find(({ link }) => link)?.link?.url ?? "";
  const isLinked = (body[0] ?? []).map((_, at) => urls && body.some((row) => urlOf(row[at]) !== ""));
  const rows = body.map((row) =>
    row.flatMap((spans, at) => [plainText(spans, mask), ...(isLinked[at] ? [urlOf(spans)] : [])]),
  );
  const names = headers.flatMap((header, at) => (isLinked[at] ? [header, tidy(`${header} URL`)] : header));
  return { name: grid.name, headers: names, rows, notes: [] };
}

export const columnCount = (rows: GridRow[]): number => new Set(rows.flatMap(({ cells }) => [...cells.keys()])).size;

/** What a grid says that it has, beyond what was read. https://w3c.github.io/aria/#aria-rowcount */
export function missingFrom({ node, rows }: Grid): string[] {
  const { rowcount = 0, colcount = 0 } = node.numbers ?? {};
  const [moreRows, moreColumns] = [rowcount - rows.length, colcount - columnCount(rows)];
  return [
    ...(moreRows > 0 ? [count(moreRows, "more row")] : []),
    ...(moreColumns > 0 ? [count(moreColumns, "more column")] : []),
  ];
}

/** The one table that some words or a number mean, or else those that they may mean. */
export function chooseGrid(grids: FoundGrid[], words: string, mask: Mask): FoundGrid | TableChoice[] {
  if (/^\d+$/.test(words) && grids[Number(words) - 1]) return grids[Number(words) - 1] as FoundGrid;
  const wanted = tidy(words).toLowerCase();
  const all = grids.map((grid, at) => ({ grid, number: at + 1, ...tableOf(grid, mask) }));
  const has = (texts: string[]): boolean => {
    const text = texts.join(" ").toLowerCase();
    return wanted.split(" ").every((word) => text.includes(word));
  };
  const tests: ((one: (typeof all)[number]) => boolean)[] = [
    ({ name }) => wanted !== "" && name.toLowerCase() === wanted,
    ({ name }) => has([name]),
    ({ name, headers }) => has([name, ...headers]),
    ({ name, headers, rows }) => has([name, ...headers, ...rows.flat()]),
  ];
  const fitting = tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? [];
  // Most pages have some boxes that are alike, so a list does not compete with a single table.
  const tables = fitting.filter(({ grid }) => grid.kind === "table");
  const [only, other] = tables.length === 1 ? tables : fitting;
  if (only && !other) return only.grid;
  return fitting.map(({ grid, number, name, headers, rows }) => {
    const first = headers.length > 0 && (grid.kind === "table" || grid.head) ? headers : (rows[0] ?? []);
    return {
      number,
      kind: grid.kind,
      name: shorten(name, NAME_LENGTH),
      rows: rows.length,
      first: first.map((text) => shorten(text, NAME_LENGTH)),
    };
  });
}
