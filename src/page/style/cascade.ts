import { forgetLooks } from "../dom/look.js";
import { liveRoots } from "../dom/shadow-roots.js";
import { modalDialogs, structuralMatches } from "../dom/structure.js";
import { plain } from "../dom/tree.js";
import { type Rules, type Selector, sortRules } from "./rules.js";
import { SelectorMatcher } from "./selector-matcher.js";
import { noteSheet, readSheets, type Sheet, stampOf, textOf } from "./sheets.js";

/** Layers and media hide how many rules there are, until their text has been read. */
const CHARACTERS_OF_A_RULE = 200;

/** Reading rules pays only over several later scans, which a page that is soon left never has. */
const SCANS_TO_PAY = 3;

/** A page that is not scanned for this long has a caller who is thinking, so its large style sheets are read then. */
const PAUSE_MS = 150;

/** What reading the sheets in a pause needs from the scanner. */
interface Pause {
  /** The hook's count of edits to sheets. Undefined if it has none, or if the page is in use after all. */
  editsIfIdle(): number | undefined;
  /** Brings all looks to the moment of the reading, so that the next sweep can be narrow. */
  sweep(generators: Reach["generators"]): void;
}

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
  matches: Map<Selector, ReadonlySet<Element>>;
  /** Their style may change at any time. */
  restless: Element[];
}

/**
 * An element's style follows from the rules that match it and its ancestors, from their attributes, and
 * from animations. While the sheets stand, then, a few selectors tell where else a look may have changed.
 */
export class Cascade {
  /** The rules as last read, with the stamp of their sheets, or with their text where there is no stamp. */
  private known: { rules: Rules | undefined; stamp?: string; text?: string } | undefined;
  private readonly matcher = new SelectorMatcher();
  private last: Standing | undefined;
  /** Reading a rule costs about as much as measuring an element, so rules are read only once as many have been measured. */
  private measured = 0;
  private rulesMet = 0;
  private timer: number | undefined;

  constructor(private readonly pause: Pause) {}

  /** Takes the text of a sheet from another origin, which may have been the last to be missing. */
  noteSheet(url: string, text: string | null): void {
    if (noteSheet(url, text)) this.awaitPause();
  }

  /** The reach since the last call. `edits` is the hook's count of edits to sheets, if it has one. */
  survey(edits: number | undefined, afresh: boolean): Reach {
    clearTimeout(this.timer);
    return this.reachOf(this.rules(edits), afresh);
  }

  /** Only sheets that no scan has read yet are worth a pause. */
  private awaitPause(): void {
    clearTimeout(this.timer);
    if (!this.known) this.timer = setTimeout(() => this.readInPause(), PAUSE_MS);
  }

  private readInPause(): void {
    const edits = this.pause.editsIfIdle();
    const sheets = edits === undefined ? undefined : readSheets();
    if (!sheets) return;
    forgetLooks();
    this.pause.sweep(this.reachOf(this.read(sheets, stampOfAll(sheets, edits)), true).generators);
  }

  private reachOf(rules: Rules | undefined, afresh: boolean): Reach {
    const before = this.last;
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
    const hosts = liveRoots().map(({ host }) => host);
    const restless = [...animatedElements(), ...topLayer(), ...elementsIn(contained), ...hosts];
    return { rules, media: String(rules.media.map((query) => query.matches)), matches, restless };
  }

  /** The same object for as long as the sheets stand. Undefined if that is not known, or not worth finding out. */
  private rules(edits: number | undefined): Rules | undefined {
    const sheets = readSheets();
    if (!sheets) return undefined;
    const stamp = stampOfAll(sheets, edits);
    if (stamp && this.known?.stamp === stamp) return this.known.rules;
    // With no count of edits, the only proof that the sheets stand is to read them again in each scan.
    const elements = document.getElementsByTagName("*").length;
    this.measured = stamp ? this.measured + elements / SCANS_TO_PAY : elements;
    if (Math.max(this.rulesMet, countOf(sheets)) <= this.measured) return this.read(sheets, stamp);
    if (stamp) this.awaitPause();
    return undefined;
  }

  private read(sheets: Sheet[], stamp: string | undefined): Rules | undefined {
    const text = sheets.map(textOf).join("\n");
    [this.measured, this.rulesMet] = [0, text.length / CHARACTERS_OF_A_RULE];
    if (stamp) this.known = { rules: sortRules(sheets, text), stamp };
    else if (this.known?.text !== text) this.known = { rules: sortRules(sheets, text), text };
    return this.known.rules;
  }
}

const stampOfAll = (sheets: Sheet[], edits: number | undefined): string | undefined =>
  edits === undefined ? undefined : `${edits} ${sheets.map(stampOf)}`;

const countOf = (sheets: Sheet[]): number => sheets.reduce((count, { rules }) => count + rules.length, 0);

const elementsIn = (matches: Map<Selector, ReadonlySet<Element>>): Element[] =>
  [...matches.values()].flatMap((set) => [...set]);

const inOnlyOne = <T>(a: ReadonlySet<T> = new Set(), b: ReadonlySet<T> = new Set()): T[] =>
  a === b ? [] : [...a, ...b].filter((item) => a.has(item) !== b.has(item));

/** The browser's own sheet styles these by their state. */
const topLayer = (): Element[] => [
  ...modalDialogs(),
  ...[...structuralMatches("[popover]")].filter((popover) => plain(popover).matches(":popover-open")),
  ...(document.fullscreenElement ? document.querySelectorAll(":fullscreen") : []),
];

const animatedElements = (): Element[] =>
  document.getAnimations().flatMap(({ effect }) => (effect instanceof KeyframeEffect ? (effect.target ?? []) : []));
