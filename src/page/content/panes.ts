import type { PaneView } from "../../model/content.js";
import type { Point } from "../../model/step.js";
import { plain } from "../dom/tree.js";
import { type Axis, boxOfPane, overflowOf, overflowStyle, pageScroller } from "../view/scrolls.js";
import type { Box } from "../walk/box.js";

/** A box that overflows by less has only a border or a scroll bar to show. */
const SLACK_PX = 20;

/** A list that draws its own scroll bar hides its overflow, and still follows `scrollTop`. */
function paneAround(start: Box | undefined, axis: Axis): Element {
  for (let box = start?.parent; box; box = box.parent) {
    const { element } = box;
    if (/auto|scroll|hidden/.test(overflowStyle(element, axis)) && overflowOf(element, axis) > SLACK_PX) return element;
  }
  return pageScroller();
}

/** The elements that scroll a row sideways and down, which may be one and the same. */
export class Panes {
  private readonly across: Element;
  private readonly down: Element;
  private readonly home: Point;

  constructor(row: Box | undefined) {
    this.across = paneAround(row, "x");
    this.down = paneAround(row, "y");
    this.home = this.view;
  }

  private get view(): PaneView {
    const [{ scrollLeft, clientWidth }, { scrollTop, clientHeight }] = [plain(this.across), plain(this.down)];
    return { x: scrollLeft, y: scrollTop, width: clientWidth, height: clientHeight };
  }

  moveTo({ x, y }: Point): PaneView {
    plain(this.across).scrollTo({ left: x, behavior: "instant" });
    plain(this.down).scrollTo({ top: y, behavior: "instant" });
    return this.view;
  }

  putBack(): void {
    this.moveTo(this.home);
  }

  /** It stays the same while the pane scrolls. */
  extentOf(element: Element): [top: number, bottom: number] {
    const range = new Range();
    range.selectNode(element);
    // An element with `display: contents` has no box of its own, but a range has that of its children.
    const { top, bottom } = (
      plain(element).getClientRects().length > 0 ? plain(element) : range
    ).getBoundingClientRect();
    const offset = plain(this.down).scrollTop - boxOfPane(this.down).top;
    return [top + offset, bottom + offset];
  }
}
