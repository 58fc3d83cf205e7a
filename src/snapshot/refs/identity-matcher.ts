// Whether a control that is now on the page is one that had a ref before.

import { TEXT_ROLES } from "../../model/roles.js";
import { groupBy } from "../group-by.js";
import { isSameSubject } from "./dialog-key.js";
import type { Actor, ControlIdentity, InputTrace, RefHolder } from "./identity.js";
import { areEqual, isPartOf, isSameRecord, type RowKey, titleOf } from "./row-key.js";

/** Of the rows that share even a row's rarest run, this many are compared with it. */
const ROWS_COMPARED = 50;

export const stemOf = ({ stem, kind }: ControlIdentity): string => stem ?? kind;

const keyOf = (row: RowKey): string => row.join("\n");

/** The rows of the controls of one kind, at one moment. */
class List {
  readonly rows: Map<string, { row: RowKey; position: number }> = new Map();
  private readonly byRun: Map<string, RowKey[]> = new Map();

  constructor(readonly members: ControlIdentity[]) {
    for (const { row } of members) {
      if (this.rows.has(keyOf(row))) continue;
      this.rows.set(keyOf(row), { row, position: this.rows.size + 1 });
      for (const run of new Set(row)) if (!this.byRun.get(run)?.push(row)) this.byRun.set(run, [row]);
    }
  }

  positionOf(row: RowKey): string {
    return String(this.rows.get(keyOf(row))?.position);
  }

  /** Each of its rows has words that no other row has, here or there, and starts with no number. */
  isNamedApartFrom(other: List): boolean {
    const isName = (run: string): boolean =>
      !/\d/.test(run) && this.byRun.get(run)?.length === 1 && !other.byRun.has(run);
    return (
      this.rows.size > 1 && [...this.rows.values()].every(({ row }) => !/\d/.test(row[0] ?? "") && row.some(isName))
    );
  }

  hasSeveralWith(runs: RowKey): boolean {
    if (runs.length === 0) return this.rows.size > 1;
    const rarest = runs.map((run) => this.byRun.get(run) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
    return rarest.length > ROWS_COMPARED || rarest.filter((row) => isPartOf(runs, row)).length > 1;
  }
}

/** When several titles give way to others, a title that stays is a coincidence. */
function hasTurnedPage(before: List, now: List): boolean {
  const strangers = (list: List, other: List): number => {
    const titles = new Set(other.members.map(({ row }) => titleOf(row)));
    return [...list.rows.values()].filter(({ row }) => !titles.has(titleOf(row))).length;
  };
  if (strangers(now, before) > 1 && strangers(before, now) > 1) return true;
  // The first column may only be a kind, and the names that have all changed stand in another.
  return before.isNamedApartFrom(now) && now.isNamedApartFrom(before);
}

/** Judges one step from the controls that were on the page to those that are. */
export class IdentityMatcher {
  /** What was used last. */
  readonly actor: Actor | undefined;
  private readonly actorCameWith: Actor | undefined;
  private readonly used: RefHolder[];
  private groups: Map<string, ControlIdentity[]>[] | undefined;
  private readonly lists = new Map<string, { before: List; now: List; isRecycled: boolean }>();

  constructor(
    private readonly live: ReadonlyMap<string, RefHolder>,
    private readonly identities: ControlIdentity[],
    private readonly trace: InputTrace,
  ) {
    // A menu or a dialog acts for the control that opened it.
    const withOpener = (node: string): string[] => [node, live.get(node)?.cameWith?.node ?? ""];
    this.used = trace.used.flatMap(withOpener).flatMap((node) => live.get(node) ?? []);
    const node = trace.used.at(-1);
    const holder = node === undefined ? undefined : live.get(node);
    this.actor = node === undefined ? undefined : { node, role: holder?.role, ref: holder?.ref };
    this.actorCameWith = holder?.cameWith;
  }

  /** For one node. */
  isUnchanged(old: RefHolder, now: ControlIdentity): boolean {
    return old.kind === now.kind && areEqual(old.row, now.row) && this.isInPlace(old, now);
  }

  /** For one node whose label or row has changed. */
  isEdited(old: RefHolder, now: ControlIdentity): boolean {
    return this.isInPlace(old, now) && this.hasSameName(old, now) && this.hasSameRecord(old, now);
  }

  /** For a node that another has taken the place of. */
  isReplaced(old: RefHolder, now: ControlIdentity): boolean {
    if (old.hint !== now.hint || !this.isEdited(old, now)) return false;
    if (old.document !== now.document) return true;
    const hasIdentity =
      (now.row.length > 0 && areEqual(old.row, now.row)) || (old.mark === now.mark && now.mark.trim() !== "");
    if (hasIdentity && now.role !== "option") return true;
    const { sites } = this.trace;
    return (
      (now.row.length > 0 && old.row.length > 0 && !now.floats) ||
      (old.site ?? sites.get(old.node)) === sites.get(now.node)
    );
  }

  /** Not in another column, nor in a dialog about something else, nor in the list that another control has opened. */
  private isInPlace(old: RefHolder, now: ControlIdentity): boolean {
    if (old.column !== undefined && now.column !== undefined && old.column !== now.column) return false;
    if (!this.isInSameDialog(old, now)) return false;
    const { actor } = this;
    const { opener } = old;
    if (!opener || !actor || old.document !== now.document) return true;
    const isOpener = (one: Actor | undefined): boolean =>
      one !== undefined && (one.node === opener.node || (one.ref !== undefined && one.ref === opener.ref));
    if (isOpener(actor) || isOpener(this.actorCameWith)) return true;
    if (this.live.get(old.node) !== old) return false;
    // It has stayed in sight, which a list also does that goes straight from one dropdown to the next.
    return old.node === now.node
      ? !(actor.role === "combobox" && opener.role === "combobox")
      : actor.role !== opener.role;
  }

  private isInSameDialog(old: RefHolder, now: ControlIdentity): boolean {
    const [before, after] = [old.dialog, now.dialog];
    if (!before || !after) return true;
    const isInside = ({ dialog, frame }: RefHolder): boolean =>
      frame === old.frame && dialog !== undefined && areEqual(dialog.runs, before.runs);
    const used = this.used.some(isInside);
    if (used || this.live.get(old.node) === old) return isSameSubject(before, after, used);
    // It has opened anew. "Are you sure?" reads the same for each row, and only what opened it says which is meant.
    const [actor, opener] = old.document === now.document ? [this.actor, old.cameWith] : [];
    const isOtherOpener = actor && opener && (actor.ref ?? actor.node) !== (opener.ref ?? opener.node);
    return !isOtherOpener && areEqual(before.runs, after.runs);
  }

  private hasSameName(old: RefHolder, now: ControlIdentity): boolean {
    if (old.kind === now.kind) return true;
    if (stemOf(old) !== stemOf(now) || old.mark !== now.mark) return false;
    if (old.node === now.node && (old.quotesValue || now.quotesValue) && this.used.includes(old)) return true;
    if (!old.counts && !now.counts && !this.used.includes(old)) return false;
    // Among others that differ only in a number, the number is what names it.
    const { before, now: after } = this.listOf(now);
    return [before, after].every(
      ({ members, rows }) => members.length <= 1 || (now.row.length > 0 && rows.size === members.length),
    );
  }

  private hasSameRecord(old: RefHolder, now: ControlIdentity): boolean {
    if (areEqual(old.row, now.row) || old.row.length === 0 || now.row.length === 0) return true;
    const { before, now: after, isRecycled } = this.listOf(now);
    const own = this.used.filter(({ row, frame }) => frame === old.frame && areEqual(row, old.row));
    const used = own.some(({ role }) => TEXT_ROLES.has(role ?? "")) ? "field" : own.length > 0 ? "control" : undefined;
    const isOnlyGrown = isPartOf(old.row, now.row) || isPartOf(now.row, old.row);
    if (!isOnlyGrown && (isRecycled || old.mark !== now.mark)) return false;
    return isSameRecord(old.row, now.row, {
      used,
      ticks: (old.ticks ?? now.ticks) === true,
      hasPeers: before.rows.size > 1,
      positions: [before.positionOf(old.row), after.positionOf(now.row)],
      isUnique: (runs) => !before.hasSeveralWith(runs) && !after.hasSeveralWith(runs),
    });
  }

  private listOf(member: ControlIdentity): { before: List; now: List; isRecycled: boolean } {
    const stem = stemOf(member);
    let list = this.lists.get(stem);
    if (!list) {
      this.groups ??= [groupBy<ControlIdentity, string>(this.live.values(), stemOf), groupBy(this.identities, stemOf)];
      const [before, now] = this.groups.map((group) => new List(group.get(stem) ?? [])) as [List, List];
      const isRecycled = hasTurnedPage(before, now);
      list = { before, now, isRecycled };
      this.lists.set(stem, list);
    }
    return list;
  }
}
