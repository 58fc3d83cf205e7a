// What a dropdown draws as its value. Its name and the words around it may only say what is to be chosen.
import { isClear } from "../describe/colour.js";
import { styleOf } from "../dom/look.js";
import { nearest, plain } from "../dom/tree.js";
import { type Box, boxesIn, isBox } from "../walk/box.js";

/** A border around more than this is a card's, and not a field's. */
const TALLEST_FIELD_PX = 64;

function hasBorder(element: Element): boolean {
  const { borderBottomWidth, borderBottomColor, boxShadow } = styleOf(element);
  return (borderBottomWidth !== "0px" && !isClear(borderBottomColor)) || boxShadow !== "none";
}

const textsIn = (top: Box): string[] =>
  boxesIn(top, ({ ownCharacters }) => ownCharacters > 0).flatMap(({ children }) =>
    children.flatMap((child) => (isBox(child) ? [] : child)),
  );

/** The texts in a dropdown. One that has none, such as a bare search field, shows those inside the border that it alone is in. */
export function drawnValueOf(trigger: Element, boxOf: (element: Element) => Box | undefined): string[] {
  const own = boxOf(trigger);
  if (own?.characters) return textsIn(own);
  const bordered = nearest(trigger, hasBorder);
  const field = bordered && plain(bordered).clientHeight <= TALLEST_FIELD_PX ? boxOf(bordered) : undefined;
  if (!field) return [];
  const holdsAnother = boxesIn(field, ({ meaning }) => meaning.control?.facts.value !== undefined).length > 1;
  return holdsAnother ? [] : textsIn(field);
}
