import type { ViewRecord } from "../../model/view.js";
import { sizeOf } from "../describe/shape.js";
import { isEditorInput } from "../dom/editors.js";
import { elementAt, focusedElement } from "../dom/tree.js";
import { watchMoves } from "./moves.js";
import { PassedRows } from "./passed-rows.js";
import { watchInlineLooks, watchRestyles } from "./restyles.js";
import { forgetScrolls, noteScroll, scrollRecords } from "./scrolls.js";
import { watchSelection } from "./selection.js";

const RECORDS_LOOKED_AT = 200;
/** A shorter line is part of an icon. */
const WIRE_PX = 40;

/** A diagram may draw each of its wires in an `svg` of its own, which has no size. */
function changesDrawing({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  if (target instanceof SVGElement && sizeOf(target.ownerSVGElement ?? target)) return true;
  return [target, ...addedNodes, ...removedNodes].some((node) => {
    if (!(node instanceof SVGElement) || (node.ownerSVGElement ?? node).hasAttribute("viewBox")) return false;
    const line = node.querySelector("path, line, polyline") ?? node;
    return line instanceof SVGGeometryElement && (!line.checkVisibility() || line.getTotalLength() >= WIRE_PX);
  });
}

/** Returns the function that starts a period, and gives the watch of one that is an action. */
export function viewWatcher(life: AbortSignal): (acting: boolean) => ViewWatch | undefined {
  let period: AbortController | undefined;
  return (acting) => {
    period?.abort();
    period = new AbortController();
    forgetScrolls();
    addEventListener("scroll", noteScroll, { capture: true, passive: true, signal: life });
    return acting ? new ViewWatch(AbortSignal.any([life, period.signal])) : undefined;
  };
}

const nothing = (): ViewRecord[] => [];

/** Watches one action for what a person would see change though the lines stay the same. */
export class ViewWatch {
  private moves = nothing;
  private restyles = nothing;
  private inlineLooks = nothing;
  private readonly selection = watchSelection();
  /** The first press or key has come, so what was noted before it stands. */
  private input: "press" | "drag" | "key" | "wheel" | undefined;
  private isScrolling = false;
  private readonly rows = new PassedRows();
  private drawing: "canvas" | "svg" | undefined;

  /** `signal` is aborted when the action ends. */
  constructor(private readonly signal: AbortSignal) {
    const options = { capture: true, passive: true, signal };
    addEventListener("pointermove", this.onMove, options);
    addEventListener("pointerdown", this.onPress, options);
    addEventListener("keydown", this.onKey, options);
    addEventListener("wheel", this.onWheel, options);
    for (const type of ["wheel", "scroll"]) addEventListener(type, this.onScroll, options);
    // The browser's own dragging sends no pointer events.
    addEventListener("dragstart", this.onDrag, options);
  }

  noteMutations(records: MutationRecord[]): void {
    if (this.isScrolling) this.rows.noteMutations(records.slice(-RECORDS_LOOKED_AT));
    if (!this.input || this.drawing) return;
    if (records.slice(0, RECORDS_LOOKED_AT).some(changesDrawing)) this.drawing = "svg";
  }

  /** What a press or a key brings up is its answer, and never a row that was only passed. */
  watchRow(element: Element): (() => boolean) | undefined {
    return this.isScrolling && (this.input ?? "wheel") === "wheel" ? this.rows.watch(element) : undefined;
  }

  records(): ViewRecord[] {
    const { input } = this;
    const focused = input ? focusedElement() : null;
    const medium = focused && isEditorInput(focused) && !focused.hasChildNodes() ? ("editor" as const) : this.drawing;
    const looks = this.restyles();
    return [
      ...scrollRecords(),
      ...(input === "press" ? [] : this.moves()),
      ...looks,
      ...(input !== "drag" && looks.length === 0 ? this.inlineLooks() : []),
      ...this.selection(input === "key"),
      ...(medium ? [{ type: "drawing" as const, medium }] : []),
    ];
  }

  private readonly onMove = ({ buttons, clientX, clientY }: PointerEvent): void => {
    if (buttons !== 0 && this.input === "press") this.input = "drag";
    const target = this.input ? null : elementAt(clientX, clientY);
    if (target) this.restyles = watchRestyles(target);
  };

  private readonly onPress = ({ clientX, clientY }: PointerEvent): void => {
    const target = this.input ? null : elementAt(clientX, clientY);
    this.input ??= "press";
    if (!target) return;
    this.moves = watchMoves(target);
    this.inlineLooks = watchInlineLooks(this.signal);
    if (target instanceof HTMLCanvasElement) this.drawing = "canvas";
  };

  /** A script may follow the wheel by shifting a list, or by drawing anew. */
  private readonly onWheel = (event: WheelEvent): void => {
    this.rows.noteWheel(event);
    if (this.input) return;
    this.input = "wheel";
    this.inlineLooks = watchInlineLooks(this.signal);
    if (event.target instanceof HTMLCanvasElement) this.drawing = "canvas";
  };

  private readonly onScroll = (): void => {
    this.isScrolling = true;
  };

  private readonly onDrag = (): void => {
    this.input = "drag";
  };

  private readonly onKey = ({ key }: KeyboardEvent): void => {
    if (this.input || /^(?:Control|Shift|Alt|Meta)$/.test(key)) return;
    this.input = "key";
    const target = focusedElement();
    if (!target || target === document.body) return;
    this.moves = watchMoves(target);
    this.restyles = watchRestyles(target);
  };
}
