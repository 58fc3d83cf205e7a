import type { LinePatch } from "../../model/probe.js";

/**
 * Says `after` in terms of `before`, so that only new lines leave the page. Undefined when they are equal.
 * No old line is copied twice, since the outside tells lines apart by identity.
 */
export function patchOf(before: string[], after: string[]): LinePatch | undefined {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  if (head === before.length && head === after.length) return undefined;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const unused = before.slice(0, before.length - tail).fill("", 0, head);
  const places = new Map(unused.map((line, index) => [line, index]));
  const patch: LinePatch = [[0, head]];
  for (const line of after.slice(head, after.length - tail)) {
    const last = patch.at(-1);
    const run = Array.isArray(last) && unused[last[0] + last[1]] === line ? last : undefined;
    const place = run ? run[0] + run[1] : (places.get(line) ?? -1);
    if (unused[place] !== line) {
      patch.push(line);
      continue;
    }
    unused[place] = "";
    if (run) run[1]++;
    else patch.push([place, 1]);
  }
  return [...patch, [before.length - tail, tail]];
}
