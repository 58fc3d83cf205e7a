// A list that draws only the rows in sight shows many for a moment as it scrolls. They are no messages.
import { FIXED, lookOf, styleOf } from "../dom/look.js";
import { childrenOf, isElement, parentOf, plain, tagOf } from "../dom/tree.js";
import { hasScrolled } from "./scrolls.js";

/** Fewer like parts are no list. */
const LEAST_ROWS = 3;

const kindOf = (element: Element): string => `${tagOf(element)} ${plain(element).classList[0]}`;

const showsText = (element: Element): boolean =>
  plain(element).checkVisibility() && Boolean(plain(element).textContent?.trim());

/** Knows a passed row by two facts: it was in the flow of a pane that scrolled, and like rows have taken its place. */
export class PassedRows {
  /** A list that shifts its rows by script has no scroll position, so the wheel over it stands for one. */
  private readonly underWheel = new WeakSet<EventTarget>();
  /** The elements that have been written to in this action, with all that are around them. */
  private readonly written = new WeakSet<Element>();

  noteWheel(event: WheelEvent): void {
    for (const target of event.composedPath()) this.underWheel.add(target);
  }

  noteMutations(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records)
      for (const node of type === "characterData" ? [target] : addedNodes) {
        let element = isElement(node) ? node : parentOf(node);
        for (; element && !this.written.has(element); element = parentOf(element)) this.written.add(element);
      }
  }

  /** Call while an element shows some words. Returns a function that tells, once they are gone, whether they were a row's. */
  watch(element: Element): () => boolean {
    const places: { row: Element; list: Element }[] = [];
    for (let row = element, list = parentOf(row); list && !(lookOf(row) & FIXED); row = list, list = parentOf(list))
      places.push({ row, list });
    const inPane = places.slice(0, places.findLastIndex(({ list }) => this.isMovedPane(list)) + 1);
    // A list either makes new rows, or writes other words into the old ones.
    return () =>
      inPane.some(({ row, list }) => (!plain(row).isConnected || showsText(element)) && this.hasNewRows(list, row));
  }

  private isMovedPane(pane: Element): boolean {
    return hasScrolled(pane) || (this.underWheel.has(pane) && styleOf(pane).overflow !== "visible");
  }

  private hasNewRows(list: Element, like: Element): boolean {
    const isNewRow = (node: Node): boolean =>
      isElement(node) && this.written.has(node) && kindOf(node) === kindOf(like) && showsText(node);
    return childrenOf(list).filter(isNewRow).length >= LEAST_ROWS;
  }
}
