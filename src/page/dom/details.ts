import { plain, tagOf } from "./tree.js";

export const isClosedDetails = (element: Element): boolean =>
  tagOf(element) === "details" && !element.hasAttribute("open");

/** For a child of a closed `details`. A style sheet can draw more of them than the summary. */
export const escapesFold = (child: Element): boolean =>
  plain(child).matches("summary:first-of-type") || plain(child).checkVisibility();
