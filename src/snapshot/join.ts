import { applySplice, commonEnds, type Splice, spliceOf } from "../model/common-ends.js";
import type { ControlPiece, ControlRecord, DocumentInfo, Line, LineRecord } from "../model/line.js";
import { dialogKeyAt } from "./refs/dialog-key.js";
import { type ControlIdentity, type ControlSetting, identityOf } from "./refs/identity.js";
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

interface LineSetting extends ControlSetting {
  /** The depth of its frame's lines. */
  depth: number;
}

/** A line's record, and what has been worked out from it. */
export interface JoinedLine {
  record: LineRecord;
  setting: LineSetting;
  /** It is a frame that did not answer. */
  unread: boolean;
  controls: JoinedControl[];
  line: Line | undefined;
}

/** The same for a control. */
export interface JoinedControl {
  record: ControlRecord;
  identity: ControlIdentity;
  holder: JoinedLine;
  ref: string;
  control: ControlPiece | undefined;
}

/** Keeps the lines of all the documents of a page in one list, each with its frame and its dialog. */
export class LineJoiner {
  readonly lines: JoinedLine[] = [];
  /** For each of the `lines`, its record, if the line stands for as long as that record does. */
  private readonly sources: (LineRecord | undefined)[] = [];
  private readonly known = new WeakMap<LineRecord, JoinedLine>();

  /** Brings the `lines` up to date, and tells how they have changed. */
  update(main: DocumentLines): Splice<JoinedLine> {
    const { lines, sources } = this;
    const [head, sameTail] = commonEnds(sources, main.lines);
    // Frames and dialogs always count as changed. A dialog may also have come to hold the lines after it.
    const changed = main.lines.slice(head, main.lines.length - sameTail);
    const tail = changed.some((_, at) => dialogKeyAt(changed, at)) ? 0 : sameTail;
    const old = lines.slice(head, lines.length - tail);
    const now: JoinedLine[] = [];
    this.join({ ...main, lines: main.lines.slice(head, main.lines.length - tail) }, "", 0, now);
    applySplice(lines, head, old.length, now);
    applySplice(sources, head, old.length, now.map(sourceOf));
    const splice = spliceOf(old, now);
    return { ...splice, start: head + splice.start };
  }

  private join({ id, lines, frames }: DocumentLines, frame: string, depth: number, joined: JoinedLine[]): void {
    const outermost: LineSetting = { document: id, frame, depth, dialog: undefined };
    const dialogs: { depth: number; setting: LineSetting }[] = [];
    lines.forEach((line, index) => {
      while (dialogs.length > 0 && line.depth <= (dialogs.at(-1)?.depth ?? -1)) dialogs.pop();
      const dialog = dialogKeyAt(lines, index);
      if (dialog) dialogs.push({ depth: line.depth, setting: { ...outermost, dialog } });
      const isFrame = line.kind === "frame" && !line.tiny;
      const inner = isFrame ? frames.get(line.node) : undefined;
      joined.push(this.joinLine(line, dialogs.at(-1)?.setting ?? outermost, isFrame && !inner));
      if (!isFrame || !inner) return;
      // The host is left out of a frame's name, since its port may differ from run to run.
      const name = line.label || (URL.canParse(line.url) ? new URL(line.url).pathname : "");
      this.join(inner, `${frame}/${name}`, line.depth + depth + 1, joined);
    });
  }

  private joinLine(record: LineRecord, setting: LineSetting, unread: boolean): JoinedLine {
    const known = this.known.get(record);
    if (known?.unread === unread && isSameSetting(known.setting, setting)) return known;
    const holder: JoinedLine = { record, setting, unread, controls: [], line: undefined };
    for (const piece of record.pieces)
      if (piece.type === "control")
        holder.controls.push({
          record: piece,
          identity: identityOf(piece, setting),
          holder,
          ref: "",
          control: undefined,
        });
    this.known.set(record, holder);
    return holder;
  }
}

/** A frame's lines rest on another document, and a dialog's on each other. */
const sourceOf = ({ record, setting }: JoinedLine): LineRecord | undefined =>
  setting.dialog || setting.depth > 0 || (record.kind === "frame" && !record.tiny) ? undefined : record;

const isSameSetting = (a: LineSetting, b: LineSetting): boolean =>
  a.frame === b.frame &&
  a.depth === b.depth &&
  (a.dialog === b.dialog || areEqual(a.dialog?.runs ?? [], b.dialog?.runs ?? []));
