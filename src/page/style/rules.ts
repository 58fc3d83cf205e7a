// Reads the style rules, and sorts them by what they can do to a look. In doubt it gives up, and every element is measured.
import { liveRoots } from "../dom/shadow-roots.js";

export interface Rules {
  /** Selectors of the elements that may have generated text. */
  generators: string[];
  /** Selectors that shape a look, and can begin or cease to match with no mutation of the element or an ancestor. */
  fickle: string[];
}

/** Escapes, strings and attribute tests, in which a colon or a tilde is only a character. */
const LITERAL = /\\.|"(?:\\.|[^"\\])*"|\[(?:\\.|"(?:\\.|[^"\\])*"|[^\]\\"])*\]/gs;
const PSEUDO_ELEMENT = new RegExp(`${LITERAL.source}|(::[\\w-]+(?:\\([^)]*\\))?)`, "gs");
const PARENT = new RegExp(`${LITERAL.source}|(&)`, "gs");
/** A sibling combinator, or a pseudo-class that tells of a state, a position or a descendant. */
const BEYOND_ANCESTORS = /[+~]|:(?!(?:not|is|where)\(|root\b)/;
/** These only paint or move. A look that rests on layout, or is animated, is measured in every scan anyway. */
const LEAVES_LOOKS_ALONE =
  /^(?:(?:background|border|outline|padding|font|text|stroke|fill|transition|animation|min|max)(?:-|$)|(?:color|box-shadow|filter|width|height|top|right|bottom|left|z-index|line-height|letter-spacing)$)/;
/** Rules and values that depend on more than selectors and media. */
const OF_UNKNOWN_REACH = /@(?:container|scope|namespace)\b|\b(?:if|sibling-index|sibling-count)\(/;
/** The fickle selectors of the browser's own sheet. */
const BUILT_IN = [":popover-open", ":modal", ":fullscreen"];
/** Past this many, matching them costs more than measuring every element. */
const MOST_SELECTORS = 200;

const MEDIA_QUERY = /(?<=@media )[^{]+/g;

interface Sheets {
  list: CSSStyleSheet[];
  /** All their rules, and which of their media apply. */
  text: string;
}

export const allSheets = (): CSSStyleSheet[] => [...document.styleSheets, ...document.adoptedStyleSheets];

/** Undefined if `read` meets a sheet from another origin. */
export function unlessCrossOrigin<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DOMException && error.name === "SecurityError") return undefined;
    throw error;
  }
}

/**
 * Scripts change style sheets with no mutation, so the only proof that they stand is to read them again.
 * Undefined if one is from another origin or a shadow root may have its own, or if they hold more than `most` rules.
 */
export function readSheets(most: number): Sheets | undefined {
  if (liveRoots().length > 0) return undefined;
  const list = allSheets();
  return unlessCrossOrigin(() => {
    if (list.reduce((count, sheet) => count + sheet.cssRules.length, 0) > most) return undefined;
    const text = list.map(textOf).join("\n");
    const applies = [...new Set(text.match(MEDIA_QUERY))].map((query) => matchMedia(query).matches);
    return { list, text: `${applies} ${text}` };
  });
}

function textOf(sheet: CSSStyleSheet): string {
  let text = `${sheet.disabled} ${sheet.title} @media ${sheet.media.mediaText} {`;
  for (const rule of sheet.cssRules) {
    text += rule.cssText;
    if (rule instanceof CSSImportRule && rule.styleSheet) text += textOf(rule.styleSheet);
  }
  return text;
}

export function rulesOf({ list, text }: Sheets): Rules | undefined {
  if (OF_UNKNOWN_REACH.test(text)) return undefined;
  const generators = new Set<string>();
  const fickle = new Set(BUILT_IN);

  const sort = (selector: string, { style }: CSSStyleRule): void => {
    // The selector of the elements themselves, whatever parts of them the rule styles.
    const written = selector.replace(PSEUDO_ELEMENT, (literal, pseudo?: string) => (pseudo ? ":is(*)" : literal));
    if (style.content || style.all) generators.add(written);
    if (BEYOND_ANCESTORS.test(written.replace(LITERAL, "")) && shapesLooks(style)) fickle.add(written);
  };
  for (const { cssRules } of list) forEachStyleRule(cssRules, (sheet) => sheet.cssRules, sort);
  const selectors = [...generators, ...fickle];
  if (selectors.length > MOST_SELECTORS || !selectors.every(isValid)) return undefined;
  return { generators: [...generators], fickle: [...fickle] };
}

/** Visits each set of declarations with its whole selector, wherever it is nested or imported. */
export function forEachStyleRule(
  list: CSSRuleList,
  rulesIn: (imported: CSSStyleSheet) => CSSRuleList | undefined,
  visit: (selector: string, rule: CSSStyleRule) => void,
  outer = "",
): void {
  for (let index = 0, { length } = list; index < length; index++) {
    const rule = list[index] as CSSRule;
    const selector = rule instanceof CSSStyleRule ? within(outer, rule.selectorText) : outer;
    if (selector && "style" in rule) visit(selector, rule as CSSStyleRule);
    const inner =
      rule instanceof CSSImportRule
        ? rule.styleSheet && rulesIn(rule.styleSheet)
        : (rule as Partial<CSSGroupingRule>).cssRules;
    if (inner?.length) forEachStyleRule(inner, rulesIn, visit, selector);
  }
}

const within = (outer: string, selector: string): string =>
  selector.includes("&")
    ? selector.replace(PARENT, (literal, parent?: string) => (parent ? `:is(${outer || ":root"})` : literal))
    : selector;

/** Text that a rule takes all size or colour from is no longer read. */
const shapesLooks = (style: CSSStyleDeclaration): boolean =>
  [...style].some((name) => !LEAVES_LOOKS_ALONE.test(name)) ||
  style.fontSize === "0px" ||
  style.color === "transparent";

/** What is left of `::-webkit-scrollbar:horizontal` is no selector. Unlike `:is`, `:not` forgives nothing. */
export const isValid = (selector: string): boolean => CSS.supports(`selector(:not(${selector}))`);
