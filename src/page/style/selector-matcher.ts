import { structuralMatches } from "../dom/structure.js";
import { attribute } from "../dom/tree.js";
import { isValid, type Selector } from "./rules.js";

/** Past this many selectors, matching them costs more than measuring every element. */
const MOST_SELECTORS = 1000;

/** Matches many selectors. A page uses few of its framework's classes, so most selectors need not be tried. */
export class SelectorMatcher {
  /** Those that the document had when it was last read, in lower case. */
  private classes = new Set<string>();
  /** The elements whose classes those are. */
  private classed: ReadonlySet<Element> | undefined;
  private readonly validity = new WeakMap<Selector, boolean>();

  /** The elements of each selector that has any. Undefined if too many selectors would have to be tried. */
  match(selectors: Selector[]): Map<Selector, ReadonlySet<Element>> | undefined {
    if (selectors.some((selector) => !this.mayMatch(selector))) this.readClasses();
    const possible = selectors.filter((selector) => this.mayMatch(selector));
    if (possible.length > MOST_SELECTORS) return undefined;
    const matches = new Map<Selector, ReadonlySet<Element>>();
    for (const selector of possible) {
      if (!this.validity.has(selector)) this.validity.set(selector, isValid(selector.text));
      if (!this.validity.get(selector)) continue;
      const { text, isStructural } = selector;
      const found = isStructural ? structuralMatches(text) : new Set(document.querySelectorAll(text));
      if (found.size > 0) matches.set(selector, found);
    }
    return matches;
  }

  private mayMatch({ classes }: Selector): boolean {
    return classes.every((name) => this.classes.has(name));
  }

  private readClasses(): void {
    const classed = structuralMatches("[class]");
    if (classed === this.classed) return;
    this.classed = classed;
    const lists = new Set(Array.from(classed, (element) => attribute(element, "class")));
    this.classes = new Set(
      [...lists]
        .join(" ")
        .toLowerCase()
        .split(/[ \t\n\f\r]+/),
    );
  }
}
