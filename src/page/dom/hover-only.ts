// The buttons of a row or a card that only the pointer brings out. They are offered as if it were there.
import { hasLetter } from "../../model/words.js";
import { getsPointerOnHover, type HoverEffect, hasFewRules, hoverSelector } from "../style/hover-rules.js";
import { listenerOf } from "./listeners.js";
import { parentOf, plain, tagOf } from "./tree.js";

const ACTS = "a, button, input, select, [role=button], [onclick], [tabindex]";
const MENU = "nav, [role=navigation], [role=menu], [role=menubar]";
const CARD_LEVELS = 3;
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
  const isWordedLink = (one: Element): boolean => one instanceof HTMLAnchorElement && hasLetter(one.text);
  const dropsDown = floats && controls[0] !== part && controls.every(isWordedLink);
  return !dropsDown && !view.matches("ul ul, ol ol");
}

/** In a row, or in one of several cards. */
function isInRecord(element: Element): boolean {
  const view = plain(element);
  if (view.closest(MENU) || !(view.matches(ACTS) || view.querySelector(ACTS) || listenerOf(element))) return false;
  if (view.closest("li, tr, article, [role=row], [role=listitem]")) return true;
  let card = parentOf(element);
  for (let level = 0; card && level < CARD_LEVELS; level++, card = parentOf(card)) {
    const { className, previousElementSibling: before, nextElementSibling: after } = plain(card);
    if (className && [before, after].some((other) => other && plain(other).className === className)) return true;
  }
  return false;
}

/** An icon that nothing else makes a control of. */
function isLooseIcon(element: Element): boolean {
  const tag = tagOf(element);
  if ((tag !== "span" && tag !== "i" && tag !== "div") || plain(element).firstChild) return false;
  const { backgroundImage, content, maskImage } = getComputedStyle(element);
  return `${backgroundImage}${content}${maskImage}`.includes("url(");
}

/** For an element that has no pointer cursor now. */
export const pointsOnHover = (element: Element): boolean =>
  (hasFewRules() || isLooseIcon(element)) && getsPointerOnHover(element);

/** For an element that `effect` now hides. */
export function showsOnHover(element: Element, effect: Exclude<HoverEffect, "cursor">): boolean {
  // A button's icon inherits its visibility, and goes with the button.
  const subject = effect === "visibility" ? (plain(element).closest(ACTS) ?? element) : element;
  if (!hasFewRules() && !isInRecord(subject)) return false;
  const selector = hoverSelector(effect);
  if (!selector) return false;
  // Visibility is inherited, so the rule may be that of an element further out.
  const part = effect === "visibility" ? plain(element).closest(selector) : plain(element).matches(selector) && element;
  // No rule overrides what a script has set.
  if (!part || (part instanceof HTMLElement && plain(part).style.getPropertyValue(effect))) return false;
  return isActionBar(part);
}
