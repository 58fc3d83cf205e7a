import { groupBy } from "./group-by.js";
import { areEqual, isPartOf, leadOf, titleOf } from "./row-key.js";
import { type Happenings, type Holder, holderOf, type Sighting } from "./sighting.js";
import { Succession, stemOf } from "./succession.js";

/** Two letters and three digits: few tokens, and room for 676,000 controls. */
export const REF_SOURCE = "[a-z]{2}\\d{3}";
const REF = new RegExp(`^${REF_SOURCE}$`);
/** How many past refs and departed nodes are remembered, which bounds the memory of a long crawl. */
const REFS_REMEMBERED = 100_000;
const NODES_REMEMBERED = 10_000;

export const isRef = (text: string): boolean => REF.test(text);

const NOTHING: Happenings = { used: [], sites: new Map() };

const exactKey = ({ frame, kind, row, column }: Sighting): string => [frame, kind, column, ...row].join("\n");

/** From the surest way to pair a new node with one that left, to the least sure. */
const PAIRINGS: ((sighting: Sighting) => string)[] = [
  (one) => `${one.mark}\n${one.hint}\n${exactKey(one)}`,
  (one) => `${one.hint}\n${exactKey(one)}`,
  (one) => [one.frame, stemOf(one), one.hint, one.mark].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint, one.column, one.row[0]].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint, one.column, titleOf(one.row)].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint].join("\n"),
];

/** Gives each control a ref that is a hash of what it is, and never lets a ref pass to a different control. */
export class RefLedger {
  private live = new Map<string, Holder>();
  private readonly departed = new Map<string, Holder>();
  /** The last holder of each ref that is not in use. */
  private readonly retired = new Map<string, Holder>();
  /** For each ref given out, a second hash of what it stood for. */
  private readonly meanings = new Map<string, number>();

  wasIssued(ref: string): boolean {
    return this.meanings.has(ref);
  }

  /** The refs of all controls now on the page, in their order. */
  assign(sightings: Sighting[], happenings = NOTHING): string[] {
    const succession = new Succession(this.live, sightings, happenings);
    const next = this.untouched(sightings);
    const taken = new Set<string>();
    for (const { ref } of next.values()) taken.add(ref);
    const keep = (holder: Holder): void => {
      next.set(holder.node, holder);
      taken.add(holder.ref);
    };
    const pass = (old: Holder, now: Sighting): void => {
      const holder = holderOf(now, old);
      // The longer key is kept, or a row emptied and filled with another item would pass for the same.
      if (now.row.length < old.row.length && isPartOf(now.row, old.row)) holder.row = old.row;
      keep(holder);
    };
    let [waiting, left] = [sightings, [...this.live.values()]];
    const dropPaired = (): void => {
      waiting = waiting.filter(({ node }) => !next.has(node));
      left = left.filter(({ ref }) => !taken.has(ref));
    };
    const onSameNode = (known: Map<string, Holder>, fits: (old: Holder, now: Sighting) => boolean): void => {
      for (const now of waiting) {
        const old = known.get(now.node);
        if (old && !taken.has(old.ref) && fits(old, now)) pass(old, now);
      }
      dropPaired();
    };

    dropPaired();
    for (const known of [this.live, this.departed]) onSameNode(known, (old, now) => succession.isUnchanged(old, now));
    // A node that now shows what another showed has been reused for that other's row.
    const unclaimed = new Set(left.filter(({ row }) => row.length > 0).map(exactKey));
    const isEdited = (old: Holder, now: Sighting): boolean =>
      !unclaimed.has(exactKey(now)) && succession.isEdited(old, now);
    for (const known of [this.live, this.departed]) onSameNode(known, isEdited);
    for (const keyOf of PAIRINGS) {
      for (const [old, now] of pairUp(left, waiting, keyOf, succession)) pass(old, now);
      dropPaired();
    }

    // What is left of a set of equals whose number changed cannot be told apart, so none of them inherits.
    const barred = new Set(left.map(({ ref }) => ref));
    this.mint(waiting, succession, (ref) => taken.has(ref) || barred.has(ref), keep);
    for (const old of left) {
      const holder = { ...old, site: happenings.sites.get(old.node) };
      remember(this.departed, old.node, holder, NODES_REMEMBERED);
      remember(this.retired, old.ref, holder, NODES_REMEMBERED);
    }
    this.live = next;
    return sightings.map(({ node }) => (next.get(node) as Holder).ref);
  }

  /** Nearly all controls are as they were. One that floats may now serve another, and so has to be judged. */
  private untouched(sightings: Sighting[]): Map<string, Holder> {
    const holders = new Map<string, Holder>();
    for (const now of sightings) {
      const old = this.live.get(now.node);
      if (old?.source === now && !old.opener) holders.set(now.node, old);
    }
    return holders;
  }

  private mint(
    arrivals: Sighting[],
    succession: Succession,
    inUse: (ref: string) => boolean,
    keep: (holder: Holder) => void,
  ): void {
    const identityOf = ({ frame, kind, hint, column }: Sighting, row: Sighting["row"]): string =>
      [frame, kind + (hint ?? "") + (column ?? "")].concat(row).join("\n");
    const { actor } = succession;
    // Rows that begin alike are read further.
    for (const [lead, alike] of groupBy(arrivals, (now) => identityOf(now, leadOf(now.row)))) {
      for (const [identity, equals] of alike.length > 1
        ? groupBy(alike, (now) => identityOf(now, now.row))
        : [[lead, alike] as const]) {
        const meaning = hash(identity, -1);
        let ordinal = 0;
        for (const now of equals) {
          const isFree = (ref: string): boolean => {
            if (inUse(ref) || (this.meanings.get(ref) ?? meaning) !== meaning) return false;
            const last = this.retired.get(ref);
            return !last || last.document !== now.document || (!last.hadEquals && succession.isReplaced(last, now));
          };
          let ref: string;
          do ref = spell(hash(identity, ordinal++));
          while (!isFree(ref));
          remember(this.meanings, ref, meaning, REFS_REMEMBERED);
          this.retired.delete(ref);
          const opener = now.floats ? actor : undefined;
          keep(holderOf(now, { ref, opener, cameWith: actor, hadEquals: equals.length > 1 }));
        }
      }
    }
  }
}

function* pairUp(
  left: Holder[],
  arrived: Sighting[],
  keyOf: (sighting: Sighting) => string,
  succession: Succession,
): Generator<[Holder, Sighting]> {
  if (left.length === 0) return;
  const leavers = groupBy(left, keyOf);
  for (const [key, group] of groupBy(arrived, keyOf)) {
    const olds = leavers.get(key) ?? [];
    if (olds.length !== group.length) continue;
    const pairs = group.map((now, index): [Holder, Sighting] => [olds[index] as Holder, now]);
    const isSure = ([old, now]: [Holder, Sighting]): boolean =>
      (pairs.length === 1 || (old.kind === now.kind && areEqual(old.row, now.row))) && succession.isReplaced(old, now);
    if (pairs.every(isSure)) yield* pairs;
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
