// The links of a closed menu tell what opening it is worth, and tell it from a menu that looks the same.
import { attribute, plain } from "../dom/tree.js";

const LINKS_KEPT = 30;

/** The addresses of the links in an element that is not shown. */
export function linksHiddenIn(menu: Element | null): string[] {
  if (!menu || plain(menu).checkVisibility({ visibilityProperty: true, opacityProperty: true })) return [];
  const links = [...plain(menu).querySelectorAll<HTMLAnchorElement>("a[href]:not([href='#'])")];
  return links.slice(0, LINKS_KEPT).flatMap(({ href }) => (String(href).startsWith("http") ? href : []));
}

/** Those of the menu that a control names, or that follows it. */
export function linksBehind(control: Element): string[] | undefined {
  const named = control.ownerDocument.getElementById(attribute(control, "aria-controls") ?? "");
  const links = linksHiddenIn(named ?? plain(control).nextElementSibling);
  return links.length > 0 ? links : undefined;
}
