/** How many items two lists share at their start, and how many more at their end. */
export function commonEnds<T>(a: T[], b: T[], isSame: (a: T, b: T) => boolean): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSame(a[head] as T, b[head] as T)) head++;
  while (head + tail < shortest && isSame(a.at(-1 - tail) as T, b.at(-1 - tail) as T)) tail++;
  return [head, tail];
}
