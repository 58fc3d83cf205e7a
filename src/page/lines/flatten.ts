import type { ControlRecord, LineRecord, LineShape } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { describeControl } from "../describe/control.js";
import { nameOf } from "../describe/name.js";
import { CELL_ROLES, roleOf } from "../describe/role.js";
import { BLOCK, FLEX, TINY } from "../dom/look.js";
import { idOf } from "../dom/node-ids.js";
import { attribute } from "../dom/tree.js";
import { type Box, isBox, ownText, standsApart } from "../walk/box.js";
import { IN_DISABLED, IN_EDITOR, IN_TRANSPARENT } from "../walk/context.js";
import type { Inventory } from "../walk/inventory.js";
import { isTicking } from "../watch/ticks.js";
import { adMarkOf } from "./ads.js";
import { assignCaptions } from "./captions.js";
import { Columns } from "./columns.js";
import { LineWriter } from "./line-writer.js";
import { isSmall, type Written, writePassage } from "./passages.js";
import type { PlacedControl } from "./placed-control.js";
import { assignRows } from "./rows.js";
import { isSection, recordsIn } from "./scopes.js";
import { assignStates } from "./states.js";

/** A row or heading with more than this is layout, and its content gets lines of its own. */
const ONE_LINE = { characters: 1000, controls: 30 };
const LABEL_TEXT_LENGTH = 400;
/** Inputs that pages hide, to style their label instead. */
const OFFERED_BY_LABEL = new Set(["checkbox", "radio", "file"]);
/** A flex container turns these into blocks, but they still read as one phrase. */
const PHRASING = new Set("span b strong i em small code kbd time abbr label a sup sub".split(" "));

export interface Flattened {
  lines: LineRecord[];
  controls: PlacedControl[];
  /** The controls and frames that the lines name. */
  elements: Element[];
  /** The indexes of the lines inside the scope. */
  scoped: number[];
}

export interface FlattenOptions {
  inventory: Inventory;
  modal: Box | undefined;
  boxOf(element: Element): Box | undefined;
  scope?: ReadonlySet<Element>;
}

/** Writes a tree of boxes as lines. It works from the boxes, and asks the DOM very little. */
export function flatten(top: Box | undefined, options: FlattenOptions): Flattened {
  return top ? new Flattener(top, options).result() : { lines: [], controls: [], elements: [], scoped: [] };
}

class Flattener {
  private readonly writer = new LineWriter();
  private readonly output: Written = { lines: this.writer.lines, controls: [], elements: [] };
  /** Hidden inputs, in the place of their labels. */
  private readonly offered = new Map<Element, ControlRecord>();
  private columns = new Columns();
  private preformatted = false;
  private inRow = false;
  /** A passage is being written. It is entangled once it has met something that depends on what is outside it. */
  private passage: { entangled: boolean } | undefined;

  constructor(
    private readonly top: Box,
    private readonly options: FlattenOptions,
  ) {}

  result(): Flattened {
    const { writer } = this;
    this.box(this.top, false);
    writer.flush();
    assignCaptions(this.output.controls);
    assignRows(this.output.controls);
    assignStates(this.output.controls, this.options.boxOf);
    const scoped = this.options.scope
      ? writer.lines.flatMap((line, index) => (writer.scoped.has(line) ? index : []))
      : [];
    return { ...this.output, scoped };
  }

  /** `muted`: a control's label has already said the text in here. */
  private box(box: Box, muted: boolean): void {
    if (box.role === "") return;
    const { writer, options, columns } = this;
    const standsAlone = !(
      this.passage ||
      writer.isInline ||
      writer.ad ||
      options.scope ||
      options.modal ||
      columns.spansRows
    );
    if (!standsAlone || !isSmall(box) || !breaksLine(box)) {
      this.write(box, muted);
      return;
    }
    writer.flush();
    const { records, sections } = writer.scopes;
    writePassage(box, `${writer.depth} ${muted} ${this.preformatted} ${records} ${sections}`, this.output, () => {
      const passage = { entangled: false };
      this.passage = passage;
      this.write(box, muted);
      this.passage = undefined;
      return !passage.entangled && !columns.spansRows;
    });
  }

  private write(box: Box, muted: boolean): void {
    const { writer, preformatted } = this;
    const { ad, inScope } = writer;
    const isEmpty = box.showing === 0 && !box.structured;
    const mark = ad || isEmpty ? undefined : adMarkOf(box);
    const breaks = breaksLine(box) || (mark !== undefined && !writer.isInline);
    if (breaks) writer.lineBreak();
    else if (standsApart(box)) writer.space();

    writer.ad ??= mark;
    writer.inScope ||= this.options.scope?.has(box.element) ?? false;
    this.preformatted ||= box.tag === "pre";
    this.structure(box, muted);
    if (breaks) writer.lineBreak();
    else if (standsApart(box)) writer.space();
    writer.ad = ad;
    writer.inScope = inScope;
    this.preformatted = preformatted;
  }

  private structure(box: Box, muted: boolean): void {
    const { writer } = this;
    const group = box.meaning.group ?? (box === this.options.modal ? { role: "dialog", label: "" } : undefined);
    if (group && !writer.isInline) {
      const { columns } = this;
      this.columns = new Columns();
      writer.inGroup({ kind: "group", ...group, modal: box === this.options.modal || undefined }, () =>
        this.content(box, false),
      );
      this.columns = columns;
      return;
    }
    const shape = writer.isInline || muted ? undefined : oneLineShape(box);
    if (!shape) {
      if (this.inRow && CELL_ROLES.has(box.role)) {
        for (let starts = this.columns.place(box); starts > 0; starts--) writer.piece({ type: "cell" });
      }
      this.content(box, muted);
      return;
    }
    this.inRow = shape.kind === "row";
    if (this.inRow) this.columns.startRow();
    writer.onOneLine(shape, () => this.content(box, false));
    this.inRow = false;
  }

  private content(box: Box, outerMuted: boolean): void {
    const { writer } = this;
    const { control, speaksForContent, image, frame, standIn } = box.meaning;
    let muted = outerMuted;
    if (control) {
      this.control(box, box.element, control);
      muted = speaksForContent ?? false;
    } else if (frame) {
      this.output.elements.push(box.element);
      writer.frame({ kind: "frame", node: idOf(box.element), ...frame, tiny: (box.look & TINY) !== 0 });
    } else if (image && (!muted || (image.medium === "shape" && this.inDrawing(box)))) writer.piece(image);
    else if (standIn && !muted) this.text(box, ` ${standIn} `);
    else if (box.tag === "label" && box.shown && box.element instanceof HTMLLabelElement)
      muted = this.label(box, box.element) || muted;
    const records = writer.isInline || muted ? undefined : recordsIn(box);
    box.children.forEach((child) => {
      if (isBox(child)) this.inScopes(child, records?.has(child) ?? false, muted || isCaptionOf(box, child));
      else if (muted) return;
      else if (box.ownCharacters > 0 || this.preformatted || box.context & IN_EDITOR) this.text(box, child);
      else writer.space();
    });
  }

  /** The shapes of a drawing that is one control are what a point in it is chosen by. */
  private inDrawing({ element }: Box): boolean {
    return this.options.inventory.controls.has((element as SVGElement).ownerSVGElement as Element);
  }

  private inScopes(box: Box, isRecord: boolean, muted: boolean): void {
    const { writer } = this;
    const rules = !writer.isInline && isSection(box);
    // A scope holds whole lines.
    if (!(isRecord || rules) || !(breaksLine(box) || box.controls > 0 || box.headings > 0)) {
      this.box(box, muted);
      return;
    }
    const outer = writer.scopes;
    const node = idOf(box.element);
    writer.flush();
    writer.scopes = {
      records: isRecord ? [...(outer.records ?? []), [idOf((box.parent as Box).element), node]] : outer.records,
      sections: rules ? [...(outer.sections ?? []), node] : outer.sections,
    };
    this.box(box, muted);
    writer.flush();
    writer.scopes = outer;
  }

  /** Offers a hidden input in its label's place, and tells whether the control says the label's text. */
  private label(box: Box, { control: input }: HTMLLabelElement): boolean {
    if (this.passage) this.passage.entangled = true;
    if (!input) return false;
    let record = this.options.inventory.controls.get(input) ?? this.offered.get(input);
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
    this.output.controls.push({ box, record });
    this.output.elements.push(element);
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
      this.writer.write(line, ticking, transparent, isCode);
    });
  }
}

/** A fieldset's legend and a table's caption are said by their group's line. */
function isCaptionOf({ meaning }: Box, child: Box): boolean {
  if (child.tag !== "legend" && child.tag !== "caption") return false;
  return meaning.group?.label === tidy(ownText(child, LABEL_TEXT_LENGTH));
}

function breaksLine(box: Box): boolean {
  if (box.tag === "br") return true;
  const isFlexItem = ((box.parent?.look ?? 0) & FLEX) !== 0;
  return (box.look & BLOCK) !== 0 && !(isFlexItem && PHRASING.has(box.tag));
}

function oneLineShape(box: Box): LineShape | undefined {
  if (box.role !== "row" && box.role !== "heading") return undefined;
  if (box.structured || box.characters > ONE_LINE.characters || box.controls > ONE_LINE.controls) return undefined;
  if (box.role === "row") return { kind: "row" };
  const level = Number(attribute(box.element, "aria-level") ?? box.tag.slice(1));
  return { kind: "heading", level: Number.isInteger(level) && level >= 1 && level <= 6 ? level : 2 };
}
