import { withoutPlace } from "../../model/element.js";
import { literal } from "../../model/fit.js";
import type { ControlRecord } from "../../model/line.js";
import type { DialogKey } from "./dialog-key.js";
import { isPlainlyCount, withoutCount } from "./label-count.js";
import type { RowKey } from "./row-key.js";

/** One control at one moment, as far as that bears on its ref. */
export interface ControlIdentity {
  /** Names the DOM node, across documents. */
  node: string;
  document?: number;
  frame: string;
  /** Its role, label and test id. */
  kind: string;
  /** The same without a count or its own value in its label. */
  stem?: string;
  /** Its label ends in its value. */
  quotesValue?: boolean;
  /** That count is plainly a badge, and no record's number. */
  counts?: boolean;
  role?: string;
  /** What else it is known by: its caption, or its hint. */
  hint?: string;
  row: RowKey;
  /** The dialog that it is in. */
  dialog?: DialogKey;
  column?: string;
  ticks?: boolean;
  /** It lies over the page, as the items of a menu do. */
  floats?: boolean;
  /** Its id and link target, which may tell it from controls that are otherwise equal. */
  mark: string;
}

export const stemOf = ({ stem, kind }: ControlIdentity): string => stem ?? kind;

/** Where on the page a control is. */
export interface ControlSetting {
  document: number;
  frame: string;
  dialog: DialogKey | undefined;
}

/** A label that is put together from the page may end in what its field holds, which is state. */
function withoutValue(label: string, value = ""): string {
  // A small number may as well be that of a record.
  if (value.length > label.length || !/\p{L}|\d{4}/u.test(value)) return label;
  const spaced = [...value.replace(/\s/g, "")].map(literal).join(" ?");
  return label.replace(new RegExp(`(?:^| )${spaced}$`), "");
}

export function identityOf(record: ControlRecord, { document, frame, dialog }: ControlSetting): ControlIdentity {
  const { node, facts, row = [], column, ticks, floats, badged } = record;
  const { role, label, hint, testId = "" } = facts;
  // An id that counts positions would pair a control with whichever has moved into its place.
  const mark = `${facts.id?.replace(/^\D*\d.*/, "") ?? ""} ${facts.href?.replace(/^(?:#|javascript:)$/, "") ?? ""}`;
  const kindWith = (words: string): string => `${role}\n${words}\n${testId}`;
  const name = withoutValue(label, facts.value);
  const stem = withoutCount(name);
  return {
    node: `${document}:${node}`,
    document,
    frame,
    kind: kindWith(label),
    stem: stem === label ? undefined : kindWith(stem),
    quotesValue: name !== label,
    counts: stem !== name && (badged || role === "tab" || isPlainlyCount(label)),
    role,
    // Where a shape stands is no part of what it is.
    hint: record.caption ?? (label ? undefined : withoutPlace(hint)),
    // Its own label is in its kind already.
    row: stem === label ? row : row.filter((run) => !label.includes(run)),
    dialog,
    column,
    ticks,
    floats,
    mark,
  };
}

/** An identity with its ref, and what has been learnt of it since. */
export interface RefHolder extends ControlIdentity {
  ref: string;
  /** What it was made from, which stays the same object until the control changes. */
  source: ControlIdentity;
  /** For one that floats: what was used to bring it out. */
  opener?: Actor;
  /** What was used when it first came. */
  cameWith?: Actor;
  /** Where in the DOM it left. */
  site?: string;
  /** It has had equals, from which only its node told it apart. */
  hadEquals?: boolean;
}

/** A spread that is followed by more fields takes several times as long. */
export const holderOf = (
  source: ControlIdentity,
  { ref, opener, cameWith, hadEquals }: Pick<RefHolder, "ref" | "opener" | "cameWith" | "hadEquals">,
): RefHolder => ({ source, ref, opener, cameWith, hadEquals, ...source });

export type Actor = Pick<ControlIdentity, "node" | "role"> & { ref?: string };

/** What happened in the page since the last identities. */
export interface InputTrace {
  /** The nodes that got input, the latest last. */
  used: string[];
  /** Where in the DOM each node came or went. */
  sites: ReadonlyMap<string, string>;
}
