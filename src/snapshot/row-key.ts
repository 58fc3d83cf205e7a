// Whether two sightings of a row are the same row. A key is the row's first runs of text.

export type RowKey = readonly string[];

const HAS_LETTER = /\p{L}/u;

export const firstWordedRun = (row: RowKey): string => row.find((run) => HAS_LETTER.test(run)) ?? "";

/** Text was only added at the end, or taken from it, as when a row unfolds. */
export function extendsOrEquals(a: RowKey, b: RowKey): boolean {
  return a.every((run, index) => index >= b.length || run === b[index]);
}

/**
 * The key without its counters, quantities and positions. The first run with words keeps its digits,
 * as it is the row's title. Empty when the row has only numbers, which then are all that names it.
 */
export function steadyKey(row: RowKey): string {
  const title = firstWordedRun(row);
  if (!title) return "";
  const words = row.filter((run) => HAS_LETTER.test(run)).slice(1);
  return [title, ...words.map((run) => run.replace(/[\d.,]+/g, ""))].join("\n");
}
