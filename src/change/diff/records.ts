// Rows and cards are compared whole, so that a new one never borrows its date from an old one.
import type { Line } from "../../model/line.js";
import { controlsOf, elementsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import { type ListRecord, recordsOf, wordsOf } from "../../snapshot/text/line-parts.js";
import { align, allEditsOf, type Edit, keyOf, type LineAlignment, linesOf } from "./align.js";

const contentOf = ({ lines }: ListRecord): string => lines.map(keyOf).join("\n\n");

/** One version of a page, as the records of the other are looked up in it. */
class Version {
  readonly records: ListRecord[];
  private readonly contents: Set<string>;
  private readonly refs: Set<string>;
  private readonly byKey: Map<string, Line[]>;

  constructor(lines: Line[]) {
    this.records = recordsOf(lines);
    this.contents = new Set(this.records.map(contentOf));
    this.refs = new Set(controlsOf(lines).map(({ element }) => element.ref));
    this.byKey = groupBy(lines, keyOf);
  }

  /** The lines of its records that `other` has in no form. */
  linesNotIn(other: Version): Line[] {
    const isThere = (record: ListRecord): boolean => {
      if (other.contents.has(contentOf(record))) return true;
      if (controlsOf(record.lines).some(({ element }) => other.refs.has(element.ref))) return true;
      const title = keyOf(record.lines[0] as Line);
      return this.byKey.get(title)?.length === 1 && other.byKey.get(title)?.length === 1;
    };
    return this.records.flatMap((record) => (isThere(record) ? [] : record.lines));
  }
}

/** An outcome and its effect are made from the same diff. */
const alignments = new WeakMap<Line[], WeakMap<Line[], LineAlignment>>();

export function alignRecords(before: Line[], after: Line[]): LineAlignment {
  const known = alignments.get(after) ?? new WeakMap<Line[], LineAlignment>();
  const alignment = known.get(before) ?? alignWhole(before, after);
  alignments.set(after, known.set(before, alignment));
  return alignment;
}

function alignWhole(before: Line[], after: Line[]): LineAlignment {
  const alignment = align(before, after);
  // A table's row is one line, and so can borrow none.
  const mayBorrow = ({ kind, records = [] }: Line): boolean => records.length > (kind === "row" ? 1 : 0);
  if (!alignment.edits.some(({ op, line }) => op !== "same" && mayBorrow(line))) return alignment;
  const [old, now] = [new Version(before), new Version(after)];
  const unmatched = new Set([...old.linesNotIn(now), ...now.linesNotIn(old)]);
  const borrows = allEditsOf(alignment).some(
    (edit) => edit.op === "same" && (unmatched.has(edit.line) || unmatched.has(edit.old)),
  );
  return borrows ? align(before, after, unmatched) : alignment;
}

/** A list from which several records went, or in which some gave way to others. */
export interface SiftedList {
  /** The records that it had before and still has. */
  kept: ListRecord[];
  total: number;
  /** The last of its lines that came or went. */
  lastEdit: Edit;
}

/** Whoever reads only what came and went would not know what such a list now holds. */
export function siftedLists(alignment: LineAlignment): SiftedList[] {
  const arrived = new Set(elementsOf(linesOf(alignment.edits, "added")).map(({ ref }) => ref));
  const isOnlyEdited = (line: Line): boolean => {
    const own = elementsOf([line]);
    return own.length > 0 && own.every(({ ref }) => arrived.has(ref));
  };
  if (!alignment.edits.some(({ op, line }) => op === "removed" && line.records && !isOnlyEdited(line))) return [];
  const edits = allEditsOf(alignment);
  const olds = edits.flatMap((edit) => (edit.op === "added" ? [] : edit.op === "same" ? edit.old : edit.line));
  const news = edits.flatMap(({ op, line }) => (op === "removed" ? [] : line));
  const changed = new Map(edits.flatMap((edit, index) => (edit.op === "same" ? [] : [[edit.line, index] as const])));
  const successors = new Map(edits.flatMap((edit) => (edit.op === "same" ? [[edit.old, edit.line] as const] : [])));
  const places = new Map(news.flatMap((line) => controlsOf([line]).map(({ element }) => [element.ref, line] as const)));
  // A line that has moved, or that is edited around its controls, is still there.
  const successorOf = (line: Line): Line | undefined => {
    const own = controlsOf([line]);
    const holders = own.flatMap(({ element }) => places.get(element.ref) ?? []);
    return successors.get(line) ?? (holders.length * 2 >= own.length ? holders[0] : undefined);
  };
  const lists = groupBy(recordsOf(news), ({ list }) => list);

  return [...groupBy(recordsOf(olds), ({ list }) => list).values()].flatMap((records): SiftedList[] => {
    const fates = records.map((record) => ({ record, lines: record.lines.flatMap((line) => successorOf(line) ?? []) }));
    const kept = fates.filter(({ lines }) => lines.length > 0).map(({ record, lines }) => ({ ...record, lines }));
    const gone = records.length - kept.length;
    const level = records[0]?.lines[0]?.records?.findIndex(([, node]) => node === records[0]?.node) ?? 0;
    const now = lists.get(kept[0]?.lines[0]?.records?.[level]?.[0] ?? 0) ?? kept;
    // One line in the place of another is an edit.
    const fewestNew = records.every(({ lines }) => lines.length > 1) ? 1 : 2;
    if (!kept.some(({ lines }) => lines.some(wordsOf)) || gone === 0) return [];
    if (gone === 1 && now.length - kept.length < fewestNew) return [];
    const last = [...records, ...now]
      .flatMap(({ lines }) => lines)
      .reduce((most, line) => Math.max(most, changed.get(line) ?? 0), 0);
    return [{ kept, total: Math.max(now.length, kept.length), lastEdit: edits[last] as Edit }];
  });
}
