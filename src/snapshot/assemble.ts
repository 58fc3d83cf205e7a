import { spliceOf } from "../model/common-ends.js";
import type { PageElement } from "../model/element.js";
import { withoutPlace } from "../model/element.js";
import { literal } from "../model/fit.js";
import { isGeneratedId } from "../model/generated.js";
import type { ControlPiece, ControlRecord, DocumentInfo, Line, LineRecord, Snapshot } from "../model/line.js";
import type { Masker } from "../secrets/masker.js";
import { masked } from "./masking.js";
import { type DialogKey, dialogKeyAt } from "./refs/dialog-key.js";
import type { ControlIdentity, InputTrace } from "./refs/identity.js";
import { isPlainlyCount, withoutCount } from "./refs/label-count.js";
import { Namesakes } from "./refs/namesakes.js";
import { RefLedger } from "./refs/refs.js";
import { areEqual } from "./refs/row-key.js";

/** The lines of one document, with those of the frames in it. */
export interface DocumentLines {
  id: number;
  info: DocumentInfo;
  lines: LineRecord[];
  /** By the node of each frame line. A frame that did not answer is absent. */
  frames: ReadonlyMap<number, DocumentLines>;
  /** What the scans since the last snapshot have reported. */
  used?: number[];
  sites?: ReadonlyMap<number, string>;
}

/** Where on the page a line stands. */
interface LineSetting {
  document: number;
  frame: string;
  /** Of its frame's lines. */
  depth: number;
  dialog: DialogKey | undefined;
}

/** A line's record, and what has been worked out from it. */
interface PlacedLine {
  record: LineRecord;
  setting: LineSetting;
  /** It is a frame that did not answer. */
  unread: boolean;
  controls: Placed[];
  line: Line | undefined;
}

/** The same for a control. */
interface Placed {
  record: ControlRecord;
  identity: ControlIdentity;
  holder: PlacedLine;
  ref: string;
  control: ControlPiece | undefined;
}

/**
 * Joins the documents of a page into one snapshot, and gives its controls their refs. A record that has not changed is the
 * same object from scan to scan, and so is all that is made from it. So each later step finds what differs by `spliceOf`.
 */
export class Assembler {
  readonly ledger = new RefLedger();
  private readonly placings = new WeakMap<LineRecord, PlacedLine>();
  private controls: ControlRecord[] = [];
  private namesakes = new Namesakes([]);

  constructor(private readonly masker: Masker) {}

  assemble(main: DocumentLines): Snapshot {
    const { masker } = this;
    const [lines, placed]: [PlacedLine[], Placed[]] = [[], []];
    this.join(main, "", 0, lines);
    for (const { controls } of lines) for (const one of controls) placed.push(one);
    const records = placed.map(({ record }) => record);
    for (const { secret } of records) if (secret) masker.addPassword(secret);

    const refs = this.ledger.assign(
      placed.map(({ identity }) => identity),
      happeningsIn(main),
    );
    const namesStand = this.namesakes.standsAfter(spliceOf(this.controls, records));
    if (!namesStand) this.namesakes = new Namesakes(records);
    this.controls = records;
    placed.forEach((one, index) => {
      if (!namesStand || one.ref !== refs[index]) this.name(one, refs[index] as string);
    });
    const plainLines = lines.map((one) => (one.line ??= lineOf(one)));
    const { url, title, status } = main.info;
    const shown = masker.any ? masked(plainLines, masker) : plainLines;
    return { document: main.id, url: masker.maskUrl(url), title: masker.mask(title), status, lines: shown };
  }

  private name(one: Placed, ref: string): void {
    const { record, control } = one;
    const [context, toldApartBy] = [this.namesakes.contextOf(record), this.namesakes.markOf(record)];
    if (control?.element.ref === ref && control.context === context && control.toldApartBy === toldApartBy) return;
    one.ref = ref;
    one.holder.line = undefined;
    one.control = {
      ...controlOf(one, ref, context),
      ...(toldApartBy && { toldApartBy }),
      ...(record.overModal && { overModal: true }),
      ...(record.isAside && { isAside: true }),
    };
  }

  private join({ id, lines, frames }: DocumentLines, frame: string, depth: number, joined: PlacedLine[]): void {
    const outermost: LineSetting = { document: id, frame, depth, dialog: undefined };
    const dialogs: { depth: number; setting: LineSetting }[] = [];
    lines.forEach((line, index) => {
      while (dialogs.length > 0 && line.depth <= (dialogs.at(-1)?.depth ?? -1)) dialogs.pop();
      const dialog = dialogKeyAt(lines, index);
      if (dialog) dialogs.push({ depth: line.depth, setting: { ...outermost, dialog } });
      const isFrame = line.kind === "frame" && !line.tiny;
      const inner = isFrame ? frames.get(line.node) : undefined;
      joined.push(this.placeLine(line, dialogs.at(-1)?.setting ?? outermost, isFrame && !inner));
      if (!isFrame || !inner) return;
      // The host is left out of a frame's name, since its port may differ from run to run.
      const name = line.label || (URL.canParse(line.url) ? new URL(line.url).pathname : "");
      this.join(inner, `${frame}/${name}`, line.depth + depth + 1, joined);
    });
  }

  private placeLine(record: LineRecord, setting: LineSetting, unread: boolean): PlacedLine {
    const known = this.placings.get(record);
    if (known?.unread === unread && isSameSetting(known.setting, setting)) return known;
    const holder: PlacedLine = { record, setting, unread, controls: [], line: undefined };
    for (const piece of record.pieces)
      if (piece.type === "control")
        holder.controls.push({
          record: piece,
          identity: identityOf(piece, setting),
          holder,
          ref: "",
          control: undefined,
        });
    this.placings.set(record, holder);
    return holder;
  }
}

const isSameSetting = (a: LineSetting, b: LineSetting): boolean =>
  a.frame === b.frame &&
  a.depth === b.depth &&
  (a.dialog === b.dialog || areEqual(a.dialog?.runs ?? [], b.dialog?.runs ?? []));

function lineOf({ record, setting, unread, controls }: PlacedLine): Line {
  let next = 0;
  const pieces = record.pieces.map((piece) =>
    piece.type === "control" ? (controls[next++]?.control as ControlPiece) : piece,
  );
  const line: Line = { ...record, depth: record.depth + setting.depth, pieces };
  // A modal in a frame covers that frame, not the page.
  if (line.kind === "group" && line.modal && setting.depth > 0) line.modal = undefined;
  if (line.kind === "frame" && unread) line.unread = true;
  return line;
}

/** A label that is put together from the page may end in what its field holds, which is state. */
function withoutValue(label: string, value = ""): string {
  // A small number may as well be that of a record.
  if (value.length > label.length || !/\p{L}|\d{4}/u.test(value)) return label;
  const spaced = [...value.replace(/\s/g, "")].map(literal).join(" ?");
  return label.replace(new RegExp(`(?:^| )${spaced}$`), "");
}

function identityOf(record: ControlRecord, { document, frame, dialog }: LineSetting): ControlIdentity {
  const { node, facts, row = [], column, ticks, floats, badged } = record;
  const { role, label, hint, testId = "" } = facts;
  // An id that counts positions would pair a control with whichever has moved into its place.
  const mark = `${facts.id?.replace(/^\D*\d.*/, "") ?? ""} ${facts.href?.replace(/^(?:#|javascript:)$/, "") ?? ""}`;
  const kindWith = (words: string): string => `${role}\n${words}\n${testId}`;
  const name = withoutValue(label, facts.value);
  const stem = withoutCount(name);
  return {
    node: `${document}:${node}`,
    document,
    frame,
    kind: kindWith(label),
    stem: stem === label ? undefined : kindWith(stem),
    quotesValue: name !== label,
    counts: stem !== name && (badged || role === "tab" || isPlainlyCount(label)),
    role,
    // Where a shape stands is no part of what it is.
    hint: record.caption ?? (label ? undefined : withoutPlace(hint)),
    // Its own label is in its kind already.
    row: stem === label ? row : row.filter((run) => !label.includes(run)),
    dialog,
    column,
    ticks,
    floats,
    mark,
  };
}

export function controlsOf(lines: readonly Line[]): ControlPiece[] {
  const controls: ControlPiece[] = [];
  for (const line of lines) for (const piece of line.pieces) if (piece.type === "control") controls.push(piece);
  return controls;
}

export const elementsOf = (lines: readonly Line[]): PageElement[] => controlsOf(lines).map(({ element }) => element);

function happeningsIn(main: DocumentLines): InputTrace {
  const all = (document: DocumentLines): DocumentLines[] => [document, ...[...document.frames.values()].flatMap(all)];
  const documents = all(main);
  return {
    used: documents.flatMap(({ id, used = [] }) => used.map((node) => `${id}:${node}`)),
    sites: new Map(
      documents.flatMap(({ id, sites = [] }) => [...sites].map(([node, site]) => [`${id}:${node}`, site])),
    ),
  };
}

function controlOf({ record, holder }: Placed, ref: string, context: string | undefined): ControlPiece {
  const { document } = holder.setting;
  const { node, facts, secret, caption, state } = record;
  const element: PageElement = { ref, ...facts, ...(caption && { caption }), ...(state && { state }) };
  const control: ControlPiece = { type: "control", element, document, node, secret, context };
  if (facts.id !== undefined && isGeneratedId(facts.id)) {
    control.generatedId = facts.id;
    delete element.id;
  }
  if (record.column) control.column = record.column;
  if (record.hasLabelElement) control.hasLabelElement = true;
  return control;
}
