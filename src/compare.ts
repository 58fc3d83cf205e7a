// `pagedelta/compare`: what behaves differently in two versions of an app.

import { parse as parseInput } from "./browser/options.js";
import type { Change, ComparisonResult } from "./compare/format.js";
import { type CompareOptions, compareOptions } from "./compare/options.js";
import { changesBetween } from "./compare/stored-pair.js";
import { readStoredRun } from "./explore/store/stored-run.js";
import { runComparison } from "./run/comparison.js";

export type { Change, ComparisonResult } from "./compare/format.js";
export type { CompareOptions } from "./compare/options.js";

/** Takes the same actions on two versions. `old` is an address, or the folder of a stored run. */
export function compare(old: string, url: string, options: CompareOptions): Promise<ComparisonResult> {
  return Promise.resolve().then(() =>
    runComparison(String(old), String(url), parseInput(compareOptions, options, "compare")),
  );
}

/** Compares the actions that two stored runs have both taken. Gives nothing if either has no journal with their effects. */
export async function compareRuns(
  oldPath: string,
  newPath: string,
  { ignore = [] }: Pick<CompareOptions, "ignore"> = {},
): Promise<{ changes: Change[]; compared: number } | undefined> {
  const [{ run: old }, { run: now }] = [await readStoredRun(oldPath), await readStoredRun(newPath)];
  return old && now && changesBetween(old, now, ignore);
}
