// What the caller knows of the page: the baseline of the next outcome.
import type { Line, Snapshot } from "../model/line.js";
import { controlsOf } from "../snapshot/assemble.js";
import { allEditsOf } from "./diff/align.js";
import { alignRecords } from "./diff/records.js";

/** What the caller knows after a partial read: the old page, with only the shown lines brought up to date. */
export function afterPartialRead(told: Snapshot, read: Snapshot, shown: ReadonlySet<Line>): Snapshot {
  const shownRefs = new Set(controlsOf([...shown]).map(({ element }) => element.ref));
  const lines = allEditsOf(alignRecords(told.lines, read.lines)).flatMap((edit): Line[] => {
    if (edit.op === "same") return [shown.has(edit.line) ? edit.line : edit.old];
    if (edit.op === "added") return shown.has(edit.line) ? [edit.line] : [];
    // A removal is still news, but not that of a control which has just been shown in its new place.
    const pieces = edit.line.pieces.filter((piece) => piece.type !== "control" || !shownRefs.has(piece.element.ref));
    if (pieces.length === edit.line.pieces.length) return [edit.line];
    return pieces.some((piece) => piece.type === "control") ? [{ ...edit.line, pieces }] : [];
  });
  return { ...read, lines };
}

/** The part of an address that says which page of an app this is: its path, and a fragment used as a path. */
function routeOf(url: string): string {
  const fragment = /#[!/][^?]*/.exec(url)?.[0] ?? "";
  return url.replace(/[?#].*/s, "") + fragment;
}

export const isSamePage = (a: Snapshot, b: Snapshot): boolean =>
  a.document === b.document && routeOf(a.url) === routeOf(b.url);
