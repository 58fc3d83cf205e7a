import { liveRoots } from "../dom/shadow-roots.js";
import { type Rules, type Selector, sortRules } from "./rules.js";
import { SelectorMatcher } from "./selector-matcher.js";
import { readSheets, type Sheet, stampOf, textOf } from "./sheets.js";

/** Layers and media hide how many rules there are, until their text has been read. */
const CHARACTERS_OF_A_RULE = 200;

/** Reading rules pays only over several later scans, which a page that is soon left never has. */
const SCANS_TO_PAY = 3;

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
  matches: Map<Selector, Set<Element>>;
  /** Their style may change at any time. */
  restless: Element[];
}

/**
 * An element's style follows from the rules that match it and its ancestors, from their attributes, and
 * from animations. While the sheets stand, then, a few selectors tell where else a look may have changed.
 */
export class Cascade {
  private known: { stamp: string; rules: Rules | undefined } | undefined;
  private readonly matcher = new SelectorMatcher();
  private last: Standing | undefined;
  /** Reading a rule costs about as much as measuring an element, so rules are read only once as many have been measured. */
  private measured = 0;
  private rulesMet = 0;

  /** The sheets have been too large to read in any scan so far. */
  get isUnread(): boolean {
    return this.known === undefined;
  }

  /** Lets the next survey read the sheets however large they are, for a moment at which nobody waits. */
  allowReading(): void {
    this.measured = Number.POSITIVE_INFINITY;
  }

  noteMutation(): void {
    this.matcher.noteMutation();
  }

  /** The reach since the last call. `edits` is the hook's count of edits to sheets, if it has one. */
  survey(edits: number | undefined, afresh: boolean): Reach {
    const before = this.last;
    const rules = this.rules(edits);
    const now = rules && this.standingOf(rules);
    this.last = now;
    if (!now) return {};
    if (afresh || before?.rules !== now.rules || before.media !== now.media) {
      const generators = this.matcher.match(now.rules.generators);
      return { generators: generators && new Set(elementsIn(generators)) };
    }
    const selectors = new Set([...before.matches.keys(), ...now.matches.keys()]);
    const rematched = [...selectors].flatMap((one) => inOnlyOne(now.matches.get(one), before.matches.get(one)));
    return { restyled: new Set([...rematched, ...before.restless, ...now.restless]) };
  }

  private standingOf(rules: Rules): Standing | undefined {
    const [matches, contained] = [this.matcher.match(rules.fickle), this.matcher.match(rules.contained)];
    if (!matches || !contained) return undefined;
    // A shadow root has rules of its own, which reach no further than its host.
    const restless = [...animatedElements(), ...elementsIn(contained), ...liveRoots().map(({ host }) => host)];
    return { rules, media: String(rules.media.map((query) => query.matches)), matches, restless };
  }

  /** The same object for as long as the sheets stand. Undefined if that is not known, or not worth finding out. */
  private rules(edits: number | undefined): Rules | undefined {
    const sheets = readSheets();
    if (!sheets) return undefined;
    const stamp = edits === undefined ? undefined : `${edits} ${sheets.map(stampOf)}`;
    if (this.known && this.known.stamp === stamp) return this.known.rules;
    // With no count of edits, the only proof that the sheets stand is to read them again in each scan.
    const elements = document.getElementsByTagName("*").length;
    this.measured = stamp ? this.measured + elements / SCANS_TO_PAY : elements;
    if (Math.max(this.rulesMet, countOf(sheets)) > this.measured) return undefined;
    const text = sheets.map(textOf).join("\n");
    [this.measured, this.rulesMet] = [0, text.length / CHARACTERS_OF_A_RULE];
    if (this.known?.stamp !== text) this.known = { stamp: stamp ?? text, rules: sortRules(sheets, text) };
    return this.known.rules;
  }
}

const countOf = (sheets: Sheet[]): number => sheets.reduce((count, { rules }) => count + rules.length, 0);

const elementsIn = (matches: Map<Selector, Set<Element>>): Element[] =>
  [...matches.values()].flatMap((set) => [...set]);

const inOnlyOne = <T>(a = new Set<T>(), b = new Set<T>()): T[] =>
  [...a, ...b].filter((item) => a.has(item) !== b.has(item));

const animatedElements = (): Element[] =>
  document.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect ? (effect.target ?? []) : []));
