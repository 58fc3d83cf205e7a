// Reads the style rules, and sorts them by what they can do to a look. In doubt it gives up, and every element is measured.
import type { Sheet } from "./sheets.js";

/** One selector of a list. */
export interface Selector {
  text: string;
  /** It matches nothing in a document that lacks one of these. In lower case, as quirks mode has them. */
  classes: string[];
  /** What it matches follows from elements and attributes alone, and from no state or text. */
  isStructural: boolean;
}

export interface Rules {
  /** Selectors of the elements that may have generated text. */
  generators: Selector[];
  /** Selectors that shape a look, and can begin or cease to match with no mutation of the element or an ancestor. */
  fickle: Selector[];
  /** Selectors that shape a look in a container query, which may begin or cease to hold at any time. */
  contained: Selector[];
  media: MediaQueryList[];
}

/** Escapes, strings and attribute tests, in which a colon or a tilde is only a character. */
const LITERAL = /\\.|"(?:\\.|[^"\\])*"|\[(?:\\.|"(?:\\.|[^"\\])*"|[^\]\\"])*\]/gs;
const PSEUDO_ELEMENT = new RegExp(`${LITERAL.source}|(::[\\w-]+(?:\\([^)]*\\))?)`, "gs");
const PARENT = new RegExp(`${LITERAL.source}|(&)`, "gs");
/** A class whose name has no escape by number, or what parts a list. */
const CLASS_OR_MARK = new RegExp(`\\.((?:[\\w-]|\\\\[^\\da-f])+)(?=$|[ .#:[>+~,)])|${LITERAL.source}|[(),]`, "gis");
/** A sibling combinator, or a pseudo-class that tells of a state, a position or a descendant. */
const BEYOND_ANCESTORS = /[+~]|:(?!(?:not|is|where)\(|root\b)/;
/** A pseudo-class that tells of more than elements, their attributes and their order. */
const BEYOND_STRUCTURE =
  /:(?!(?:not|is|where|has|nth(?:-last)?-(?:child|of-type))\(|(?:root|(?:first|last|only)-(?:child|of-type))\b)/;
/**
 * These only decorate or move. A look that rests on layout, or is animated, is measured in every scan anyway.
 * Colours and the size of text are not among them, since they can make a text unreadable.
 */
const LEAVES_LOOKS_ALONE =
  /^(?:(?:border|outline|padding|text|stroke|fill|transition|animation|min|max)(?:-|$)|(?:font-weight|box-shadow|filter|width|height|top|right|bottom|left|z-index|line-height|letter-spacing)$)/;
/** Rules and values that depend on more than selectors and media. */
const OF_UNKNOWN_REACH = /@(?:scope|namespace|function)\b|\b(?:if|sibling-index|sibling-count)\(/;

const MEDIA_QUERY = /(?<=@media )[^{]+/g;

/** `text` is that of all the sheets. */
export function sortRules(sheets: Sheet[], text: string): Rules | undefined {
  if (OF_UNKNOWN_REACH.test(text)) return undefined;
  const hasContainers = text.includes("@container");
  const [generators, contained, fickle] = [new Set<string>(), new Set<string>(), new Set<string>()];

  const sort = (selector: string, rule: CSSStyleRule): void => {
    const { style } = rule;
    // The selector of the elements themselves, whatever parts of them the rule styles.
    const written = selector.replace(PSEUDO_ELEMENT, (literal, pseudo?: string) => (pseudo ? ":is(*)" : literal));
    if (style.content || style.all) generators.add(written);
    if (hasContainers && isContained(rule) && shapesLooks(style)) contained.add(written);
    else if (isFickle(written) && shapesLooks(style)) fickle.add(written);
  };
  for (const { rules } of sheets) forEachStyleRule(rules, sort);
  return {
    generators: [...generators].flatMap(selectorsOf),
    // Each selector of a list counts by itself, as the one that matches decides which rule wins.
    fickle: [...fickle].flatMap(selectorsOf).filter(({ text }) => isFickle(text)),
    contained: [...contained].flatMap(selectorsOf),
    media: [...new Set(text.match(MEDIA_QUERY))].map((query) => matchMedia(query)),
  };
}

const isFickle = (selector: string): boolean => BEYOND_ANCESTORS.test(selector.replace(LITERAL, ""));

function selectorsOf(list: string): Selector[] {
  const selectors: Selector[] = [];
  let [start, depth, classes] = [0, 0, [] as string[]];
  for (const { 0: mark, 1: name, index } of `${list},`.matchAll(CLASS_OR_MARK)) {
    if (mark === "(" || mark === ")") depth += mark === "(" ? 1 : -1;
    else if (depth === 0 && name) classes.push(name.replace(/\\(.)/gs, "$1").toLowerCase());
    else if (depth === 0 && mark === ",") {
      const text = list.slice(start, index);
      selectors.push({ text, classes, isStructural: !BEYOND_STRUCTURE.test(text.replace(LITERAL, "")) });
      [start, classes] = [index + 1, []];
    }
  }
  return selectors;
}

const isContained = ({ parentRule }: CSSRule): boolean =>
  parentRule !== null && (parentRule instanceof CSSContainerRule || isContained(parentRule));

/** Visits each set of declarations with its whole selector, wherever it is nested. */
export function forEachStyleRule(
  list: CSSRuleList,
  visit: (selector: string, rule: CSSStyleRule) => void,
  outer = "",
): void {
  for (let index = 0, { length } = list; index < length; index++) {
    const rule = list[index] as CSSRule;
    const selector = rule instanceof CSSStyleRule ? within(outer, rule.selectorText) : outer;
    if (selector && "style" in rule) visit(selector, rule as CSSStyleRule);
    const inner = (rule as Partial<CSSGroupingRule>).cssRules;
    if (inner?.length) forEachStyleRule(inner, visit, selector);
  }
}

const within = (outer: string, selector: string): string =>
  selector.includes("&")
    ? selector.replace(PARENT, (literal, parent?: string) => (parent ? `:is(${outer || ":root"})` : literal))
    : selector;

const shapesLooks = (style: CSSStyleDeclaration): boolean => [...style].some((name) => !LEAVES_LOOKS_ALONE.test(name));

/** What is left of `::-webkit-scrollbar:horizontal` is no selector. Unlike `:is`, `:not` forgives nothing. */
export const isValid = (selector: string): boolean => CSS.supports(`selector(:not(${selector}))`);
