import type { Box } from "../walk/box.js";

/** `colspan="100"` is a common way to say "the whole row". */
const MAX_SPAN = 12;

/** Keeps the cells of a table in their columns, by counting the places that spanning cells take. */
export class Columns {
  /** For each column, how many more rows a cell above reaches down. */
  private reach: number[] = [];
  private next = 0;
  private written = 0;

  /** A cell of the rows so far reaches into the next. */
  get spansRows(): boolean {
    return this.reach.some((rows) => rows > 1);
  }

  startRow(): void {
    this.reach = this.reach.map((rows) => rows - 1);
    this.next = this.written = 0;
  }

  /** How many cells to start: this one, and the empty ones before it. */
  place({ element }: Box): number {
    while ((this.reach[this.next] ?? 0) > 0) this.next++;
    const starts = this.next + 1 - this.written;
    this.written += starts;
    const { colSpan, rowSpan } = element instanceof HTMLTableCellElement ? element : { colSpan: 1, rowSpan: 1 };
    for (let spanned = 0; spanned < Math.min(colSpan, MAX_SPAN); spanned++) this.reach[this.next++] = rowSpan;
    return starts;
  }
}
