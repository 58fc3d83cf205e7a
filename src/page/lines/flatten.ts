import type { ControlRecord } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { describeControl } from "../describe/control.js";
import { nameOf } from "../describe/name.js";
import { CELL_ROLES, roleOf } from "../describe/role.js";
import { TINY } from "../dom/look.js";
import { idOf } from "../dom/node-ids.js";
import {
  type Box,
  isBox,
  ownText,
  type Passage,
  type PassageSetting,
  type PlacedControl,
  standsApart,
  type Written,
} from "../walk/box.js";
import { IN_DISABLED, IN_EDITOR, IN_TRANSPARENT } from "../walk/context.js";
import { cellsOf } from "../walk/figures.js";
import { isTicking } from "../watch/ticks.js";
import { adMarkOf } from "./ads.js";
import { BATCH_LENGTH, RowBatches } from "./batches.js";
import { breaksLine, oneLineShape } from "./breaks.js";
import { assignCaptions } from "./captions.js";
import { Columns } from "./columns.js";
import { LineWriter } from "./line-writer.js";
import { isOnTop } from "./modal.js";
import { isSmall, type Output, Passages } from "./passages.js";
import { assignRows } from "./rows.js";
import { isRecordAt, isSection } from "./scopes.js";
import { assignStates } from "./states.js";

const LABEL_TEXT_LENGTH = 400;
/** Inputs that pages hide, to style their label instead. */
const OFFERED_BY_LABEL = new Set(["checkbox", "radio", "file"]);

/** A dialog's pickers and menus are put after it, at the end of the body. */
const CONTROLS_OVER_MODAL = 200;

export interface Flattened extends Written {
  /** The elements of the frames that the lines name. */
  frames: Element[];
  /** The indexes of the lines inside the scope. */
  scoped: number[];
}

interface FlattenOptions {
  controlOf(element: Element): ControlRecord | undefined;
  modal: Box | undefined;
  scope?: ReadonlySet<Element>;
}

interface PendingBox {
  box: Box;
  /** A control's label has already said the text in it. */
  muted: boolean;
  /** Its children have lines of their own, and so may be records. */
  mayHoldRecords: boolean;
  /** Called before each child of a grid that is written as rows. */
  placeCell?: (child: Box) => void;
  /** The index of its next child. */
  next: number;
  /** How many endings belong to the boxes around it. */
  outerEndings: number;
}

/** Writes a tree of boxes as lines. It works from the boxes, and asks the DOM very little. */
export function flatten(top: Box | undefined, options: FlattenOptions): Flattened {
  return top ? new Flattener(top, options).result() : { lines: [], controls: [], frames: [], scoped: [] };
}

class Flattener {
  private readonly writer = new LineWriter();
  private readonly output: Output = { lines: this.writer.lines, controls: [], open: [] };
  private readonly passages = new Passages(this.output);
  private readonly batches = new RowBatches();
  private readonly frames: Element[] = [];
  /** Hidden inputs, in the place of their labels. */
  private readonly offered = new Map<Element, ControlRecord>();
  private columns = new Columns();
  private preformatted = false;
  private inRow = false;
  /** How many more of the controls after the modal are hit-tested. */
  private looksOverModal = 0;
  /** Stands for the writer's scopes. */
  private scopeKey = "";

  /** The boxes that are being written, outermost first. A deep page would overflow the call stack. */
  private readonly path: PendingBox[] = [];
  /** What is left to do at the end of each of them. */
  private readonly endings: (() => void)[] = [];

  constructor(
    private readonly top: Box,
    private readonly options: FlattenOptions,
  ) {}

  result(): Flattened {
    const { writer } = this;
    this.writeAll();
    writer.flush();
    const { lines, controls } = this.output;
    const open = this.output.open.map((at) => controls[at] as PlacedControl);
    assignCaptions(controls, this.output.open);
    assignRows(open, controls);
    assignStates(open);
    this.passages.finish();
    const scoped = this.options.scope
      ? writer.lines.flatMap((line, index) => (writer.scoped.has(line) ? index : []))
      : [];
    return { lines, controls, frames: this.frames, scoped };
  }

  private writeAll(): void {
    const { path, endings } = this;
    this.enter(this.top, false, false);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const { box, muted, mayHoldRecords } = visit;
      while (mayHoldRecords && this.repeatsBatch(box, visit.next)) visit.next += BATCH_LENGTH;
      const child = box.children[visit.next++];
      if (child === undefined) {
        while (endings.length > visit.outerEndings) endings.pop()?.();
        path.pop();
      } else if (isBox(child)) {
        visit.placeCell?.(child);
        this.enter(child, mayHoldRecords && isRecordAt(box, visit.next - 1), muted || isCaptionOf(box, child));
      } else if (muted) continue;
      else if (this.hasText(box)) this.text(box, child);
      else this.writer.space();
    }
  }

  private enter(box: Box, isRecord: boolean, outerMuted: boolean): void {
    if (box.role === "") return;
    const list = isRecord ? box.parent?.element : undefined;
    const isPassage = this.mayUsePassages && isSmall(box) && breaksLine(box);
    if (isPassage && this.repeats(box.passage, list, outerMuted)) return;
    const visit: PendingBox = {
      box,
      muted: outerMuted,
      mayHoldRecords: false,
      next: 0,
      outerEndings: this.endings.length,
    };
    this.path.push(visit);
    if (isPassage) this.openPassage(box, list, outerMuted);
    this.openScopes(box, isRecord);
    if (box === this.options.modal) this.endings.push(() => (this.looksOverModal = CONTROLS_OVER_MODAL));
    this.openBlock(box);
    const isOwnLine = this.openStructure(box, outerMuted);
    visit.muted = this.itself(box, outerMuted && !isOwnLine);
    if (this.writer.isInline || visit.muted) return;
    if (box.meaning.columns) visit.placeCell = this.openGrid(box, box.meaning.columns);
    else visit.mayHoldRecords = true;
  }

  private openGrid(grid: Box, columns: number): (child: Box) => void {
    const places = new Map(cellsOf(grid).map((cell, at) => [cell, at]));
    let closeRow: (() => void) | undefined;
    this.endings.push(() => closeRow?.());
    return (child) => {
      const at = places.get(child);
      if (at === undefined) return;
      if (at % columns === 0) {
        closeRow?.();
        closeRow = this.writer.openLine({ kind: "row" });
      }
      this.writer.piece({ type: "cell" });
    };
  }

  private openScopes(box: Box, isRecord: boolean): void {
    const { writer, scopeKey } = this;
    const rules = !writer.isInline && isSection(box);
    // A scope holds whole lines.
    if (!(isRecord || rules) || !(breaksLine(box) || box.controls > 0 || box.headings > 0)) return;
    const outer = writer.scopes;
    const [node, list] = [idOf(box.element), isRecord && idOf((box.parent as Box).element)];
    writer.flush();
    writer.scopes = {
      records: list === false ? outer.records : [...(outer.records ?? []), [list, node]],
      sections: rules ? [...(outer.sections ?? []), node] : outer.sections,
    };
    this.scopeKey += `${list} ${node} ${rules},`;
    this.endings.push(() => {
      writer.flush();
      writer.scopes = outer;
      this.scopeKey = scopeKey;
    });
  }

  /** If not, the text among its children only parts them. */
  private hasText(box: Box): boolean {
    return box.ownCharacters > 0 || this.preformatted || (box.context & IN_EDITOR) !== 0;
  }

  private get mayUsePassages(): boolean {
    const { writer, options, columns } = this;
    return !(
      this.passages.isWriting ||
      writer.isInline ||
      writer.ad ||
      options.scope ||
      options.modal ||
      columns.spansRows
    );
  }

  private settingOf(list: Element | undefined, muted: boolean): PassageSetting {
    return { depth: this.writer.depth, muted, preformatted: this.preformatted, scopeKey: this.scopeKey, list };
  }

  private repeatsBatch(list: Box, start: number): boolean {
    const batch = this.batches.at(list, start);
    return (
      batch !== undefined && this.mayUsePassages && !this.hasText(list) && this.repeats(batch, list.element, false)
    );
  }

  /** Writes the lines that a box has kept, if they still hold, and tells whether it did. */
  private repeats(passage: Passage | undefined, list: Element | undefined, muted: boolean): boolean {
    this.writer.flush();
    return this.passages.repeat(passage, this.settingOf(list, muted));
  }

  private openPassage(box: Box, list: Element | undefined, muted: boolean): void {
    const { passages, columns } = this;
    this.endings.push(passages.record(box, this.settingOf(list, muted)), () => {
      if (columns.spansRows) passages.discard();
    });
  }

  private openBlock(box: Box): void {
    const { writer, preformatted } = this;
    const { ad, inScope } = writer;
    const isEmpty = box.showing === 0 && !box.structured;
    const mark = ad || isEmpty ? undefined : adMarkOf(box);
    const breaks = breaksLine(box) || (mark !== undefined && !writer.isInline);
    this.part(box, breaks);
    writer.ad ??= mark;
    writer.inScope ||= this.options.scope?.has(box.element) ?? false;
    this.preformatted ||= box.tag === "pre";
    this.endings.push(() => {
      this.part(box, breaks);
      writer.ad = ad;
      writer.inScope = inScope;
      this.preformatted = preformatted;
    });
  }

  /** Sets a box off from its neighbours. */
  private part(box: Box, breaks: boolean): void {
    if (breaks) this.writer.lineBreak();
    else if (standsApart(box)) this.writer.space();
  }

  /** Tells whether the box has a line of its own: it is a group, a row or a heading. */
  private openStructure(box: Box, muted: boolean): boolean {
    const { writer, columns } = this;
    const group = box.meaning.group ?? (box === this.options.modal ? { role: "dialog", label: "" } : undefined);
    if (group && !writer.isInline) {
      this.columns = new Columns();
      const close = writer.openGroup({ kind: "group", ...group, modal: box === this.options.modal || undefined });
      this.endings.push(() => {
        close();
        this.columns = columns;
      });
      return true;
    }
    const shape = writer.isInline || muted ? undefined : oneLineShape(box);
    if (!shape) {
      if (this.inRow && CELL_ROLES.has(box.role)) {
        for (let starts = columns.place(box); starts > 0; starts--) writer.piece({ type: "cell" });
      }
      return false;
    }
    this.inRow = shape.kind === "row";
    if (this.inRow) columns.startRow();
    const close = writer.openLine(shape);
    this.endings.push(() => {
      close();
      this.inRow = false;
    });
    return true;
  }

  /** Writes what a box is, apart from its children, and tells whether their text is muted. */
  private itself(box: Box, muted: boolean): boolean {
    const { writer } = this;
    const { control, speaksForContent, image, frame, standIn } = box.meaning;
    if (control) {
      this.control(box, box.element, control);
      return speaksForContent ?? false;
    }
    if (frame) {
      this.passages.discard();
      this.frames.push(box.element);
      writer.frame({ kind: "frame", node: idOf(box.element), ...frame, tiny: (box.look & TINY) !== 0 });
    } else if (image && (!muted || (image.medium === "shape" && this.inDrawing(box)))) writer.piece(image);
    else if (standIn && !muted) this.text(box, ` ${standIn} `);
    else if (box.tag === "label" && box.shown && box.element instanceof HTMLLabelElement)
      return this.label(box, box.element) || muted;
    return muted;
  }

  /** The shapes of a drawing that is one control are what a point in it is chosen by. */
  private inDrawing({ element }: Box): boolean {
    return this.options.controlOf((element as SVGElement).ownerSVGElement as Element) !== undefined;
  }

  /** Offers a hidden input in its label's place, and tells whether the control says the label's text. */
  private label(box: Box, { control: input }: HTMLLabelElement): boolean {
    this.passages.discard();
    if (!input) return false;
    let record = this.options.controlOf(input) ?? this.offered.get(input);
    if (!record && input instanceof HTMLInputElement && OFFERED_BY_LABEL.has(input.type) && !input.closest("[inert]")) {
      const role = roleOf(input, "input");
      record = describeControl(input, role, nameOf(input, role), (box.context & IN_DISABLED) !== 0);
      this.offered.set(input, record);
      this.control(box, input, record);
    }
    if (!record) return false;
    const said = record.facts.label.replaceAll(" ", "");
    return tidy(ownText(box, LABEL_TEXT_LENGTH))
      .split(" ")
      .every((word) => said.includes(word));
  }

  private control(box: Box, element: Element, described: ControlRecord): void {
    const record = { ...described };
    if (this.looksOverModal-- > 0 && isOnTop(element)) record.overModal = true;
    this.output.open.push(this.output.controls.length);
    this.output.controls.push({ box, record, element });
    const { inScope } = this.writer;
    this.writer.inScope ||= this.options.scope?.has(element) ?? false;
    this.writer.piece(record);
    this.writer.inScope = inScope;
  }

  private text(box: Box, text: string): void {
    const ticking = isTicking(box.element);
    const transparent = (box.context & IN_TRANSPARENT) !== 0;
    const isCode = (box.context & IN_EDITOR) !== 0;
    (this.preformatted ? text.split("\n") : [text]).forEach((line, index) => {
      if (index > 0) this.writer.lineBreak();
      this.writer.write(line, ticking, transparent, isCode, this.preformatted);
    });
  }
}

/** A fieldset's legend and a table's caption are said by their group's line. */
function isCaptionOf({ meaning }: Box, child: Box): boolean {
  if (child.tag !== "legend" && child.tag !== "caption") return false;
  return meaning.group?.label === tidy(ownText(child, LABEL_TEXT_LENGTH));
}
