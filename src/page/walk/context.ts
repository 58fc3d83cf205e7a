// What an element inherits from those around it, as bits. A box is reused only under the same context.
import { CONTROL_ROLES } from "../describe/role.js";
import { saysLittle } from "../dom/concealed.js";
import { hasEditContext, isClippedCatcher, isEditor, isGutter } from "../dom/editors.js";
import { listenerOf } from "../dom/listeners.js";
import * as look from "../dom/look.js";
import { attribute, childrenOf, plain, tagOf } from "../dom/tree.js";

/** A collapsed ancestor clips what is in the flow. */
const CLIPS_FLOW = 1 << 0;
/** It clips absolute elements too, because their containing block is inside it. */
const CLIPS_ABSOLUTE = 1 << 1;
/** Inside a fixed element outside the viewport, such as a shut drawer, where no scrolling reaches. */
const STOWED = 1 << 2;
export const HIDDEN = CLIPS_FLOW | CLIPS_ABSOLUTE | STOWED;

export const IN_TRANSPARENT = 1 << 3;
/** An ancestor has already claimed the pointer cursor that this element inherits. */
export const UNDER_POINTER = 1 << 4;
export const IN_CONTROL = 1 << 5;
export const IN_DISABLED = 1 << 6;
/** Inside an article or the like, where a header or a footer is no landmark. */
export const IN_SECTION = 1 << 7;
/** The parent is a list with a click listener, which serves its items. */
export const IN_LISTENING_LIST = 1 << 8;
/** These two change the state of controls further in, which must then be read again. */
const IN_DISABLED_FIELDSET = 1 << 9;
const IN_OPEN_DETAILS = 1 << 10;

/** Its text is covered or transparent, and not on its way in. */
export const UNREADABLE = 1 << 11;
/** An ancestor listens for clicks, maybe on behalf of this element. */
export const UNDER_LISTENER = 1 << 12;
/** Inside something that lies over the page, and is no dialog. */
export const IN_POPUP = 1 << 13;
export const IN_HOVER_ONLY = 1 << 14;
/** Like `UNDER_POINTER`, for the cursor of a handle. */
export const UNDER_HANDLE = 1 << 15;

export const IN_EDITOR = 1 << 16;
/** An editor's line numbers, which are not read. */
const IN_GUTTER = 1 << 17;

/** Fewer children with no class are the parts of one card. */
const UNMARKED_ITEMS = 4;
const SECTIONS = new Set(["article", "aside", "main", "nav", "section", "dialog"]);

/** These are never clickable as a whole; their cursor or listener belongs to their rows. */
export const LIST_ROLES: ReadonlySet<string> = new Set(["list", "table", "grid", "rowgroup", "listbox", "tablist"]);

export function contextOf(element: Element, tag: string, role: string, flags: number, outer: number): number {
  let context =
    (outer & ~(HIDDEN | UNDER_POINTER | UNDER_HANDLE | IN_LISTENING_LIST)) | hidingOf(flags, outer & HIDDEN);
  // A link that is parked off the screen by itself is a skip link, which the keyboard brings in.
  if (role === "link" && flags & look.FIXED) context &= ~STOWED;
  // A key catcher is clipped to nothing, by its wrapper or by itself.
  if (
    context & HIDDEN &&
    ((tag === "textarea" && isClippedCatcher(element)) || (!(outer & HIDDEN) && hasEditContext(element)))
  )
    context &= ~HIDDEN;
  if (isEditor(element)) context |= IN_EDITOR;
  if (isGutter(element)) context |= IN_GUTTER;
  if (context & IN_GUTTER) context |= STOWED;
  const listens = listenerOf(element) === "click";
  if (flags & look.TRANSPARENT) {
    const acts = listens || CONTROL_ROLES.has(role) || (flags & look.POINTER && !(outer & UNDER_POINTER));
    context |= !acts && saysLittle(element) ? UNREADABLE : IN_TRANSPARENT;
  }
  if (listens && tag !== "html") context |= UNDER_LISTENER;
  if (flags & look.ON_HOVER) context |= IN_HOVER_ONLY;
  if (flags & look.HANDLE) context |= UNDER_HANDLE;
  if (role.endsWith("dialog")) context &= ~IN_POPUP;
  else if (flags & look.ABSOLUTE) context |= IN_POPUP;
  if (flags & look.POINTER && (outer & UNDER_POINTER || !LIST_ROLES.has(role))) context |= UNDER_POINTER;
  if (CONTROL_ROLES.has(role) || (tag === "label" && labelsAControl(element))) context |= IN_CONTROL;
  if (attribute(element, "aria-disabled") === "true") context |= IN_DISABLED;
  if (SECTIONS.has(tag)) context |= IN_SECTION;
  if (listens && (role === "list" || (role === "generic" && !(flags & look.POINTER) && holdsOnlyItems(element))))
    context |= IN_LISTENING_LIST;
  if (tag === "fieldset" && element.hasAttribute("disabled")) context |= IN_DISABLED_FIELDSET;
  if (tag === "details")
    context = element.hasAttribute("open") ? context | IN_OPEN_DETAILS : context & ~IN_OPEN_DETAILS;
  return context;
}

/** Several children that are marked up alike, and no words between them. */
function holdsOnlyItems(element: Element): boolean {
  const nodes = childrenOf(element).filter(
    (node) => node instanceof Element || (node instanceof Text && node.data.trim()),
  );
  const kindOf = (node: Node): string =>
    node instanceof HTMLElement ? `${tagOf(node)} ${plain(node).classList[0] ?? ""}` : "";
  const [first] = nodes;
  const kind = first ? kindOf(first) : "";
  const least = first instanceof Element && attribute(first, "class") ? 2 : UNMARKED_ITEMS;
  const isItem = (node: Node): boolean => kindOf(node) === kind && Boolean(plain(node).textContent?.trim());
  return nodes.length >= least && kind !== "" && !kind.startsWith("p ") && nodes.every(isItem);
}

const labelsAControl = (label: Element): boolean =>
  label instanceof HTMLLabelElement && Boolean(label.htmlFor || label.control);

/** https://drafts.csswg.org/css-overflow/#overflow-properties: a box clips only what it contains. */
function hidingOf(flags: number, outer: number): number {
  let hiding = outer;
  if (flags & look.FIXED) hiding = flags & look.OFFSCREEN ? STOWED : 0;
  else if (flags & look.ABSOLUTE) {
    if (!(hiding & CLIPS_ABSOLUTE)) hiding &= ~CLIPS_FLOW;
    if (!(flags & look.OFFSCREEN)) hiding &= ~STOWED;
  }
  if (flags & look.COLLAPSED) hiding |= CLIPS_FLOW;
  return hiding & CLIPS_FLOW && flags & look.POSITIONED ? hiding | CLIPS_ABSOLUTE : hiding;
}
