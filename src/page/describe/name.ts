// The accessible name, after https://w3c.github.io/accname/#computation-steps
import { isTextBox } from "../../model/roles.js";
import { hasLetter, tidy } from "../../model/words.js";
import { hasUnreadableInk } from "../dom/concealed.js";
import { generatedOf, NOTHING_GENERATED } from "../dom/generated.js";
import { labelsOf } from "../dom/labels.js";
import { BLOCK, GONE, INLINE_BLOCK, INVISIBLE, lookOf, SHUT } from "../dom/look.js";
import { attribute, childrenOf, escapesFold, isClosedDetails, isElement, isText, plain, tagOf } from "../dom/tree.js";
import { areApart, isLigature } from "../dom/typeset.js";
import { NAMED_BY_CONTENT, roleOf } from "./role.js";
import { fieldValue, isField, isPassword, noteQuoted, rangeValue } from "./value.js";

interface Traversal {
  /** The element being named. */
  subject: Element;
  visited: Set<Element>;
  /** Inside an `aria-labelledby`, which is not followed twice. */
  referenced: boolean;
  /** Inside a label that is itself hidden, whose hidden content counts. */
  hiddenCounts: boolean;
}

export const UNREAD_TAGS: ReadonlySet<string> = new Set(
  "script style noscript template head title desc metadata defs symbol clipPath mask pattern marker".split(" "),
);
/** A submenu or subtree is not part of the name of the item that holds it. */
const NESTED_WIDGETS = new Set(["menu", "tree", "listbox", "group"]);
const RANGE_ROLES = new Set(["slider", "spinbutton", "progressbar", "meter", "scrollbar"]);
const LABELABLE = new Set(["input", "select", "textarea", "button", "meter", "output", "progress"]);
const CAPTIONS = new Map(Object.entries({ fieldset: "legend", table: "caption", figure: "figcaption", svg: "title" }));
const BUTTON_DEFAULTS = new Map(Object.entries({ submit: "Submit", reset: "Reset", button: "" }));

const startAt = (subject: Element): Traversal => ({
  subject,
  visited: new Set([subject]),
  referenced: false,
  hiddenCounts: false,
});

const nonBlank = (text: string | null | undefined): string | undefined => (text && tidy(text) ? text : undefined);

/** As a label, a name also loses its no-break spaces, which nobody could type. */
export const nameOf = (element: Element, role: string): string => tidy(rawNameOf(element, role));

/** With its white space as the markup has it. */
export function rawNameOf(element: Element, role: string): string {
  const traversal = startAt(element);
  const tag = tagOf(element);
  const byContent = NAMED_BY_CONTENT.has(role) || tag === "a" || tag === "button" || tag === "summary";
  return (
    referencedName(element, traversal) ??
    givenName(element, tag, traversal) ??
    (byContent ? nonBlank(contentOf(element, traversal)) : undefined) ??
    nonBlank(attribute(element, "title")) ??
    attribute(element, "placeholder") ??
    attribute(element, "aria-placeholder") ??
    (role === "textbox" ? attribute(element, "data-placeholder") : null) ??
    ""
  );
}

/** The visible words inside an element, on one line. */
export const wordsOf = (element: Element): string => tidy(contentOf(element, startAt(element)));

/** A drawing with no words in it, whose shapes need not be visited. */
export const isIcon = (element: Element): boolean =>
  element instanceof SVGSVGElement && !element.querySelector("text, foreignObject, :scope > * title");

function referencedName(element: Element, traversal: Traversal): string | undefined {
  const ids = traversal.referenced ? null : attribute(element, "aria-labelledby");
  if (ids === null) return undefined;
  const scope = plain(element).getRootNode() as Document | ShadowRoot;
  // A script that names the elements themselves, as across shadow roots, leaves the attribute empty.
  const labels = ids
    ? ids.split(/\s+/).flatMap((id) => scope.getElementById(id) ?? [])
    : (plain(element).ariaLabelledByElements ?? []);
  return nonBlank(labels.map((label) => labelText(label, { ...traversal, referenced: true })).join(" "));
}

function labelText(label: Element, traversal: Traversal): string {
  const hiddenCounts = !plain(label).checkVisibility({ visibilityProperty: true }) && !hasVisibleContents(label);
  traversal.visited.add(label);
  return alternative(label, { ...traversal, hiddenCounts: hiddenCounts || attribute(label, "aria-hidden") === "true" });
}

/** `display: contents` has no box to be visible, though its content has. */
function hasVisibleContents(element: Element): boolean {
  const parent = plain(element).parentElement;
  if (!parent || getComputedStyle(element).display !== "contents") return false;
  return plain(parent).checkVisibility() || hasVisibleContents(parent);
}

/** `aria-label`, then what HTML and SVG provide. */
function givenName(element: Element, tag: string, traversal: Traversal): string | undefined {
  const aria = nonBlank(attribute(element, "aria-label"));
  if (aria) return aria;
  if (LABELABLE.has(tag) || tag.includes("-")) {
    const labels = labelsOf(element).filter((label) => !traversal.visited.has(label));
    const text = nonBlank(labels.map((label) => labelText(label, traversal)).join(" "));
    if (text) return text;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return nonBlank(element.alt) ?? nonBlank(element.title) ?? "Submit";
    const fallback = BUTTON_DEFAULTS.get(element.type);
    return fallback === undefined ? undefined : (nonBlank(element.value) ?? nonBlank(fallback));
  }
  if (tag === "img" || tag === "area") return nonBlank(attribute(element, "alt"));
  const captionTag = element instanceof SVGElement ? "title" : CAPTIONS.get(tag);
  const caption = captionTag && [...element.children].find((child) => tagOf(child) === captionTag);
  if (!caption) return undefined;
  return nonBlank(captionTag === "title" ? caption.textContent : labelText(caption, traversal));
}

/** What an element adds to the name of another. */
function alternative(element: Element, traversal: Traversal): string {
  const tag = tagOf(element);
  const role = roleOf(element, tag);
  const ownText =
    referencedName(element, traversal) ??
    (element === traversal.subject ? undefined : embeddedValue(element, role)) ??
    (tag === "slot" || (tag === "img" && role === "none") ? undefined : givenName(element, tag, traversal));
  return ownText ?? nonBlank(contentOf(element, traversal)) ?? attribute(element, "title") ?? spaceIn(element);
}

/** An element that holds only a space still parts the words around it. */
const spaceIn = (element: Element): string => (/^\s+$/.test(plain(element).textContent ?? "") ? " " : "");

function embeddedValue(element: Element, role: string): string | undefined {
  if (isPassword(element)) return "";
  if (isField(element)) noteQuoted(element);
  if (RANGE_ROLES.has(role)) return rangeValue(element) ?? "";
  if (isTextBox(role)) return fieldValue(element);
  if (role === "combobox") return fieldValue(element) ?? wordsOf(element);
  if (role !== "listbox") return undefined;
  const chosen = [...element.querySelectorAll("[aria-selected=true], option:checked")];
  return chosen.map((option) => option.textContent).join(" ");
}

function contentOf(element: Element, traversal: Traversal): string {
  const flags = lookOf(element);
  if ((flags & SHUT && !traversal.hiddenCounts) || isIcon(element)) return "";
  const folded = !traversal.hiddenCounts && isClosedDetails(element);
  const textShows = traversal.hiddenCounts || !(flags & INVISIBLE || folded);
  const { before, after } = flags & GONE ? NOTHING_GENERATED : generatedOf(element);
  let text = before;
  let last: Node | undefined;
  for (const child of childrenOf(element)) {
    const isWords = isText(child);
    if (!isWords && !isElement(child)) continue;
    if (areApart(last, child)) text += " ";
    last = child;
    if (isWords) text += textShows && isSpoken(element, child.data) ? child.data : "";
    else if (!folded || escapesFold(child)) text += childText(child, traversal);
  }
  return text + after;
}

/** Words that are not drawn are meant for screen readers. A figure or a sign that is not drawn is meant for nobody. */
function isSpoken(element: Element, text: string): boolean {
  const { length } = text.trim();
  if (length > 1 && hasLetter(text)) return !isLigature(element, text);
  return length === 0 || !hasUnreadableInk(element, length);
}

function childText(child: Element, traversal: Traversal): string {
  const tag = tagOf(child);
  if (UNREAD_TAGS.has(tag) || traversal.visited.has(child)) return "";
  const flags = lookOf(child);
  const hides = !traversal.hiddenCounts;
  if (hides && (flags & GONE || attribute(child, "aria-hidden") === "true")) return "";
  if (!traversal.referenced && NESTED_WIDGETS.has(attribute(child, "role") ?? "") && hasItems(child)) return " ";
  traversal.visited.add(child);
  const text = hides && flags & INVISIBLE ? contentOf(child, traversal) : alternative(child, traversal);
  const apart = flags & (BLOCK | INLINE_BLOCK | GONE) || tag === "br" || tag === "img" || tag === "svg";
  return apart ? ` ${text} ` : text;
}

const hasItems = (widget: Element): boolean =>
  plain(widget).querySelector("[role^=menuitem], [role=treeitem]") !== null;
