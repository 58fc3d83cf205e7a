import { shorten, tidy } from "../../model/words.js";
import { attribute, plain } from "../dom/tree.js";
import { isField } from "./value.js";

const HINT_LENGTH = 40;
/** An icon is a few nested elements; a nameless control with more is not told apart by the rest. */
const ICON_PARTS = 8;
const TOOLTIPS = [
  "data-tooltip",
  "data-tooltip-content",
  "data-tippy-content",
  "data-tip",
  "data-title",
  "data-original-title",
  "data-bs-title",
  "data-bs-original-title",
  "data-icon",
  "data-lucide",
];
const ICON_CLASS =
  /^(?:fa|bi|ti|ri|bx|la|ph|pi|mdi|ion|icon|glyphicon|octicon|lucide|feather|codicon)[-_]+(.+)|^(.+)-icon$/;
/** Classes of icon sets that give a size or a style, not a picture. */
const ICON_MODIFIER = /^(?:solid|regular|light|thin|brands|duotone|fw|xs|sm|md|lg|xl|\d+x?|spin|only|btn|button|svg)$/;

/** Something to tell a nameless control by: its tooltip, its icon, or failing those its target or markup. */
export function hintOf(element: Element): string | undefined {
  const inner = plain(element).querySelectorAll("*");
  const parts = [element, ...Array.prototype.slice.call(inner, 0, ICON_PARTS)];
  const clues = [
    ...parts.map(tooltipOf),
    element instanceof HTMLElement && !isField(element) ? plain(element).innerText : "",
    ...parts.map(iconOf),
    targetOf(element),
    attribute(element, "name"),
    attribute(element, "class"),
  ];
  const hint = clues.map((clue) => tidy(clue ?? "")).find(Boolean);
  return hint && shorten(hint, HINT_LENGTH);
}

/** The last part of a URL's path. A `data:` or `blob:` URL has none. */
export function fileNameOf(url: string): string {
  if (/^\s*(?:data|blob|javascript):/i.test(url)) return "";
  const path = url.replace(/[?#].*/s, "");
  return shorten(tidy(path.slice(path.lastIndexOf("/") + 1)), HINT_LENGTH);
}

function tooltipOf(element: Element): string | undefined {
  return TOOLTIPS.map((name) => attribute(element, name)).find(Boolean) ?? undefined;
}

function iconOf(element: Element): string | undefined {
  if (element instanceof SVGUseElement) return element.href.baseVal.replace(/.*#(?:icon[-_])?/, "");
  if (element instanceof HTMLImageElement) return fileNameOf(element.src);
  return [...plain(element).classList]
    .map((name) => ICON_CLASS.exec(name))
    .map((match) => match?.[1] ?? match?.[2])
    .find((icon) => icon && !ICON_MODIFIER.test(icon));
}

function targetOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement) || !element.protocol.startsWith("http")) return undefined;
  const href = element.getAttribute("href") ?? "";
  if (href.startsWith("#")) return href === "#" ? undefined : href;
  return element.origin === location.origin ? element.pathname : element.host + element.pathname;
}
