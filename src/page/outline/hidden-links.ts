// The links of a closed menu tell what opening it is worth, and tell it from a menu that looks the same.
import type { Surroundings } from "../../model/outline.js";
import { attribute, plain } from "../dom/tree.js";

const LINKS_KEPT = 30;

const isHidden = (menu: Element): boolean =>
  !plain(menu).checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** The addresses of the links in an element that is not shown. */
export function linksHiddenIn(menu: Element): string[] {
  if (!isHidden(menu)) return [];
  const links = [...plain(menu).querySelectorAll<HTMLAnchorElement>("a[href]:not([href='#'])")];
  return links.slice(0, LINKS_KEPT).flatMap(({ href }) => (String(href).startsWith("http") ? href : []));
}

/** What is in the closed menu that a control names, or that follows it. */
export function menuBehind(control: Element): Pick<Surroundings, "hiddenLinks" | "hiddenHooks"> {
  const named = control.ownerDocument.getElementById(attribute(control, "aria-controls") ?? "");
  const menu = named ?? plain(control).nextElementSibling;
  if (!menu || !isHidden(menu)) return {};
  const links = linksHiddenIn(menu);
  const items = [...plain(menu).querySelectorAll("a, button, input")].slice(0, LINKS_KEPT);
  const classes = new Set(items.flatMap((item) => [...item.classList]));
  return { hiddenLinks: links.length > 0 ? links : undefined, hiddenHooks: [...classes].join(" ") || undefined };
}
