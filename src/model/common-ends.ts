type Sameness<A, B> = (a: A, b: B) => boolean;

/**
 * How many items two lists share at their start, and how many more at their end. What has not changed stays the same object
 * from scan to scan, so by default this compares identities. `Object.is`, unlike `===`, need not read the items for that.
 */
export function commonEnds<A, B>(
  a: readonly A[],
  b: readonly B[],
  isSame?: Sameness<A, B>,
): [head: number, tail: number] {
  const shortest = Math.min(a.length, b.length);
  const match = (one: A, other: B): boolean => (isSame ? isSame(one, other) : Object.is(one, other));
  let [head, tail] = [0, 0];
  while (head < shortest && match(a[head] as A, b[head] as B)) head++;
  while (head + tail < shortest && match(a[a.length - 1 - tail] as A, b[b.length - 1 - tail] as B)) tail++;
  return [head, tail];
}

/** The one stretch in which two lists differ: at `start`, some items `went` and others `came`. */
export interface Splice<A, B = A> {
  start: number;
  went: A[];
  came: B[];
}

export function spliceOf<A, B = A>(before: readonly A[], after: readonly B[], isSame?: Sameness<A, B>): Splice<A, B> {
  const [start, tail] = commonEnds(before, after, isSame);
  return { start, went: before.slice(start, before.length - tail), came: after.slice(start, after.length - tail) };
}

/** Many more arguments than this would overflow the call stack. */
const ITEMS_A_CALL = 10_000;

/** `list.splice`, for any number of items. */
export function applySplice<T>(list: T[], start: number, count: number, items: readonly T[]): void {
  list.splice(start, count, ...items.slice(0, ITEMS_A_CALL));
  for (let done = ITEMS_A_CALL; done < items.length; done += ITEMS_A_CALL)
    list.splice(start + done, 0, ...items.slice(done, done + ITEMS_A_CALL));
}

/** `list.toSpliced`, for any number of items. */
export function spliced<T>(list: readonly T[], start: number, count: number, items: readonly T[]): T[] {
  const copy = list.slice();
  applySplice(copy, start, count, items);
  return copy;
}
