// The buttons of a row or a card that only the pointer brings out. They are offered as if it were there.
import { type HoverEffect, hoverSelector } from "../style/hover-rules.js";
import { listenerOf } from "./listeners.js";
import { plain } from "./tree.js";

const ACTS = "a, button, input, select, [role=button], [onclick], [tabindex]";
const MENU = "nav, [role=navigation], [role=menu], [role=menubar]";
/** A few icons or short words. */
const MOST = { characters: 80, elements: 40 };

/** A menu is not among them: its title is offered, and hovering over that tells what it holds. */
function isActionBar(part: Element): boolean {
  const view = plain(part);
  const inner = [...view.querySelectorAll("*")];
  if (inner.length > MOST.elements || (view.textContent ?? "").replace(/\s+/g, " ").length > MOST.characters)
    return false;
  const controls = [part, ...inner].filter((one) => plain(one).matches(ACTS) || listenerOf(one) === "click");
  if (controls.length === 0 || view.closest(MENU)) return false;
  const floats = /absolute|fixed/.test(getComputedStyle(part).position);
  const isWordedLink = (one: Element): boolean => one instanceof HTMLAnchorElement && /\p{L}/u.test(one.text);
  const dropsDown = floats && controls[0] !== part && controls.every(isWordedLink);
  return !dropsDown && !view.matches("ul ul, ol ol");
}

/** For an element that `effect` now hides. */
export function showsOnHover(element: Element, effect: Exclude<HoverEffect, "cursor">): boolean {
  const selector = hoverSelector(effect);
  if (!selector) return false;
  // Visibility is inherited, so the rule may be that of an element further out.
  const part = effect === "visibility" ? plain(element).closest(selector) : plain(element).matches(selector) && element;
  // No rule overrides what a script has set.
  if (!part || (part instanceof HTMLElement && plain(part).style.getPropertyValue(effect))) return false;
  return isActionBar(part);
}
