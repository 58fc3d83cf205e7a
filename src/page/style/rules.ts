// Sorts the style rules by what they can do to a look. In doubt it gives up, and every element is measured.
import type { Sheets } from "./sheets.js";

export interface Rules {
  /** Selectors of the elements that may have generated text. */
  generators: string[];
  /** Selectors that shape a look, and can begin or cease to match with no mutation of the element or an ancestor. */
  fickle: string[];
}

/** Escapes, strings and attribute tests, in which a colon or a tilde is only a character. */
const LITERAL = /\\.|"(?:\\.|[^"\\])*"|\[(?:\\.|"(?:\\.|[^"\\])*"|[^\]\\"])*\]/gs;
const PSEUDO_ELEMENT_OR_PARENT = new RegExp(`${LITERAL.source}|(::[\\w-]+(?:\\([^)]*\\))?)|(&)`, "gs");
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

export function rulesOf({ list, text }: Sheets): Rules | undefined {
  if (OF_UNKNOWN_REACH.test(text)) return undefined;
  const generators = new Set<string>();
  const fickle = new Set(BUILT_IN);

  function sort(rules: CSSRuleList, parent: string): void {
    for (const rule of rules) {
      const written = rule instanceof CSSStyleRule ? selectorOf(rule, parent) : parent;
      const { style, cssRules } = (
        rule instanceof CSSImportRule ? (rule.styleSheet ?? {}) : rule
      ) as Partial<CSSStyleRule>;
      if (style && written) {
        if (style.content || style.all) generators.add(written);
        if (BEYOND_ANCESTORS.test(written.replace(LITERAL, "")) && shapesLooks(style)) fickle.add(written);
      }
      if (cssRules) sort(cssRules, written);
    }
  }

  for (const { cssRules } of list) sort(cssRules, "");
  const selectors = [...generators, ...fickle];
  if (selectors.length > MOST_SELECTORS || !selectors.every(isValid)) return undefined;
  return { generators: [...generators], fickle: [...fickle] };
}

/** The selector of the elements themselves, whatever parts of them the rule styles, and wherever it is nested. */
function selectorOf({ selectorText }: CSSStyleRule, outer: string): string {
  return selectorText.replace(PSEUDO_ELEMENT_OR_PARENT, (literal, pseudo?: string, parent?: string) =>
    pseudo ? ":is(*)" : parent ? `:is(${outer || ":root"})` : literal,
  );
}

const shapesLooks = (style: CSSStyleDeclaration): boolean => [...style].some((name) => !LEAVES_LOOKS_ALONE.test(name));

/** What is left of `::-webkit-scrollbar:horizontal` is no selector. Unlike `:is`, `:not` forgives nothing. */
const isValid = (selector: string): boolean => CSS.supports(`selector(:not(${selector}))`);
