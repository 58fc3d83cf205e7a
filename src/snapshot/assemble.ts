import type { PageElement } from "../model/element.js";
import type { Control, ControlRecord, DocumentInfo, Line, LineRecord, Piece, Snapshot } from "../model/line.js";
import { shorten } from "../model/words.js";
import { isGeneratedId } from "./generated.js";
import { groupBy } from "./group-by.js";
import type { RefLedger } from "./refs.js";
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

interface Placed {
  record: ControlRecord;
  document: number;
  frame: string;
}

/** Joins the documents of a page into one snapshot, and gives its controls their refs. */
export function assemble(main: DocumentLines, ledger: RefLedger, secrets: Secrets): Snapshot {
  const records: LineRecord[] = [];
  const placed: Placed[] = [];
  splice(main, "", 0, records, placed);
  for (const { record } of placed) secrets.add(record.secret ?? "");

  const refs = ledger.assign(
    placed.map(({ record: { node, facts, row = [] }, document, frame }) => ({
      node: `${document}:${node}`,
      frame,
      kind: `${facts.role}\n${facts.label}\n${facts.testId ?? ""}`,
      row,
      // An id that counts positions would pair a control with whichever has moved into its place.
      mark: `${facts.id?.replace(/.*\d.*/, "") ?? ""} ${facts.href ?? ""}`,
    })),
  );
  const ambiguous = ambiguousRecords(placed.map(({ record }) => record));
  const controls = new Map(
    placed.map((one, index) => [one.record, controlOf(one, refs[index] as string, ambiguous.has(one.record))]),
  );
  const lines = records.map((line): Line => {
    const pieces = line.pieces.map((piece) => (piece.type === "control" ? (controls.get(piece) as Control) : piece));
    return secrets.any ? maskLine({ ...line, pieces }, secrets) : { ...line, pieces };
  });
  const { url, title, status } = main.info;
  return { document: main.id, url: secrets.maskUrl(url), title: secrets.mask(title), status, lines };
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
    for (const record of line.pieces)
      if (record.type === "control") placed.push({ record, document: document.id, frame });
    if (line.kind !== "frame" || line.tiny) continue;
    const inner = document.frames.get(line.node);
    // The host is left out of a frame's name, since its port may differ from run to run.
    const name = line.label || (URL.canParse(line.url) ? new URL(line.url).pathname : "");
    if (inner) splice(inner, `${frame}/${name}`, line.depth + 1, lines, placed);
    else lines[lines.length - 1] = { ...line, unread: true };
  }
}

/** Controls that share a role and a label, apart from links that all lead to one place. */
function ambiguousRecords(records: ControlRecord[]): Set<ControlRecord> {
  const groups = [...groupBy(records, ({ facts }) => `${facts.role} ${facts.label}`).values()];
  const isOneLink = (equals: ControlRecord[]): boolean =>
    equals.every(({ facts: { href } }) => href?.startsWith("http") && href === equals[0]?.facts.href);
  return new Set(groups.filter((equals) => equals.length > 1 && !isOneLink(equals)).flat());
}

function controlOf({ record, document }: Placed, ref: string, ambiguous: boolean): Control {
  const { node, facts, row = [], secret } = record;
  const element: PageElement = { ref, ...facts };
  const control: Control = { type: "control", element, document, node, secret };
  if (facts.id !== undefined && isGeneratedId(facts.id)) {
    control.generatedId = facts.id;
    delete element.id;
  }
  const words = ambiguous ? row.filter((run) => !facts.label.includes(run)).join(" ") : "";
  if (words) control.context = shorten(words, CONTEXT_LENGTH);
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
