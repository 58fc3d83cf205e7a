// Whether a control that is now on the page is one that had a ref before.

import { TEXT_ROLES } from "../../model/roles.js";
import { isSameSubject } from "./dialog-key.js";
import { type Actor, type ControlIdentity, type InputTrace, type RefHolder, stemOf } from "./identity.js";
import { type ControlChange, ListChanges } from "./list-changes.js";
import { areEqual, isPartOf, isSameRecord } from "./row-key.js";

/** Judges one step from the controls that were on the page to those that are. */
export class IdentityMatcher {
  /** What was used last. */
  readonly actor: Actor | undefined;
  private readonly actorCameWith: Actor | undefined;
  private readonly used: RefHolder[];
  private readonly lists: ListChanges;

  constructor(
    private readonly live: ReadonlyMap<string, RefHolder>,
    controls: ControlChange,
    private readonly trace: InputTrace,
  ) {
    this.lists = new ListChanges(controls);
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
    const { before, now: after } = this.lists.wholeListOf(now);
    return [before, after].every(
      (list) => list.length <= 1 || (now.row.length > 0 && list.distinctRows === list.length),
    );
  }

  private hasSameRecord(old: RefHolder, now: ControlIdentity): boolean {
    if (areEqual(old.row, now.row) || old.row.length === 0 || now.row.length === 0) return true;
    const { lists } = this;
    const own = this.used.filter(({ row, frame }) => frame === old.frame && areEqual(row, old.row));
    const used = own.some(({ role }) => TEXT_ROLES.has(role ?? "")) ? "field" : own.length > 0 ? "control" : undefined;
    const isOnlyGrown = isPartOf(old.row, now.row) || isPartOf(now.row, old.row);
    if (!isOnlyGrown && (old.mark !== now.mark || lists.isRecycled(now))) return false;
    return isSameRecord(old.row, now.row, {
      used,
      ticks: (old.ticks ?? now.ticks) === true,
      hasPeers: lists.hadPeers(now),
      positions: () => {
        const { before, now: after } = lists.wholeListOf(now);
        return [before.positionOf(old.row), after.positionOf(now.row)];
      },
      isUnique: (runs) => lists.isUnique(now, runs),
    });
  }
}
