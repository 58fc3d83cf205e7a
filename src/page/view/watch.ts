import type { ViewRecord } from "../../model/view.js";
import { sizeOf } from "../describe/shape.js";
import { isEditorCatcher } from "../dom/key-catcher.js";
import { elementAt, focusedElement } from "../dom/tree.js";
import { InlineLookWatch } from "./inline-looks.js";
import { MoveWatch } from "./moves.js";
import { RestyleWatch } from "./restyles.js";
import { forgetScrolls, noteScroll, scrollRecords } from "./scrolls.js";
import { SelectionWatch } from "./selection.js";

const RECORDS_LOOKED_AT = 20;

/** Watches, during an action, for what a person would see change though the lines stay the same. */
export class ViewWatch {
  private readonly moves = new MoveWatch();
  private readonly restyles = new RestyleWatch();
  private readonly inlineLooks = new InlineLookWatch();
  private readonly selection = new SelectionWatch();
  private period: AbortController | undefined;
  /** The first press or key has come, so what was noted before it stands. */
  private input: "press" | "drag" | "key" | undefined;
  private drawing: "canvas" | "svg" | undefined;

  constructor(private readonly life: AbortSignal) {
    life.addEventListener("abort", () => this.inlineLooks.forget());
  }

  begin(acting: boolean): void {
    this.period?.abort();
    this.period = acting ? new AbortController() : undefined;
    this.input = this.drawing = undefined;
    this.moves.forget();
    this.restyles.forget();
    this.inlineLooks.forget();
    this.selection.begin(acting);
    forgetScrolls();
    const always = { capture: true, passive: true, signal: this.life };
    addEventListener("scroll", noteScroll, always);
    if (!this.period) return;
    const options = { ...always, signal: AbortSignal.any([this.life, this.period.signal]) };
    addEventListener("pointermove", this.onMove, options);
    addEventListener("pointerdown", this.onPress, options);
    addEventListener("keydown", this.onKey, options);
    // The browser's own dragging sends no pointer events.
    addEventListener("dragstart", this.onDrag, options);
  }

  noteMutations(records: MutationRecord[]): void {
    if (!this.input || this.drawing) return;
    const isInDrawing = ({ target }: MutationRecord): boolean => {
      const drawing = target instanceof SVGElement ? (target.ownerSVGElement ?? target) : undefined;
      return drawing !== undefined && sizeOf(drawing) !== undefined;
    };
    if (records.slice(0, RECORDS_LOOKED_AT).some(isInDrawing)) this.drawing = "svg";
  }

  records(): ViewRecord[] {
    if (!this.period) return [];
    const { input } = this;
    const focused = input ? focusedElement() : null;
    const medium = focused && isEditorCatcher(focused) && !focused.hasChildNodes() ? ("editor" as const) : this.drawing;
    const looks = this.restyles.records();
    return [
      ...scrollRecords(),
      ...(input === "press" ? [] : this.moves.records()),
      ...looks,
      ...(input === "press" && looks.length === 0 ? this.inlineLooks.records() : []),
      ...this.selection.records(input === "key"),
      ...(medium ? [{ type: "drawing" as const, medium }] : []),
    ];
  }

  private readonly onMove = ({ buttons, clientX, clientY }: PointerEvent): void => {
    if (buttons !== 0 && this.input === "press") this.input = "drag";
    const target = this.input ? null : elementAt(clientX, clientY);
    if (target) this.restyles.watch(target);
  };

  private readonly onPress = ({ clientX, clientY }: PointerEvent): void => {
    const target = this.input ? null : elementAt(clientX, clientY);
    this.input ??= "press";
    if (!target) return;
    this.moves.watch(target);
    this.inlineLooks.watch();
    if (target instanceof HTMLCanvasElement) this.drawing = "canvas";
  };

  private readonly onDrag = (): void => {
    this.input = "drag";
  };

  private readonly onKey = ({ key }: KeyboardEvent): void => {
    if (this.input || /^(?:Control|Shift|Alt|Meta)$/.test(key)) return;
    this.input = "key";
    const target = focusedElement();
    if (!target || target === document.body) return;
    this.moves.watch(target);
    this.restyles.watch(target);
  };
}
