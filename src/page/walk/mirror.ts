import type { ControlRecord } from "../../model/line.js";
import { tidy } from "../../model/words.js";
import { roleOf } from "../describe/role.js";
import { coverOf } from "../dom/concealed.js";
import { generatedOf, NOTHING_GENERATED } from "../dom/generated.js";
import { labelledControls } from "../dom/labels.js";
import { ABSOLUTE, BLOCK, FADED_OUT, GONE, INVISIBLE, type Look, lookOf } from "../dom/look.js";
import { canHost, rootOf } from "../dom/shadow-roots.js";
import { attribute, childrenOf, isClosedDetails, isText, parentOf, tagOf } from "../dom/tree.js";
import { areApart } from "../dom/typeset.js";
import { areAlike, type Box, isBox, markStale, markWatched, ownText } from "./box.js";
import { isEntered, isWalked, readsOwnText, sortAsDrawn } from "./children.js";
import { contextOf, HIDDEN, UNREADABLE } from "./context.js";
import { Allowance, refuseTooManyElements } from "./limits.js";
import { meaningOf, NO_MEANING } from "./meaning.js";
import { needsWatching, sweep } from "./sweep.js";

/** The boxes of one document. A walk reads only stale boxes from the DOM, and reuses all others. */
export class Mirror {
  top: Box | undefined;
  /** Elements shown or hidden by style or attribute, in the latest walk. */
  flipped = 0;
  walks = 0;
  /** The elements that the latest walk first showed, and that may have a closed shadow root. */
  newHosts: Element[] = [];
  private mayKeep = true;
  private allowance = new Allowance();
  private readonly boxes = new WeakMap<Element, Box>();
  /** The walked elements that may yet get a shadow root, which no mutation announces. */
  private readonly rootless = new Set<Element>();

  /** Elements read in the latest walk. */
  get walked(): number {
    return this.allowance.used.elements;
  }

  /** Marks the way down to a changed node, and tells whether that node is in a drawn part of the page. */
  touch(node: Node): boolean {
    let nearest: Box | undefined;
    // An element that walks no longer reach keeps a box that leads nowhere, so the nearest alone will not do.
    for (let element = node instanceof Element ? node : parentOf(node); element; element = parentOf(element)) {
      const box = this.boxes.get(element);
      markStale(box);
      nearest ??= box;
    }
    if (nearest) nearest.edited = true;
    return nearest?.shown ?? false;
  }

  /** An element's own words as the last walk found them, up to about `limit` characters. */
  wordsIn(element: Element, limit: number): string {
    const box = this.boxes.get(element);
    return box ? tidy(ownText(box, limit)) : "";
  }

  boxOf(element: Element): Box | undefined {
    return this.boxes.get(element);
  }

  /** An element's record, if the last walk showed it as a control. */
  readonly controlOf = (element: Element): ControlRecord | undefined => {
    const box = this.boxes.get(element);
    // An element that walks no longer reach keeps its box, which leads up to an earlier top.
    let top = box;
    while (top?.parent) top = top.parent;
    return top === this.top ? box?.meaning.control : undefined;
  };

  noteInserted(node: Node): void {
    const box = node instanceof Element ? this.boxes.get(node) : undefined;
    if (box) box.moved = true;
  }

  /** Rules may now match it, or anything inside it, in another way. */
  noteRestyled(element: Element): void {
    const box = this.boxes.get(element);
    if (box) box.restyled = true;
    markWatched(box);
  }

  /**
   * Finds what no mutation announces: new looks, new shadow roots, and meanings that rest on other elements.
   * If the elements that may have been restyled are given, other looks stand unless they are unsteady.
   */
  sweep(restyled: Iterable<Element> | undefined): void {
    for (const element of restyled ?? []) this.noteRestyled(element);
    for (const control of labelledControls()) markWatched(this.boxes.get(control));
    for (const element of this.rootless) {
      const hasRoot = rootOf(element) !== undefined;
      if (hasRoot) this.touch(element);
      if (hasRoot || !element.isConnected) this.rootless.delete(element);
    }
    // What is around a modal dialog has no boxes to be marked.
    if (this.top) sweep(this.top, !restyled || this.top.element !== document.documentElement);
  }

  /** `full` reads every element again. `flooded`: mutations were lost, so not even an equal box may be kept. */
  walk(top: Element | null, full: boolean, flooded: boolean): void {
    if (top && full) refuseTooManyElements(top);
    if (full) this.rootless.clear();
    this.mayKeep = !flooded;
    const before = this.top;
    const sameTop = before?.element === top;
    this.allowance = new Allowance();
    this.flipped = 0;
    this.newHosts = [];
    this.walks++;
    this.top = top ? this.visit(top, 0, sameTop ? before : undefined, full) : undefined;
    if (before && !sameTop) this.flipped = Math.abs(before.showing - (this.top?.showing ?? 0));
  }

  private visit(element: Element, outer: number, old: Box | undefined, afresh: boolean): Box {
    const full = afresh || (old?.moved ?? false);
    if (old && !full && !old.stale && old.outer === outer) return old;
    const { allowance } = this;
    allowance.use("elements");
    const known = this.boxes.get(element);
    const box = openBox(element, outer, known?.since ?? this.walks);
    if (!box.root && canHost(box.tag)) {
      this.rootless.add(element);
      if (box.shown && !known?.shown) this.newHosts.push(element);
    }
    this.boxes.set(element, box);
    allowance.use("levels of nesting");
    if (old && !full && keepsItems(old, box)) this.visitItems(box, old);
    else if (isEntered(box)) this.visitChildren(box, old, full);
    allowance.use("levels of nesting", -1);
    allowance.use("characters", box.ownCharacters);
    box.characters += box.ownCharacters;
    if (box.shown) box.meaning = meaningOf(box);
    if (box.meaning.frame) allowance.use("frames");
    if (box.meaning.control) box.controls++;
    if (showsItself(box)) box.showing++;
    box.watched ||= needsWatching(box);
    if (!old) return box;
    this.flipped += flips(old, box);
    if (old.stale || old.moved || !this.mayKeep || !isAsBefore(old, box)) {
      // The box of a hidden element leads up to this one. By way of its children it would keep every later box alive.
      old.children = [];
      return box;
    }
    // What was worked out from the old box still holds.
    this.boxes.set(element, old);
    for (const child of old.children) if (isBox(child)) child.parent = old;
    old.restyled = false;
    return old;
  }

  private visitItems(list: Box, old: Box): void {
    list.generated = old.generated;
    for (const item of old.children) {
      if (isBox(item)) addChild(list, this.visit(item.element, list.context, item, false));
      else addText(list, item);
    }
  }

  private visitChildren(box: Box, old: Box | undefined, full: boolean): void {
    const { element, tag } = box;
    const folded = isClosedDetails(element);
    const nodes = childrenOf(element);
    const cover =
      nodes.length > 1 && nodes.length <= CARD_PARTS && !folded ? coverOf(element, nodes, isAlwaysWalked) : undefined;
    const mayShowText = box.shown && !folded && !cover && !(box.context & UNREADABLE);
    const textShows = mayShowText && (!(element instanceof SVGElement) || SVG_TEXT.has(tag));
    const isRead = textShows && readsOwnText(box, nodes);
    box.generated = textShows ? generatedOf(element) : undefined;
    if (box.generated?.before) addText(box, box.generated.before);
    /** The last node, unless it is a block, which is apart anyway. Its box knows that with no new look. */
    let last: Node | undefined;
    // A callback here would put two more frames on the stack for each level of nesting.
    for (const node of nodes) {
      const walks = isWalked(node, folded);
      if (!walks && !(isRead && isText(node))) continue;
      if (textShows && areApart(last, node)) addText(box, " ");
      last = node;
      if (!walks) {
        addText(box, (node as Text).data);
        continue;
      }
      // A box that was not in the last walk at this place has missed the sweeps since.
      const previous = this.boxes.get(node);
      const context = cover && cover !== node ? box.context | UNREADABLE : box.context;
      const child = this.visit(node, context, old && previous?.parent === old ? previous : undefined, full);
      addChild(box, child);
      if (child.look & BLOCK) last = undefined;
    }
    if (box.generated?.after) addText(box, box.generated.after);
    sortAsDrawn(box);
  }
}

/** A card's value, its cover and the spaces between them. */
const CARD_PARTS = 5;
const SVG_TEXT = new Set(["text", "tspan", "textPath", "foreignObject"]);

const isAlwaysWalked = (node: Node): node is Element => isWalked(node, false);

/** From this many child nodes on, it pays to ask whether they need be listed again. */
const LONG_LIST = 50;

/** Such an item is neither parted from its neighbours by a space, nor sorted by its place. */
const isStacked = (look: Look): boolean => (look & (BLOCK | GONE)) !== 0 && !(look & ABSOLUTE);

/** A long list of blocks in which only the insides of some have changed. */
function keepsItems(old: Box, box: Box): boolean {
  const { element, tag } = box;
  if (old.children.length < LONG_LIST || old.edited || box.root || tag === "slot" || tag === "details") return false;
  if (old.look !== box.look || old.context !== box.context || !isEntered(box)) return false;
  if (old.ownCharacters + old.concealed > 0 || old.icon !== undefined) return false;
  if (old.generated !== NOTHING_GENERATED || generatedOf(element) !== NOTHING_GENERATED) return false;
  return old.children.every(
    (item) => !isBox(item) || (isStacked(item.look) && (!item.stale || isStacked(lookOf(item.element)))),
  );
}

function isAsBefore(old: Box, box: Box): boolean {
  const { children } = box;
  if (old.look !== box.look || old.outer !== box.outer || old.context !== box.context || old.root !== box.root)
    return false;
  if (old.role !== box.role || old.concealed !== box.concealed || old.children.length !== children.length) return false;
  if (old.generated?.before !== box.generated?.before || old.generated?.after !== box.generated?.after) return false;
  if (!old.children.every((child, index) => child === children[index])) return false;
  return areAlike(old.meaning, box.meaning);
}

function openBox(element: Element, outer: number, since: number): Box {
  const look = lookOf(element);
  const tag = tagOf(element);
  const gone = (look & (GONE | FADED_OUT)) !== 0 || attribute(element, "inert") !== null;
  const role = gone ? "" : roleOf(element, tag);
  const context = gone ? outer : contextOf(element, tag, role, look, outer);
  return {
    element,
    parent: undefined,
    tag,
    role,
    look,
    generated: undefined,
    root: rootOf(element),
    outer,
    context,
    shown: !gone && !(look & INVISIBLE) && !(context & HIDDEN),
    children: [],
    concealed: 0,
    icon: undefined,
    meaning: NO_MEANING,
    since,
    stale: false,
    edited: false,
    moved: false,
    restyled: false,
    watched: false,
    passage: undefined,
    controls: 0,
    ownCharacters: 0,
    characters: 0,
    headings: role === "heading" ? 1 : 0,
    showing: 0,
    structured: false,
    veiled: gone && !(look & GONE),
  };
}

const showsItself = ({ meaning, ownCharacters }: Box): boolean =>
  ownCharacters > 0 || (meaning.control ?? meaning.image ?? meaning.standIn) !== undefined;

function addText(box: Box, text: string): void {
  const { children } = box;
  const last = children[children.length - 1];
  // Frameworks split one phrase over several text nodes.
  if (typeof last === "string") children[children.length - 1] = last + text;
  else children.push(text);
  box.ownCharacters += text.trim().length;
}

function addChild(box: Box, child: Box): void {
  child.parent = box;
  box.children.push(child);
  box.controls += child.controls;
  box.characters += child.characters;
  box.headings += child.headings;
  box.showing += child.showing;
  box.veiled ||= child.veiled;
  box.watched ||= child.watched;
  box.structured ||=
    child.structured || child.role === "row" || (child.meaning.group ?? child.meaning.frame) !== undefined;
}

/** How many elements that were already in the page a box has just shown or hidden. */
function flips(old: Box, box: Box): number {
  // Where the walk stopped before or stops now, no box inside can count for itself.
  if (isEntered(old) !== isEntered(box) || (box.tag === "details" && old.children.length !== box.children.length)) {
    return Math.abs(box.showing - old.showing);
  }
  return old.shown !== box.shown && (showsItself(old) || showsItself(box)) ? 1 : 0;
}
