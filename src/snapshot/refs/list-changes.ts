import type { Splice } from "../../model/common-ends.js";
import type { ControlTally } from "./control-tally.js";
import { type ControlIdentity, type RefHolder, stemOf } from "./identity.js";
import type { RowKey } from "./row-key.js";
import { ListChange } from "./row-list.js";

/** How many controls on each side of a change are near it. */
const NEAR = 100;

export interface ControlChange extends Splice<RefHolder, ControlIdentity> {
  /** All controls before the change. */
  holders: RefHolder[];
  /** Of those that are outside the change. */
  outside: ControlTally;
}

/**
 * Tells what a change did to the list of a control that came, which is the rows of all controls with its stem.
 * The rows near the change settle most questions, so the rest of a long list is seldom read.
 */
export class ListChanges {
  private readonly near: (member: ControlIdentity) => ListChange;
  private readonly far: (member: ControlIdentity) => ListChange;

  constructor(private readonly change: ControlChange) {
    this.far = listsWithin(Number.POSITIVE_INFINITY, change);
    this.near = change.holders.length - change.went.length > NEAR ? listsWithin(NEAR, change) : this.far;
  }

  wholeListOf(member: ControlIdentity): ListChange {
    return this.change.outside.hasStem(stemOf(member)) ? this.far(member) : this.near(member);
  }

  /** A list that is not recycled near the change is not recycled as a whole. */
  isRecycled(member: ControlIdentity): boolean {
    return this.near(member).isRecycled && this.wholeListOf(member).isRecycled;
  }

  hadPeers(member: ControlIdentity): boolean {
    return this.near(member).before.hasSeveralWith([]) || this.wholeListOf(member).before.hasSeveralWith([]);
  }

  /** No two rows, before or now, have all these runs. */
  isUnique(member: ControlIdentity, runs: RowKey): boolean {
    const isOnlyInChange = runs.some((run) => !this.change.outside.hasRun(run));
    const { before, now } = isOnlyInChange ? this.near(member) : this.wholeListOf(member);
    return !before.hasSeveralWith(runs) && !now.hasSeveralWith(runs);
  }
}

/** The lists as far as `reach` controls from the change, each made when it is first asked for. */
function listsWithin(reach: number, change: ControlChange): (member: ControlIdentity) => ListChange {
  let rows: RowsByStem | undefined;
  const lists = new Map<string, ListChange>();
  return (member) => {
    const stem = stemOf(member);
    rows ??= rowsWithin(reach, change);
    const { before = [], now = [] } = rows.get(stem) ?? {};
    const list = lists.get(stem) ?? new ListChange(before, now);
    lists.set(stem, list);
    return list;
  };
}

type RowsByStem = Map<string, Record<"before" | "now", RowKey[]>>;

function rowsWithin(reach: number, { holders, start, went, came }: ControlChange): RowsByStem {
  const rows: RowsByStem = new Map(came.map((one) => [stemOf(one), { before: [], now: [] }]));
  const addUntouched = (holder: RefHolder): void => {
    const list = rows.get(stemOf(holder));
    list?.before.push(holder.row);
    list?.now.push(holder.source.row);
  };
  const end = start + went.length;
  holders.slice(Math.max(0, start - reach), start).forEach(addUntouched);
  for (const old of went) rows.get(stemOf(old))?.before.push(old.row);
  for (const now of came) rows.get(stemOf(now))?.now.push(now.row);
  holders.slice(end, end + reach).forEach(addUntouched);
  return rows;
}
