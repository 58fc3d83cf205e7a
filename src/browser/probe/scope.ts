import { PagedeltaError } from "../../model/errors.js";
import type { ControlPiece, Line, Snapshot } from "../../model/line.js";
import type { DocumentLines } from "../../snapshot/join.js";
import { quote } from "../../snapshot/style.js";
import { unlessGone } from "../frames/gone.js";
import type { PageScanner } from "./page-scanner.js";
import { isRefusal } from "./probe.js";

/** The lines of the latest snapshot that lie inside a control, or inside what a selector matches in any frame. */
export async function linesInScope(
  scanner: PageScanner,
  snapshot: Snapshot,
  scope: ControlPiece | string,
): Promise<Set<Line>> {
  const indexes = new Map<number, Set<number>>();
  await scanner.askAll(async (probe, document) => {
    if (typeof scope !== "string" && document !== scope.document) return;
    const within = await probe.call("linesWithin", typeof scope === "string" ? scope : scope.node);
    const name = typeof scope === "string" ? scope : scope.element.ref;
    if (isRefusal(within)) throw new PagedeltaError(within.refused, `The scope ${quote(name)} ${within.reason}.`);
    indexes.set(document, new Set(within));
  });
  const lines = linesAt(scanner, snapshot, indexes);
  if (lines.size > 0 || typeof scope !== "string") return lines;
  throw new PagedeltaError("not-found", `The scope ${quote(scope)} matches nothing that is shown on the page.`);
}

/** The lines of the latest snapshot that are in the viewport. A frame that is counts whole. */
export async function linesOnScreen(scanner: PageScanner, snapshot: Snapshot): Promise<Set<Line> | undefined> {
  const { document } = scanner.main;
  const indexes = document && (await unlessGone(document.probe.call("linesOnScreen")));
  return indexes && linesAt(scanner, snapshot, new Map([[document.id, new Set(indexes)]]));
}

/** `indexes` are those of each document's own lines. */
function linesAt(scanner: PageScanner, snapshot: Snapshot, indexes: Map<number, Set<number>>): Set<Line> {
  // The snapshot's lines are those of the documents, in this same order.
  const flags: boolean[] = [];
  const mark = (document: DocumentLines, all: boolean): void => {
    for (const [index, line] of document.lines.entries()) {
      const inside = all || (indexes.get(document.id)?.has(index) ?? false);
      flags.push(inside);
      const inner = line.kind === "frame" && document.frames.get(line.node);
      if (inner) mark(inner, inside);
    }
  };
  mark(scanner.main.lines as DocumentLines, false);
  return new Set(snapshot.lines.filter((_, index) => flags[index]));
}
