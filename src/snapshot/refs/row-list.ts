// The rows of the controls of one kind, before and after a change. Few rows of a long list change, so only their words are indexed.
import { spliceOf } from "../../model/common-ends.js";
import { areEqual, isPartOf, type RowKey, titleOf } from "./row-key.js";

/** Of the rows that share even a row's rarest run, this many are compared with it. */
const ROWS_COMPARED = 50;

const keyOf = (row: RowKey): string => row.join("\n");

/** The row of each control, at one moment. */
class RowList {
  private positions: Map<string, number> | undefined;
  /** The distinct rows that have a run, up to one more than are compared. */
  private readonly byRun = new Map<string, RowKey[]>();
  /** The rows whose runs are indexed next: first those that have changed, and only if that does not do, all. */
  private readonly unindexed: RowKey[][];

  constructor(
    private readonly rows: RowKey[],
    changed: RowKey[],
  ) {
    this.unindexed = [changed, rows];
  }

  get length(): number {
    return this.rows.length;
  }

  get distinctRows(): number {
    return this.numbered().size;
  }

  positionOf(row: RowKey): string {
    return String(this.numbered().get(keyOf(row)));
  }

  /** Each of its rows has words that no other row has, here or there, and starts with no number. */
  isNamedApartFrom(other: RowList): boolean {
    const isName = (run: string): boolean =>
      !/\d/.test(run) && this.rowsWith(run).length === 1 && other.rowsWith(run).length === 0;
    return this.hasSeveralWith([]) && this.rows.every((row) => !/\d/.test(row[0] ?? "") && row.some(isName));
  }

  hasSeveralWith(runs: RowKey): boolean {
    if (runs.length === 0) return this.rows.some((row) => !areEqual(row, this.rows[0] as RowKey));
    const rarest = runs.map((run) => this.rowsWith(run)).reduce((a, b) => (b.length < a.length ? b : a));
    return rarest.length > ROWS_COMPARED || rarest.filter((row) => isPartOf(runs, row)).length > 1;
  }

  private numbered(): Map<string, number> {
    this.positions ??= new Map([...new Set(this.rows.map(keyOf))].map((key, index) => [key, index + 1]));
    return this.positions;
  }

  private rowsWith(run: string): RowKey[] {
    while (!this.byRun.has(run) && this.unindexed.length > 0) this.index(this.unindexed.shift()?.flat() ?? []);
    return this.byRun.get(run) ?? [];
  }

  private index(runs: string[]): void {
    const found = new Map(runs.map((run): [string, RowKey[]] => [run, []]));
    for (const row of this.rows) {
      for (const run of row) {
        const holders = found.get(run);
        if (holders && holders.length <= ROWS_COMPARED && !holders.some((one) => areEqual(one, row))) holders.push(row);
      }
    }
    for (const [run, holders] of found) this.byRun.set(run, holders);
  }
}

export class ListChange {
  readonly before: RowList;
  readonly now: RowList;
  /** The list has turned a page, so a title that stays is a coincidence. */
  readonly isRecycled: boolean;

  constructor(before: RowKey[], now: RowKey[]) {
    const { went, came } = spliceOf(before, now, areEqual);
    const changed = went.concat(came);
    this.before = new RowList(before, changed);
    this.now = new RowList(now, changed);
    // The first column may only be a kind, and the names that have all changed stand in another.
    const isAllNew = came.length === now.length;
    this.isRecycled =
      (hasSeveralStrangers(came, before) && hasSeveralStrangers(went, now)) ||
      (isAllNew && this.before.isNamedApartFrom(this.now) && this.now.isNamedApartFrom(this.before));
  }
}

/** Several of the rows have a title that the other list lacks. */
function hasSeveralStrangers(rows: RowKey[], other: RowKey[]): boolean {
  if (rows.length < 2) return false;
  const titles = new Set(other.map(titleOf));
  return new Set(rows.filter((row) => !titles.has(titleOf(row))).map(keyOf)).size > 1;
}
