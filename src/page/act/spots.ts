// What an action aims at: a control, or words that a search has found. The outside names both by number.
import { elementOf } from "../dom/node-ids.js";
import { plain } from "../dom/tree.js";

export interface Spot {
  element: Element;
  /** The words, and what they said when they were found. */
  words?: { range: Range; text: string };
  /** For words in a field: where they start and end in its value. */
  characters?: [number, number];
  /** What gets a press on the words, where that is something see-through above or behind them. */
  receiver?: Element;
}

/** A step searches at most twice, for its target and for where a drag ends. */
const SPOTS_KEPT = 500;

const spots = new Map<number, Spot>();
let count = 0;

/** The numbers are negative, so that none is a control's. */
export function noteSpot(spot: Spot): number {
  spots.set(-++count, spot);
  spots.delete(SPOTS_KEPT - count);
  return -count;
}

/** Undefined once it has left the page, or its words have changed. */
export function spotOf(node: number): Spot | undefined {
  const element = elementOf(node);
  const spot = element ? { element } : spots.get(node);
  if (!spot || !plain(spot.element).isConnected) return undefined;
  const { words }: Spot = spot;
  return !words || String(words.range) === words.text ? spot : undefined;
}
