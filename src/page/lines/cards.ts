// Where markup names no row, a control's card is the largest box that holds none of its namesakes, provided that
// other cards are built alike.
import { hasLetter } from "../../model/words.js";
import type { PlacedControl } from "../walk/box.js";
import { type Box, isBox, placesIn, shapeOf } from "../walk/box.js";
import { type RowWords, wordsOfParts, wordsOfRow } from "./row-words.js";

/** A box with more children is a list, and no card that is made of cells. */
const MOST_CELLS = 50;

export type LabelTest = (label: string) => boolean;

export interface Card {
  box: Box | undefined;
  words: RowWords | undefined;
}

/** One of the namesakes. */
interface Member {
  label: string;
  /** Its own box, and then all around it. */
  chain: Box[];
  /** Where in the chain its largest possible card is. */
  top: number;
  hasTitle(box: Box): boolean;
}

/** For each box, how many of the namesakes it holds. */
type CardContent = Map<Box, number>;

/** The same for cards of one list. */
const kindAt = (chain: Box[], at: number): string => `${chain.length - at} ${shapeOf(chain[at] as Box)}`;

/**
 * Each namesake's card, and the kinds of card, which include those `known` from earlier scans.
 * `repeated` tells the labels that several controls have, and that are thus no title.
 */
export function cardsOf(
  namesakes: PlacedControl[],
  known: Set<string> | undefined,
  repeated: LabelTest,
): { kinds: Set<string>; cards: Card[] } {
  const held: CardContent = new Map();
  const members = namesakes.map(({ box, record: { facts } }): Member => {
    const chain: Box[] = [];
    for (let outer: Box | undefined = box; outer; outer = outer.parent) {
      chain.push(outer);
      held.set(outer, (held.get(outer) ?? 0) + 1);
    }
    const { label } = facts;
    return { label, chain, top: 0, hasTitle: (card) => hasTitle(card, label, repeated) };
  });
  for (const member of members) member.top = topOf(member, held, members.length);
  const kinds = new Set([...(known ?? []), ...sharedKinds(members)]);
  const cards = members.map(({ label, chain, top, hasTitle }): Card => {
    const boxes = chain.filter((_, at) => at > 0 && kinds.has(kindAt(chain, at)));
    const box = boxes.find(hasTitle) ?? boxes[0];
    if (box && !wordsOfRow(box).runs.every((run) => label.includes(run))) return { box, words: wordsOfRow(box) };
    return { box, words: members.length > 1 ? wordsBefore(chain[top] as Box, held) : undefined };
  });
  // Words that stand before the first of a list alone are the list's title.
  const [first, ...rest] = cards;
  const isTitled = rest.length > 0 && rest.every(({ box, words }) => box && !words);
  if (isTitled && first?.box && first.words !== wordsOfRow(first.box)) first.words = undefined;
  return { kinds, cards };
}

function hasTitle(card: Box, label: string, repeated: LabelTest): boolean {
  const { runs, plain } = wordsOfRow(card);
  return runs.some((run) => hasLetter(run) && !label.includes(run) && (plain.includes(run) || !repeated(run)));
}

function topOf({ chain, hasTitle }: Member, held: CardContent, namesakes: number): number {
  const own = chain.findLastIndex((box) => held.get(box) === 1);
  if (own <= 0) return 0;
  const [box, outer] = [chain[own] as Box, chain[own + 1]];
  if (!outer || hasTitle(box)) return own;
  // A box with only a value beside the control is a cell, and the title is further out.
  const isList =
    held.get(outer) === namesakes ||
    outer.children.length >= MOST_CELLS ||
    outer.children.some((child) => isBox(child) && child !== box && held.has(child) && hasTitle(child));
  return isList ? own : own + 1;
}

/** The kinds of the largest cards, where several boxes are of that kind. */
function sharedKinds(members: Member[]): string[] {
  const boxes = new Map<string, Set<Box>>();
  for (const { chain, top } of members) {
    for (let at = 1; at <= top; at++) {
      const kind = kindAt(chain, at);
      boxes.set(kind, (boxes.get(kind) ?? new Set<Box>()).add(chain[at] as Box));
    }
  }
  return members.map(({ chain, top }) => kindAt(chain, top)).filter((kind) => (boxes.get(kind)?.size ?? 0) > 1);
}

/** In a list with no wrappers, a record is what stands between the last namesake, or a heading, and this one. */
function wordsBefore(box: Box, held: CardContent): RowWords | undefined {
  const { parent } = box;
  if (!parent) return undefined;
  const end = placesIn(parent).get(box) ?? 0;
  let start = end;
  while (start > 0) {
    const part = parent.children[start - 1];
    if (part === undefined || (isBox(part) && held.has(part))) break;
    start--;
    if (isBox(part) && part.role === "heading") break;
  }
  // What stands around another control is that one's label.
  const parts = parent.children
    .slice(start, end)
    .filter((part) => !isBox(part) || part.controls === 0 || part.role === "heading" || part.role === "link");
  const words = wordsOfParts(parts, parent);
  return words.plain.length > 0 ? words : undefined;
}
