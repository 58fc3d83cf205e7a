/** An index that members enter and leave, each set in the order of entry. For a list that is sorted once, use `groupBy`. */
export class MultiMap<T> {
  private readonly sets = new Map<string, Set<T>>();

  get size(): number {
    return this.sets.size;
  }

  get(key: string): T[] {
    return [...(this.sets.get(key) ?? [])];
  }

  add(key: string, member: T): void {
    this.sets.set(key, (this.sets.get(key) ?? new Set<T>()).add(member));
  }

  delete(key: string, member: T): void {
    const set = this.sets.get(key);
    if (set?.delete(member) && set.size === 0) this.sets.delete(key);
  }
}
