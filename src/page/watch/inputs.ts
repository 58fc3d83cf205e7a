import { idOf, isOffered } from "../dom/node-ids.js";
import { elementAt, focusedElement, nearest } from "../dom/tree.js";

/** A field that loses the focus may format its value, which is its own doing too. */
const INPUT_EVENTS = ["pointerdown", "focusin", "keydown", "input", "change"];
const KEPT = 8;

/** Notes what has been used in this period, since a row may change by its own controls and stay the same row. */
export class InputWatch {
  /** The latest comes last. */
  used: number[] = [];

  constructor(private readonly signal: AbortSignal) {
    this.begin();
  }

  begin(): void {
    this.used = [];
    for (const type of INPUT_EVENTS)
      addEventListener(type, this.note, { capture: true, passive: true, signal: this.signal });
  }

  private readonly note = (event: Event): void => {
    // The path of an event hides what is in a closed root.
    const [first] = event.composedPath();
    const own = event.type === "change" && first instanceof Element ? first : focusedElement();
    const target = event instanceof PointerEvent ? elementAt(event.clientX, event.clientY) : own;
    if (!target) return;
    const node = idOf(nearest(target, isOffered) ?? target);
    // A change or a new focus only follows from what was pressed, which stays the latest.
    if (event.type !== "change" && event.type !== "focusin")
      this.used = [...this.used.filter((one) => one !== node), node].slice(-KEPT);
    else if (!this.used.includes(node)) this.used = [node, ...this.used].slice(-KEPT);
  };
}
