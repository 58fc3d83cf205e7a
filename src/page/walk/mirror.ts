import { isIcon, UNREAD_TAGS } from "../describe/name.js";
import { roleOf } from "../describe/role.js";
import { labelsOf } from "../dom/labels.js";
import { GONE, INVISIBLE, lookOf, SHUT, sameLook } from "../dom/look.js";
import { rootOf } from "../dom/shadow-roots.js";
import { attribute, childrenOf, parentOf, plain, tagOf } from "../dom/tree.js";
import { type Box, forEachBox, isBox } from "./box.js";
import { contextOf, HIDDEN, IN_CONTROL } from "./context.js";
import { meaningOf, NO_MEANING } from "./meaning.js";

/** Twice the longest pages of Wikipedia. */
export const MAX_ELEMENTS = 200_000;
/** Their children are options, a default value or a fallback, and are not drawn as content. */
const LEAF_TAGS = new Set("select textarea iframe frame video audio progress meter img input".split(" "));

export class TooLarge extends Error {}

/** The boxes of one document. A walk reads only stale boxes from the DOM, and reuses all others. */
export class Mirror {
  top: Box | undefined;
  /** Elements read, and elements shown or hidden by style or attribute, in the latest walk. */
  walked = 0;
  flipped = 0;
  private readonly boxes = new WeakMap<Element, Box>();

  /** Marks the way down to a changed node, and tells whether that node is in a drawn part of the page. */
  touch(node: Node): boolean {
    let element = node instanceof Element ? node : parentOf(node);
    while (element && !this.boxes.has(element)) element = parentOf(element);
    const box = element ? this.boxes.get(element) : undefined;
    markStale(box);
    return box?.shown ?? false;
  }

  noteInserted(node: Node): void {
    const box = node instanceof Element ? this.boxes.get(node) : undefined;
    if (box) box.moved = true;
  }

  /** Finds what no mutation announces: new looks, new shadow roots, and meanings that rest on other elements. */
  sweep(): void {
    if (!this.top) return;
    forEachBox(this.top, (box) => {
      if (box.stale) return;
      const { element, meaning } = box;
      const external = meaning.external || (meaning.control && labelsOf(element).length > 0);
      const same =
        sameLook(box.look, lookOf(element)) &&
        box.root === rootOf(element) &&
        (!external || JSON.stringify(meaning) === JSON.stringify(meaningOf(box)));
      if (!same) markStale(box);
    });
  }

  walk(top: Element | null, full: boolean): void {
    const before = this.top;
    const sameTop = before?.element === top;
    this.walked = this.flipped = 0;
    this.top = top ? this.visit(top, 0, sameTop ? before : undefined, full) : undefined;
    if (before && !sameTop) this.flipped = Math.abs(before.showing - (this.top?.showing ?? 0));
  }

  private visit(element: Element, outer: number, old: Box | undefined, afresh: boolean): Box {
    const full = afresh || (old?.moved ?? false);
    if (old && !full && !old.stale && old.outer === outer) return old;
    if (++this.walked > MAX_ELEMENTS) throw new TooLarge();
    const box = openBox(element, outer);
    this.boxes.set(element, box);
    if (isEntered(box)) this.visitChildren(box, old, full);
    if (box.shown) box.meaning = meaningOf(box);
    sumUp(box);
    if (old) this.flipped += flips(old, box);
    return box;
  }

  private visitChildren(box: Box, old: Box | undefined, full: boolean): void {
    const { element, look, children } = box;
    const previous = old && new Map(old.children.filter(isBox).map((child) => [child.element, child]));
    const folded = element instanceof HTMLDetailsElement && !element.open;
    const textShows = box.shown && !folded && (!(element instanceof SVGElement) || SVG_TEXT.has(box.tag));
    if (textShows && look.before) children.push(look.before);
    for (const node of childrenOf(element)) {
      if (node instanceof Text) {
        if (!textShows) continue;
        // Frameworks split one phrase over several text nodes.
        const last = children.at(-1);
        if (typeof last === "string") children[children.length - 1] = last + node.data;
        else children.push(node.data);
      } else if (node instanceof Element && !UNREAD_TAGS.has(tagOf(node))) {
        if (folded && !plain(node).checkVisibility()) continue;
        const child = this.visit(node, box.context, previous?.get(node), full);
        child.parent = box;
        children.push(child);
      }
    }
    if (textShows && look.after) children.push(look.after);
  }
}

const SVG_TEXT = new Set(["text", "tspan", "textPath", "foreignObject"]);

function markStale(start: Box | undefined): void {
  for (let box = start; box && !box.stale; box = box.parent) box.stale = true;
}

function openBox(element: Element, outer: number): Box {
  const look = lookOf(element);
  const tag = tagOf(element);
  const gone = (look.flags & GONE) !== 0 || attribute(element, "inert") !== null;
  const role = gone ? "" : roleOf(element, tag);
  const context = gone ? outer : contextOf(element, tag, role, look.flags, outer);
  return {
    element,
    parent: undefined,
    tag,
    role,
    look,
    root: rootOf(element),
    outer,
    context,
    shown: !gone && !(look.flags & INVISIBLE) && !(context & HIDDEN),
    children: [],
    meaning: NO_MEANING,
    stale: false,
    moved: false,
    controls: 0,
    characters: 0,
    showing: 0,
    structured: false,
  };
}

/** A box with no role is gone or inert, with all inside it. */
function isEntered(box: Box): boolean {
  if (box.role === "" || box.look.flags & SHUT || LEAF_TAGS.has(box.tag)) return false;
  return !(box.outer & IN_CONTROL && isIcon(box.element));
}

const showsItself = (box: Box): boolean =>
  Boolean(box.meaning.control ?? box.meaning.image) || box.children.some((child) => !isBox(child) && /\S/.test(child));

function sumUp(box: Box): void {
  box.controls = box.meaning.control ? 1 : 0;
  box.showing = showsItself(box) ? 1 : 0;
  for (const child of box.children) {
    if (!isBox(child)) {
      box.characters += child.trim().length;
      continue;
    }
    box.controls += child.controls;
    box.characters += child.characters;
    box.showing += child.showing;
    box.structured ||= child.structured || child.role === "row" || Boolean(child.meaning.group ?? child.meaning.frame);
  }
}

/** How many elements that were already in the page a box has just shown or hidden. */
function flips(old: Box, box: Box): number {
  // Where the walk stopped before or stops now, no box inside can count for itself.
  if (isEntered(old) !== isEntered(box) || (box.tag === "details" && old.children.length !== box.children.length)) {
    return Math.abs(box.showing - old.showing);
  }
  return old.shown !== box.shown && (showsItself(old) || showsItself(box)) ? 1 : 0;
}
