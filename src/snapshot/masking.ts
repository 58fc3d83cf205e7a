// Takes the secrets out of a page's lines.
import { spliced, spliceOf } from "../model/common-ends.js";
import { MASK } from "../model/element.js";
import type { ControlPiece, Line, Piece } from "../model/line.js";
import type { Masker } from "../secrets/masker.js";

/** A box of a code or of a card's number holds no more. */
const BOX_LENGTH = 4;

/** Masks the lines of one snapshot after another. While the secrets stand, a line that has not changed keeps its copy. */
export class LineMasker {
  private last: { lines: Line[]; copies: Line[]; edition: number } | undefined;

  constructor(private readonly masker: Masker) {}

  mask(lines: Line[]): Line[] {
    const { masker, last } = this;
    masker.beginPage();
    const parts = spreadSecrets(lines, masker);
    // Whether a box is part of a secret rests on other lines.
    const edition = parts.size === 0 ? masker.edition : undefined;
    const known = last && last.edition === edition ? last : { lines: [], copies: [] };
    const { start, went, came } = spliceOf<Line>(known.lines, lines);
    const fresh = came.map((line) => maskLine(line, masker, parts));
    const copies = spliced<Line>(known.copies, start, went.length, fresh);
    if (!masker.typedCodes.isEmpty) maskAcrossTexts(copies, masker);
    this.last = edition === undefined ? undefined : { lines, copies, edition };
    return copies;
  }
}

/** A page may give each digit of a typed code a line or a cell of its own. This edits the lines in place. */
function maskAcrossTexts(lines: Line[], masker: Masker): void {
  const pieces = lines.flatMap((line) => line.pieces).filter((piece) => piece.type === "text");
  const lastFirst = masker.typedCodes.matchesIn(pieces.map(({ text }) => text).join(" ")).reverse();
  let start = 0;
  for (const piece of pieces) {
    const { length } = piece.text;
    for (const { 0: code, index } of lastFirst) {
      const [from, to] = [index - start, index - start + code.length];
      if (from < length && to > 0) piece.text = piece.text.slice(0, Math.max(0, from)) + MASK + piece.text.slice(to);
    }
    start += length + 1;
  }
}

/** The boxes that hold a secret between them. */
function spreadSecrets(lines: Line[], masker: Masker): Set<Piece> {
  const runs: ControlPiece[][] = [[]];
  for (const { pieces } of lines) {
    for (const piece of pieces) {
      if (piece.type !== "control") continue;
      const { length } = piece.element.value ?? "";
      if (length > 0 && length <= BOX_LENGTH) runs.at(-1)?.push(piece);
      else if (runs.at(-1)?.length) runs.push([]);
    }
  }
  const isSecret = (run: ControlPiece[]): boolean => {
    const joined = run.map(({ element }) => element.value).join("");
    return run.length > 1 && masker.mask(joined) !== joined;
  };
  return new Set(runs.filter(isSecret).flat());
}

function holdsSecret(html: string, masker: Masker): boolean {
  const values = [...html.matchAll(/='([^']*)'/g)].map(([, value = ""]) =>
    value.replaceAll("&#39;", "'").replaceAll("&lt;", "<").replaceAll("&amp;", "&"),
  );
  return masker.wouldMask(html) || values.some((value) => masker.maskLink(value) !== value);
}

function maskLine(line: Line, masker: Masker, parts: ReadonlySet<Piece>): Line {
  const pieces = line.pieces.map((piece): Piece => {
    if (piece.type === "text") return { ...piece, text: masker.mask(piece.text) };
    if (piece.type === "image")
      return { ...piece, label: masker.mask(piece.label), file: piece.file && masker.mask(piece.file) };
    if (piece.type === "cell") return piece;
    const element = { ...piece.element };
    for (const key of ["label", "value", "hint", "active", "placeholder", "caption", "id", "testId"] as const) {
      if (element[key]) element[key] = masker.mask(element[key]);
    }
    // Tags may part a secret, which would then not be recognised.
    if (element.html && (element.value !== piece.element.value || holdsSecret(element.html, masker)))
      element.html = undefined;
    if (parts.has(piece)) element.value = MASK;
    if (element.options) element.options = element.options.map((option) => masker.mask(option));
    if (element.href) element.href = masker.maskLink(element.href);
    return {
      ...piece,
      element,
      context: piece.context && masker.mask(piece.context),
      column: piece.column && masker.mask(piece.column),
    };
  });
  if (line.kind === "frame") return { ...line, label: masker.mask(line.label), url: masker.maskUrl(line.url) };
  return line.kind === "group" ? { ...line, label: masker.mask(line.label) } : { ...line, pieces };
}
