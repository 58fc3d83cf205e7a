/** A collection is slow to find its first key after many deletions, so this share of it goes at once. */
const SHARE_DROPPED = 0.05;

/** Keeps a map or a set near a size, by dropping what was added first. */
export function forgetOldest<Key>(collection: Map<Key, unknown> | Set<Key>, limit: number): void {
  if (collection.size <= limit) return;
  for (const key of collection.keys()) {
    if (collection.size <= limit * (1 - SHARE_DROPPED)) return;
    collection.delete(key);
  }
}
