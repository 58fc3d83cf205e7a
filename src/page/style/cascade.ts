import { type Rules, readSheets, rulesOf } from "./rules.js";

/** Layers and media hide how many rules there are, until their text has been read. */
const CHARACTERS_OF_A_RULE = 200;

/** What the style sheets rule out. Each set is undefined when they rule out nothing. */
interface Reach {
  /** All that may have generated text. */
  generators?: ReadonlySet<Element>;
  /** All that may have a new style, with what is inside them, though neither they nor an ancestor mutated. */
  restyled?: ReadonlySet<Element>;
}

interface Standing {
  text: string;
  rules: Rules | undefined;
  /** For each fickle selector. */
  matches: Set<Element>[];
  animated: Element[];
}

/**
 * An element's style follows from the rules that match it and its ancestors, from their attributes, and
 * from animations. While the sheets stand, then, a few selectors tell where else a look may have changed.
 */
export class Cascade {
  private last: Standing | undefined;
  /** Reading a rule costs about as much as measuring an element, so it is done only where rules are fewer. */
  private rulesMet = 0;

  /** The reach since the last call. */
  survey(): Reach {
    const before = this.last;
    this.last = undefined;
    const elements = document.getElementsByTagName("*").length;
    const sheets = this.rulesMet <= elements ? readSheets(elements) : undefined;
    if (!sheets) return {};
    this.rulesMet = sheets.text.length / CHARACTERS_OF_A_RULE;
    const stands = before?.text === sheets.text;
    const rules = stands ? before.rules : rulesOf(sheets);
    this.last = { text: sheets.text, rules, matches: rules?.fickle.map(matching) ?? [], animated: animatedElements() };
    if (!rules) return {};
    const generators = new Set(rules.generators.flatMap((selector) => [...matching(selector)]));
    if (!stands) return { generators };
    const rematched = this.last.matches.flatMap((now, index) => inOnlyOne(now, before.matches[index] as Set<Element>));
    return { generators, restyled: new Set([...rematched, ...before.animated, ...this.last.animated]) };
  }
}

const inOnlyOne = <T>(a: Set<T>, b: Set<T>): T[] => [...a, ...b].filter((item) => a.has(item) !== b.has(item));

const matching = (selector: string): Set<Element> => new Set(document.querySelectorAll(selector));

const animatedElements = (): Element[] =>
  document.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect ? (effect.target ?? []) : []));
