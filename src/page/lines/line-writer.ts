import type { AdMark, ControlRecord, LineRecord, LineShape, Piece, Scopes } from "../../model/line.js";
import { cutPoint, tidy } from "../../model/words.js";

/** Longer text is split between sentences, so that a small edit gives a small diff. */
const LINE_LENGTH = 1000;
/** What is left of a sentence between two links. */
const ONLY_SEPARATORS = /^[ ,.;:|/·•()[\]"“”]+$/;

/** Turns a stream of text, pieces and breaks into lines. */
export class LineWriter {
  readonly lines: (LineRecord | string)[] = [];
  /** The lines that got content while `inScope` was set. */
  readonly scoped = new Set<LineRecord | string>();
  inScope = false;
  depth = 0;
  ad: AdMark | undefined;
  scopes: Scopes = {};

  private text = "";
  private textMarks = { code: false, signsCount: false, ticking: false, opaque: false, scoped: false };
  /** The row or heading being written, which keeps all its pieces on one line. */
  private inline: LineRecord | undefined;

  get isInline(): boolean {
    return this.inline !== undefined;
  }

  /** In `code`, the spaces at the start of a line have a meaning. There and in `preformatted` text, so has a line of brackets. */
  write(text: string, ticking: boolean, transparent: boolean, code: boolean, preformatted: boolean): void {
    this.text += text;
    if (!/\S/.test(text)) return;
    this.textMarks.code ||= code;
    this.textMarks.signsCount ||= code || preformatted;
    this.textMarks.ticking ||= ticking;
    this.textMarks.opaque ||= !transparent;
    this.textMarks.scoped ||= this.inScope;
  }

  space(): void {
    if (this.text !== "") this.text += " ";
  }

  lineBreak(): void {
    if (this.inline) this.space();
    else this.flush();
  }

  piece(piece: Piece<ControlRecord>): void {
    this.flush();
    this.add(piece, this.inScope);
  }

  frame(shape: LineShape): void {
    this.flush();
    this.push(shape, this.inScope);
  }

  /** All goes on one line until the function that it gives is called. The line is dropped if it stays empty. */
  openLine(shape: LineShape): () => void {
    this.flush();
    const line = this.push(shape, false);
    this.inline = line;
    return () => {
      this.flush();
      this.inline = undefined;
      if (line.pieces.every((piece) => piece.type === "cell")) this.lines.pop();
    };
  }

  /** The same for what goes under a line of its own. */
  openGroup(shape: LineShape): () => void {
    this.flush();
    const line = this.push(shape, this.inScope);
    this.depth++;
    return () => {
      this.flush();
      this.depth--;
      if (this.lines.at(-1) === line) this.lines.pop();
    };
  }

  flush(): void {
    if (this.text === "") return;
    const indent = this.textMarks.code ? (/^[ \t\u00a0]+(?=\S)/.exec(this.text)?.[0].replace(/\s/g, " ") ?? "") : "";
    let text = tidy(this.text);
    const { signsCount, ticking, opaque, scoped } = this.textMarks;
    this.text = "";
    this.textMarks = { code: false, signsCount: false, ticking: false, opaque: false, scoped: false };
    if (!this.inline && !signsCount && ONLY_SEPARATORS.test(text)) return;
    text &&= indent + text;
    while (text) {
      const end = text.length <= LINE_LENGTH ? text.length : sentenceEnd(text);
      const line = this.add({ type: "text", text: text.slice(0, end) }, scoped);
      if (ticking) line.ticking = true;
      if (!opaque && line.kind === "flow") line.transparent = true;
      text = text.slice(end).trimStart();
    }
  }

  private add(piece: Piece<ControlRecord>, scoped: boolean): LineRecord {
    const line = this.inline ?? this.push({ kind: "flow" }, false);
    line.pieces.push(piece);
    if (scoped) this.scoped.add(line);
    return line;
  }

  private push(shape: LineShape, scoped: boolean): LineRecord {
    const line: LineRecord = { ...shape, depth: this.depth, pieces: [], ad: this.ad, ...this.scopes };
    this.lines.push(line);
    if (scoped) this.scoped.add(line);
    return line;
  }
}

function sentenceEnd(text: string): number {
  const stop = text.slice(0, LINE_LENGTH).lastIndexOf(". ");
  return stop > LINE_LENGTH / 2 ? stop + 1 : cutPoint(text, LINE_LENGTH);
}
