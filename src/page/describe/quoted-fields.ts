// A name can hold the value of a field that is not itself offered, and no mutation announces a new value.
import { plain } from "../dom/tree.js";
import { type Field, silentlyChanged, silentState } from "./value.js";

const quoted = new Map<Field, string>();

export function noteQuoted(field: Field): void {
  // The oldest state stands until it is taken, since an older name may still hold it.
  if (!quoted.has(field)) quoted.set(field, silentState(field));
}

/** The fields whose value is no longer the one that a name took. */
export const misquotedFields = (): Field[] => silentlyChanged(quoted);

/** For the start of a scan that will bring every name up to date. */
export function renewQuotes(): void {
  for (const field of quoted.keys()) {
    if (plain(field).isConnected) quoted.set(field, silentState(field));
    else quoted.delete(field);
  }
}
