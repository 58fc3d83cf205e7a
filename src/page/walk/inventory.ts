import { FILLS_VIEWPORT, LAZY } from "../dom/look.js";
import { canHost } from "../dom/shadow-roots.js";
import { type Box, isBox } from "./box.js";

/** The boxes that need a second look after a walk, found in one pass. */
export interface Inventory {
  dialogs: Box[];
  backdrops: Box[];
  hasLazyParts: boolean;
}

const isDialog = ({ role }: Box): boolean => role === "dialog" || role === "alertdialog";

/** It may have a place in the inventory, and so is among the watched boxes. */
export const isNotable = (box: Box): boolean => (box.look & (LAZY | FILLS_VIEWPORT)) !== 0 || isDialog(box);

export function inventoryOf(top: Box | undefined): Inventory {
  const inventory: Inventory = { dialogs: [], backdrops: [], hasLazyParts: false };
  const visit = (box: Box): void => {
    if (box.look & LAZY) inventory.hasLazyParts = true;
    if (box.shown && box.showing > 0) {
      if (isDialog(box)) inventory.dialogs.push(box);
      else if (box.look & FILLS_VIEWPORT) inventory.backdrops.push(box);
    }
    for (const child of box.children) if (isBox(child) && child.watched) visit(child);
  };
  if (top) visit(top);
  return inventory;
}

/** A custom element or an empty one, which may draw a closed shadow root. */
export const mayHideRoot = ({ shown, tag, characters, children, root }: Box): boolean =>
  shown && !root && (tag.includes("-") || (characters === 0 && canHost(tag) && !children.some(isBox)));
