// Reports presses and drags. A press is reported as it begins, because a menu may act on it and be gone before any click.
import { isPressedAnywhere } from "../../model/roles.js";
import type { Point } from "../../model/step.js";
import { controlAround } from "../describe-element.js";
import { contains, elementAt, nearest, plain } from "../dom/tree.js";
import { type InputEvents, isField, isRich, modifiersOf } from "./events.js";
import { describeAmongNamesakes } from "./namesakes.js";

/** A hand moves less than this during a click. It is also the least distance between the points of a path. */
const DRAG_PX = 8;
const MOST_POINTS = 40;
/** A list may wait about this long before it lets a press become a drag. */
const DRAG_DELAY_MS = 200;

interface PointerPress {
  element: Element;
  box: DOMRect;
  isPlain: boolean;
  time: number;
  /** From the corner of `box`. The first is where the button went down. */
  path: Point[];
  /** How long the pointer stayed there. */
  rested?: number;
  isNativeDrag?: boolean;
}

export const boxOf = (element: Element): DOMRect => plain(element).getBoundingClientRect();

export const pointIn = (box: DOMRect, { clientX, clientY }: MouseEvent): Point => ({
  x: Math.floor(clientX - box.x),
  y: Math.floor(clientY - box.y),
});

/** A press on a label is one on its field, and a press on an option one on its select. */
function receiverOf(hit: Element): Element {
  const label = nearest(hit, (one) => one instanceof HTMLLabelElement) as HTMLLabelElement | null;
  if (label?.control && !plain(controlAround(hit)).matches("a, button, input, select, textarea")) return label.control;
  return plain(hit).closest("select") ?? hit;
}

const isOnScrollbar = ({ offsetX, offsetY }: MouseEvent, hit: Element): boolean =>
  (hit.scrollHeight > hit.clientHeight && hit.clientWidth > 0 && offsetX >= hit.clientWidth) ||
  (hit.scrollWidth > hit.clientWidth && hit.clientHeight > 0 && offsetY >= hit.clientHeight);

export function watchPointer({ on, report, now }: InputEvents): void {
  let press: PointerPress | undefined;

  const follow = (event: MouseEvent): void => {
    if (!press) return;
    const [point, last] = [pointIn(press.box, event), press.path.at(-1) as Point];
    if (Math.hypot(point.x - last.x, point.y - last.y) < DRAG_PX) return;
    press.rested ??= now() - press.time;
    press.path.push(point);
  };

  const release = (event: MouseEvent): void => {
    follow(event);
    if (!press) return;
    const { element, box, isPlain, path, rested = 0 } = press;
    press = undefined;
    const hit = elementAt(event.clientX, event.clientY);
    const { x, y } = boxOf(element);
    const isSlip = isPlain && contains(element, hit) && x === box.x && y === box.y;
    // A drag in a field selects its text or moves its slider, and the value tells what came of that.
    if (path.length === 1 || isSlip || (isField(element) && !isRich(element))) {
      report({ action: "release" });
      return;
    }
    const stride = Math.ceil(path.length / MOST_POINTS);
    const via = [...path.slice(1, -1).filter((_, index) => index % stride === 0), pointIn(box, event)];
    const under = hit && controlAround(hit);
    // What follows the pointer, or a copy of it, is no destination.
    const isOther =
      under && !contains(under, element) && !contains(element, under) && under.textContent !== element.textContent;
    const to = isOther ? { element: describeAmongNamesakes(under), at: pointIn(boxOf(under), event) } : undefined;
    report({ action: "drag", via, to, hold: rested >= DRAG_DELAY_MS ? rested : undefined });
  };

  on("pointerdown", (event, hit) => {
    // The further buttons go back and forward, which the browser reports.
    if (event.button > 2 || isOnScrollbar(event, plain(hit))) return;
    const inner = receiverOf(hit);
    const [element, seen] = [controlAround(inner), describeAmongNamesakes(inner)];
    const box = boxOf(element);
    const at = pointIn(box, event);
    // The middle button opens a link in a new tab.
    const modifiers = event.button === 1 ? ["ControlOrMeta" as const] : modifiersOf(event);
    const isMinor = isField(element) && !modifiers;
    press = { element, box, isPlain: isPressedAnywhere(seen.role) && !seen.isSurface, time: now(), path: [at] };
    report({ action: event.button === 2 ? "rightclick" : "click", element: seen, at, modifiers, isMinor });
  });
  on("pointermove", (event) => {
    // A dialog or a menu of the browser's has taken the release.
    if (event.buttons === 0 && !press?.isNativeDrag) press = undefined;
    follow(event);
  });
  on("pointerup", release);
  on("dblclick", () => report({ action: "dblclick" }));
  // HTML drag and drop cancels the pointer, and has events of its own.
  on("dragstart", () => press && Object.assign(press, { isNativeDrag: true }));
  on("pointercancel", () => {
    if (!press || press.isNativeDrag) return;
    press = undefined;
    report({ action: "cancel" });
  });
  on("dragover", follow);
  on("dragend", release);
  on("drop", (event, element) => {
    const value = [...(event.dataTransfer?.files ?? [])].map(({ name }) => name);
    if (!press && value.length > 0) report({ action: "upload", element: describeAmongNamesakes(element), value });
    release(event);
  });
}
