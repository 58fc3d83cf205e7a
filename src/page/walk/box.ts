import type { ControlRecord, ImagePiece, LineRecord } from "../../model/line.js";
import { isStateWord } from "../describe/state-words.js";
import type { Generated } from "../dom/generated.js";
import { BLOCK, INLINE_BLOCK, type Look } from "../dom/look.js";
import { attribute } from "../dom/tree.js";

/** What an element is to a reading. */
export interface Meaning {
  control?: ControlRecord;
  /** The control's label or value already says the text inside it. */
  speaksForContent?: boolean;
  group?: { role: string; label: string };
  image?: ImagePiece;
  frame?: { label: string; url: string };
  /** Text that stands for the element, such as a progress bar's value. */
  standIn?: string;
  /** For a grid of plain boxes that reads as a table: how many stand in a row. */
  columns?: number;
  /** It depends on more than the element's own subtree, so no mutation inside announces its change. */
  external?: boolean;
  /** The name that `aria-labelledby` gives it, which may be part of the name of a control around it. */
  reference?: string;
}

/** One element as the last walk found it. The boxes of a document mirror its flat tree, down to what is hidden. */
export interface Box {
  element: Element;
  parent: Box | undefined;
  tag: string;
  role: string;
  look: Look;
  /** Absent where it would not be shown. */
  generated: Generated | undefined;
  root: ShadowRoot | undefined;
  /** What its ancestors passed down, and that with its own part added. */
  outer: number;
  context: number;
  shown: boolean;
  children: (Box | string)[];
  /** The length of the text among its children. */
  ownCharacters: number;
  /** The length of its own text if that is not read, since it has no size or no colour. */
  concealed: number;
  /** The name of the icon that its font draws for its text. */
  icon: string | undefined;
  meaning: Meaning;
  /** The number of the walk that first met its element. */
  since: number;
  /** It, or something inside it, must be read again. */
  stale: boolean;
  /** Its own attributes or child nodes have changed, and not only something further inside. */
  edited: boolean;
  /** It has been out of the page, where changes go unobserved, so nothing inside it can be reused. */
  moved: boolean;
  /** Its look, and those inside it, must be measured in the next sweep. */
  restyled: boolean;
  /** A sweep has something to check in it or inside it, and passes over all other boxes. */
  watched: boolean;
  passage: Passage | undefined;

  // Sums over the subtree, the box included.
  controls: number;
  characters: number;
  headings: number;
  /** Shown elements that hold a control, an image or text of their own. */
  showing: number;
  /** It holds a group, a row or a frame, and so cannot be written on one line. */
  structured: boolean;
  /** It holds an inert or faded part, which is not walked, though a name may take words from it. */
  veiled: boolean;
}

/** A control's record with its box, for the passes that add what stands around it. */
export interface PlacedControl {
  box: Box;
  record: ControlRecord;
  /** The box's own, or the hidden input that its label offers. */
  element: Element;
}

export interface Written {
  /** A line that can no longer change is already JSON. */
  lines: (LineRecord | string)[];
  controls: PlacedControl[];
}

/** All but its own box on which the lines of a small block depend. */
export interface PassageSetting {
  depth: number;
  muted: boolean;
  preformatted: boolean;
  scopeKey: string;
  /** The list of which the block is a record. */
  list: Element | undefined;
}

/** What a small block was written as. */
export interface Passage extends Written {
  setting: PassageSetting;
  /** Nothing outside it bears on its controls, so no pass looks into it again. */
  isFinal: boolean;
}

export const isBox = (child: Box | string): child is Box => typeof child !== "string";

/** A box stands for as long as nothing in it changes, and so does what is worked out from it alone. */
export function cachedFor<T>(compute: (box: Box) => T): (box: Box) => T {
  const results = new WeakMap<Box, T>();
  return (box) => {
    const known = results.get(box);
    if (known !== undefined || results.has(box)) return known as T;
    const result = compute(box);
    results.set(box, result);
    return result;
  };
}

/** The same for the items of one list, whatever their state or position. */
export const shapeOf = cachedFor(({ tag, element }: Box): string => {
  const classes = attribute(element, "class")?.split(" ") ?? [];
  const kind = classes.find((name) => name && !/^(?:odd|even|first|last)$/.test(name) && !isStateWord(name));
  return `${tag}.${kind?.replace(/\d+/g, "") ?? ""}`;
});

export const placesIn = cachedFor((box: Box) => new Map(box.children.map((child, index) => [child, index])));

export function forEachBox(box: Box, visit: (box: Box) => void): void {
  visit(box);
  box.children.forEach((child) => {
    if (typeof child !== "string") forEachBox(child, visit);
  });
}

/** Those among a box and all inside it that pass a test. */
export function boxesIn(top: Box, test: (box: Box) => boolean): Box[] {
  const found: Box[] = [];
  forEachBox(top, (box) => test(box) && found.push(box));
  return found;
}

/** Its label describes it, and is no words of the page. */
export const isWordless = ({ medium }: ImagePiece): boolean => /^(?:icons?|shape)$/.test(medium ?? "");

/** A drawn icon that its library has named, such as "down". It comes and goes with a state. */
export const isNamedIcon = ({ tag, characters, meaning: { image } }: Box): boolean =>
  image !== undefined && image.label !== "" && !image.medium && tag !== "img" && characters === 0;

/** The text inside a box that belongs to no control or group within it, up to about `limit` characters. */
export function ownText(box: Box, limit: number, withIcons = true): string {
  let text = "";
  for (const child of box.children) {
    if (text.length > limit) break;
    if (!isBox(child)) text += child.replace(/\s+/g, " ");
    else if (child.meaning.image) {
      const isLeftOut = isWordless(child.meaning.image) || (!withIcons && isNamedIcon(child));
      text += isLeftOut ? " " : ` ${child.meaning.image.label} `;
    } else if (child.meaning.control || child.meaning.group) text += " ";
    else {
      const inner = ownText(child, limit - text.length, withIcons);
      text += standsApart(child) ? ` ${inner} ` : inner;
    }
  }
  return text;
}

export const standsApart = (box: Box): boolean => (box.look & (BLOCK | INLINE_BLOCK)) !== 0 || box.tag === "br";

/** For plain data. Writing both as JSON would take twice as long. */
export function areAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  const [one, other] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in one) if (one[key] !== other[key] && !areAlike(one[key], other[key])) return false;
  for (const key in other) if (!(key in one)) return false;
  return true;
}

export function markStale(start: Box | undefined): void {
  for (let box = start; box && !box.stale; box = box.parent) box.stale = true;
}

export function markWatched(start: Box | undefined): void {
  for (let box = start; box && !box.watched; box = box.parent) box.watched = true;
}
