import type { PageElement } from "../model/element.js";
import type { Control, ControlRecord, DocumentInfo, Line, LineRecord, Piece, Snapshot } from "../model/line.js";
import { shorten } from "../model/words.js";
import { isGeneratedId } from "./generated.js";
import type { RefLedger, Sighting } from "./refs.js";
import type { Secrets } from "./secrets.js";

const CONTEXT_LENGTH = 40;

/** The lines of one document, with those of the frames in it. */
export interface DocumentLines {
  id: number;
  info: DocumentInfo;
  lines: LineRecord[];
  /** By the node of each frame line. A frame that did not answer is absent. */
  frames: ReadonlyMap<number, DocumentLines>;
}

/** A control's record, and what has been worked out from it. */
interface Placed {
  record: ControlRecord;
  document: number;
  sighting: Sighting;
  /** Its role and label. */
  name: string;
  control?: Control;
}

// A record that has not changed is the same object from scan to scan, and so is what is made from it. A diff passes over such.
const placings = new WeakMap<ControlRecord, Placed>();
const madeLines = new WeakMap<LineRecord, Line>();

/** Joins the documents of a page into one snapshot, and gives its controls their refs. */
export function assemble(main: DocumentLines, ledger: RefLedger, secrets: Secrets): Snapshot {
  const records: LineRecord[] = [];
  const placed: Placed[] = [];
  splice(main, "", 0, records, placed);
  for (const { record } of placed) secrets.add(record.secret ?? "");

  const refs = ledger.assign(placed.map(({ sighting }) => sighting));
  const ambiguous = ambiguousNames(placed);
  for (const [index, one] of placed.entries()) {
    const ref = refs[index] as string;
    const wantsContext = ambiguous.has(one.name);
    if (one.control?.element.ref !== ref || wantsContext !== (one.control.context !== undefined))
      one.control = controlOf(one, ref, wantsContext);
  }
  const lines = records.map(lineOf).map((line) => (secrets.any ? maskLine(line, secrets) : line));
  const { url, title, status } = main.info;
  return { document: main.id, url: secrets.maskUrl(url), title: secrets.mask(title), status, lines };
}

const pieceOf = (piece: Piece<ControlRecord>): Piece =>
  piece.type === "control" ? (placings.get(piece)?.control as Control) : piece;

function lineOf(record: LineRecord): Line {
  const made = madeLines.get(record);
  if (made && record.pieces.every((piece, index) => pieceOf(piece) === made.pieces[index])) return made;
  const line = { ...record, pieces: record.pieces.map(pieceOf) };
  madeLines.set(record, line);
  return line;
}

function place(record: ControlRecord, document: number, frame: string): Placed {
  const known = placings.get(record);
  if (known?.sighting.frame === frame) return known;
  const { node, facts, row = [] } = record;
  const name = `${facts.role}\n${facts.label}`;
  // An id that counts positions would pair a control with whichever has moved into its place.
  const mark = `${facts.id?.replace(/.*\d.*/, "") ?? ""} ${facts.href ?? ""}`;
  const sighting = { node: `${document}:${node}`, frame, kind: `${name}\n${facts.testId ?? ""}`, row, mark };
  const placed = { record, document, sighting, name };
  placings.set(record, placed);
  return placed;
}

export function controlsOf(lines: readonly Line[]): Control[] {
  const controls: Control[] = [];
  for (const line of lines) for (const piece of line.pieces) if (piece.type === "control") controls.push(piece);
  return controls;
}

export const elementsOf = (lines: readonly Line[]): PageElement[] => controlsOf(lines).map(({ element }) => element);

function splice(document: DocumentLines, frame: string, depth: number, lines: LineRecord[], placed: Placed[]): void {
  for (const own of document.lines) {
    const line = depth === 0 ? own : { ...own, depth: own.depth + depth };
    // A modal in a frame covers that frame, not the page.
    lines.push(line.kind === "group" && line.modal && depth > 0 ? { ...line, modal: undefined } : line);
    for (const record of line.pieces) if (record.type === "control") placed.push(place(record, document.id, frame));
    if (line.kind !== "frame" || line.tiny) continue;
    const inner = document.frames.get(line.node);
    // The host is left out of a frame's name, since its port may differ from run to run.
    const name = line.label || (URL.canParse(line.url) ? new URL(line.url).pathname : "");
    if (inner) splice(inner, `${frame}/${name}`, line.depth + 1, lines, placed);
    else lines[lines.length - 1] = { ...line, unread: true };
  }
}

/** The names that several controls share, apart from links that all lead to one place. */
function ambiguousNames(placed: Placed[]): Set<string> {
  const targets = new Map<string, string | undefined>();
  const ambiguous = new Set<string>();
  for (const { name, record } of placed) {
    const { href } = record.facts;
    if (!targets.has(name)) targets.set(name, href);
    else if (!href?.startsWith("http") || href !== targets.get(name)) ambiguous.add(name);
  }
  return ambiguous;
}

function controlOf({ record, document }: Placed, ref: string, ambiguous: boolean): Control {
  const { node, facts, row = [], secret } = record;
  const element: PageElement = { ref, ...facts };
  const control: Control = { type: "control", element, document, node, secret };
  if (facts.id !== undefined && isGeneratedId(facts.id)) {
    control.generatedId = facts.id;
    delete element.id;
  }
  if (ambiguous) control.context = shorten(row.filter((run) => !facts.label.includes(run)).join(" "), CONTEXT_LENGTH);
  return control;
}

function maskLine(line: Line, secrets: Secrets): Line {
  const pieces = line.pieces.map((piece): Piece => {
    if (piece.type === "text") return { ...piece, text: secrets.mask(piece.text) };
    if (piece.type === "image")
      return { ...piece, label: secrets.mask(piece.label), file: piece.file && secrets.mask(piece.file) };
    if (piece.type === "cell") return piece;
    const element = { ...piece.element };
    for (const key of ["label", "value", "hint", "active", "placeholder", "id", "testId"] as const) {
      if (element[key]) element[key] = secrets.mask(element[key]);
    }
    if (element.options) element.options = element.options.map((option) => secrets.mask(option));
    if (element.href) element.href = secrets.maskUrl(element.href);
    return { ...piece, element, context: piece.context && secrets.mask(piece.context) };
  });
  if (line.kind === "frame") return { ...line, label: secrets.mask(line.label), url: secrets.maskUrl(line.url) };
  return line.kind === "group" ? { ...line, label: secrets.mask(line.label) } : { ...line, pieces };
}
