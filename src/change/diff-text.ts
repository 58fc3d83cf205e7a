// Writes the edits between two readings as the few lines that a reader needs.
import type { Control, Line } from "../model/line.js";
import type { ElementDiff } from "../model/outcome.js";
import { shorten } from "../model/words.js";
import { controlsOf } from "../snapshot/assemble.js";
import { controlHead } from "../snapshot/control-text.js";
import { groupName, indented, lineText } from "../snapshot/line-text.js";
import type { Style } from "../snapshot/style.js";
import { type Edit, keyOf } from "./align.js";
import { Place } from "./place.js";
import { runsOf, runText } from "./runs.js";

/** From this many lines on, a run that vanished, or that returned, is one line. */
const LONG_RUN = 10;
/** The reader has seen removed text, so its start is enough. */
const REMOVED_TEXT_LENGTH = 60;

export interface Comparison {
  edits: Edit[];
  diff: ElementDiff;
  style: Style;
  /** Whether a line vanished earlier, just as it now returns. */
  returns(line: Line): boolean;
}

export function diffText(comparison: Comparison): string[] {
  const { edits, diff } = comparison;
  const writer = new HunkWriter(comparison);
  const changes = new Map(diff.stateChanged.map(({ element, changes }) => [element.ref, changes]));
  const place = new Place();
  const out: string[] = [];
  for (const { kind: unchanged, items } of runsOf(edits, ({ op }) => op === "same")) {
    const hunk = unchanged ? [] : writer.write(items);
    const heading = hunk.length > 0 && needsPlace(items) ? place.text((items[0] as Edit).line.depth) : "";
    if (heading) out.push(heading);
    for (const text of hunk) out.push(text);
    for (const { op, line } of items) {
      if (op === "removed") continue;
      place.pass(line);
      for (const control of controlsOf([line])) {
        const changed = changes.get(control.element.ref);
        if (changed)
          out.push(`~ ${controlHead(control)}: ${changed.map((one) => changeText(one, comparison)).join(", ")}`);
      }
    }
  }
  return out;
}

/** A removed control is placed by its ref, and a dialog or a menu at the top level floats over the page. */
function needsPlace(hunk: Edit[]): boolean {
  const floats =
    hunk.every(({ line }, index) => line.kind === "group" || (index > 0 && line.depth > 0)) &&
    hunk[0]?.line.depth === 0;
  return !floats && hunk.some(({ op, line }) => op === "added" || controlsOf([line]).length === 0);
}

const changeText = (change: string, { style }: Comparison): string =>
  change.startsWith("href ") && !style.urls ? "link target changed" : change;

class HunkWriter {
  private readonly addedRefs: Set<string>;
  private readonly removedRefs: Set<string>;
  private readonly removedKeys: Set<string>;

  constructor(private readonly comparison: Comparison) {
    const { diff, edits } = comparison;
    this.addedRefs = new Set(diff.added.map(({ ref }) => ref));
    this.removedRefs = new Set(diff.removed.map(({ ref }) => ref));
    this.removedKeys = new Set(edits.filter(({ op }) => op === "removed").map(({ line }) => keyOf(line)));
  }

  write(hunk: Edit[]): string[] {
    const linesOf = (op: Edit["op"]): Line[] => hunk.filter((edit) => edit.op === op).map(({ line }) => line);
    return [...this.removed(linesOf("removed")), ...this.added(linesOf("added"))];
  }

  private removed(lines: Line[]): string[] {
    const isGone = ({ element }: Control): boolean => this.removedRefs.has(element.ref);
    // A line with a control that is still there has moved or changed, and is told where it now stands.
    const gone = lines.flatMap((line): Line[] => {
      const controls = controlsOf([line]);
      if (controls.every(isGone)) return [line];
      return controls.filter(isGone).map((control) => ({ kind: "flow", depth: line.depth, pieces: [control] }));
    });
    if (gone.length >= LONG_RUN) return [`- ${runText(gone, "gone")}`];
    return gone.map((line) => `- ${this.brief(line)}`);
  }

  private brief(line: Line): string {
    const [first] = line.pieces;
    if (line.kind === "flow" && first?.type === "control") return controlHead(first);
    if (line.kind === "group") return groupName(line);
    if (line.kind === "frame") return groupName({ role: "frame", label: line.label });
    const pieces = line.pieces.map((piece) =>
      piece.type === "text" ? { ...piece, text: shorten(piece.text, REMOVED_TEXT_LENGTH) } : piece,
    );
    return lineText({ ...line, pieces }, this.comparison.style);
  }

  private added(lines: Line[]): string[] {
    const margin = lines.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
    return runsOf(lines, this.comparison.returns).flatMap(({ kind: returned, items }) => {
      if (returned && items.length >= LONG_RUN) return `+ ${runText(items, "back as before, with the same refs")}`;
      return items.map(
        (line) => `${this.markOf(line)} ${indented(lineText(line, this.comparison.style), line.depth - margin)}`,
      );
    });
  }

  private markOf(line: Line): string {
    if (controlsOf([line]).every(({ element }) => this.addedRefs.has(element.ref))) return "+";
    return this.removedKeys.has(keyOf(line)) ? "~ moved here:" : "~";
  }
}
