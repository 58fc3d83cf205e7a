// No event or attribute says that hovering opens something, so this goes by what lies hidden beside a few words.
import type { HoverSpot } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { pathOf } from "../act/path.js";
import { wordsOf } from "../describe/name.js";
import { plain } from "../dom/tree.js";
import { type Box, forEachBox, isBox } from "../walk/box.js";
import { shapeOf } from "./surroundings.js";

const CONTROLS = "a[href], button, [role=button], [role^=menuitem], [onclick]";
/** A menu's title, a card or a row. Beside more words, what is hidden is a part of the page that a click opens. */
const SPOT_CHARACTERS = 200;
const SPOTS_KEPT = 40;
const LABEL_LENGTH = 40;

export function hoverSpotsIn(top: Box | undefined): HoverSpot[] {
  const spots: HoverSpot[] = [];
  if (!top) return spots;
  forEachBox(top, (box) => {
    if (box.showing === 0 || box.characters > SPOT_CHARACTERS || spots.length >= SPOTS_KEPT) return;
    if (box.tag === "details" || box.tag === "html") return;
    const children = box.children.filter(isBox);
    const at = children.findIndex(
      (child) => child.showing === 0 && child.tag !== "dialog" && holdsControls(child.element),
    );
    if (at < 0) return;
    // Hovering over the element before the hidden one serves a rule for siblings, and one for their parent too.
    const spot = children.slice(0, at).findLast(({ showing }) => showing > 0) ?? box;
    const selector = pathOf(spot.element);
    // A click on a button brings the pointer there anyway.
    if (typeof selector !== "string" || (spot.meaning.control && spot.role !== "link")) return;
    const inRow = plain(box.element).closest("tr, [role=row]") !== null;
    spots.push({ selector, label: shorten(wordsOf(spot.element), LABEL_LENGTH), shape: shapeOf(spot.element), inRow });
  });
  return spots;
}

const holdsControls = (element: Element): boolean =>
  plain(element).matches(CONTROLS) || plain(element).querySelector(CONTROLS) !== null;
