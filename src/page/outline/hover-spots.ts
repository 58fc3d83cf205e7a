// No event or attribute says that hovering opens something, so this goes by what lies hidden beside a few words.
import type { HoverSpot } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { pathOf } from "../act/path.js";
import { wordsOf } from "../describe/name.js";
import { listenerOf } from "../dom/listeners.js";
import { plain } from "../dom/tree.js";
import { type Box, forEachBox, isBox } from "../walk/box.js";
import { shapeOf } from "./surroundings.js";

const CONTROLS = "a[href], button, [role=button], [role^=menuitem], [onclick]";
const HOVER_HANDLERS = "[onmouseenter], [onmouseover], [onpointerenter], [onpointerover]";
/** A menu's title, a card or a row. Beside more words, what is hidden is a part of the page that a click opens. */
const SPOT_CHARACTERS = 200;
const SPOTS_KEPT = 40;
const LABEL_LENGTH = 40;

export function hoverSpotsIn(top: Box | undefined): HoverSpot[] {
  const found = new Set<Box>();
  if (!top) return [];
  forEachBox(top, (box) => {
    if (box.showing === 0 || box.characters > SPOT_CHARACTERS) return;
    if (box.tag === "details" || box.tag === "html") return;
    if (plain(box.element).matches(HOVER_HANDLERS)) found.add(box);
    // Hovering over the element before a hidden one serves a rule for siblings, and one for their parent too.
    let before = box;
    for (const child of box.children.filter(isBox)) {
      if (child.showing > 0) before = child;
      else if (child.tag !== "dialog" && holdsControls(child.element)) found.add(before);
    }
  });
  // A click on a button brings the pointer there anyway.
  const spots = [...found].filter(({ meaning, role }) => !meaning.control || role === "link");
  return spots.slice(0, SPOTS_KEPT).flatMap(({ element }) => {
    const selector = pathOf(element);
    if (typeof selector !== "string") return [];
    const inRow = plain(element).closest("tr, [role=row]") !== null;
    return { selector, label: shorten(wordsOf(element), LABEL_LENGTH), shape: shapeOf(element), inRow };
  });
}

function holdsControls(element: Element): boolean {
  if (plain(element).matches(CONTROLS) || plain(element).querySelector(CONTROLS) !== null) return true;
  return [element, ...plain(element).querySelectorAll("*")].some((one) => listenerOf(one) === "click");
}
