import { applySplice, type Splice, spliced, spliceOf } from "../model/common-ends.js";
import type { PageElement } from "../model/element.js";
import { isGeneratedId } from "../model/generated.js";
import type { ControlPiece, ControlRecord, Line, Snapshot } from "../model/line.js";
import type { Masker } from "../secrets/masker.js";
import { type DocumentLines, type JoinedControl, type JoinedLine, LineJoiner } from "./join.js";
import { LineMasker } from "./masking.js";
import type { ControlIdentity, InputTrace } from "./refs/identity.js";
import { Namesakes } from "./refs/namesakes.js";
import { RefLedger } from "./refs/refs.js";

/**
 * Makes one snapshot of the documents of a page, and gives its controls their refs. A record that has not changed is the
 * same object from scan to scan, and so is all that is made from it. So each step works only on the stretch that differs.
 */
export class Assembler {
  readonly ledger = new RefLedger();
  private readonly joiner = new LineJoiner();
  private readonly controls: JoinedControl[] = [];
  private readonly identities: ControlIdentity[] = [];
  private readonly passwordFields = new Set<ControlRecord>();
  private namesakes = new Namesakes([]);
  /** Those of the last snapshot, before they were masked. */
  private lines: Line[] = [];

  private readonly lineMasker: LineMasker;

  constructor(private readonly masker: Masker) {
    this.lineMasker = new LineMasker(masker);
  }

  assemble(main: DocumentLines): Snapshot {
    const { masker, joiner } = this;
    const change = joiner.update(main);
    const records = this.updateControls(change);
    this.learnPasswords(records);
    const renamed = this.updateNames(records, happeningsIn(main));

    const fresh = new Set(change.came);
    const written = (lines: JoinedLine[]): Line[] => lines.map((one) => (one.line ??= lineOf(one)));
    this.lines = renamed.every(({ holder }) => fresh.has(holder))
      ? spliced(this.lines, change.start, change.went.length, written(change.came))
      : written(joiner.lines);

    const { url, title, status } = main.info;
    const shown = masker.any ? this.lineMasker.mask(this.lines) : this.lines;
    return { document: main.id, url: masker.maskUrl(url), title: masker.mask(title), status, lines: shown };
  }

  /** Follows a change of the lines, and tells how the records of their controls have changed. */
  private updateControls(change: Splice<JoinedLine>): Splice<ControlRecord> {
    const { controls, identities } = this;
    const [went, came] = [controlsIn(change.went), controlsIn(change.came)];
    const next = firstControlFrom(this.joiner.lines, change.start + change.came.length);
    const start = (next ? controls.indexOf(next) : controls.length) - went.length;
    applySplice(controls, start, went.length, came);
    applySplice(
      identities,
      start,
      went.length,
      came.map(({ identity }) => identity),
    );
    return spliceOf(recordsOf(went), recordsOf(came));
  }

  /** The masker forgets the oldest passwords, so it is told again of those that the page still holds. */
  private learnPasswords({ went, came }: Splice<ControlRecord>): void {
    const { passwordFields } = this;
    for (const record of went) passwordFields.delete(record);
    for (const record of came) if (record.secret) passwordFields.add(record);
    for (const { secret = "" } of passwordFields) this.masker.addPassword(secret);
  }

  /** Returns the controls that are written in a new way. */
  private updateNames(records: Splice<ControlRecord>, trace: InputTrace): JoinedControl[] {
    const { controls } = this;
    const { start, refs } = this.ledger.assign(this.identities, trace);
    const judged = controls.slice(start, start + refs.length);
    judged.forEach((one, at) => {
      one.ref = refs[at] as string;
    });
    const namesStand = this.namesakes.standsAfter(records);
    if (!namesStand) this.namesakes = new Namesakes(recordsOf(controls));
    return (namesStand ? judged : controls).filter((one) => this.name(one));
  }

  /** Tells whether its ref or the words that tell it apart are new. */
  private name(one: JoinedControl): boolean {
    const { record, ref, control } = one;
    const [context, toldApartBy] = [this.namesakes.contextOf(record), this.namesakes.markOf(record)];
    if (control?.element.ref === ref && control.context === context && control.toldApartBy === toldApartBy)
      return false;
    one.holder.line = undefined;
    one.control = {
      ...controlOf(one, context),
      ...(toldApartBy && { toldApartBy }),
      ...(record.overModal && { overModal: true }),
      ...(record.isAside && { isAside: true }),
    };
    return true;
  }
}

const recordsOf = (controls: JoinedControl[]): ControlRecord[] => controls.map(({ record }) => record);

/** `flatMap` takes several times as long. */
function controlsIn(lines: JoinedLine[]): JoinedControl[] {
  const found: JoinedControl[] = [];
  for (const { controls } of lines) for (const one of controls) found.push(one);
  return found;
}

function firstControlFrom(lines: JoinedLine[], start: number): JoinedControl | undefined {
  let at = start;
  while (lines[at]?.controls.length === 0) at++;
  return lines[at]?.controls[0];
}

function lineOf({ record, setting, unread, controls }: JoinedLine): Line {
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

function controlOf({ record, ref, holder }: JoinedControl, context: string | undefined): ControlPiece {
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
