import type { LinePatch } from "../../model/probe.js";

/** Says `after` in terms of `before`, so that only new lines leave the page. Undefined when they are equal. */
export function patchOf(before: string[], after: string[]): LinePatch | undefined {
  if (before.length === after.length && before.every((line, index) => line === after[index])) return undefined;
  const places = new Map(before.map((line, index) => [line, index]));
  const patch: LinePatch = [];
  for (const line of after) {
    const last = patch.at(-1);
    if (Array.isArray(last) && before[last[0] + last[1]] === line) {
      last[1]++;
      continue;
    }
    const place = places.get(line);
    patch.push(place === undefined ? line : [place, 1]);
  }
  return patch;
}
