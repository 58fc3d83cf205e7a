import { applySplice, spliceOf } from "../../model/common-ends.js";
import { forgetOldest } from "../forget.js";
import { groupBy } from "../group-by.js";
import { ControlTally } from "./control-tally.js";
import { type ControlIdentity, holderOf, type InputTrace, type RefHolder, stemOf } from "./identity.js";
import { IdentityMatcher } from "./identity-matcher.js";
import { RefHistory, refOf } from "./ref-history.js";
import { areEqual, isPartOf, leadOf, titleOf } from "./row-key.js";

/** How many departed nodes are remembered, which bounds the memory of a long crawl. */
const NODES_REMEMBERED = 10_000;

const NOTHING: InputTrace = { used: [], sites: new Map() };

const exactKey = ({ frame, kind, row, column }: ControlIdentity): string => [frame, kind, column, ...row].join("\n");

/** From the surest way to pair a new node with one that left, to the least sure. */
const PAIRINGS: ((identity: ControlIdentity) => string)[] = [
  (one) => `${one.mark}\n${one.hint}\n${exactKey(one)}`,
  (one) => `${one.hint}\n${exactKey(one)}`,
  (one) => [one.frame, stemOf(one), one.hint, one.mark].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint, one.column, one.row[0]].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint, one.column, titleOf(one.row)].join("\n"),
  (one) => [one.frame, stemOf(one), one.hint].join("\n"),
];

/** Nearly all controls are as they were. One that floats may now serve another, and so has to be judged. */
const untouchedFormOf = ({ source, opener }: RefHolder): ControlIdentity | undefined => (opener ? undefined : source);

/** Gives each control a ref that is a hash of what it is, and never lets a ref pass to a different control. */
export class RefLedger {
  /** The controls on the page: in their order, by their nodes, and their refs. */
  private readonly holders: RefHolder[] = [];
  private readonly live = new Map<string, RefHolder>();
  private readonly taken = new Set<string>();
  /** For each of the `holders`, the identity with which it keeps its ref without being judged. */
  private readonly untouched: (ControlIdentity | undefined)[] = [];
  private readonly tally = new ControlTally();
  private readonly departed = new Map<string, RefHolder>();
  /** The last holder of each ref that is not in use. */
  private readonly retired = new Map<string, RefHolder>();
  private readonly history = new RefHistory();

  wasIssued(ref: string): boolean {
    return this.history.has(ref);
  }

  /** Takes all controls now on the page, in their order. Gives the refs of those from `start` on that it had to judge. */
  assign(identities: ControlIdentity[], trace = NOTHING): { start: number; refs: string[] } {
    const { holders, live, untouched, tally } = this;
    const { start, went: replaced, came } = spliceOf(untouched, identities);
    const went = holders.slice(start, start + replaced.length);
    tally.count(went, -1);
    const matcher = new IdentityMatcher(live, { holders, start, went, came, outside: tally }, trace);
    const arrived = this.judge(went, came, matcher, trace);
    tally.count(arrived, 1);
    for (const { node } of went) live.delete(node);
    for (const holder of arrived) live.set(holder.node, holder);
    applySplice(holders, start, went.length, arrived);
    applySplice(untouched, start, went.length, arrived.map(untouchedFormOf));
    return { start, refs: arrived.map(({ ref }) => ref) };
  }

  /** Gives each control that came the ref of one that went, or a new one. */
  private judge(went: RefHolder[], came: ControlIdentity[], matcher: IdentityMatcher, trace: InputTrace): RefHolder[] {
    const { live, taken } = this;
    const next = new Map<string, RefHolder>();
    const keep = (holder: RefHolder): void => {
      next.set(holder.node, holder);
      taken.add(holder.ref);
    };
    const pass = (old: RefHolder, now: ControlIdentity): void => {
      const holder = holderOf(now, old);
      // The longer key is kept, or a row or a dialog emptied and filled with another item would pass for the same.
      if (now.row.length < old.row.length && isPartOf(now.row, old.row)) holder.row = old.row;
      if (old.dialog && isPartOf(now.dialog?.runs ?? [], old.dialog.runs)) holder.dialog = old.dialog;
      keep(holder);
    };
    let [waiting, left] = [came, went];
    const dropPaired = (): void => {
      waiting = waiting.filter(({ node }) => !next.has(node));
      left = left.filter(({ ref }) => !taken.has(ref));
    };
    const onSameNode = (
      known: Map<string, RefHolder>,
      fits: (old: RefHolder, now: ControlIdentity) => boolean,
    ): void => {
      for (const now of waiting) {
        const old = known.get(now.node);
        if (old && !taken.has(old.ref) && fits(old, now)) pass(old, now);
      }
      dropPaired();
    };

    for (const { ref } of went) taken.delete(ref);
    for (const now of came) {
      const old = live.get(now.node);
      if (old && untouchedFormOf(old) === now) keep(old);
    }
    dropPaired();
    for (const known of [live, this.departed]) onSameNode(known, (old, now) => matcher.isUnchanged(old, now));
    // A node that now shows what another showed has been reused for that other's row.
    const unclaimed = new Set(left.filter(({ row }) => row.length > 0).map(exactKey));
    const isEdited = (old: RefHolder, now: ControlIdentity): boolean =>
      !unclaimed.has(exactKey(now)) && matcher.isEdited(old, now);
    for (const known of [live, this.departed]) onSameNode(known, isEdited);
    for (const keyOf of PAIRINGS) {
      for (const [old, now] of pairUp(left, waiting, keyOf, matcher)) pass(old, now);
      dropPaired();
    }

    // What is left of a set of equals whose number changed cannot be told apart, so none of them inherits.
    const barred = new Set(left.map(({ ref }) => ref));
    this.mint(waiting, matcher, (ref) => taken.has(ref) || barred.has(ref), keep);
    for (const old of left) {
      const holder = { ...old, site: trace.sites.get(old.node) };
      this.departed.set(old.node, holder);
      this.retired.set(old.ref, holder);
    }
    for (const past of [this.departed, this.retired]) forgetOldest(past, NODES_REMEMBERED);
    return came.map(({ node }) => next.get(node) as RefHolder);
  }

  private mint(
    arrivals: ControlIdentity[],
    matcher: IdentityMatcher,
    inUse: (ref: string) => boolean,
    keep: (holder: RefHolder) => void,
  ): void {
    const identityOf = ({ frame, kind, hint, column }: ControlIdentity, row: ControlIdentity["row"]): string =>
      [frame, kind + (hint ?? "") + (column ?? "")].concat(row).join("\n");
    const { actor } = matcher;
    // Rows that begin alike are read further.
    for (const [lead, alike] of groupBy(arrivals, (now) => identityOf(now, leadOf(now.row)))) {
      for (const [identity, equals] of alike.length > 1
        ? groupBy(alike, (now) => identityOf(now, now.row))
        : [[lead, alike] as const]) {
        const meaning = hash(identity, -1);
        let ordinal = 0;
        for (const now of equals) {
          const isFree = (ref: string): boolean => {
            if (inUse(ref) || !this.history.allows(ref, meaning)) return false;
            const last = this.retired.get(ref);
            return !last || last.document !== now.document || (!last.hadEquals && matcher.isReplaced(last, now));
          };
          let ref: string;
          do ref = refOf(hash(identity, ordinal++));
          while (!isFree(ref));
          this.history.add(ref, meaning);
          this.retired.delete(ref);
          const opener = now.floats ? actor : undefined;
          keep(holderOf(now, { ref, opener, cameWith: actor, hadEquals: equals.length > 1 }));
        }
      }
    }
  }
}

function* pairUp(
  left: RefHolder[],
  arrived: ControlIdentity[],
  keyOf: (identity: ControlIdentity) => string,
  matcher: IdentityMatcher,
): Generator<[RefHolder, ControlIdentity]> {
  if (left.length === 0) return;
  const leavers = groupBy(left, keyOf);
  for (const [key, group] of groupBy(arrived, keyOf)) {
    const olds = leavers.get(key) ?? [];
    if (olds.length !== group.length) continue;
    const pairs = group.map((now, index): [RefHolder, ControlIdentity] => [olds[index] as RefHolder, now]);
    const isSure = ([old, now]: [RefHolder, ControlIdentity]): boolean =>
      (pairs.length === 1 || (old.kind === now.kind && areEqual(old.row, now.row))) && matcher.isReplaced(old, now);
    if (pairs.every(isSure)) yield* pairs;
  }
}

/** FNV-1a, with a last mix so that neighbouring salts give unrelated values. */
function hash(text: string, salt: number): number {
  let value = 0x811c9dc5 ^ Math.imul(salt, 0x9e3779b1);
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}
