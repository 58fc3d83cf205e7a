/** How many items two lists share at their start, and how many more at their end. */
export function commonEnds<A, B>(
  a: readonly A[],
  b: readonly B[],
  isSame: (a: A, b: B) => boolean,
): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSame(a[head] as A, b[head] as B)) head++;
  while (head + tail < shortest && isSame(a[a.length - 1 - tail] as A, b[b.length - 1 - tail] as B)) tail++;
  return [head, tail];
}

/** The one stretch in which two lists differ: at `start`, some items `went` and others `came`. */
export interface Splice<A, B = A> {
  start: number;
  went: A[];
  came: B[];
}

/** What has not changed stays the same object from scan to scan, so by default this compares identities. */
export function spliceOf<A, B = A>(
  before: readonly A[],
  after: readonly B[],
  isSame: (a: A, b: B) => boolean = Object.is,
): Splice<A, B> {
  const [start, tail] = commonEnds(before, after, isSame);
  return { start, went: before.slice(start, before.length - tail), came: after.slice(start, after.length - tail) };
}
