import type { ControlRecord } from "../../model/line.js";
import { FILLS_VIEWPORT, LAZY } from "../dom/look.js";
import { canHost } from "../dom/shadow-roots.js";
import { type Box, boxesIn, cachedFor, isBox, isSmall } from "./box.js";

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
  const add = (box: Box): void => {
    const { meaning, role } = box;
    if (box.look & LAZY) inventory.hasLazyParts = true;
    if (!box.shown) return;
    if (meaning.control) inventory.controls.set(box.element, meaning.control);
    if (box.showing > 0) {
      if (role === "dialog" || role === "alertdialog") inventory.dialogs.push(box);
      else if (box.look & FILLS_VIEWPORT) inventory.backdrops.push(box);
    }
    if (mayHideRoot(box)) inventory.possibleHosts.push(box);
  };
  const visit = (box: Box): void => {
    if (isSmall(box)) {
      for (const inner of notableIn(box)) add(inner);
    } else {
      add(box);
      for (const child of box.children) if (isBox(child)) visit(child);
    }
  };
  if (top) visit(top);
  return inventory;
}

const mayHideRoot = ({ tag, characters, children, root }: Box): boolean =>
  !root && (tag.includes("-") || (characters === 0 && canHost(tag) && !children.some(isBox)));

const isNotable = (box: Box): boolean =>
  Boolean(box.meaning.control || box.look & (LAZY | FILLS_VIEWPORT) || box.role.endsWith("dialog") || mayHideRoot(box));

/** The boxes of a small part that may have a place in the inventory. */
const notableIn = cachedFor((part: Box) => boxesIn(part, isNotable));
