import { attribute } from "../dom/tree.js";
import { isValid, type Selector } from "./rules.js";

/** Past this many selectors, matching them costs more than measuring every element. */
const MOST_SELECTORS = 1000;

/** Matches many selectors. A page uses few of its framework's classes, so most selectors need not be tried. */
export class SelectorMatcher {
  /** Those that the document had when it was last read, in lower case. */
  private classes = new Set<string>();
  private readonly validity = new WeakMap<Selector, boolean>();
  private isOutdated = true;

  noteMutation(): void {
    this.isOutdated = true;
  }

  /** The elements of each selector that has any. Undefined if too many selectors would have to be tried. */
  match(selectors: Selector[]): Map<Selector, Set<Element>> | undefined {
    if (this.isOutdated && selectors.some((selector) => !this.mayMatch(selector))) this.readClasses();
    const possible = selectors.filter((selector) => this.mayMatch(selector));
    if (possible.length > MOST_SELECTORS) return undefined;
    const matches = new Map<Selector, Set<Element>>();
    for (const selector of possible) {
      if (!this.validity.has(selector)) this.validity.set(selector, isValid(selector.text));
      const found = this.validity.get(selector) ? document.querySelectorAll(selector.text) : [];
      if (found.length > 0) matches.set(selector, new Set(found));
    }
    return matches;
  }

  private mayMatch({ classes }: Selector): boolean {
    return classes.every((name) => this.classes.has(name));
  }

  private readClasses(): void {
    this.isOutdated = false;
    const lists = new Set(Array.from(document.querySelectorAll("[class]"), (element) => attribute(element, "class")));
    this.classes = new Set(
      [...lists]
        .join(" ")
        .toLowerCase()
        .split(/[ \t\n\f\r]+/),
    );
  }
}
