// Finds words that the page shows, so that they can be a target though they are no control.

import type { WordsMatch } from "../../model/actor.js";
import { FITS, type Fit, fitOf, isPart, literal } from "../../model/fit.js";
import { middleOf } from "../../model/rect.js";
import { tidy } from "../../model/words.js";
import { isPassword, isTextField } from "../describe/value.js";
import { idOf, isOffered } from "../dom/node-ids.js";
import { everyElement } from "../dom/shadow-roots.js";
import { attribute, childrenOf, contains, nearest, parentOf, plain } from "../dom/tree.js";
import { type Box, isBox, standsApart } from "../walk/box.js";
import { inViewport } from "./points.js";
import { noteSpot, type Spot } from "./spots.js";

/** More than a refusal lists. */
const MATCHES_GIVEN = 50;
/** Stands between blocks. A pattern takes it for a space. */
const BREAK = "\u2028";

interface Occurrence {
  start: number;
  end: number;
  fit: Fit;
}

/** The shown text of a box as one string, with the way back to its nodes. */
class ShownText {
  text = "";
  readonly fields: (HTMLInputElement | HTMLTextAreaElement)[] = [];
  private readonly nodes: { node: Text; start: number }[] = [];
  /** For each start of an element's words, their ends. */
  private readonly extents = new Map<number, Set<number>>();

  constructor(top: Box) {
    this.add(top);
  }

  occurrencesOf(wanted: string): Occurrence[] {
    const pattern = new RegExp(wanted.split(" ").map(literal).join("\\s+"), "giu");
    return [...this.text.matchAll(pattern)].map(({ 0: found, index: start }) => {
      const end = start + found.length;
      if (this.extents.get(start)?.has(end)) return { start, end, fit: tidy(found) === wanted ? "exact" : "caseless" };
      return { start, end, fit: isPart(this.text, start, end) ? "part" : "inside" };
    });
  }

  lineOf({ start, end }: Occurrence): string {
    const after = this.text.indexOf(BREAK, end);
    return tidy(this.text.slice(this.text.lastIndexOf(BREAK, start) + 1, after < 0 ? undefined : after));
  }

  rangeOf({ start, end }: Occurrence): Range {
    const range = new Range();
    const first = this.nodes.findLast((one) => one.start <= start);
    const last = this.nodes.findLast((one) => one.start < end);
    if (first) range.setStart(first.node, start - first.start);
    // A range cannot leave its tree.
    if (last && last.node.getRootNode() === first?.node.getRootNode()) range.setEnd(last.node, end - last.start);
    else if (first) range.setEnd(first.node, first.node.length);
    return range;
  }

  private add(box: Box): void {
    const { element } = box;
    if (box.shown && isTextField(element) && !isPassword(element)) this.fields.push(element);
    if (standsApart(box)) this.text += BREAK;
    const start = this.text.length;
    const inner = new Map<Node, Box>(box.children.filter(isBox).map((child) => [child.element, child]));
    for (const node of box.children.length > 0 ? childrenOf(element) : []) {
      const child = inner.get(node);
      if (child) this.add(child);
      else if (node instanceof Text && (box.ownCharacters > 0 || node.data.trim() === "")) {
        this.nodes.push({ node, start: this.text.length });
        this.text += node.data;
      }
    }
    if (box.ownCharacters > 0 || standsApart(box)) this.noteExtent(start);
    if (standsApart(box)) this.text += BREAK;
  }

  private noteExtent(from: number): void {
    let [start, end] = [from, this.text.length];
    while (start < end && /\s/.test(this.text.charAt(start))) start++;
    while (start < end && /\s/.test(this.text.charAt(end - 1))) end--;
    this.extents.set(start, (this.extents.get(start) ?? new Set<number>()).add(end));
  }
}

export function matchAt(spot: Spot, modal: Element | undefined, fit: Fit, line: string): WordsMatch {
  const control = nearest(spot.element, isOffered);
  const covered = modal !== undefined && !contains(modal, spot.element);
  const middle = pointOf(spot);
  return { node: noteSpot(spot), fit, line, control: control ? idOf(control) : undefined, covered, middle };
}

export function findWords(top: Box, wanted: string, modal: Element | undefined, inFields: boolean): WordsMatch[] {
  const shown = new ShownText(top);
  const matchOf = (spot: Spot, fit: Fit, line: string): WordsMatch => matchAt(spot, modal, fit, line);
  const best = shown.occurrencesOf(wanted).sort((a, b) => FITS.indexOf(a.fit) - FITS.indexOf(b.fit));
  const inText = best.slice(0, MATCHES_GIVEN).map((occurrence) => {
    const range = shown.rangeOf(occurrence);
    const holder = range.commonAncestorContainer;
    const element = holder instanceof Element ? holder : (parentOf(holder) as Element);
    return matchOf({ element, words: { range, text: String(range) } }, occurrence.fit, shown.lineOf(occurrence));
  });
  const inValues = (inFields ? shown.fields : []).flatMap((element) =>
    [...element.value.matchAll(new RegExp(literal(wanted), "giu"))]
      .slice(0, MATCHES_GIVEN)
      .map(({ 0: found, index }) => {
        const fit = isPart(element.value, index, index + found.length)
          ? (fitOf(element.value, wanted) ?? "part")
          : "inside";
        return matchOf({ element, characters: [index, index + found.length] }, fit, tidy(element.value));
      }),
  );
  return [...inText, ...inValues];
}

function pointOf({ words }: Spot): WordsMatch["middle"] {
  const box = words?.range.getClientRects()[0];
  if (!box || window !== window.top) return undefined;
  const { x, y } = middleOf(box);
  return inViewport({ x, y }) ? { x: Math.round(x), y: Math.round(y) } : undefined;
}

export function hides(wanted: string): boolean {
  const lower = wanted.toLowerCase();
  const says = (text: string | null): boolean => text !== null && tidy(text).toLowerCase() === lower;
  return everyElement().some((element) => {
    const named =
      says(attribute(element, "aria-label")) ||
      childrenOf(element).some((node) => node instanceof Text && says(node.data));
    return named && !plain(element).matches("title, script, style, option");
  });
}
