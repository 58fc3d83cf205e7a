import type { Splice } from "../../model/common-ends.js";
import { isGeneratedId } from "../../model/generated.js";
import type { ControlPiece, ControlRecord } from "../../model/line.js";
import { shorten } from "../../model/words.js";
import { groupBy } from "../group-by.js";
import { areEqual, leadOf, type RowKey } from "./row-key.js";

const CONTEXT_LENGTH = 40;

interface Note {
  name: string;
  /** The runs of its row that its context was last made from. */
  distinct?: RowKey;
  context?: string;
}

/** A record that has not changed is the same object from scan to scan, so most of this work is done once. */
const notes = new WeakMap<ControlRecord, Note>();

function noteOf(record: ControlRecord): Note {
  const { facts, caption = "" } = record;
  let note = notes.get(record);
  if (!note) {
    note = { name: `${facts.role}\n${facts.label || (facts.hint ?? "")}\n${caption}` };
    notes.set(record, note);
  }
  return note;
}

/** The controls of a page that share their name, and the words that tell them apart. */
export class Namesakes {
  /** For each name, its controls but for those that repeat one in the same row. */
  private readonly counts = new Map<string, number>();
  private readonly labels = new Map<string, number>();
  /** Links that all lead to one place need not be told apart. */
  private readonly ambiguous = new Set<string>();
  /** The names for which the words of one control's row bear on the others, by way of a column or an id. */
  private readonly interlinked = new Set<string>();

  private equals: Map<string, ControlRecord[]> | undefined;
  private readonly marks = new Map<ControlRecord[], ControlPiece["toldApartBy"]>();

  constructor(private readonly records: ControlRecord[]) {
    const targets = new Map<string, string | undefined>();
    const rows = new Map<string, string[] | undefined>();
    for (const record of records) {
      const { name } = noteOf(record);
      const { href, label, id, testId } = record.facts;
      if ((record.column ?? id ?? testId) !== undefined) this.interlinked.add(name);
      const isSecondInRow = record.column !== undefined && areEqual(rows.get(name) ?? [], record.row ?? []);
      const count = (this.counts.get(name) ?? 0) + (isSecondInRow ? 0 : 1);
      rows.set(name, record.row);
      this.counts.set(name, count);
      if (!targets.has(name)) targets.set(name, href);
      else {
        this.labels.set(label, count);
        if (!href?.startsWith("http") || href !== targets.get(name)) this.ambiguous.add(name);
      }
    }
  }

  /** Whether all other controls are told apart as before, once some have been edited in place. */
  standsAfter({ went, came }: Splice<ControlRecord>): boolean {
    const isAlike = (now: ControlRecord, index: number): boolean => {
      const old = went[index] as ControlRecord;
      const { name } = noteOf(now);
      if (name !== noteOf(old).name || now.column !== old.column) return false;
      if (this.interlinked.has(name) && !areEqual(now.row ?? [], old.row ?? [])) return false;
      return (["label", "href", "id", "testId"] as const).every((key) => now.facts[key] === old.facts[key]);
    };
    return went.length === came.length && came.every(isAlike);
  }

  /** Its test id or its id, if it has no name, or if that alone tells it from its equals. */
  markOf(record: ControlRecord): ControlPiece["toldApartBy"] {
    const { id, testId, label } = record.facts;
    if (id === undefined && testId === undefined) return undefined;
    const keyOf = (one: ControlRecord): string => `${noteOf(one).name}\n${this.contextOf(one)}\n${one.column}`;
    const isNameless = label === "" && record.caption === undefined;
    if (isNameless && testId !== undefined) return "testId";
    if (isNameless && id !== undefined && !isGeneratedId(id)) return "id";
    if (!this.ambiguous.has(noteOf(record).name)) return undefined;
    this.equals ??= groupBy(this.records, keyOf);
    const equals = this.equals.get(keyOf(record)) as ControlRecord[];
    if (!this.marks.has(equals)) {
      const differ = (key: "testId" | "id"): boolean => new Set(equals.map(({ facts }) => facts[key])).size > 1;
      this.marks.set(equals, (["testId", "id"] as const).find(differ));
    }
    return this.marks.get(equals);
  }

  /** The first words of a control's row, without the labels that every such row has. */
  contextOf(record: ControlRecord): string | undefined {
    const { row, facts } = record;
    const note = noteOf(record);
    const { name } = note;
    if (!row || ((facts.label !== "" || record.caption !== undefined) && !this.ambiguous.has(name))) return undefined;
    const count = this.counts.get(name) ?? 0;
    const distinct = row.filter((run) => !facts.label.includes(run) && (this.labels.get(run) ?? 0) < count);
    if (!note.distinct || !areEqual(note.distinct, distinct))
      Object.assign(note, { distinct, context: shorten(leadOf(distinct).join(" "), CONTEXT_LENGTH) || undefined });
    return note.context;
  }
}
