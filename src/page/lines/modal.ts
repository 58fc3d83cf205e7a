import { backgroundOf, isOpaque } from "../describe/colour.js";
import { ABSOLUTE, FILLS_VIEWPORT, FIXED, lookOf } from "../dom/look.js";
import { modalDialogs } from "../dom/structure.js";
import { attribute, contains, elementAt, nearest, plain } from "../dom/tree.js";
import type { Box } from "../walk/box.js";
import type { Inventory } from "../walk/inventory.js";

/** How far inside the viewport's corners a backdrop is looked for, clear of scroll bars. */
const CORNER_INSET = 24;

/** The dialog opened with `showModal` that is on top. All else in the document is inert. */
export function nativeModal(): Element | undefined {
  const open = modalDialogs();
  if (open.length < 2) return open[0];
  // A hit on a backdrop is a hit on its dialog.
  return nearest(elementAt(0, 0), (element) => open.includes(element)) ?? open.at(-1);
}

/** The box that covers the rest of the page: a dialog that says so, or whatever lies on a backdrop. */
export function modalOf(top: Box, { dialogs, backdrops }: Inventory): Box | undefined {
  if (top.tag === "dialog") return top;
  const declared = dialogs.findLast((box) => attribute(box.element, "aria-modal") === "true");
  if (declared || dialogs.length + backdrops.length === 0) return declared;
  const corners = [CORNER_INSET, innerWidth - CORNER_INSET].map((x, at) =>
    elementAt(x, at === 0 ? CORNER_INSET : innerHeight - CORNER_INSET),
  );
  const backdrop = corners.find((corner) => corner && lookOf(corner) & FILLS_VIEWPORT);
  if (!backdrop) return undefined;
  // An app's shell may fill the viewport too, but then its own content is what lies in the corners.
  const isLayer = ({ element, controls }: Box): boolean => contains(element, backdrop) && controls < top.controls;
  if (corners[0] === corners[1])
    return (
      dialogs.at(-1) ?? backdrops.find((box) => isLayer(box) && (box.element === backdrop || !backdrop.hasChildNodes()))
    );
  // A drawer takes one corner itself.
  const holdsCorner = ({ element }: Box): boolean => corners.some((one) => one !== backdrop && contains(element, one));
  if (!isVeil(backdrop)) return undefined;
  return dialogs.findLast(holdsCorner) ?? backdrops.find((box) => isLayer(box) && holdsCorner(box));
}

export function isOnTop(control: Element): boolean {
  if (!nearest(control, (one) => (lookOf(one) & (ABSOLUTE | FIXED)) !== 0)) return false;
  const { x, y, width, height } = plain(control).getBoundingClientRect();
  return contains(control, elementAt(x + width / 2, y + height / 2));
}

/** It is empty, and dims what is behind it. */
const isVeil = (element: Element): boolean => !element.hasChildNodes() && !isOpaque(backgroundOf(element) ?? "black");
