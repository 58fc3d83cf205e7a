// Gathers the rows of a list that draws only those near the viewport, or that loads more at its end.
import type { ContentNode, PaneView } from "../../model/content.js";
import type { Point } from "../../model/step.js";
import { type GridRow, hasContent, joinedByIndex } from "../../snapshot/content/grid.js";
import { columnCount, type FoundGrid, rowsNow } from "../../snapshot/content/tables.js";
import { ListScroller, SCROLLING_SECONDS } from "../actions/list-scroller.js";
import { unlessGone } from "../frames/gone.js";
import type { FrameReader } from "../probe/frame-reader.js";
import type { PageScanner } from "../probe/page-scanner.js";
import type { Settler } from "../settle/settler.js";

/** A feed may have no end. */
const MOST_ROWS = 10_000;
/** Each view repeats this share of the last, which a sticky header or a pinned column may cover. */
const OVERLAP = 0.25;
/** Further than any pane scrolls. A reversed pane counts from below zero. */
const FAR = 1e9;

/** `cut` says why the rows are not all. The panes are scrolled back afterwards, also after a failure. */
export async function scrollThrough(
  scanner: PageScanner,
  settler: Settler,
  grid: FoundGrid,
  read: (frame: FrameReader) => Promise<ContentNode | undefined>,
  maxRows = MOST_ROWS,
): Promise<{ rows?: GridRow[]; cut?: string }> {
  const frame = scanner.frameOf(grid.document);
  const body = grid.rows.filter(({ part }) => part === "body");
  // The row with the most cells is not a pinned part, which would not scroll with the others.
  const sample = body.toSorted((a, b) => b.cells.size - a.cells.size)[0];
  const probe = frame?.document?.probe;
  if (!sample || !frame || !probe) return {};
  const scroller = new ListScroller(scanner);
  /** What the wait for some view ran out on, and whether a long timer has been set since the last new row came. */
  const work: { pending?: string; hasTimer?: boolean } = {};
  // Each view gets the whole wait, since a row that only stands in for one that is loading may look like any other.
  const look = async (to: Point): Promise<{ view: PaneView; rows: GridRow[] } | undefined> => {
    await settler.begin(true);
    const view = await scroller.move(frame, () => probe.call("movePanes", to));
    const { pending, snapshot } = await settler.settle();
    if (!snapshot) await settler.snapshot();
    work.pending ??= pending[0];
    const top = await read(frame);
    const rows = top?.document === grid.document && rowsNow(grid, top);
    return view && rows ? { view, rows } : undefined;
  };
  const doubt = (): string | undefined => {
    // A grid that counts its rows says by itself whether any are missing.
    const mayLoadMore = work.hasTimer && (grid.node.numbers?.rowcount ?? 0) <= 0;
    const awaited = work.pending ?? (mayLoadMore && "a long timer");
    return awaited ? `The page was still waiting for ${awaited}, so rows may be missing.` : undefined;
  };

  const gathered = new GatheredRows(grid);
  const gather = async (): Promise<string | undefined> => {
    for (let to = { x: -FAR, y: -FAR }, last: number | undefined; ; ) {
      const seen = await look(to);
      if (!seen) return "The table left the page while it was scrolled, so rows may be missing.";
      let { view, rows } = seen;
      // Columns may be drawn on demand too. Their parts of a row are joined by its index.
      while (columnCount(rows) < (grid.node.numbers?.colcount ?? 0) && sample.index !== undefined) {
        const beside = await look({ x: view.x + view.width / 2, y: view.y });
        if (!beside || beside.view.x === view.x) break;
        [view, rows] = [beside.view, [...rows, ...beside.rows]];
      }
      const { isNew, reach } = gathered.add(rows, view);
      if (gathered.size > maxRows) return `Stopped at the limit of ${maxRows} rows.`;
      work.hasTimer = settler.takeLaterTimers().length > 0 || (work.hasTimer && !isNew);
      if (!isNew && (view.y === last || reach < view.y + view.height / 2)) return doubt();
      if (scroller.isOutOfTime) return `Stopped at the limit of ${SCROLLING_SECONDS} s, so rows may be missing.`;
      [to, last] = [{ x: -FAR, y: Math.max(reach - view.height * OVERLAP, view.y + view.height * OVERLAP) }, view.y];
    }
  };
  await scanner.ask(frame, () => probe.call("holdPanes", sample.id));
  try {
    const cut = await gather();
    return { rows: gathered.rows(maxRows), cut };
  } finally {
    // It is sent at once, since a cancelled call waits for nothing. Otherwise its failure surfaces below.
    const released = unlessGone(probe.call("releasePanes"));
    released.catch(() => {});
    const settle = async (): Promise<void> => {
      await scanner.ask(frame, () => released);
      await settler.settledSnapshot();
    };
    await settle().finally(() => settler.endAction());
  }
}

/** A row is known by its index, or else by its place in the pane. Its words are no evidence, since rows may be alike. */
class GatheredRows {
  private readonly body: GridRow[] = [];
  private readonly heads: GridRow[] = [];
  private readonly indexes = new Set<number>();
  private unindexed = 0;
  /** The bottom of the last row that is known by its place. */
  private bottom = Number.NEGATIVE_INFINITY;

  constructor(private readonly grid: FoundGrid) {}

  get size(): number {
    return this.indexes.size + this.unindexed;
  }

  /** `reach` is how far down the rows go without a gap. A list may keep a focused row that is far away. */
  add(rows: GridRow[], { y, height }: PaneView): { isNew: boolean; reach: number } {
    const { size, bottom: before } = this;
    // A blank row may be a spacer, which stands for all the rows that are not drawn.
    const placed = rows
      .filter((row) => row.part === "body" && (row.index !== undefined || hasContent(row)))
      .map((row) => ({ row, extent: row.extent ?? ([0, 0] as const) }))
      .sort((a, b) => Math.round(a.extent[0]) - Math.round(b.extent[0]));
    let reach: number | undefined;
    for (const { extent } of placed)
      if (extent[1] > y && extent[0] <= (reach ?? FAR) + height) reach = Math.max(reach ?? y, extent[1]);
    reach ??= y;
    for (const { row, extent } of placed) {
      if (row.index !== undefined) this.indexes.add(row.index);
      else if ((extent[0] + extent[1]) / 2 <= before || extent[0] > reach) continue;
      else [this.unindexed, this.bottom] = [this.unindexed + 1, Math.max(this.bottom, extent[1])];
      this.body.push(row);
    }
    for (const row of rows) if (row.part === "head" && row.index !== undefined) this.heads.push(row);
    return { isNew: this.size > size, reach };
  }

  rows(most: number): GridRow[] {
    const { rows } = this.grid;
    const heads = joinedByIndex([...rows.filter(({ part }) => part === "head"), ...this.heads]);
    return [...heads, ...joinedByIndex(this.body).slice(0, most), ...rows.filter(({ part }) => part === "foot")];
  }
}
