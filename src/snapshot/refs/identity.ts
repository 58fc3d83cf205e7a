import type { DialogKey } from "./dialog-key.js";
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
