// What the style sheets would do to an element under the pointer. Nothing but their rules tells that beforehand.

import { forEachStyleRule, isValid } from "./rules.js";
import { allSheets, ownRulesOf, readableSheets } from "./sheets.js";

/** The declarations that show an element, or mark it as clickable, and those that undo them. */
const EFFECTS = {
  display: { does: /^(?!none$)./, undoes: /^none$/ },
  visibility: { does: /^visible$/, undoes: /^hidden$/ },
  opacity: { does: /^(?!0%?$)./, undoes: /^0%?$/ },
  cursor: { does: /^pointer$/, undoes: /^$./ },
};

export type HoverEffect = keyof typeof EFFECTS;

type Selectors = Record<HoverEffect, string[]>;

const FEW_RULES = 300;
const HOVER = /(?<!\\):hover\b/g;
/** The pointer is on a sibling, as on the title of a menu, and not on something around the element. */
const HOVER_ELSEWHERE = /:hover\)?\s*[+~]|:has\([^)]*:hover/;
const NOT_HOVER = ":not(:hover)";

const sorted = new WeakMap<CSSStyleSheet, { length: number; selectors: Selectors }>();
let joined: Partial<Record<HoverEffect, string>> = {};
let pointers: ReadonlySet<Element> | undefined;
let few: boolean | undefined;

export function forgetHoverRules(): void {
  joined = {};
  pointers = few = undefined;
}

/** Reading a rule costs as much as reading an element. Where there are many, only a likely element is worth it. */
export function hasFewRules(): boolean {
  few ??= allSheets().reduce((count, sheet) => count + (rulesIn(sheet)?.length ?? 0), 0) <= FEW_RULES;
  return few;
}

const rulesIn = (sheet: CSSStyleSheet): CSSRuleList | undefined => (sheet.disabled ? undefined : ownRulesOf(sheet));

function selectorsIn(sheet: CSSStyleSheet): Selectors | undefined {
  const rules = rulesIn(sheet);
  if (!rules) return undefined;
  const known = sorted.get(sheet);
  if (known?.length === rules.length) return known.selectors;
  const selectors: Selectors = { display: [], visibility: [], opacity: [], cursor: [] };
  const note = (selector: string, rule: CSSStyleRule): void => {
    if (!selector.includes(":hover") || HOVER_ELSEWHERE.test(selector)) return;
    const isInverse = selector.includes(NOT_HOVER);
    for (const [effect, { does, undoes }] of Object.entries(EFFECTS)) {
      if (!(isInverse ? undoes : does).test(rule.style.getPropertyValue(effect)) || selector.includes("::")) continue;
      const always = selector.replaceAll(NOT_HOVER, ":is(*)").replace(HOVER, ":is(*)");
      if (isValid(always)) selectors[effect as HoverEffect].push(always);
    }
  };
  for (const one of readableSheets([sheet], rulesIn)) forEachStyleRule(one.rules, note);
  sorted.set(sheet, { length: rules.length, selectors });
  return selectors;
}

/** Matches what hovering, over it or over something around it, gives the effect. Empty if nothing does. */
export function hoverSelector(effect: HoverEffect): string {
  joined[effect] ??= allSheets()
    .flatMap((sheet) => selectorsIn(sheet)?.[effect] ?? [])
    .join();
  return joined[effect];
}

export function getsPointerOnHover(element: Element): boolean {
  pointers ??= new Set(hoverSelector("cursor") ? document.querySelectorAll(hoverSelector("cursor")) : []);
  return pointers.size > 0 && pointers.has(element);
}
