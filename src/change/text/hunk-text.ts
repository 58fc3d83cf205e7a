// Writes one run of lines that went and came.

import type { ControlPiece, Line, Piece } from "../../model/line.js";
import type { ElementDiff } from "../../model/outcome.js";
import { shorten } from "../../model/words.js";
import { controlsOf } from "../../snapshot/assemble.js";
import { groupBy } from "../../snapshot/group-by.js";
import { quote, type Style } from "../../snapshot/style.js";
import { controlHead } from "../../snapshot/text/control-text.js";
import type { WrittenLine } from "../../snapshot/text/layout.js";
import { wordsOf } from "../../snapshot/text/line-parts.js";
import { groupName, lineText } from "../../snapshot/text/line-text.js";
import { nest } from "../../snapshot/text/nesting.js";
import { allEditsOf, type Edit, isFigure, keyOf, type LineAlignment, linesOf } from "../diff/align.js";
import { foldAlike, runsOf, runText } from "./runs.js";

/** From this many lines on, a run that vanished, or that returned, is one line. */
const LONG_RUN = 10;
/** The reader has seen removed text, so its start is enough. */
const REMOVED_TEXT_LENGTH = 60;

export interface HunkInput {
  alignment: LineAlignment;
  diff: ElementDiff;
  /** All lines that the page now has. */
  after: Line[];
  style: Style;
  /** The same for the lines that now return just as they stood together in an earlier view. */
  runOf(line: Line): object | undefined;
  /** For a line of the old page: no text has shown it. */
  wasLeftOut(line: Line): boolean;
}

const nodeOf = ({ document, node }: ControlPiece): string => `${document}:${node}`;

const textsOf = (line: Line): string[] => line.pieces.flatMap((piece) => (piece.type === "text" ? piece.text : []));

const POPUP_ROLES = /^(?:dialog|alertdialog|menu|listbox|tooltip)$/;

/** A menu with no role is a run of these. */
const isLoneItem = (line: Line): boolean =>
  line.kind === "flow" && line.records !== undefined && controlsOf([line]).length > 0;
const SHORTEST_MENU = 5;

/** Sets apart each dialog or menu, with the lines in it. */
function splitByPopups(lines: Line[]): { isPopup: boolean; lines: Line[] }[] {
  let popup: Line | undefined;
  const holderOf = (line: Line): Line | undefined => {
    if (popup && line.depth <= popup.depth) popup = undefined;
    if (line.kind === "group" && POPUP_ROLES.test(line.role)) popup ??= line;
    return popup;
  };
  return runsOf(lines, holderOf).map(({ kind, items }) => ({
    isPopup: kind !== undefined && items.length > 1,
    lines: items,
  }));
}

/** `dialog "Rename" closed`. One with no name goes by its first words. */
function closedText(lines: Line[]): string {
  const { role, label } = lines[0] as Line & { kind: "group" };
  const name = label || shorten(lines.map(wordsOf).find(Boolean) ?? "", REMOVED_TEXT_LENGTH);
  return `${groupName({ role, label: name })} closed`;
}

export class HunkWriter {
  private readonly addedRefs: Set<string>;
  private readonly removedRefs: Set<string>;
  /** The removed line that each control was in. */
  private readonly oldLines = new Map<string, Line>();
  private readonly moved = new Set<Line>();
  /** For a control that stands alone on its line: the one that its node was before. */
  private readonly renamed = new Map<Line, Line>();

  constructor(private readonly input: HunkInput) {
    const { diff, alignment } = input;
    const { edits } = alignment;
    this.addedRefs = new Set(diff.added.map(({ ref }) => ref));
    this.removedRefs = new Set(diff.removed.map(({ ref }) => ref));
    const [removed, added] = [linesOf(edits, "removed"), linesOf(edits, "added")];
    for (const line of removed) for (const { element } of controlsOf([line])) this.oldLines.set(element.ref, line);
    // Equal text has moved only if its record has, or if it is all that came and went.
    const [olds, news] = [groupBy(removed, keyOf), groupBy(added, keyOf)];
    const recordsAround = (line: Line): number[] => line.records?.map(([, node]) => node) ?? [];
    const figured = new Set(added.filter(isFigure).flatMap(recordsAround));
    const valuesChanged =
      figured.size > 0 &&
      linesOf(allEditsOf(alignment), "same").some(
        (line) => !isFigure(line) && recordsAround(line).some((node) => figured.has(node)),
      );
    const isReordering =
      !valuesChanged &&
      removed.length === added.length &&
      [...news].every(([key, { length }]) => olds.get(key)?.length === length);
    for (const [key, lines] of news) {
      if (olds.has(key) && (isReordering || controlsOf(lines).length > 0))
        for (const line of [...lines, ...(olds.get(key) ?? [])]) this.moved.add(line);
    }
    const alone = (lines: Line[]): [Line, ControlPiece][] =>
      lines.flatMap((line) =>
        line.kind === "flow" && !line.records ? controlsOf([line]).map((one): [Line, ControlPiece] => [line, one]) : [],
      );
    const gone = new Map(
      alone(removed)
        .filter(([, { element }]) => this.removedRefs.has(element.ref))
        .map(([line, one]) => [nodeOf(one), line]),
    );
    for (const [line, control] of alone(added)) {
      const old = gone.get(nodeOf(control));
      if (old && this.addedRefs.has(control.element.ref)) this.renamed.set(line, old).set(old, line);
    }
  }

  hasMoved({ line }: Edit): boolean {
    return this.moved.has(line);
  }

  write(hunk: Edit[]): WrittenLine[] {
    return [...this.removed(linesOf(hunk, "removed")).map((text) => ({ text })), ...this.added(linesOf(hunk, "added"))];
  }

  private removed(lines: Line[]): string[] {
    const isGone = ({ element }: ControlPiece): boolean => this.removedRefs.has(element.ref);
    // A line with a control that is still there has moved or changed, and is told where it now stands.
    const gone = lines.flatMap((line): Line[] => {
      const controls = controlsOf([line]);
      if (this.moved.has(line) || this.input.wasLeftOut(line)) return [];
      if (controls.every(isGone)) return [line];
      return controls.filter(isGone).map((control) => ({ kind: "flow", depth: line.depth, pieces: [control] }));
    });
    // The old value of a dropdown is not lost among the options that closed with it.
    const values = gone.filter((line) => this.renamed.has(line));
    const others = gone.filter((line) => !this.renamed.has(line));
    const written = (some: Line[]): string[] =>
      splitByPopups(some).flatMap(({ isPopup, lines: part }) => {
        if (isPopup) return `- ${closedText(part)}`;
        return part.length < (part.every(isLoneItem) ? SHORTEST_MENU : LONG_RUN)
          ? part.map((line) => `- ${this.brief(line)}`)
          : `- ${runText(part, "gone")}`;
      });
    return gone.length >= LONG_RUN && values.length === 1 ? [...written(others), ...written(values)] : written(gone);
  }

  private brief(line: Line): string {
    const [first] = line.pieces;
    if (line.kind === "flow" && first?.type === "control") return controlHead(first);
    if (line.kind === "group") return groupName(line) + (line.modal ? " as the modal" : "");
    if (line.kind === "frame") return groupName({ role: "frame", label: line.label });
    const pieces = line.pieces.map((piece) =>
      piece.type === "text" ? { ...piece, text: shorten(piece.text, REMOVED_TEXT_LENGTH) } : piece,
    );
    return lineText({ ...line, pieces }, this.input.style);
  }

  private added(lines: Line[]): WrittenLine[] {
    const { style, runOf } = this.input;
    const margin = lines.reduce((least, { depth }) => Math.min(least, depth), Number.POSITIVE_INFINITY);
    const isFolded = ({ kind, items }: { kind: object | undefined; items: Line[] }): boolean =>
      kind !== undefined && items.length >= LONG_RUN && !items.some((line) => this.moved.has(line));
    const folds = new Set(runsOf(lines, runOf).flatMap((run) => (isFolded(run) ? run.items : [])));
    return runsOf(lines, (line) => (folds.has(line) ? runOf(line) : undefined)).flatMap(({ kind: returned, items }) => {
      if (returned) return { text: `+ ${runText(items, "back as before, with the same refs")}` };
      return runsOf(nest(items, style, { margin }), ({ line }) => this.isNew(line)).flatMap(
        ({ kind: isNew, items: some }): WrittenLine[] => {
          const written = some.map(({ line, text }) => ({ text: this.marked(line, text), line }));
          return isNew ? foldAlike(written, style, "+ ") : written;
        },
      );
    });
  }

  private isNew(line: Line): boolean {
    return controlsOf([line]).every(({ element }) => this.addedRefs.has(element.ref));
  }

  private marked(line: Line, text: string): string {
    if (this.moved.has(line)) return `~ moved here: ${text}`;
    const stayed = controlsOf([line]).find(({ element }) => !this.addedRefs.has(element.ref));
    if (!stayed) return `+ ${text}`;
    const old = this.oldLines.get(stayed.element.ref);
    const lost = old ? textsOf(old).filter((words) => !textsOf(line).includes(words)) : [];
    const was = lost.map((words) => quote(shorten(words, REMOVED_TEXT_LENGTH))).join(", ");
    const brief = old && withChangedCells(old, line, this.input.style);
    return `~ ${brief ? lineText(brief, this.input.style) : text}${was && ` was ${was}`}`;
  }
}

/** A cell that is no longer than this costs little, and helps to tell which row is meant. */
const SHORT_CELL = 40;
/** A row of up to this many characters is easier to read whole. */
const SHORT_ROW = 200;
const AS_BEFORE: Piece = { type: "text", text: "…" };

function cellsOf(row: Line): Line[] {
  const cells: Piece[][] = [];
  for (const piece of row.pieces) {
    if (piece.type === "cell" || cells.length === 0) cells.push([]);
    cells.at(-1)?.push(piece);
  }
  return cells.map((pieces) => ({ ...row, pieces }));
}

/** An edited row with a mark for each long cell that is as it was but for states, which are told apart. The first cell with words stays, to name the row. */
function withChangedCells(old: Line, row: Line, style: Style): Line | undefined {
  if (old.kind !== "row" || row.kind !== "row" || lineText(row, style).length <= SHORT_ROW) return undefined;
  const [before, cells] = [cellsOf(old), cellsOf(row)];
  if (before.length !== cells.length) return undefined;
  const title = cells.find(({ pieces }) => pieces.some(({ type }) => type === "text")) ?? cells.find(wordsOf);
  const pieces = cells.flatMap((cell, at) => {
    const isOwn = at === 0 && cell.pieces[0]?.type === "control";
    const stays =
      cell === title ||
      isOwn ||
      lineText(cell, style).length <= SHORT_CELL ||
      keyOf(cell) !== keyOf(before[at] as Line);
    return stays ? cell.pieces : [...cell.pieces.filter(({ type }) => type === "cell"), AS_BEFORE];
  });
  return { ...row, pieces };
}
