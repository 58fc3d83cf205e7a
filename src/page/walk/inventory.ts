import type { ControlRecord } from "../../model/line.js";
import { FILLS_VIEWPORT, LAZY } from "../dom/look.js";
import { canHost } from "../dom/shadow-roots.js";
import { type Box, forEachBox, isBox } from "./box.js";

/** The boxes that need a second look after a walk, found in one pass. */
export interface Inventory {
  controls: Map<Element, ControlRecord>;
  dialogs: Box[];
  backdrops: Box[];
  /** Custom elements and empty ones, which may draw a closed shadow root. */
  possibleHosts: Box[];
  hasLazyParts: boolean;
}

export function inventoryOf(top: Box | undefined): Inventory {
  const inventory: Inventory = {
    controls: new Map(),
    dialogs: [],
    backdrops: [],
    possibleHosts: [],
    hasLazyParts: false,
  };
  if (!top) return inventory;
  forEachBox(top, (box) => {
    const { meaning, role, tag } = box;
    if (box.look & LAZY) inventory.hasLazyParts = true;
    if (!box.shown) return;
    if (meaning.control) inventory.controls.set(box.element, meaning.control);
    if (box.showing > 0) {
      if (role === "dialog" || role === "alertdialog") inventory.dialogs.push(box);
      else if (box.look & FILLS_VIEWPORT) inventory.backdrops.push(box);
    }
    const suspect = tag.includes("-") || (box.characters === 0 && canHost(tag) && !box.children.some(isBox));
    if (suspect && !box.root) inventory.possibleHosts.push(box);
  });
  return inventory;
}
