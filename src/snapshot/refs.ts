import { groupBy } from "./group-by.js";
import { extendsOrEquals, firstWordedRun, type RowKey, steadyKey } from "./row-key.js";

/** Two letters and three digits: few tokens, and room for 676,000 controls. */
export const REF_SOURCE = "[a-z]{2}\\d{3}";
const REF = new RegExp(`^${REF_SOURCE}$`);
/** How many past refs and departed nodes are remembered, which bounds the memory of a long crawl. */
const REFS_REMEMBERED = 100_000;
const NODES_REMEMBERED = 10_000;

export const isRef = (text: string): boolean => REF.test(text);

/** One control at one moment. */
export interface Sighting {
  /** Names the DOM node, across documents. */
  node: string;
  frame: string;
  /** Its role, label and test id. */
  kind: string;
  row: RowKey;
  /** Its id and link target, which may tell it from controls that are otherwise equal. */
  mark: string;
}

interface Holder extends Sighting {
  ref: string;
}

type SameRow = (old: Sighting, now: Sighting) => boolean;

/** From the surest way to pair a new node with one that left, to the least sure. */
const PAIRINGS: ((sighting: Sighting) => string)[] = [
  ({ row, mark }) => [mark, ...row].join("\n"),
  ({ row }) => row.join("\n"),
  ({ row }) => steadyKey(row),
  ({ row }) => firstWordedRun(row),
  () => "",
];

/** Gives each control a ref that is a hash of what it is, and never lets a ref pass to a different control. */
export class RefLedger {
  private live = new Map<string, Holder>();
  private readonly departed = new Map<string, Holder>();
  /** For each ref given out, a second hash of what it stood for. */
  private readonly meanings = new Map<string, number>();

  wasIssued(ref: string): boolean {
    return this.meanings.has(ref);
  }

  /** The refs of all controls now on the page, in their order. */
  assign(sightings: Sighting[]): string[] {
    const next = new Map<string, Holder>();
    const taken = new Set<string>();
    const keep = (holder: Holder): void => {
      next.set(holder.node, holder);
      taken.add(holder.ref);
    };
    const give = ({ node, frame, kind, mark, row }: Sighting, ref: string, key = row): void =>
      keep({ node, frame, kind, mark, row: key, ref });
    const holders = [...this.live.values()];
    const sameRow = rowJudge(holders, sightings);
    let [waiting, left] = [sightings, holders];
    const dropPaired = (): void => {
      waiting = waiting.filter(({ node }) => !next.has(node));
      left = left.filter(({ ref }) => !taken.has(ref));
    };

    for (const known of [this.live, this.departed]) {
      for (const now of waiting) {
        const old = known.get(now.node);
        if (old?.kind !== now.kind || taken.has(old.ref)) continue;
        if (old.row === now.row && old.mark === now.mark && old.frame === now.frame) keep(old);
        // The longer key is kept, or a row emptied and filled with another item would pass for the same.
        else if (sameRow(old, now)) give(now, old.ref, old.row.length > now.row.length ? old.row : now.row);
      }
      dropPaired();
    }
    for (const keyOf of PAIRINGS) {
      for (const [old, now] of pairUp(left, waiting, keyOf, sameRow)) give(now, old.ref);
      dropPaired();
    }
    // What is left of a set of equals whose number changed cannot be told apart, so none of them inherits.
    const barred = new Set(left.map(({ ref }) => ref));
    const inUse = (ref: string): boolean => taken.has(ref) || barred.has(ref);
    const ordinals = new Map<string, number>();
    for (const now of waiting) give(now, this.mint(now, ordinals, inUse));

    for (const old of left) remember(this.departed, old.node, old, NODES_REMEMBERED);
    this.live = next;
    return sightings.map(({ node }) => (next.get(node) as Holder).ref);
  }

  private mint(now: Sighting, ordinals: Map<string, number>, inUse: (ref: string) => boolean): string {
    const identity = [now.frame, now.kind, ...now.row].join("\n");
    const meaning = hash(identity, -1);
    for (let ordinal = ordinals.get(identity) ?? 0; ; ordinal++) {
      const ref = spell(hash(identity, ordinal));
      if (inUse(ref) || (this.meanings.get(ref) ?? meaning) !== meaning) continue;
      ordinals.set(identity, ordinal + 1);
      remember(this.meanings, ref, meaning, REFS_REMEMBERED);
      return ref;
    }
  }
}

/** Rows that differ only in numbers are the same row, provided that no other row could be meant. */
function rowJudge(before: Sighting[], after: Sighting[]): SameRow {
  const keyOf = ({ kind, row }: Sighting): string => `${kind}\n${steadyKey(row)}`;
  let groups: Map<string, Sighting[]>[] | undefined;
  return (old, now) => {
    if (extendsOrEquals(old.row, now.row)) return true;
    const key = keyOf(now);
    if (steadyKey(now.row) === "" || keyOf(old) !== key) return false;
    groups ??= [groupBy(before, keyOf), groupBy(after, keyOf)];
    return groups.every((group) => (group.get(key)?.length ?? 0) <= 1);
  };
}

function* pairUp(
  left: Holder[],
  arrived: Sighting[],
  detailOf: (sighting: Sighting) => string,
  sameRow: SameRow,
): Generator<[Holder, Sighting]> {
  if (left.length === 0) return;
  const keyOf = (one: Sighting): string => `${one.frame}\n${one.kind}\n${detailOf(one)}`;
  const leavers = groupBy(left, keyOf);
  for (const [key, group] of groupBy(arrived, keyOf)) {
    const olds = leavers.get(key) ?? [];
    if (olds.length !== group.length) continue;
    const pairs = group.map((now, index): [Holder, Sighting] => [olds[index] as Holder, now]);
    const sure = ([old, now]: [Holder, Sighting]): boolean =>
      pairs.length === 1 ? sameRow(old, now) : old.row.join("\n") === now.row.join("\n");
    if (pairs.every(sure)) yield* pairs;
  }
}

function remember<T>(map: Map<string, T>, key: string, value: T, limit: number): void {
  map.set(key, value);
  if (map.size <= limit) return;
  // Dropping half at once keeps this cheap: a Map is slow to find its first key after many deletions.
  for (const oldest of [...map.keys()].slice(0, limit / 2)) map.delete(oldest);
}

/** FNV-1a, with a last mix so that neighbouring salts give unrelated values. */
function hash(text: string, salt: number): number {
  let value = 0x811c9dc5 ^ Math.imul(salt, 0x9e3779b1);
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}

function spell(value: number): string {
  const letter = (number: number): string => String.fromCharCode(97 + (Math.floor(number) % 26));
  return letter(value / 26_000) + letter(value / 1000) + String(value % 1000).padStart(3, "0");
}
