import { FILLS_VIEWPORT, lookOf } from "../dom/look.js";
import { queryAll } from "../dom/shadow-roots.js";
import { attribute, elementAt, nearest } from "../dom/tree.js";
import type { Box } from "../walk/box.js";
import type { Inventory } from "../walk/inventory.js";

/** How far inside the viewport's corners a backdrop is looked for, clear of scroll bars. */
const CORNER_INSET = 24;

/** The dialog opened with `showModal` that is on top. All else in the document is inert. */
export function nativeModal(): Element | undefined {
  const open = queryAll("dialog:modal");
  if (open.length < 2) return open[0];
  // A hit on a backdrop is a hit on its dialog.
  return nearest(elementAt(0, 0), (element) => open.includes(element)) ?? open.at(-1);
}

/** The box that covers the rest of the page: a dialog that says so, or whatever lies on a backdrop. */
export function modalOf(top: Box, { dialogs, backdrops }: Inventory): Box | undefined {
  if (top.tag === "dialog") return top;
  const declared = dialogs.findLast((box) => attribute(box.element, "aria-modal") === "true");
  if (declared || dialogs.length + backdrops.length === 0) return declared;
  const backdrop = topBackdrop();
  if (!backdrop) return undefined;
  return dialogs.at(-1) ?? backdrops.find((box) => box.element === backdrop && box.controls < top.controls);
}

/** An app's shell may fill the viewport too, but then its own content is what lies in the corners. */
function topBackdrop(): Element | undefined {
  const first = elementAt(CORNER_INSET, CORNER_INSET);
  const opposite = elementAt(innerWidth - CORNER_INSET, innerHeight - CORNER_INSET);
  return first && first === opposite && lookOf(first) & FILLS_VIEWPORT ? first : undefined;
}
