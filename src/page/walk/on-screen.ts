import { plain } from "../dom/tree.js";
import { type Box, isBox } from "./box.js";

/** A part that shows this many elements may be an app's shell, whose own box says little of where they are. */
const SEARCHED_SHOWING = 100;

/** The outermost elements that lie in the viewport, and the paragraphs and controls that reach into it. */
export function partsOnScreen(top: Box): Element[] {
  const parts: Element[] = [];
  const waiting = [top];
  for (let box = waiting.pop(); box; box = waiting.pop()) {
    if (box.showing === 0 && !box.structured && !box.meaning.frame) continue;
    const { left, top: upper, right, bottom, width, height } = plain(box.element).getBoundingClientRect();
    const hasArea = width * height > 0;
    const meets = hasArea && right > 0 && bottom > 0 && left < innerWidth && upper < innerHeight;
    const children = box.children.filter(isBox);
    const isLeaf = box.ownCharacters > 0 || box.meaning.control !== undefined || children.length === 0;
    // What is inside a box may overflow it, as in a pane that scrolls.
    const isInside =
      upper >= 0 &&
      bottom <= innerHeight &&
      plain(box.element).scrollHeight <= height + 1 &&
      box.showing < SEARCHED_SHOWING;
    if (meets && (isLeaf || isInside)) parts.push(box.element);
    else if (meets || !hasArea || box.showing >= SEARCHED_SHOWING) for (const child of children) waiting.push(child);
  }
  return parts;
}
