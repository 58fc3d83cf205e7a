import { liveRoots } from "../dom/shadow-roots.js";
import { type Rules, sortRules } from "./rules.js";
import { readSheets, type Sheet, stampOf, textOf } from "./sheets.js";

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
  rules: Rules;
  media: string;
  /** For each fickle selector. */
  matches: Set<Element>[];
  /** Their style may change at any time. */
  restless: Element[];
}

/**
 * An element's style follows from the rules that match it and its ancestors, from their attributes, and
 * from animations. While the sheets stand, then, a few selectors tell where else a look may have changed.
 */
export class Cascade {
  private known: { stamp: string; rules: Rules | undefined } | undefined;
  private last: Standing | undefined;
  /** Reading a rule costs about as much as measuring an element, so rules are read only once as many have been measured. */
  private measured = 0;
  private rulesMet = 0;

  /** The reach since the last call. `edits` is the hook's count of edits to sheets, if it has one. */
  survey(edits: number | undefined, afresh: boolean): Reach {
    const before = this.last;
    const rules = this.rules(edits);
    this.last = rules && standingOf(rules);
    if (!this.last) return {};
    const { media, matches, restless } = this.last;
    if (afresh || before?.rules !== this.last.rules || before.media !== media)
      return { generators: rules?.generators && new Set(rules.generators.flatMap(matching)) };
    const rematched = matches.flatMap((now, index) => inOnlyOne(now, before.matches[index] as Set<Element>));
    return { restyled: new Set([...rematched, ...before.restless, ...restless]) };
  }

  /** The same object for as long as the sheets stand. Undefined if that is not known, or not worth finding out. */
  private rules(edits: number | undefined): Rules | undefined {
    const sheets = readSheets();
    if (!sheets) return undefined;
    const stamp = edits === undefined ? undefined : `${edits} ${sheets.map(stampOf)}`;
    if (this.known && this.known.stamp === stamp) return this.known.rules;
    // With no count of edits, the only proof that the sheets stand is to read them again in each scan.
    this.measured = (stamp ? this.measured : 0) + document.getElementsByTagName("*").length;
    if (Math.max(this.rulesMet, countOf(sheets)) > this.measured) return undefined;
    const text = sheets.map(textOf).join("\n");
    [this.measured, this.rulesMet] = [0, text.length / CHARACTERS_OF_A_RULE];
    if (this.known?.stamp !== text) this.known = { stamp: stamp ?? text, rules: sortRules(sheets, text) };
    return this.known.rules;
  }
}

const countOf = (sheets: Sheet[]): number => sheets.reduce((count, { rules }) => count + rules.length, 0);

const standingOf = (rules: Rules): Standing => ({
  rules,
  media: String(rules.media.map(({ matches }) => matches)),
  matches: rules.fickle.map((selector) => new Set(matching(selector))),
  // A shadow root has rules of its own, which reach no further than its host.
  restless: [...animatedElements(), ...rules.contained.flatMap(matching), ...liveRoots().map(({ host }) => host)],
});

const inOnlyOne = <T>(a: Set<T>, b: Set<T>): T[] => [...a, ...b].filter((item) => a.has(item) !== b.has(item));

function matching(selector: string): Element[] {
  const found = document.querySelectorAll(selector);
  // Most selectors match nothing, and a list's iterator is slow to make.
  return found.length === 0 ? [] : [...found];
}

const animatedElements = (): Element[] =>
  document.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect ? (effect.target ?? []) : []));
