// No listener says that CSS opens something on hover, so that goes by what lies hidden beside a few words.
import type { Gesture, GestureTarget } from "../../model/outline.js";
import { shorten } from "../../model/words.js";
import { pathOf } from "../act/path.js";
import { wordsOf } from "../describe/name.js";
import { gesturesOf, listenerOf } from "../dom/listeners.js";
import { attribute, plain } from "../dom/tree.js";
import { type Box, forEachBox, isBox } from "../walk/box.js";
import { dragsIn } from "./drags.js";
import { linksHiddenIn } from "./hidden-links.js";
import { shapeOf } from "./surroundings.js";

const CONTROLS = "a[href], button, [role=button], [role^=menuitem], [onclick]";
const FIELDS =
  "textarea, select, [contenteditable], input:not([type=button], [type=submit], [type=reset], [type=image])";
/** A menu's title, a card or a row. Beside more words, what is hidden is a part of the page that a click opens. */
const SPOT_CHARACTERS = 200;
const TARGETS_KEPT = 80;
const LABEL_LENGTH = 40;

export function gestureTargetsIn(top: Box | undefined): GestureTarget[] {
  const found = new Map<Box, Set<Gesture>>();
  const menus = new Map<Box, string[]>();
  const add = (box: Box, gesture: Gesture): void => {
    // A click on a button, or on a link that leads nowhere, brings the pointer and the focus there anyway.
    const leadsAway = box.role === "link" && attribute(box.element, "href") !== "#";
    const isClicked = box.meaning.control && !leadsAway && !plain(box.element).matches(FIELDS);
    if (isClicked && (gesture === "hover" || gesture === "focus")) return;
    found.set(box, (found.get(box) ?? new Set<Gesture>()).add(gesture));
  };
  if (!top) return [];
  forEachBox(top, (box) => {
    if (box.showing === 0 || box.characters > SPOT_CHARACTERS || box.tag === "html") return;
    for (const gesture of gesturesOf(box.element)) add(box, gesture);
    if (box.tag === "details") return;
    // Hovering over the element before a hidden one serves a rule for siblings, and one for their parent too.
    let before = box;
    for (const child of box.children.filter(isBox)) {
      if (child.showing > 0) before = child;
      else if (child.tag !== "dialog" && holdsControls(child.element)) {
        add(before, "hover");
        menus.set(before, [...(menus.get(before) ?? []), ...linksHiddenIn(child.element)]);
      }
    }
  });
  const listening = [...found].slice(0, TARGETS_KEPT).flatMap(([box, gestures]) => {
    const links = menus.get(box) ?? [];
    return targetOf(box, { gestures: [...gestures], hiddenLinks: links.length > 0 ? links : undefined });
  });
  const dragged = dragsIn(top).flatMap(([source, destination]) =>
    targetOf(destination, { gestures: [] }).flatMap(({ selector, words }) =>
      targetOf(source, { gestures: ["drag"], dropOn: { selector, words } }),
    ),
  );
  return [...listening, ...dragged];
}

/** Gives none for an element that no selector reaches. */
function targetOf(box: Box, use: Pick<GestureTarget, "gestures" | "hiddenLinks" | "dropOn">): GestureTarget[] {
  const { element } = box;
  const selector = pathOf(element);
  if (typeof selector !== "string") return [];
  const kind = kindOf(box);
  const names = ["aria-label", "title", "placeholder", "alt", "name"].map((name) => attribute(element, name));
  const words = shorten((kind === "field" ? "" : wordsOf(element)) || (names.find(Boolean) ?? ""), SPOT_CHARACTERS);
  const inRow = plain(element).closest("tr, [role=row]") !== null;
  const spot = { selector, label: shorten(words, LABEL_LENGTH), shape: shapeOf(element), inRow };
  return [{ ...spot, ...use, frames: [], words, kind }];
}

function kindOf({ element, meaning }: Box): GestureTarget["kind"] {
  if (plain(element).matches(FIELDS)) return "field";
  if (plain(element).querySelector(`${CONTROLS}, input`)) return "container";
  return meaning.control && plain(element).matches("a[href], button, input, summary") ? "control" : "plain";
}

function holdsControls(element: Element): boolean {
  if (plain(element).matches(CONTROLS) || plain(element).querySelector(CONTROLS) !== null) return true;
  return [element, ...plain(element).querySelectorAll("*")].some((one) => listenerOf(one) === "click");
}
